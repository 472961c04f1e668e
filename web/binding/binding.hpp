// The npm package's way into the library: a JSON request in, a JSON reply out.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "minflip/front_end.hpp"

namespace minflip::web {

using Json = nlohmann::json;

/// Errors that name no option are put down to the board.
template <typename Read>
auto reading_board(Read read) {
  try {
    return read();
  } catch (InputError& error) {
    if (error.option().empty()) error.set_place("board");
    throw;
  }
}

std::string text_of(const Json& json);
/// Lists are arrays. An object is {"record": [[key, value], ...]} or {"foreign": name}, as web/package/values.ts sends
/// it.
Input input_of(const Json& json);
/// Its errors name it.
Game read_game(Settings& settings, const Input& board);
/// The calls that only minflip's own page makes. web/src/core/types.ts declares them.
Json page_call(const std::string& call, const Json& request, Settings& settings);
/// Adds the slips that the library cannot find, as order matters.
void add_near_slips(Solver& solver, const Position& position, const Limits& limits, Result& result);

}  // namespace minflip::web
