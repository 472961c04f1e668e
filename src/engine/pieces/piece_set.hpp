// A puzzle's pieces, prepared once for all boards of a shape.
#pragma once

#include "base/budget.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {

class PieceSet {
 public:
  PieceSet(const Problem& problem, Budget& /*budget*/) : problem_(problem) {}

  /// Weights under which each piece adds the same wherever it lies, yet together they do not add the need. Empty if
  /// none is known.
  Values refute(const Values& need, Budget& /*budget*/) {
    if (problem_.has_open_cells()) return {};
    auto gap = static_cast<std::int64_t>(sum_of(need));
    for (const Piece& piece : problem_.pieces())
      for (const Tap& tap : piece.taps) gap -= tap.step;
    if (gap % problem_.states() == 0) return {};
    Values weights(need.size(), problem_.states());
    for (std::size_t cell = 0; cell < need.size(); cell++) weights.set(cell, problem_.counts(cell) ? 1 : 0);
    return weights;
  }

 private:
  const Problem& problem_;
};

}  // namespace minflip::detail
