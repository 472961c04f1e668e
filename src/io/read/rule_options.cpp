#include "io/read/rule_options.hpp"

#include <fmt/format.h>

#include "base/packed.hpp"
#include "io/read/board_reader.hpp"
#include "io/read/graph.hpp"
#include "io/text/text.hpp"
#include "model/rules.hpp"

namespace minflip::detail {
namespace {

// In the order of Shape.
constexpr std::array<std::string_view, 8> shape_names = {"cross",          "x",    "square",  "knight",
                                                         "row-and-column", "rows", "columns", "diagonals"};

template <typename Parse>
auto option(std::string_view name, Parse parse) {
  try {
    return parse();
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{}: {}", name, error.what()));
  }
}

// Copies the cells into the packing that `states` needs. False if one of them is too large.
bool restate(Board& board, int states) {
  std::optional<Values> cells = repacked(board.cells, states);
  if (cells) board.cells = std::move(*cells);
  return cells.has_value();
}

void set_states(Spec& spec, int states, bool keeps_goal) {
  spec.states = checked_states(states);
  spec.symbols.resize(spec.symbols.size() < static_cast<std::size_t>(states) ? 0 : states);
  if (spec.start && !restate(*spec.start, states)) spec.start.reset();
  if (keeps_goal && spec.goal.kind == Goal::Kind::board && !restate(spec.goal.board, states))
    throw InputError(fmt::format("the puzzle's goal needs more than {} states; give --goal too", states));
}

void set_size(Spec& spec, Size size) {
  if (size == Size{spec.rows, spec.columns}) return;
  if (!spec.is_grid)
    throw InputError(fmt::format("this puzzle is a list of cells, so its size is 1x{}, not {}x{}", spec.columns,
                                 size.rows, size.columns));
  if (!spec.holes.empty())
    throw InputError(fmt::format("the puzzle's mask is {}x{}, not {}x{}; give a --mask of the size that you want",
                                 spec.rows, spec.columns, size.rows, size.columns));
  spec.rows = size.rows;
  spec.columns = size.columns;
}

void set_shape(Spec& spec, const RuleOptions& options) {
  if (options.mask.empty()) {
    if (!options.size.empty()) option("size", [&] { set_size(spec, parse_size(options.size)); });
    return;
  }
  Board mask = option("mask", [&] { return parse_mask(options.mask, spec); });
  const Size size{mask.rows, mask.columns};
  if (!options.size.empty() && option("size", [&] { return parse_size(options.size); }) != size)
    throw InputError(fmt::format("--size is {}, but --mask is {}x{}", quote(options.size), size.rows, size.columns));
  spec.holes = {};
  option("mask", [&] { set_size(spec, size); });
  spec.holes = std::move(mask.holes);
}

void check_parts(Spec& spec) {
  const Board& goal = spec.goal.board;
  Size size{spec.rows, spec.columns};
  if (spec.goal.kind == Goal::Kind::board) {
    if (spec.rows != 0 && size != Size{goal.rows, goal.columns})
      throw InputError(
          fmt::format("the goal is {}x{}, but the puzzle is {}x{}", goal.rows, goal.columns, spec.rows, spec.columns));
    size = {goal.rows, goal.columns};
  }
  if (spec.start && size.rows != 0 && size != Size{spec.start->rows, spec.start->columns}) spec.start.reset();
  for (std::size_t cell = 0; spec.start && cell < spec.holes.size(); cell++) {
    if (spec.holes[cell] == 0) continue;
    if (spec.start->holes.empty()) spec.start->holes = Values(spec.holes.size(), 2);
    spec.start->holes.set(cell, 1);
    spec.start->cells.set(cell, 0);
  }
  check_diagonals(spec, size.rows, size.columns);
  for (std::size_t index = 0; index < spec.moves.size(); index++) {
    const Move& move = spec.moves[index];
    const auto refuse = [&](const std::string& cause) {
      throw InputError(
          fmt::format("move {} {}", move.name.empty() ? std::to_string(index + 1) : quote(move.name), cause));
    };
    for (const auto& [cell, state] : move.when)
      if (state >= spec.states) refuse(fmt::format("needs state {}, but there are {} states", state, spec.states));
    for (const auto* cells : {&move.changes, &move.when})
      for (const auto& [cell, value] : *cells)
        if (size.rows != 0 && cell >= size.rows * size.columns)
          refuse(fmt::format("names cell {}, which a board of {}x{} lacks", cell + 1, size.rows, size.columns));
  }
}

}  // namespace

Size parse_size(std::string_view text) {
  std::string lower = lower_case(text);
  constexpr std::string_view times = "\xC3\x97";
  if (const std::size_t at = lower.find(times); at != std::string::npos) lower.replace(at, times.size(), "x");
  const std::string_view both = lower;
  const std::size_t cross = both.find('x');
  const auto rows = whole_number(trimmed(both.substr(0, cross)));
  const auto columns = cross == std::string_view::npos ? rows : whole_number(trimmed(both.substr(cross + 1)));
  if (!rows || !columns || *rows == 0 || *columns == 0)
    throw InputError(quote(text) + " is not a size: write rows x columns from 1, such as 5x7, or 5 for a square");
  if (*rows > max_cells / *columns)
    throw InputError(fmt::format("{} is over the limit of {} cells (16384x16384)", quote(text), max_cells));
  return {static_cast<std::size_t>(*rows), static_cast<std::size_t>(*columns)};
}

std::pair<std::uint64_t, std::uint64_t> parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto low = whole_number(trimmed(text.substr(0, dots)));
  const auto high = dots == std::string_view::npos ? low : whole_number(trimmed(text.substr(dots + 2)));
  if (!low || !high || *low > *high)
    throw InputError(quote(text) + " is not a whole number, or a rising range such as 3..15");
  return {*low, *high};
}

int checked_state(std::int64_t state, int states) {
  if (state < 0 || state >= states) throw InputError(fmt::format("{} is not a state from 0 to {}", state, states - 1));
  return static_cast<int>(state);
}

int checked_states(std::int64_t states) {
  if (states < 2 || states > max_states)
    throw InputError(fmt::format("a puzzle has from 2 to {} states, not {}", max_states, states));
  return static_cast<int>(states);
}

std::string_view shape_name(Shape shape) { return shape_names[static_cast<std::size_t>(shape)]; }

std::vector<Shape> parse_shapes(std::string_view text) {
  const std::string lower = lower_case(text);
  std::vector<Shape> shapes;
  for (const std::string_view word : words_of(lower, ",")) {
    const auto found = std::ranges::find(shape_names, word);
    if (found == shape_names.end())
      throw InputError(
          fmt::format("there is no shape {}; did you mean {}? The shapes are {}", quote(word),
                      word == "plus" || word == "+" ? "cross" : nearest(word, {shape_names.begin(), shape_names.end()}),
                      listed({shape_names.begin(), shape_names.end()})));
    shapes.push_back(static_cast<Shape>(found - shape_names.begin()));
  }
  if (shapes.empty()) throw InputError(quote(text) + " names no shape");
  return shapes;
}

bool parse_mode(std::string_view text) {
  if (lower_case(trimmed(text)) != "lit-only")
    throw InputError(fmt::format("there is no mode {}; the only one is lit-only", quote(text)));
  return true;
}

Goal parse_goal(std::string_view text, int states, const std::vector<std::string>& symbols) {
  const std::string word = lower_case(trimmed(text));
  if (word == "off") return {Goal::Kind::off};
  if (word == "on") return {Goal::Kind::on};
  if (word == "uniform") return {Goal::Kind::uniform};
  try {
    BoardEntry entry = read_one_board(text, Alphabet(states, symbols, true));
    return {Goal::Kind::board, std::move(entry.board), std::move(entry.open)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not off, on, uniform or a board: {}", quote(trimmed(text)), error.what()));
  }
}

Board parse_mask(std::string_view text, const Spec& spec) {
  try {
    return read_one_board(text, Alphabet(spec)).board;
  } catch (const InputError&) {
    // "111/1_1/111" is plain enough, even where digits would run together or are not among the symbols.
    if (text.find_first_not_of("01.#_/ \r\n") != std::string_view::npos) throw;
    return read_one_board(text, Alphabet(2, {})).board;
  }
}

int parse_state(std::string_view text, const Spec& spec) {
  const Alphabet alphabet(spec);
  std::string_view rest = trimmed(text);
  if (const auto number = whole_number(rest); number && !alphabet.digit_symbols()) {
    if (*number < static_cast<std::uint64_t>(spec.states)) return static_cast<int>(*number);
  } else if (!rest.empty()) {
    const CellCode code = alphabet.code(take_character(rest));
    if (code < hole_code && rest.empty()) return code;
  }
  const std::string states = alphabet.describe();
  throw InputError(fmt::format("{} is not a state: use {}", quote(text), states.substr(0, states.rfind(", and _"))));
}

void rewire(Spec& spec, Wiring wiring) {
  spec = {.title = std::move(wiring.title),
          .states = spec.states,
          .symbols = std::move(spec.symbols),
          .goal = std::move(spec.goal),
          .lit_only = spec.lit_only,
          .is_grid = wiring.rows > 1,
          .rows = wiring.rows,
          .columns = wiring.columns,
          .cell_names = std::move(wiring.cell_names),
          .moves = std::move(wiring.moves)};
}

void apply_options(Spec& spec, const RuleOptions& options) {
  if (options.states != 0) option("states", [&] { set_states(spec, options.states, options.goal.empty()); });
  if (!options.graph.empty()) {
    Graph graph = read_graph(file_source(options.graph), printable(options.graph));
    rewire(spec, {"Graph " + options.graph, 1, graph.vertices, std::move(graph.names), moves_of(graph)});
  }
  if (!spec.is_grid && (options.wrap || !options.press.empty()))
    throw InputError(fmt::format("--{} needs a grid, and this puzzle is {}", options.wrap ? "wrap" : "press",
                                 options.graph.empty() ? "a list of cells" : "a graph"));
  set_shape(spec, options);
  if (!options.press.empty()) {
    spec.shapes = option("press", [&] { return parse_shapes(options.press); });
    spec.stencil.reset();
  }
  spec.wrap = spec.wrap || options.wrap;
  if (!options.goal.empty())
    spec.goal = option("goal", [&] { return parse_goal(options.goal, spec.states, spec.symbols); });
  if (!options.mode.empty()) spec.lit_only = option("mode", [&] { return parse_mode(options.mode); });
  check_parts(spec);
}

}  // namespace minflip::detail
