// The members of Puzzle: the public way in to the readers.
#include <fmt/format.h>

#include "io/read/board_reader.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/rule_options.hpp"
#include "io/text/text.hpp"
#include "model/rules.hpp"

namespace minflip {

using namespace detail;

namespace {

Puzzle puzzle_of(Spec spec) { return Puzzle(std::make_shared<const Spec>(std::move(spec))); }

void check_move(Move& move, std::size_t index, std::size_t cells, int states) {
  const auto refuse = [&](const std::string& cause) { throw InputError(fmt::format("move {} {}", index, cause)); };
  const auto check_cell = [&](std::size_t cell) {
    if (cell >= cells) refuse(fmt::format("names cell {}, but the cells are 0 to {}", cell, cells - 1));
  };
  if (move.cost < 0 || move.cost > max_move_cost)
    refuse(fmt::format("costs {}, but a cost is from 0 to {}", move.cost, max_move_cost));
  if (move.home) check_cell(*move.home);
  for (auto& [cell, step] : move.changes) {
    check_cell(cell);
    step %= states;
  }
  for (const auto& [cell, state] : move.when) {
    check_cell(cell);
    if (state < 0 || state >= states)
      refuse(fmt::format("needs state {}, but the states are 0 to {}", state, states - 1));
  }
}

}  // namespace

Puzzle Puzzle::load(const std::string& name_or_path, const RuleOptions& options) {
  if (const BuiltIn* puzzle = find_built_in(name_or_path))
    return puzzle_of(read_puzzle_file(puzzle->toml, std::string(puzzle->name), options));
  ByteSource file;
  try {
    file = file_source(name_or_path);
  } catch (const InputError&) {
    if (name_or_path.find_first_of("./\\") == std::string::npos) built_in(name_or_path);  // names the nearest
    throw;
  }
  const std::string source = printable(name_or_path);
  return puzzle_of(read_puzzle_file(read_text(std::move(file), source, max_puzzle_file_bytes), source, options));
}

Puzzle Puzzle::from_toml(std::string_view text, const RuleOptions& options) {
  return puzzle_of(read_puzzle_file(text, {}, options));
}

Puzzle Puzzle::from_moves(std::size_t cells, int states, std::vector<Move> moves, const RuleOptions& options) {
  if (cells == 0 || cells > max_listed_cells)
    throw InputError(fmt::format("a puzzle has from 1 to {} cells, not {}", max_listed_cells, cells));
  if (moves.size() > max_listed_moves) throw InputError(fmt::format("there are over {} moves", max_listed_moves));
  Spec spec{.states = checked_states(states), .is_grid = false, .rows = 1, .columns = cells};
  const int final_states = options.states != 0 ? checked_states(options.states) : states;
  for (std::size_t index = 0; index < moves.size(); index++) check_move(moves[index], index, cells, final_states);
  spec.moves = std::move(moves);
  apply_options(spec, options);
  return puzzle_of(std::move(spec));
}

Board Puzzle::board(std::string_view text) const {
  BoardEntry entry = read_one_board(text, *spec_);
  if (entry.puzzle) throw InputError("a game ID brings its own rules, so it is no board of this puzzle");
  return std::move(entry.board);
}

Board Puzzle::filled(int state) const {
  if (state < 0 || state >= spec_->states)
    throw InputError(fmt::format("{} is not a state from 0 to {}", state, spec_->states - 1));
  Board board = Rules(spec_).blank();
  Values& cells = board.cells;
  const std::size_t bits = cells.bits_per_value();
  const std::uint64_t ones = bits == 1 ? ~std::uint64_t{0} : 0x0101010101010101;
  std::fill_n(cells.words(), cells.word_count(), ones * static_cast<std::uint64_t>(state));
  if (const std::size_t used = cells.size() % (64 / bits) * bits; used != 0)
    cells.words()[cells.word_count() - 1] >>= 64 - used;
  for (std::size_t cell = 0; cell < board.holes.size(); cell++)
    if (board.holes[cell] != 0) cells.set(cell, 0);
  return board;
}

std::string Puzzle::format(const Board& board) const {
  const std::size_t places = board.cells.size();
  if (board.columns == 0 || places % board.columns != 0 || places / board.columns != board.rows ||
      (!board.holes.empty() && board.holes.size() != places))
    throw InputError(fmt::format("a board of {}x{} needs a value for each place", board.rows, board.columns));
  for (std::size_t cell = 0; cell < places; cell++)
    if (board.cells[cell] >= static_cast<std::uint32_t>(spec_->states))
      throw InputError(fmt::format("{} is not a state from 0 to {}", board.cells[cell], spec_->states - 1));
  return inline_form(Alphabet(*spec_), board);
}

}  // namespace minflip
