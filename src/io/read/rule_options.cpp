#include "io/read/rule_options.hpp"

#include <fmt/format.h>

#include "base/packed.hpp"
#include "io/import/outline.hpp"
#include "io/import/steps.hpp"
#include "io/read/counter_rules.hpp"
#include "io/read/piece_rules.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/typed_input.hpp"
#include "io/text/text.hpp"
#include "minflip/options.hpp"
#include "model/rules.hpp"

namespace minflip::detail {
namespace {

// Copies the cells into the packing that `states` needs. False if one of them is too large.
bool restate(Board& board, int states) {
  std::optional<Values> cells = repacked(board.cells, states);
  if (cells) board.cells = std::move(*cells);
  return cells.has_value();
}

void set_states(Spec& spec, const RuleOptions& options) {
  const std::vector<int>& counts = options.states.counts;
  spec.cell_states.clear();
  if (counts.size() == 1) {
    spec.states = checked_states(counts.front());
  } else {
    set_cell_states(spec, counts);
  }
  // With the symbols gone, the digit that named the goal would stand for another state.
  if (spec.goal.kind == Goal::Kind::state && options.goal.empty() && options.symbols.empty() &&
      std::cmp_less(spec.symbols.size(), spec.states) && !spec.symbols.empty() &&
      is_digit(spec.symbols[spec.goal.state].front()))
    throw InputError("the puzzle's symbols are too few, and its goal is one of them",
                     Advice{"give {symbols} or {goal} too"});
  spec.symbols.resize(std::cmp_less(spec.symbols.size(), spec.states) ? 0 : spec.states);
  if (spec.start && !restate(*spec.start, spec.states)) spec.start.reset();
  if (options.goal.empty() && (spec.goal.state < 0 || spec.goal.state >= spec.states ||
                               (spec.goal.kind == Goal::Kind::board && !restate(spec.goal.board, spec.states))))
    throw InputError(fmt::format("the puzzle's goal needs more than {} states", spec.states),
                     Advice{"give {goal} too"});
}

void set_symbols(Spec& spec, std::string_view text) {
  spec.symbols = parse_symbols(text);
  if (spec.cell_states.empty() && std::cmp_not_equal(spec.symbols.size(), spec.states))
    throw InputError(fmt::format("{} has {}, but there are {} states", quote(text),
                                 counted(spec.symbols.size(), "symbol"), spec.states),
                     Advice{"give one for each state, or set {states}"});
}

void set_kind_of_cells(Spec& spec, const RuleOptions& options) {
  Ends ends = spec.counters() ? Ends::none : spec.end_stops ? Ends::stop : Ends::wrap;
  if (!options.ends.empty()) ends = reading_option("ends", [&] { return parse_ends(options.ends); });
  spec.end_stops = ends == Ends::stop;
  if (ends == Ends::none) return make_counters(spec, options);
  if (!options.states.counts.empty()) reading_option("states", [&] { set_states(spec, options); });
  if (spec.counters())
    throw InputError("the puzzle has counters, and cells with ends need a number of states",
                     Advice{"give {states} too"});
  if (!options.symbols.empty()) reading_option("symbols", [&] { set_symbols(spec, options.symbols); });
}

void check_move(Move& move, std::size_t index, std::size_t cells, const Spec& spec) {
  const auto refuse = [&](const std::string& cause) { throw InputError(fmt::format("move {} {}", index, cause)); };
  const auto check_cell = [&](std::size_t cell) {
    if (cell >= cells) refuse(fmt::format("names cell {}, but the cells are 0 to {}", cell, cells - 1));
  };
  if (move.cost < 0 || move.cost > max_move_cost)
    refuse(fmt::format("costs {}, but a cost is from 0 to {}", move.cost, max_move_cost));
  if (!move.directions.empty() && move.directions.size() != 2) refuse("needs two directions, or none");
  if (move.home) check_cell(*move.home);
  for (auto& [cell, step] : move.changes) {
    check_cell(cell);
    step = narrowed_step(step, cell < spec.cell_states.size() ? spec.cell_states[cell] : spec.states);
  }
  for (const auto& [cell, state] : move.when) {
    check_cell(cell);
    if (!spec.counters() && (state < 0 || state >= spec.states))
      refuse(fmt::format("needs state {}, but the states are 0 to {}", state, spec.states - 1));
  }
}

Wiring checked_wiring(Wiring wiring, const Spec& spec) {
  const std::size_t cells = wiring.rows * wiring.columns;
  if (cells == 0 || wiring.columns > max_listed_cells / wiring.rows)
    throw InputError(fmt::format("a puzzle has from 1 to {} cells, not {}", max_listed_cells, cells));
  if (wiring.moves.size() > max_listed_moves)
    throw InputError(fmt::format("there are over {} moves", max_listed_moves));
  if (!wiring.cell_names.empty() && (wiring.rows > 1 || wiring.cell_names.size() != cells))
    throw InputError("only a list of cells has names, and then one for each cell");
  for (std::size_t index = 0; index < wiring.moves.size(); index++) check_move(wiring.moves[index], index, cells, spec);
  return wiring;
}

// The lists may leave out the last cells, and say nothing of rows.
void widen(Wiring& wiring, std::string_view size_option) {
  const bool is_count = whole_number(trimmed(size_option)) >= wiring.columns;
  const Size size = parse_size(is_count ? fmt::format("1x{}", size_option) : std::string(size_option));
  if (size.places() < wiring.columns)
    throw InputError(fmt::format("the moves name cell {}, which a board of {} lacks", wiring.columns, size_text(size)));
  wiring.rows = size.rows;
  wiring.columns = size.columns;
}

void set_moves(Spec& spec, const RuleOptions& options, const Limits& limits) {
  const Input& moves = options.moves;
  if (moves.list() == nullptr && moves.text() == nullptr)
    throw InputError(shown(moves) + " is neither text nor a list");
  const auto format = reading_option("moves-format", [&] { return parse_moves_format(options.moves_format); });
  const bool is_file = moves.text() != nullptr && !looks_like_steps(*moves.text());
  const std::string source = is_file ? printable(*moves.text()) : "";
  Allowance allowance(limits, source);
  Wiring wiring;
  if (moves.list() != nullptr) {
    wiring = read_listed_moves(*moves.list(), format.value_or(MovesFormat::rows), step_limit(spec.counters()));
  } else {
    const std::string text =
        is_file ? read_text(allowance.metered(file_source(*moves.text()), 2), source, max_puzzle_file_bytes)
                : *moves.text();
    wiring = read_moves(text, format, step_limit(spec.counters()), allowance, source);
    if (!format && !options.literal) refuse_other_notation(wiring, spec, source);
  }
  if (format == MovesFormat::lists && !options.size.empty())
    reading_option("size", [&] { widen(wiring, options.size); });
  std::optional<Origin> origin = std::move(spec.origin);
  rewire(spec, checked_wiring(std::move(wiring), spec));
  if (!is_file) spec.origin = std::move(origin);  // rows that are in no file can go in a level
}

void set_wiring(Spec& spec, const RuleOptions& options, const Limits& limits, std::optional<Graph> graph) {
  if (std::ranges::count(std::array{!options.graph.empty(), !options.moves.empty(), options.wiring != nullptr}, true) >
      1)
    throw InputError("a graph and rows of steps each replace the moves", Advice{"give {graph} or {moves}, not both"});
  if (options.wiring) rewire(spec, checked_wiring(*options.wiring, spec));
  if (!options.moves.empty()) reading_option("moves", [&] { set_moves(spec, options, limits); });
  if (options.graph.empty()) return;
  if (!graph) graph = read_graph(file_source(options.graph), printable(options.graph), GraphOptions(options), limits);
  rewire(spec, {std::move(graph->title), 1, graph->vertices, std::move(graph->names), moves_of(*graph)});
  spec.edges = graph->edges.size();
}

void set_press(Spec& spec, const RuleOptions& options) {
  const std::vector<Shape> shapes =
      options.press.empty() ? spec.shapes : reading_option("press", [&] { return parse_shapes(options.press); });
  const bool is_graph = !spec.is_grid && !spec.moves.empty() &&
                        std::ranges::all_of(spec.moves, [](const Move& move) { return move.home.has_value(); });
  const bool joins_edges = options.wrap.value_or(false);
  if (is_graph && !joins_edges && shapes == std::vector{Shape::neighbours}) {
    for (Move& move : spec.moves)
      std::erase_if(move.changes, [&](const auto& change) { return change.first == move.home; });
    return;
  }
  if (!spec.is_grid && (joins_edges || !options.press.empty()))
    reading_option(joins_edges ? "wrap" : "press", [&] {
      throw InputError(fmt::format("it needs a grid, and this puzzle is {}", is_graph ? "a graph" : "a list of cells"));
    });
  if (!options.press.empty()) {
    spec.stencil.reset();
    spec.pieces.clear();
  }
  spec.shapes = shapes;
  spec.wrap = options.wrap.value_or(spec.wrap);
}

void set_pieces(Spec& spec, const RuleOptions& options) {
  if (!options.press.empty())
    throw InputError("they replace the shapes of press", Advice{"give {pieces} or {press}, not both"});
  if (!options.literal && options.pieces.text() != nullptr) refuse_rows_as_pieces(*options.pieces.text());
  spec.pieces = read_pieces(options.pieces, spec.states);
  spec.shapes.clear();
  spec.stencil.reset();
}

void set_size(Spec& spec, const Size& size) {
  if (size == size_of(spec)) return;
  if (!spec.is_grid)
    throw InputError(
        fmt::format("this puzzle is a list of cells, so its size is 1x{}, not {}", spec.columns, size_text(size)));
  if (!spec.holes.empty())
    throw InputError(fmt::format("the puzzle's mask is {}, not {}", size_text(size_of(spec)), size_text(size)),
                     Advice{"give {mask} with the size that you want"});
  resize(spec, size);
}

void set_shape(Spec& spec, const RuleOptions& options) {
  const auto given_size = [&] { return parse_size(options.size, spec); };
  if (options.mask.empty()) {
    if (!options.size.empty()) reading_option("size", [&] { set_size(spec, given_size()); });
    return;
  }
  Board mask = reading_option("mask", [&] { return read_mask(options.mask, spec); });
  if (!options.size.empty() && reading_option("size", given_size) != size_of(mask))
    throw InputError(fmt::format("the size is {}, but the mask is {}", quote(options.size), size_text(size_of(mask))),
                     Advice{"give {size} or {mask} alone"});
  spec.holes = {};
  reading_option("mask", [&] { set_size(spec, size_of(mask)); });
  spec.holes = std::move(mask.holes);
}

// Either would give its outline to the puzzle.
void refuse_doubtful_parts(const Spec& spec, const RuleOptions& options) {
  ShapeRule shape = any_size(spec);
  shape.size = size_of(spec);
  shape.holes = spec.holes;
  const auto check = [&](std::string_view name, const Input& given, const Board& part) {
    if (given.text() == nullptr || given.empty() || part.rows == 0 || !part.name.empty()) return;
    if (const std::optional<BoardFault> doubt = doubt_of_outline(part, shape))
      reading_option(name, [&] { throw InputError(doubt->cause, doubt->advice); });
  };
  check("locked", options.locked, spec.locked);
  check("goal", options.goal, spec.goal.board);
}

// Returns the size that the parts agree on; it has no rows if they leave that to each board.
Size check_sizes(Spec& spec) {
  if (spec.rows == 0) resize(spec, size_of(spec.locked));
  Size size = size_of(spec);
  for (const auto& [name, part] :
       {std::pair("the locked cells are", &spec.locked), {"the goal is", &spec.goal.board}}) {
    if (part->rows == 0) continue;
    const bool is_flat = part->rows == 1 && part->row_lengths.empty();
    if (is_flat && part->columns == size.places()) resize(*part, size);
    if (size.rows != 0 && size != size_of(*part))
      throw InputError(fmt::format("{} {}, but the puzzle is {}", name, size_text(size_of(*part)), size_text(size)));
    size = size_of(*part);
  }
  check_layout(spec, size);
  return size;
}

void check_cell_states(Spec& spec, const Size& size) {
  if (spec.cell_states.empty()) return;
  if (size.rows != 0 && spec.cell_states.size() != size.places())
    throw InputError(fmt::format("states are given for {}, but the puzzle has {}",
                                 counted(spec.cell_states.size(), "cell"), size.places()));
  if (std::ranges::min(spec.cell_states) == std::ranges::max(spec.cell_states)) spec.cell_states.clear();
}

void fit_start(Spec& spec, const Size& size) {
  if (!spec.start) return;
  Board& start = *spec.start;
  bool fits = (size.rows == 0 || size == size_of(start)) && (tiling_of(spec).staggered || start.row_lengths.empty()) &&
              (spec.cell_states.empty() || spec.cell_states.size() == start.cells.size());
  for (std::size_t cell = 0; fits && cell < spec.cell_states.size(); cell++)
    fits = std::cmp_less(start.cells[cell], spec.states_of(cell));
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

void rewire(Spec& spec, Wiring wiring) {
  spec = {.title = std::move(wiring.title),
          .states = spec.states,
          .cell_states = std::move(spec.cell_states),
          .symbols = std::move(spec.symbols),
          .goal = std::move(spec.goal),
          .mode = spec.mode,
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
  if (!options.symbols.empty() && options.states.counts.empty())
    options.states =
        reading_option("symbols", [&] { return checked_states(std::ssize(parse_symbols(options.symbols))); });
  return options;
}

RuleOptions overlaid(RuleOptions under, const RuleOptions& over) {
  Options merged{.rules = std::move(under)};
  for (const OptionInfo& option : option_table())
    if (const Input value = option.field.fetch != nullptr ? option.field.fetch(over) : Input(); !value.empty())
      merged.set(option.name, value);
  if (over.wiring) merged.rules.wiring = over.wiring;
  return std::move(merged.rules);
}

void apply_options(Spec& spec, const RuleOptions& options, const Limits& limits, std::optional<Graph> graph) {
  set_kind_of_cells(spec, options);
  set_wiring(spec, options, limits, std::move(graph));
  set_press(spec, options);
  if (!options.pieces.empty()) reading_option("pieces", [&] { set_pieces(spec, options); });
  set_shape(spec, options);
  settle_states(spec);
  if (!options.locked.empty())
    spec.locked = reading_option("locked", [&] { return read_locked(options.locked, spec); });
  if (!options.goal.empty()) spec.goal = reading_option("goal", [&] { return read_goal(options.goal, spec); });
  if (!options.literal) refuse_doubtful_parts(spec, options);
  if (!options.mode.empty()) spec.mode = reading_option("mode", [&] { return parse_mode(options.mode); });
  spec.reversible = options.reversible.value_or(spec.reversible);
  const Size size = check_sizes(spec);
  check_cell_states(spec, size);
  if (!spec.pieces.empty()) check_pieces(spec);
  if (spec.counters()) check_counters(spec);
  fit_start(spec, size);
  check_moves(spec, size);
}

}  // namespace minflip::detail
