#include "problem/placings.hpp"

namespace minflip::detail {

std::size_t count_placings(const Piece& piece, std::size_t rows, std::size_t columns) {
  if (piece.rows > rows || piece.columns > columns) return 0;
  return (rows - piece.rows + 1) * (columns - piece.columns + 1);
}

Placings::Placings(std::vector<Piece> pieces, std::size_t rows, std::size_t columns)
    : pieces_(std::move(pieces)), columns_(columns) {
  for (const Piece& piece : pieces_) firsts_.push_back(firsts_.back() + count_placings(piece, rows, columns));
}

Placing Placings::locate(std::size_t move) const {
  assert(move < moves());
  const auto piece = static_cast<std::size_t>(std::ranges::upper_bound(firsts_, move) - firsts_.begin()) - 1;
  const std::size_t index = move - firsts_[piece], across = columns_ - pieces_[piece].columns + 1;
  return {piece, index / across, index % across};
}

std::optional<std::size_t> Placings::move_at(std::size_t piece, std::uint64_t top, std::uint64_t left) const {
  const auto [first, count] = of_piece(piece);
  if (count == 0) return std::nullopt;
  const std::size_t across = columns_ - pieces_[piece].columns + 1;
  if (left >= across || top >= count / across) return std::nullopt;
  return first + static_cast<std::size_t>(top * across + left);
}

Values Placings::on_holes(const Values& holes) const {
  if (holes.empty()) return {};
  Values barred(moves(), 2);
  std::vector<Change> steps;
  for (std::size_t move = 0; move < moves(); move++) {
    steps.clear();
    list_steps(move, steps);
    if (std::ranges::any_of(steps, [&](const Change& change) { return holes[change.cell] != 0; })) barred.set(move, 1);
  }
  return barred;
}

void Placings::list_steps(std::size_t move, std::vector<Change>& steps) const {
  const auto [piece, top, left] = locate(move);
  for (const Tap& tap : pieces_[piece].taps)
    steps.push_back({(top + tap.row) * columns_ + left + tap.column, tap.step});
}

}  // namespace minflip::detail
