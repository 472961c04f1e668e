#include "io/read/rule_words.hpp"

#include <fmt/format.h>

#include "io/import/board_reader.hpp"
#include "io/import/typed_row.hpp"
#include "io/text/text.hpp"
#include "model/rules.hpp"

namespace minflip::detail {
namespace {

// On a hole of the mask, a board of the rules may have a state that cannot be spelt.
void clear_masked(const Spec& spec, Board& board) {
  if (board.cells.size() != spec.holes.size()) return;
  for (std::size_t cell = 0; cell < board.cells.size(); cell++)
    if (spec.is_masked(cell) && std::cmp_greater_equal(board.cells[cell], spec.states)) board.cells.set(cell, 0);
}

}  // namespace

Size parse_size(std::string_view text, const Tiling& tiling) {
  std::string lower = lower_case(text);
  constexpr std::string_view times = "\xC3\x97";
  if (const std::size_t at = lower.find(times); at != std::string::npos) lower.replace(at, times.size(), "x");
  const std::string_view both = lower;
  const std::size_t cross = both.find('x');
  const auto rows = whole_number(trimmed(both.substr(0, cross)));
  const auto columns = cross == std::string_view::npos ? rows : whole_number(trimmed(both.substr(cross + 1)));
  if (!rows || !columns || *rows == 0 || *columns == 0)
    throw InputError(quote(text) + " is not a size: write rows x columns from 1, such as 5x7, or 5 for a square");
  if (*rows <= max_cells / *columns) {
    Size size{static_cast<std::size_t>(*rows), static_cast<std::size_t>(*columns)};
    if (cross == std::string_view::npos) size = tiling.regular(size.rows);
    if (size.places() <= max_cells) return size;
  }
  throw InputError(fmt::format("{} is over the limit of {} cells (16384x16384)", quote(text), max_cells));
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

void settle_states(Spec& spec) {
  const std::vector<int>& counts = spec.cell_states;
  if (counts.empty()) return;
  if (!spec.holes.empty() && spec.holes.size() != counts.size())
    throw InputError(fmt::format("states are given for {}, but the puzzle has {}", counted(counts.size(), "cell"),
                                 spec.holes.size()));
  const int most = state_range(spec, spec.holes).most;
  spec.states = spec.symbols.empty() ? most : static_cast<int>(spec.symbols.size());
  // Stored puzzles may have symbols for states that only a hole counts.
  if (spec.states < most || spec.states > std::ranges::max(counts))
    throw InputError(fmt::format("there are {}, but {} states; give one for each state",
                                 counted(spec.symbols.size(), "symbol"), most));
  if (spec.start) clear_masked(spec, *spec.start);
  clear_masked(spec, spec.goal.board);
  if (spec.goal.state >= spec.states || !repacked(spec.goal.board.cells, spec.states))
    throw InputError(fmt::format("the goal needs more than the {} states that a cell has", spec.states));
}

int narrowed_step(std::int64_t step, int states) {
  if (states == 0 && (step < -max_counter_step || step > max_counter_step))
    throw InputError(fmt::format("a counter's step is from -{0} to {0}, not {1}", max_counter_step, step));
  if (states == 0 || (step >= -max_states && step <= max_states)) return static_cast<int>(step);
  return static_cast<int>(step % states) + (step < 0 ? -states : states);
}

std::span<const std::string_view> shape_names() {
  static constexpr auto names =
      std::to_array<std::string_view>({"cross", "x", "square", "knight", "row-and-column", "rows", "columns",
                                       "diagonals", "neighbours", "hex", "hex-columns"});
  return names;
}

std::string_view shape_name(Shape shape) { return shape_names()[static_cast<std::size_t>(shape)]; }

std::vector<Shape> parse_shapes(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::span<const std::string_view> names = shape_names();
  std::vector<Shape> shapes;
  for (const std::string_view word : words_of(lower, ",")) {
    const auto found = std::ranges::find(names, word == "neighbors" ? "neighbours" : word);
    if (found == names.end())
      throw InputError(
          fmt::format("there is no shape {}; did you mean {}? The shapes are {}", quote(word),
                      word == "plus" || word == "+" ? "cross" : nearest(word, {names.begin(), names.end()}),
                      listed({names.begin(), names.end()})));
    shapes.push_back(static_cast<Shape>(found - names.begin()));
  }
  if (shapes.empty()) throw InputError(quote(text) + " names no shape");
  check_shapes(shapes);
  return shapes;
}

void check_shapes(const std::vector<Shape>& shapes) {
  for (const Shape shape : shapes)
    if (shapes.size() > 1 && tiling_of(shape).press)
      throw InputError(fmt::format("{} goes with no other shape", shape_name(shape)));
}

Ends parse_ends(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "wrap") return Ends::wrap;
  if (word == "stop") return Ends::stop;
  if (word == "none") return Ends::none;
  throw InputError(quote(text) + " is not wrap, stop or none");
}

Mode parse_mode(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  for (const Mode mode : {Mode::free, Mode::lit_only, Mode::unlit_only})
    if (word == mode_name(mode)) return mode;
  throw InputError(fmt::format("there is no mode {}", quote(text)),
                   Advice{"the modes are free, lit-only and unlit-only"});
}

Goal parse_goal(std::string_view text, int states, const std::vector<std::string>& symbols, const ShapeRule& shape) {
  const Alphabet alphabet(states, symbols, true);
  std::string_view sole = trimmed(text);
  const std::string word = alphabet.take_word(sole) == no_code ? lower_case(sole) : "";  // a symbol may be "on"
  if (word == "off") return {Goal::Kind::off};
  if (word == "on") return {Goal::Kind::on};
  if (word == "uniform") return {Goal::Kind::uniform};
  try {
    BoardEntry entry = read_one_board(text, alphabet, shape);
    if (entry.board.cells.size() != 1 || !entry.open.empty() || !entry.board.holes.empty())
      return {Goal::Kind::board, std::move(entry.board), std::move(entry.open)};
    if (std::string_view rest = trimmed(text); shape.rings.size() > 1 && take_sign(rest))
      throw InputError("the cells differ in their states, so it would be another on each");
    const std::int64_t state = entry.board.cells[0];
    return {.kind = state == 0 ? Goal::Kind::off : Goal::Kind::state, .state = state};
  } catch (InputError& error) {
    error.set_cause(
        fmt::format("{} is not off, on, uniform, a state or a board: {}", quote(trimmed(text)), error.cause()));
    throw;
  }
}

Board parse_mask(std::string_view text, const Spec& spec, const Tiling& tiling) {
  // "111/1_1/111" is plain enough, even where digits would run together or are not among the symbols.
  const bool is_plain = text.find_first_not_of("01.#_/ \r\n") == std::string_view::npos;
  if (is_plain && spec.counters() && text.find(' ') == std::string_view::npos)
    return read_one_board(text, Alphabet(2, {}), {&tiling}).board;
  try {
    Board mask = read_one_board(text, Alphabet(spec), {&tiling}).board;
    if (!is_plain || spec.cell_states.empty() || spec.cell_states.size() == mask.cells.size()) return mask;
  } catch (const InputError&) {
    if (!is_plain) throw;
  }
  return read_one_board(text, Alphabet(2, {}), {&tiling}).board;
}

Board parse_locked(std::string_view text, const Tiling& tiling) {
  try {
    return read_one_board(text, Alphabet(2, {}), {&tiling}).board;
  } catch (InputError& error) {
    // No option changes how locked cells are written.
    if (error.advice().text.empty() || !error.advice().option().empty())
      error.set_advice({"write 1 on each locked cell"});
    throw;
  }
}

int parse_state(std::string_view text, const Spec& spec) {
  const Alphabet alphabet(spec);
  std::string_view rest = trimmed(text);
  if (const CellCode word = alphabet.take_word(rest); word != no_code) {
    if (rest.empty()) return static_cast<int>(word);
  } else if (const auto number = whole_number(rest); number && !alphabet.digit_symbols()) {
    if (*number < static_cast<std::uint64_t>(spec.states)) return static_cast<int>(*number);
  } else if (!rest.empty()) {
    const CellCode code = alphabet.code(take_character(rest));
    if (code < hole_code && rest.empty()) return static_cast<int>(code);
  }
  throw InputError(fmt::format("{} is not a state: use {}", quote(text), alphabet.describe_states()));
}

void check_layout(const Spec& spec, const Size& size) {
  const Tiling& tiling = tiling_of(spec);
  if (!size.row_lengths.empty() && !tiling.staggered) {
    std::vector<std::string> presses;
    for (const Tiling& other : tilings())
      if (other.staggered) presses.push_back(fmt::format("{{press={}}}", other.name));
    throw InputError(
        fmt::format("the puzzle is {}", size_text(size)),
        Advice{fmt::format("that needs {}, so for other presses give a {{size}}", listed(presses, " or "))});
  }
  if (tiling.staggered && spec.wrap)
    throw InputError(fmt::format("the edges of a {} board cannot be joined", tiling.name),
                     Advice{fmt::format("{{press={}}} does not go with {{wrap}}", tiling.name)});
  check_diagonals(spec, size.rows, size.columns);
}

Size parse_size(std::string_view text, const Spec& spec) {
  if (!spec.is_grid && whole_number(trimmed(text)) == spec.columns) return size_of(spec);
  return parse_size(text, tiling_of(spec));
}
Goal parse_goal(std::string_view text, const Spec& spec) {
  return parse_goal(text, spec.states, spec.symbols, any_size(spec));
}
Board parse_mask(std::string_view text, const Spec& spec) { return parse_mask(text, spec, tiling_of(spec)); }
Board parse_locked(std::string_view text, const Spec& spec) { return parse_locked(text, tiling_of(spec)); }

}  // namespace minflip::detail
