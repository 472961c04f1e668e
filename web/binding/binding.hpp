// The npm package's way into the library: a JSON request in, a JSON reply out.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "minflip/front_end.hpp"

namespace minflip::web {

using Json = nlohmann::json;

std::string text_of(const Json& json);
/// The board of a request, which may be a game ID. Its errors name it.
Game read_game(const Puzzle& puzzle, const std::string& board);
/// The calls that only minflip's own page makes. web/src/core/types.ts declares them.
Json page_call(const std::string& call, const Json& request, Settings& settings);
/// Adds the slips that the library cannot find, as order matters.
void add_near_slips(Solver& solver, const Game& game, const Limits& limits, Result& result);

}  // namespace minflip::web
