#include "io/read/rule_options.hpp"

#include <fmt/format.h>

#include "base/packed.hpp"
#include "io/read/board_reader.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/steps.hpp"
#include "io/text/text.hpp"
#include "model/rules.hpp"

namespace minflip::detail {
namespace {

// In the order of Shape.
constexpr std::array<std::string_view, 10> shape_names = {
    "cross", "x", "square", "knight", "row-and-column", "rows", "columns", "diagonals", "neighbours", "hex"};

template <typename Parse>
auto option(std::string_view name, Parse parse) {
  return placing(fmt::format("--{}", name), 0, parse);
}

// Copies the cells into the packing that `states` needs. False if one of them is too large.
bool restate(Board& board, int states) {
  std::optional<Values> cells = repacked(board.cells, states);
  if (cells) board.cells = std::move(*cells);
  return cells.has_value();
}

void set_states(Spec& spec, const RuleOptions& options) {
  if (options.states != 0 && !options.cell_states.empty())
    throw InputError("give one number of states or a list, not both");
  spec.cell_states.clear();
  if (options.cell_states.empty()) {
    spec.states = checked_states(options.states);
  } else {
    set_cell_states(spec, options.cell_states);
  }
  // With the symbols gone, the digit that named the goal would stand for another state.
  if (spec.goal.kind == Goal::Kind::state && options.goal.empty() && options.symbols.empty() &&
      std::cmp_less(spec.symbols.size(), spec.states) && !spec.symbols.empty() &&
      is_digit(spec.symbols[spec.goal.state].front()))
    throw InputError("the puzzle's symbols are too few, and its goal is one of them; give --symbols or --goal too");
  spec.symbols.resize(std::cmp_less(spec.symbols.size(), spec.states) ? 0 : spec.states);
  if (spec.start && !restate(*spec.start, spec.states)) spec.start.reset();
  if (options.goal.empty() && (spec.goal.state >= spec.states ||
                               (spec.goal.kind == Goal::Kind::board && !restate(spec.goal.board, spec.states))))
    throw InputError(fmt::format("the puzzle's goal needs more than {} states; give --goal too", spec.states));
}

void set_symbols(Spec& spec, std::string_view text) {
  spec.symbols = parse_symbols(text);
  if (std::cmp_not_equal(spec.symbols.size(), spec.states))
    throw InputError(fmt::format("{} has {}, but there are {} states; give one for each state, or set --states",
                                 quote(text), counted(spec.symbols.size(), "symbol"), spec.states));
}

void set_wiring(Spec& spec, const RuleOptions& options, const Limits& limits, std::optional<Graph> graph) {
  if (!options.graph.empty() && !options.moves.empty())
    throw InputError("--graph and --moves each replace the moves; give one");
  if (!options.graph.empty()) {
    if (!graph) graph = read_graph(file_source(options.graph), printable(options.graph), GraphOptions(options), limits);
    rewire(spec, {std::move(graph->title), 1, graph->vertices, std::move(graph->names), moves_of(*graph)});
    spec.edges = graph->edges.size();
  }
  if (options.moves.empty()) return;
  std::optional<Origin> origin = looks_like_steps(options.moves) ? std::move(spec.origin) : std::nullopt;
  rewire(spec, option("moves", [&] {
           const std::string source = looks_like_steps(options.moves) ? "" : printable(options.moves);
           Allowance allowance(limits, source);
           if (source.empty()) return read_moves(options.moves, allowance);
           return read_moves(read_text(allowance.metered(file_source(options.moves), 2), source, max_puzzle_file_bytes),
                             allowance, source);
         }));
  spec.origin = std::move(origin);
}

void set_press(Spec& spec, const RuleOptions& options) {
  const std::vector<Shape> shapes =
      options.press.empty() ? spec.shapes : option("press", [&] { return parse_shapes(options.press); });
  const bool is_graph = !spec.is_grid && !spec.moves.empty() &&
                        std::ranges::all_of(spec.moves, [](const Move& move) { return move.home.has_value(); });
  if (is_graph && !options.wrap && shapes == std::vector{Shape::neighbours}) {
    for (Move& move : spec.moves)
      std::erase_if(move.changes, [&](const auto& change) { return change.first == move.home; });
    return;
  }
  if (!spec.is_grid && (options.wrap || !options.press.empty()))
    throw InputError(fmt::format("--{} needs a grid, and this puzzle is {}", options.wrap ? "wrap" : "press",
                                 is_graph ? "a graph" : "a list of cells"));
  if (!options.press.empty()) spec.stencil.reset();
  spec.shapes = shapes;
  spec.wrap = spec.wrap || options.wrap;
}

void set_size(Spec& spec, const Size& size) {
  if (size == size_of(spec)) return;
  if (!spec.is_grid)
    throw InputError(
        fmt::format("this puzzle is a list of cells, so its size is 1x{}, not {}", spec.columns, size_text(size)));
  if (!spec.holes.empty())
    throw InputError(fmt::format("the puzzle's mask is {}, not {}; give a --mask of the size that you want",
                                 size_text(size_of(spec)), size_text(size)));
  resize(spec, size);
}

void set_shape(Spec& spec, const RuleOptions& options) {
  const auto given_size = [&] { return parse_size(options.size, spec.hex()); };
  if (options.mask.empty()) {
    if (!options.size.empty()) option("size", [&] { set_size(spec, given_size()); });
    return;
  }
  Board mask = option("mask", [&] { return parse_mask(options.mask, spec, spec.hex()); });
  if (!options.size.empty() && option("size", given_size) != size_of(mask))
    throw InputError(fmt::format("--size is {}, but --mask is {}", quote(options.size), size_text(size_of(mask))));
  spec.holes = {};
  option("mask", [&] { set_size(spec, size_of(mask)); });
  spec.holes = std::move(mask.holes);
}

// Returns the size that the parts agree on; it has no rows if they leave that to each board.
Size check_sizes(Spec& spec) {
  if (spec.rows == 0) resize(spec, size_of(spec.locked));
  Size size = size_of(spec);
  for (const auto& [name, part] :
       {std::pair("the locked cells are", &spec.locked), {"the goal is", &spec.goal.board}}) {
    if (part->rows == 0) continue;
    if (size.rows != 0 && size != size_of(*part))
      throw InputError(fmt::format("{} {}, but the puzzle is {}", name, size_text(size_of(*part)), size_text(size)));
    size = size_of(*part);
  }
  if (!size.row_lengths.empty() && !spec.hex())
    throw InputError(
        fmt::format("the puzzle is {}, which needs --press hex; for other presses give a --size", size_text(size)));
  if (spec.hex() && spec.wrap)
    throw InputError("the edges of a hex board cannot be joined: --press hex does not go with --wrap");
  check_diagonals(spec, size.rows, size.columns);
  return size;
}

void check_cell_states(Spec& spec, const Size& size) {
  if (spec.cell_states.empty()) return;
  if (size.rows != 0 && spec.cell_states.size() != size.places())
    throw InputError(fmt::format("states are given for {}, but the puzzle has {}",
                                 counted(spec.cell_states.size(), "cell"), size.places()));
  const int fewest = std::ranges::min(spec.cell_states);
  if (spec.goal.state >= fewest)
    throw InputError(
        fmt::format("the goal is state {}, but a cell has only the states 0 to {}", spec.goal.state, fewest - 1));
  option("goal", [&] { check_states(spec, spec.goal.board.cells); });
  if (fewest == spec.states) spec.cell_states.clear();
}

void fit_start(Spec& spec, const Size& size) {
  if (!spec.start) return;
  Board& start = *spec.start;
  bool fits = (size.rows == 0 || size == size_of(start)) && (spec.hex() || start.row_lengths.empty()) &&
              (spec.cell_states.empty() || spec.cell_states.size() == start.cells.size());
  for (std::size_t cell = 0; fits && cell < spec.cell_states.size(); cell++)
    fits = std::cmp_less(start.cells[cell], spec.cell_states[cell]);
  if (!fits) return spec.start.reset();
  for_each_nonzero(spec.holes, [&](std::size_t cell, int) {
    if (start.holes.empty()) start.holes = Values(spec.holes.size(), 2);
    start.holes.set(cell, 1);
    start.cells.set(cell, 0);
  });
}

void check_moves(const Spec& spec, const Size& size) {
  if (support_size(spec.locked.cells) != 0 && !has_moves_on_cells(spec))
    throw InputError("no move belongs to a cell here, so none can be locked; leave the locked moves out instead");
  const std::size_t places = size.rows != 0 ? size.places() : spec.cell_states.size();
  for (std::size_t index = 0; index < spec.moves.size(); index++) {
    const Move& move = spec.moves[index];
    const auto refuse = [&](const std::string& cause) {
      throw InputError(
          fmt::format("move {} {}", move.name.empty() ? std::to_string(index + 1) : quote(move.name), cause));
    };
    for (const auto* cells : {&move.changes, &move.when})
      for (const auto& [cell, value] : *cells)
        if (places != 0 && cell >= places)
          refuse(fmt::format("names cell {}, which a board of {} lacks", cell + 1,
                             size.rows != 0 ? size_text(size) : counted(places, "cell")));
    for (const auto& [cell, state] : move.when)
      if (state >= spec.states_of(cell))
        refuse(fmt::format("needs state {}, but there are {} states", state, spec.states_of(cell)));
  }
}

}  // namespace

Size parse_size(std::string_view text, bool hex) {
  std::string lower = lower_case(text);
  constexpr std::string_view times = "\xC3\x97";
  if (const std::size_t at = lower.find(times); at != std::string::npos) lower.replace(at, times.size(), "x");
  const std::string_view both = lower;
  const std::size_t cross = both.find('x');
  const auto rows = whole_number(trimmed(both.substr(0, cross)));
  const auto columns = cross == std::string_view::npos ? rows : whole_number(trimmed(both.substr(cross + 1)));
  if (!rows || !columns || *rows == 0 || *columns == 0)
    throw InputError(quote(text) + " is not a size: write rows x columns from 1, such as 5x7, or 5 for a square");
  const bool is_hexagon = hex && cross == std::string_view::npos;
  if (*rows > max_cells / *columns / (is_hexagon ? 3 : 1))
    throw InputError(fmt::format("{} is over the limit of {} cells (16384x16384)", quote(text), max_cells));
  if (is_hexagon) return hexagon(static_cast<std::size_t>(*rows));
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

void set_cell_states(Spec& spec, std::vector<int> counts) {
  if (counts.empty() || counts.size() > max_listed_cells)
    throw InputError(fmt::format("a list of states has from 1 to {} counts", max_listed_cells));
  for (const int count : counts) checked_states(count);
  spec.states = std::ranges::max(counts);
  spec.cell_states = std::move(counts);
}

int narrowed_step(std::int64_t step, int states) {
  if (step >= -max_states && step <= max_states) return static_cast<int>(step);
  return static_cast<int>(step % states) + (step < 0 ? -states : states);
}

std::string_view shape_name(Shape shape) { return shape_names[static_cast<std::size_t>(shape)]; }

std::vector<Shape> parse_shapes(std::string_view text) {
  const std::string lower = lower_case(text);
  std::vector<Shape> shapes;
  for (const std::string_view word : words_of(lower, ",")) {
    const auto found = std::ranges::find(shape_names, word == "neighbors" ? "neighbours" : word);
    if (found == shape_names.end())
      throw InputError(
          fmt::format("there is no shape {}; did you mean {}? The shapes are {}", quote(word),
                      word == "plus" || word == "+" ? "cross" : nearest(word, {shape_names.begin(), shape_names.end()}),
                      listed({shape_names.begin(), shape_names.end()})));
    shapes.push_back(static_cast<Shape>(found - shape_names.begin()));
  }
  if (shapes.empty()) throw InputError(quote(text) + " names no shape");
  check_shapes(shapes);
  return shapes;
}

void check_shapes(const std::vector<Shape>& shapes) {
  if (shapes.size() > 1 && std::ranges::count(shapes, Shape::hex) != 0)
    throw InputError("hex goes with no other shape");
}

bool parse_ends(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word != "wrap" && word != "stop") throw InputError(quote(text) + " is neither wrap nor stop");
  return word == "stop";
}

bool parse_mode(std::string_view text) {
  if (lower_case(trimmed(text)) != "lit-only")
    throw InputError(fmt::format("there is no mode {}; the only one is lit-only", quote(text)));
  return true;
}

Goal parse_goal(std::string_view text, int states, const std::vector<std::string>& symbols, bool hex) {
  const Alphabet alphabet(states, symbols, true);
  std::string_view sole = trimmed(text);
  const std::string word = alphabet.take_word(sole) == no_code ? lower_case(sole) : "";  // a symbol may be "on"
  if (word == "off") return {Goal::Kind::off};
  if (word == "on") return {Goal::Kind::on};
  if (word == "uniform") return {Goal::Kind::uniform};
  try {
    BoardEntry entry = read_one_board(text, alphabet, hex);
    if (entry.board.cells.size() != 1 || !entry.open.empty() || !entry.board.holes.empty())
      return {Goal::Kind::board, std::move(entry.board), std::move(entry.open)};
    const auto state = static_cast<int>(entry.board.cells[0]);
    return {.kind = state == 0 ? Goal::Kind::off : Goal::Kind::state, .state = state};
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{} is not off, on, uniform, a state or a board: {}", quote(trimmed(text)), error.what()));
  }
}

Board parse_mask(std::string_view text, const Spec& spec, bool hex) {
  try {
    return read_one_board(text, Alphabet(spec), hex).board;
  } catch (const InputError&) {
    // "111/1_1/111" is plain enough, even where digits would run together or are not among the symbols.
    if (text.find_first_not_of("01.#_/ \r\n") != std::string_view::npos) throw;
    return read_one_board(text, Alphabet(2, {}), hex).board;
  }
}

Board parse_locked(std::string_view text, bool hex) {
  try {
    return read_one_board(text, Alphabet(2, {}), hex).board;
  } catch (const InputError& error) {
    const std::string_view cause = error.what();
    throw InputError(fmt::format("{}; write 1 on each locked cell", cause.substr(0, cause.find("; --states"))));
  }
}

int parse_state(std::string_view text, const Spec& spec) {
  const Alphabet alphabet(spec);
  std::string_view rest = trimmed(text);
  if (const CellCode word = alphabet.take_word(rest); word != no_code) {
    if (rest.empty()) return word;
  } else if (const auto number = whole_number(rest); number && !alphabet.digit_symbols()) {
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
          .cell_states = std::move(spec.cell_states),
          .symbols = std::move(spec.symbols),
          .goal = std::move(spec.goal),
          .lit_only = spec.lit_only,
          .end_stops = spec.end_stops,
          .reversible = spec.reversible,
          .directions = std::move(spec.directions),
          .is_grid = wiring.rows > 1,
          .rows = wiring.rows,
          .columns = wiring.columns,
          .cell_names = std::move(wiring.cell_names),
          .moves = std::move(wiring.moves)};
}

RuleOptions with_states_of_symbols(RuleOptions options) {
  if (!options.symbols.empty() && options.states == 0 && options.cell_states.empty())
    options.states = option("symbols", [&] { return checked_states(std::ssize(parse_symbols(options.symbols))); });
  return options;
}

RuleOptions overlaid(RuleOptions under, const RuleOptions& over) {
  using R = RuleOptions;
  for (const auto text : {&R::size, &R::mask, &R::press, &R::goal, &R::mode, &R::graph, &R::ends, &R::moves,
                          &R::symbols, &R::locked, &R::graph_format, &R::graph_header})
    if (!(over.*text).empty()) under.*text = over.*text;
  under.wrap = under.wrap || over.wrap;
  if (over.reversible) under.reversible = over.reversible;
  if (over.states != 0 || !over.cell_states.empty()) {
    under.states = over.states;
    under.cell_states = over.cell_states;
  }
  return under;
}

void apply_options(Spec& spec, const RuleOptions& options, const Limits& limits, std::optional<Graph> graph) {
  if (options.states != 0 || !options.cell_states.empty()) option("states", [&] { set_states(spec, options); });
  if (!options.symbols.empty()) option("symbols", [&] { set_symbols(spec, options.symbols); });
  set_wiring(spec, options, limits, std::move(graph));
  set_press(spec, options);
  set_shape(spec, options);
  if (!options.locked.empty()) spec.locked = option("locked", [&] { return parse_locked(options.locked, spec.hex()); });
  if (!options.goal.empty())
    spec.goal = option("goal", [&] { return parse_goal(options.goal, spec.states, spec.symbols, spec.hex()); });
  if (!options.mode.empty()) spec.lit_only = option("mode", [&] { return parse_mode(options.mode); });
  if (!options.ends.empty()) spec.end_stops = option("ends", [&] { return parse_ends(options.ends); });
  spec.reversible = options.reversible.value_or(spec.reversible);
  const Size size = check_sizes(spec);
  check_cell_states(spec, size);
  fit_start(spec, size);
  check_moves(spec, size);
}

}  // namespace minflip::detail
