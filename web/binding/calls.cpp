// The page's way into the core: a JSON request in, a JSON reply out. web/src/core/types.ts declares each call.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/read/puzzle_file.hpp"
#include "io/read/rule_options.hpp"
#include "io/text/line_reader.hpp"
#include "io/write/json_output.hpp"
#include "table.hpp"

extern "C" void minflip_progress(const char* json);  // in progress.js

namespace minflip::web {
namespace {

using detail::MoveSite;
using detail::Rules;
using detail::Spec;
using Json = nlohmann::json;

constexpr std::uint64_t memory_limit = std::uint64_t{512} << 20;  // a phone ends a tab that takes much more

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json list_of(const Values& values) {
  Json list = Json::array();
  for (std::size_t i = 0; i < values.size(); i++) list.push_back(values[i]);
  return list;
}

Address address_of(const Json& request) {
  const auto part = [&](const char* key) { return request.at("address").value(key, std::string()); };
  Address address{part("puzzle"), part("rules"), part("board")};
  address.options = {.size = part("size"), .mask = part("mask"), .press = part("press"), .goal = part("goal")};
  address.options.mode = part("mode");
  address.options.wrap = part("wrap") == "1";
  if (!part("states").empty()) address.options.states = detail::checked_states(std::stoll(part("states")));
  return address;
}

Json describe_move(const Table& table, std::size_t move) {
  const Rules& rules = table.rules();
  if (!rules.exists(move)) return nullptr;
  static constexpr std::array kinds{"cell", "row", "column", "diagonal", "listed"};
  const MoveSite site = rules.site(move);
  const auto shape = rules.families()[site.family].shape;
  Json json{{"kind", kinds.at(static_cast<std::size_t>(site.kind))}, {"index", site.index}};
  json["name"] = shape ? detail::shape_name(*shape) : "press";
  if (site.kind == MoveSite::Kind::listed) {
    const std::string& name = rules.spec().moves[site.index].name;
    json["name"] = name.empty() ? std::to_string(move + 1) : name;
  }
  if (const auto cell = table.home(move)) json["cell"] = *cell;
  return json;
}

Json describe(const Table& table) {
  static constexpr std::array goals{"off", "on", "uniform", "board"};
  const Rules& rules = table.rules();
  const Spec& spec = rules.spec();
  const std::vector<int> cells = table.after({}).cells;
  Json json;
  json["title"] = spec.title;
  json["states"] = spec.states;
  json["symbols"] = spec.symbols;
  json["grid"] = spec.is_grid;
  json["rows"] = rules.rows();
  json["columns"] = rules.columns();
  json["names"] = spec.cell_names;
  json["cells"] = cells;
  json["board"] = write_cells(spec, rules.columns(), cells);
  json["given"] = table.board_given();
  json["goal"] = goals.at(static_cast<std::size_t>(spec.goal.kind));
  json["goalCells"] = table.goal();
  json["wrap"] = spec.wrap;
  json["litOnly"] = spec.lit_only;
  json["ordered"] = rules.order_matters();
  json["unitCosts"] = rules.unit_costs();
  json["stencil"] = spec.stencil.has_value();
  json["shapes"] = json["moves"] = Json::array();
  for (const auto shape : spec.shapes) json["shapes"].push_back(detail::shape_name(shape));
  for (std::size_t move = 0; move < rules.moves(); move++) json["moves"].push_back(describe_move(table, move));
  if (table.from_game_id()) json["rules"] = detail::to_toml(spec);
  return json;
}

Json describe(const Position& position) {
  return {{"cells", position.cells}, {"wrong", position.wrong}, {"barred", position.barred}, {"cost", position.cost}};
}

Json describe(const Result& result) {
  Json json;
  json["status"] = detail::status_name(result.status);
  json["outOfMemory"] = result.stopped == Stop::memory;
  json["cost"] = result.cost;
  json["lowerBound"] = result.lower_bound;
  json["presses"] = list_of(result.presses);
  json["certificate"] = list_of(result.certificate);
  json["slips"] = result.slips;
  if (result.sequence) json["sequence"] = *result.sequence;
  if (result.misses) json["misses"] = *result.misses;
  return json;
}

Json steps(const Rules& rules, std::size_t move) {
  if (move >= rules.moves()) throw InputError("there is no such move");
  std::vector<int> steps(rules.places());
  for (const auto [cell, step] : rules.changes(move)) steps[cell] = step;
  return steps;
}

// An address can turn `wrap` and `lit-only` on but not off, so the page turns them off here.
Json save(const Table& table, const Json& request) {
  Spec spec = table.fitted();
  spec.wrap = request.value("wrap", spec.wrap);
  spec.lit_only = request.value("litOnly", spec.lit_only);
  if (table.board_given()) spec.start = table.board();
  return detail::to_toml(spec);
}

Json compose(const Json& draft) {
  Spec spec;
  spec.title = draft.at("title");
  spec.states = draft.at("states");
  spec.rows = draft.at("rows");
  spec.columns = draft.at("columns");
  spec.is_grid = spec.rows > 1;
  for (const Json& entry : draft.at("moves")) {
    Move& move = spec.moves.emplace_back(Move{.name = entry.at("name")});
    const std::vector<int> by_cell = entry.at("steps");
    for (std::size_t cell = 0; cell < by_cell.size(); cell++)
      if (by_cell[cell] != 0) move.changes.emplace_back(cell, by_cell[cell]);
  }
  return detail::to_toml(spec);
}

Limits page_limits() {
  Limits limits{.memory = memory_limit, .threads = 1};
  limits.progress = [sent = std::optional<std::int64_t>()](const Progress& progress) mutable {
    Json json{{"lowerBound", progress.lower_bound}};
    json["fraction"] = progress.fraction ? Json(*progress.fraction) : Json();
    json["secondsLeft"] = progress.seconds_left ? Json(*progress.seconds_left) : Json();
    if (progress.answer && progress.best != sent) {
      json["answer"] = describe(progress.answer());
      sent = progress.best;
    }
    minflip_progress(text_of(json).c_str());
  };
  return limits;
}

Json solve(const Table& table, bool closest) {
  const SolveOptions options{.want = closest ? Want::closest : Want::shortest, .slips = !closest};
  Solver solver(Puzzle(table.rules().shared_spec()));
  return describe(solver.solve(table.board(), options, page_limits()));
}

Json levels(const Table& table, const Json& request) {
  const Puzzle puzzle(std::make_shared<const Spec>(table.fitted()));
  const GenerateOptions options{.par = request.at("par"), .count = request.at("count"), .seed = request.at("seed")};
  const Pack pack = generate(puzzle, options, page_limits());
  if (pack.levels.empty()) {
    if (pack.stopped != Stop::none) throw InputError(fmt::format("no level of par {} was found", options.par));
    const std::string most = pack.largest_par ? fmt::format("; the largest par is {}", *pack.largest_par) : "";
    throw InputError(fmt::format("this puzzle has no level of par {}{}", options.par, most));
  }
  Json boards = Json::array();
  for (const Level& level : pack.levels) boards.push_back(puzzle.format(level.board));
  return boards;
}

Json answer(const Json& request) {
  const std::string call = request.at("call");
  if (call == "puzzles") {
    Json names = Json::array();
    for (const auto& puzzle : detail::built_in_puzzles()) names.push_back(puzzle.name);
    return names;
  }
  if (call == "decode") {
    const std::vector<unsigned char> list = request.at("bytes");
    const std::string bytes(list.begin(), list.end());
    return detail::read_text(detail::memory_source(bytes), "", detail::max_puzzle_file_bytes);
  }
  if (call == "compose") return compose(request);
  if (call == "write") return write_cells(read_rules(address_of(request)), request.at("columns"), request.at("cells"));

  const Table table(address_of(request));
  if (call == "open") return describe(table);
  if (call == "press") return describe(table.after(request.at("moves")));
  if (call == "steps") return steps(table.rules(), request.at("move"));
  if (call == "save") return save(table, request);
  if (call == "solve") return solve(table, request.at("closest"));
  if (call == "generate") return levels(table, request);
  throw InputError("there is no such call");
}

}  // namespace
}  // namespace minflip::web

/// The caller frees the reply.
extern "C" char* minflip_call(const char* request) {
  using minflip::web::Json;
  Json reply;
  try {
    reply["value"] = minflip::web::answer(Json::parse(request));
  } catch (const std::bad_alloc&) {
    reply["error"] = "the browser ran out of memory";
  } catch (const std::exception& error) {
    reply["error"] = error.what();
  }
  return strdup(minflip::web::text_of(reply).c_str());
}
