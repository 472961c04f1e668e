// What minflip's own page asks of the library, beside solving: web/src/core/types.ts declares each call.
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>

#include "binding.hpp"
#include "minflip/tiles.hpp"

namespace minflip::web {
namespace {

constexpr std::size_t max_buttons = std::size_t{128} * 128;  // a browser slows down with more
constexpr std::int64_t max_presses = 1'000'000;              // that are made one by one
constexpr double slip_seconds = 1;                           // the verdict waits for them
constexpr std::int64_t hole = -(std::int64_t{1} << 50);      // in a list of cells; no counter is so low
constexpr std::int64_t any = hole - 1;

void check_size(std::size_t count, const char* what) {
  if (count > max_buttons)
    throw InputError("this page takes up to " + std::to_string(max_buttons) + ' ' + what + ", not " +
                     std::to_string(count) + "; the minflip program takes more");
}

Puzzle puzzle_at(const Json& address, Settings& settings) {
  Settings::Given given;
  for (const OptionInfo& option : option_table())
    if (const std::string value = address.value(option.name, ""); option.group == "rules" && !value.empty())
      given[std::string(option.name)] = value;
  settings.assign(given);
  const Puzzle& puzzle = settings.puzzle();
  const Description facts = puzzle.describe();
  check_size(facts.rows * facts.columns, "cells");
  check_size(facts.listed_moves, "moves");
  return puzzle;
}

Json cells_of(const Board& board) {
  Json cells = Json::array();
  for (std::size_t i = 0; i < board.cells.size(); i++)
    cells.push_back(!board.holes.empty() && board.holes[i] != 0 ? hole : board.cells[i]);
  return cells;
}

// The inline form of a board, a mask or a goal.
std::string write_cells(const Puzzle& puzzle, const std::vector<std::size_t>& lengths,
                        const std::vector<std::int64_t>& cells) {
  const Description facts = puzzle.describe();
  Values open(cells.size(), 2);
  Board board{lengths.size(), lengths.at(0),
              facts.counters ? Values(cells.size(), Values::unlimited) : Values(cells.size(), facts.states), open};
  if (std::ranges::min(lengths) != std::ranges::max(lengths)) {
    board.rows = 1;
    board.columns = cells.size();
    board.row_lengths = lengths;
  }
  for (std::size_t i = 0; i < cells.size(); i++) {
    if (cells[i] == hole) {
      board.holes.set(i, 1);
    } else if (cells[i] == any) {
      open.set(i, 1);
    } else {
      board.cells.set(i, facts.counters ? cells[i] : cells[i] % facts.states);
    }
  }
  return puzzle.format_goal(board, open);
}

Json layout(const Game& game, bool given) {
  const Description facts = game.puzzle().describe();
  const Board& board = game.board();
  Json json{
      {"title", facts.title},
      {"states", facts.states},
      {"symbols", facts.symbols},
      {"grid", facts.grid},
      {"cellStates", facts.cell_states.empty() ? std::vector(board.cells.size(), facts.states) : facts.cell_states},
      {"rowLengths", board.row_lengths.empty() ? std::vector(board.rows, board.columns) : board.row_lengths},
      {"locked", cells_of({.cells = facts.locked})},
      {"names", facts.cell_names},
      {"cells", cells_of(board)},
      {"board", game.puzzle().format(board)},
      {"given", given},
      {"goal", facts.goal},
      {"wrap", facts.wrap},
      {"litOnly", facts.lit_only},
      {"unlitOnly", facts.unlit_only},
      {"reversible", facts.reversible},
      {"endStops", facts.end_stops},
      {"ordered", game.order_matters()},
      {"unitCosts", game.unit_costs()},
      {"stencil", facts.stencil},
      {"shapes", facts.shapes},
      {"counters", facts.counters},
      {"pieces", nullptr},
      {"moves", Json::array()}};
  for (const Board& piece : facts.pieces)
    json["pieces"].push_back({{"columns", piece.columns}, {"steps", cells_of(piece)}});
  if (!facts.pieces.empty()) check_size(game.moves(), "places for pieces");
  for (std::size_t i = 0; i < board.cells.size(); i++)
    json["goalCells"][i] = json["cells"][i] == hole ? hole : game.target(i).value_or(any);
  const bool ways_differ = facts.states != 2 || facts.end_stops;
  for (const Button& button : game.buttons()) {
    Json& move = json["moves"].emplace_back();
    if (button.kind.empty() || (button.backward && !ways_differ)) continue;
    const std::size_t forward = json["moves"].size() - (button.backward ? game.moves() / 2 : 0);
    const std::string unnamed = button.kind == "listed" ? std::to_string(forward) : "press";
    move = {{"kind", button.kind}, {"index", button.index}, {"name", button.name.empty() ? unnamed : button.name}};
    if (button.cell && !(facts.counters && button.kind == "listed")) move["cell"] = *button.cell;
    if (button.backward) move["backward"] = true;
    if (ways_differ && !button.direction.empty()) move["direction"] = button.direction;
  }
  const Tiles tiles = tiles_of(game.puzzle(), board);
  json.update({{"tiling", tiles.tiling}, {"centres", tiles.centres}, {"corners", tiles.corners}});
  if (!tiles.size.empty()) json["size"] = tiles.size;
  if (game.brought_rules()) json["rules"] = game.puzzle().to_toml();
  return json;
}

// Returns the cost of one of them.
std::int64_t press_counters(Game& game, std::size_t move, std::int64_t count) {
  const std::vector<int> steps = game.steps(move);
  std::vector<std::int64_t> cells(steps.size());
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    if (std::abs(static_cast<double>(steps[cell]) * static_cast<double>(count)) > static_cast<double>(-hole))
      throw InputError("so many presses would take a counter past its limit");
    cells[cell] = game.board().cells[cell] + steps[cell] * (count - 1);
  }
  game.set_numbers(cells);
  return game.press(move);
}

// A press that jams does nothing, as in a game. So `made` may be less than was asked.
Json position_after(Game game, const Json& runs) {
  const bool counters = game.puzzle().describe().counters;
  double cost = 0;
  std::int64_t total = 0;
  Json made = Json::array();
  for (const Json& run : runs) {
    const std::size_t move = run.at("move");
    const std::int64_t wanted = run.at("count");
    total += counters ? 0 : wanted;
    if (total > max_presses) throw InputError("that is over a million presses");
    std::int64_t count = 0;
    if (counters && game.allows(move)) {
      count = wanted;
      cost += static_cast<double>(press_counters(game, move, count)) * static_cast<double>(count);
    }
    for (; count < wanted && game.allows(move); count++) cost += static_cast<double>(game.press(move));
    if (count > 0) made.push_back({{"move", move}, {"count", count}});
  }
  const std::vector<Button> buttons = game.order_matters() ? game.buttons() : std::vector<Button>();
  std::vector<std::size_t> barred;
  for (std::size_t move = 0; move < buttons.size(); move++)
    if (!buttons[move].kind.empty() && !game.allows(move)) barred.push_back(move);
  return {{"cells", cells_of(game.board())},
          {"wrong", game.wrong_cells()},
          {"barred", barred},
          {"cost", cost},
          {"made", made}};
}

Json compose(const Json& draft) {
  const std::vector<int> states = draft.at("states");
  const std::size_t rows = draft.at("rows");
  Wiring wiring{draft.at("title"), rows, states.size() / rows, draft.at("names")};
  for (const Json& entry : draft.at("moves")) {
    Move& move = wiring.moves.emplace_back(Move{.name = entry.at("name")});
    const std::vector<int> by_cell = entry.at("steps");
    for (std::size_t cell = 0; cell < by_cell.size(); cell++)
      if (by_cell[cell] != 0) move.changes.emplace_back(cell, by_cell[cell]);
  }
  const Json& ways = draft.at("directions");  // no option gives these; JSON's list of strings is TOML's too
  const std::string ends = draft.at("ends");
  const RuleOptions options{.states = ends == "none" ? StateCounts() : StateCounts(states),
                            .reversible = !ways.empty(),
                            .ends = ends,
                            .symbols = draft.at("symbols"),
                            .wiring = std::make_shared<const Wiring>(std::move(wiring))};
  return Puzzle::from_toml((ways.empty() ? "" : "directions = " + text_of(ways)) + "\n[grid]", options).to_toml();
}

}  // namespace

// The library finds slips by algebra, which does not settle a puzzle where order matters. There the page spends a
// moment on the boards that are one step away.
void add_near_slips(Solver& solver, const Position& position, const Limits& limits, Result& result) {
  using Clock = std::chrono::steady_clock;
  const Description facts = position.puzzle.describe();
  const Board& board = position.board;
  const Clock::time_point start = Clock::now();
  std::multimap<std::int64_t, std::pair<std::size_t, int>> by_cost;
  for (std::size_t trial = 0; trial < 2 * board.cells.size(); trial++) {
    const double left = slip_seconds - std::chrono::duration<double>(Clock::now() - start).count();
    if (left <= 0) break;
    const std::size_t cell = trial / 2;
    const int state = static_cast<int>(board.cells[cell]) + (trial % 2 == 0 ? -1 : 1);
    if (state < 0 || state >= (facts.cell_states.empty() ? facts.states : facts.cell_states[cell]) ||
        (!board.holes.empty() && board.holes[cell] != 0))
      continue;
    Board near = board;
    near.cells.set(cell, state);
    const Result tried =
        solver.solve(near, {.breaks_ties = false}, {.seconds = left, .memory = limits.memory, .threads = 1});
    if (tried.has_answer()) by_cost.emplace(tried.cost, std::pair(cell, state));
  }
  for (const auto& [cost, slip] : by_cost) result.slips.push_back(slip);
}

Json page_call(const std::string& call, const Json& request, Settings& settings) {
  if (call == "puzzles") return Puzzle::built_in_names();
  if (call == "decode") {
    const std::vector<unsigned char> bytes = request.at("bytes");
    return decode_text(std::string(bytes.begin(), bytes.end()));
  }
  if (call == "compose") return compose(request);
  settings.set_literal(true);  // an address has one reading
  const Puzzle puzzle = puzzle_at(request.at("address"), settings);
  if (call == "vet") {
    reading_board([&] { return Game::read(puzzle, request.at("text").get<std::string>()); });
    return {};
  }
  if (call == "write") return write_cells(puzzle, request.at("rowLengths"), request.at("cells"));

  const std::string text = request.at("address").value("board", "");
  const std::optional<Board> start = puzzle.describe().start;
  const Game game = text.empty() ? Game(puzzle, start.value_or(Board())) : read_game(settings, text);
  check_size(game.board().cells.size(), "cells");
  if (call == "open") return layout(game, start || !text.empty());
  if (call == "press") return position_after(game, request.at("runs"));
  if (call == "steps") return game.steps(request.at("move"));
  if (call == "save") return game.saved(start || !text.empty(), request.value("title", "")).to_toml();
  throw InputError("there is no such call");
}

}  // namespace minflip::web
