// Pieces are each laid once, with all of the picture inside the board and no step on a hole.
#include "verify/referee.hpp"

namespace minflip::detail {

Referee::Corners Referee::corners_of(const Piece& piece) const {
  Corners all;
  for (std::size_t top = 0; top + piece.rows <= rows_; top++)
    for (std::size_t left = 0; left + piece.columns <= columns_; left++) all.emplace_back(top, left);
  return all;
}

std::size_t Referee::cell_under(std::pair<std::size_t, std::size_t> corner, const Tap& tap) const {
  return (corner.first + tap.row) * columns_ + corner.second + tap.column;
}

bool Referee::avoids_holes(const Piece& piece, std::pair<std::size_t, std::size_t> corner) const {
  return std::ranges::none_of(piece.taps, [&](const Tap& tap) { return hole(cell_under(corner, tap)); });
}

std::optional<Referee::Corners> Referee::corners(const Values& presses) const {
  if (presses.size() != moves_) return std::nullopt;
  Corners laid;
  std::size_t move = 0;
  for (const Piece& piece : spec_->pieces) {
    const std::size_t before = laid.size();
    for (const auto& corner : corners_of(piece)) {
      const std::int64_t times = presses[move++];
      if (times == 0) continue;
      if (times != 1 || !avoids_holes(piece, corner)) return std::nullopt;
      laid.push_back(corner);
    }
    if (laid.size() != before + 1) return std::nullopt;
  }
  return laid;
}

std::optional<Outcome> Referee::replay_pieces(const Values& cells, const Values& presses) const {
  const std::optional<Corners> laid = corners(presses);
  if (!laid) return std::nullopt;
  Values state(cells.size(), states_);
  for (std::size_t cell = 0; cell < cells.size(); cell++) state.set(cell, hole(cell) ? 0 : cells[cell]);
  for (std::size_t piece = 0; piece < laid->size(); piece++)
    for (const Tap& tap : spec_->pieces[piece].taps) {
      const std::size_t cell = cell_under((*laid)[piece], tap);
      state.set(cell, (state[cell] + states_ + tap.step) % states_);
    }
  return Outcome{std::ssize(*laid), misses(state)};
}

bool Referee::refutes_pieces(const Values& cells, const Values& weights) const {
  std::int64_t gap = 0, all_weights = 0;  // the gap is from the goal, once every piece is laid
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    if (weights[cell] == 0) continue;
    if (!judged(cell)) return false;
    gap += weights[cell] * (cells[cell] - wanted(cell));
    all_weights += weights[cell];
  }
  for (const Piece& piece : spec_->pieces) {
    std::optional<std::int64_t> added;
    for (const auto& corner : corners_of(piece)) {
      if (!avoids_holes(piece, corner)) continue;
      std::int64_t here = 0;
      for (const Tap& tap : piece.taps) here += weights[cell_under(corner, tap)] * tap.step;
      if (added && (here - *added) % states_ != 0) return false;
      added = here;
    }
    gap += added.value_or(0);
  }
  return gap % states_ != 0 && (spec_->goal.kind != Goal::Kind::uniform || all_weights % states_ == 0);
}

}  // namespace minflip::detail
