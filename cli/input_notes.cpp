#include "input_notes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "model/spec.hpp"

namespace minflip::cli {

void note_idle_mode(const Puzzle& puzzle, Session& session) {
  using detail::Shape;
  const detail::Spec& spec = *puzzle.spec();
  const auto on_cells = [](Shape shape) {
    return shape != Shape::rows && shape != Shape::columns && shape != Shape::diagonals;
  };
  if (!spec.lit_only || spec.stencil || std::ranges::any_of(spec.shapes, on_cells) ||
      std::ranges::any_of(spec.moves, [](const Move& move) { return move.home.has_value(); }))
    return;
  session.tell(
      "lit-only restricts nothing here, as no move belongs to a cell; "
      "in a puzzle file, 'when' makes a move need a lit cell");
}

bool note_flat_board(const Puzzle& puzzle, const Board& board, Session& session) {
  if (board.rows != 1 || puzzle.spec()->rows != 0) return false;
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(board.columns)));
  if (side < 3 || side * side != board.columns) return false;
  session.tell(fmt::format("a board is read as one row of {0} cells; if it is {1}x{1}, put / between its rows",
                           board.columns, side));
  return true;
}

}  // namespace minflip::cli
