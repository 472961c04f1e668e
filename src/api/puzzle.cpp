// The members of Puzzle: the public way in to the readers.
#include <fmt/format.h>

#include "io/import/board_reader.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/rule_options.hpp"
#include "io/text/text.hpp"
#include "io/write/toml_output.hpp"
#include "io/write/wording.hpp"
#include "model/rules.hpp"

namespace minflip {

using namespace detail;

namespace {

Puzzle puzzle_of(Spec spec) { return Puzzle(std::make_shared<const Spec>(std::move(spec))); }

std::vector<Board> pictures_of_pieces(const Spec& spec) {
  std::vector<Board> pictures;
  for (const Piece& piece : spec.pieces) {
    Board& picture =
        pictures.emplace_back(Board{piece.rows, piece.columns, Values(piece.rows * piece.columns, spec.states)});
    for (const Tap& tap : piece.taps)
      picture.cells.set(tap.row * piece.columns + tap.column, reduced(tap.step, spec.states));
  }
  return pictures;
}

void check_value(std::int64_t value, int states) {
  if (states == 0) {
    checked_counter(value);
  } else {
    checked_state(value, states);
  }
}

Board filled_board(const Rules& rules, std::int64_t state) {
  Board board = rules.blank();
  Values& cells = board.cells;
  const std::size_t bits = cells.bits_per_value();
  const std::uint64_t ones = bits == 1 ? ~std::uint64_t{0} : bits == 8 ? 0x0101010101010101 : 1;
  std::fill_n(cells.words(), cells.word_count(), ones * static_cast<std::uint64_t>(state));
  if (const std::size_t used = cells.size() % (64 / bits) * bits; used != 0)
    cells.words()[cells.word_count() - 1] >>= 64 - used;
  for_each_nonzero(board.holes, [&](std::size_t cell, int) { cells.set(cell, 0); });
  return board;
}

}  // namespace

Puzzle Puzzle::load(const std::string& name_or_path, const RuleOptions& options, const Limits& limits) {
  RuleOptions completed = options;
  Spec spec = read_puzzle(name_or_path, completed, limits);
  apply_options(spec, completed, limits);
  return puzzle_of(std::move(spec));
}

Puzzle Puzzle::from_toml(std::string_view text, const RuleOptions& options) {
  Spec spec = read_puzzle_file(memory_source(text), {}, options);
  apply_options(spec, options);
  return puzzle_of(std::move(spec));
}

Puzzle Puzzle::from_moves(std::size_t cells, int states, std::vector<Move> moves, const RuleOptions& options) {
  RuleOptions wired = options;
  wired.wiring = std::make_shared<const Wiring>(Wiring{.columns = cells, .moves = std::move(moves)});
  Spec spec{.states = states == 0 ? 0 : checked_states(states)};
  apply_options(spec, wired);
  return puzzle_of(std::move(spec));
}

Puzzle Puzzle::built_in(std::string_view name, const RuleOptions& options) {
  return load(std::string(detail::built_in(name, "").name), options);
}

std::vector<std::string> Puzzle::built_in_names() {
  std::vector<std::string> names;
  for (const BuiltIn& puzzle : built_in_puzzles()) names.emplace_back(puzzle.name);
  return names;
}

Description Puzzle::describe() const {
  static constexpr std::array goals = {"off", "on", "uniform", "board", "state"};
  const Spec& spec = *spec_;
  std::vector<std::string> shapes(spec.shapes.size());
  std::ranges::transform(spec.shapes, shapes.begin(), shape_name);
  return {spec.title,
          summary(spec),
          goals[static_cast<std::size_t>(spec.goal.kind)],
          spec.states,
          spec.rows,
          spec.columns,
          spec.moves.size(),
          spec.symbols,
          spec.cell_names,
          shapes,
          spec.is_grid,
          spec.wrap,
          spec.stencil.has_value(),
          spec.mode == detail::Mode::lit_only,
          spec.start,
          spec.cell_states,
          spec.row_lengths,
          spec.has_backward_moves(),
          spec.end_stops,
          spec.locked.cells,
          spec.counters(),
          pictures_of_pieces(spec),
          spec.mode == detail::Mode::unlit_only};
}

std::string Puzzle::to_toml() const { return detail::to_toml(*spec_); }

Board Puzzle::board(std::string_view text) const {
  BoardEntry entry = read_one_board(text, *spec_);
  if (entry.puzzle) throw InputError("a game ID brings its own rules, so it is no board of this puzzle");
  return std::move(entry.board);
}

Board Puzzle::filled(std::int64_t state, const Limits& limits) const {
  const Rules rules(spec_);
  check_value(state, rules.states());
  return board_fits(rules.places(), rules.states(), limits)
             ? filled_board(rules, state)
             : Board{rules.rows(), rules.columns(), {}, {}, {}, rules.size().row_lengths};
}

std::string Puzzle::format(const Board& board) const { return format_goal(board, {}); }

std::string Puzzle::format_goal(const Board& board, const Values& open) const {
  const std::size_t places = board.cells.size();
  if (board.columns == 0 || places % board.columns != 0 || places / board.columns != board.rows ||
      (!board.holes.empty() && board.holes.size() != places) || (!open.empty() && open.size() != places) ||
      (!board.row_lengths.empty() && size_of_rows(board.row_lengths) != size_of(board)))
    throw InputError(fmt::format("a board of {}x{} needs a value for each place", board.rows, board.columns));
  for (std::size_t cell = 0; cell < places; cell++) check_value(board.cells[cell], spec_->states);
  return inline_form(Alphabet(*spec_), board, open);
}

}  // namespace minflip
