#include "vision/least_squares.hpp"

#include <cassert>

namespace minflip::vision {

void LeastSquares::observe(const std::vector<double>& terms, double value, double weight) {
  assert(terms.size() == rows_.size());
  for (std::size_t row = 0; row < terms.size(); row++) {
    const double factor = weight * terms[row];
    for (std::size_t term = 0; term < terms.size(); term++) rows_[row][term] += factor * terms[term];
    rows_[row].back() += factor * value;
  }
}

// The equations are symmetric and positive, so elimination needs no choice of pivots.
std::vector<double> LeastSquares::weights() const {
  constexpr double negligible = 1e-12;
  std::vector<std::vector<double>> rows = rows_;
  std::vector<bool> is_free(rows.size());
  for (std::size_t pivot = 0; pivot < rows.size(); pivot++) {
    is_free[pivot] = rows[pivot][pivot] <= negligible * rows_[pivot][pivot];
    for (std::size_t row = 0; row < rows.size() && !is_free[pivot]; row++) {
      if (row == pivot) continue;
      const double factor = rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t term = 0; term <= rows.size(); term++) rows[row][term] -= factor * rows[pivot][term];
    }
  }
  std::vector<double> weights(rows.size());
  for (std::size_t row = 0; row < rows.size(); row++)
    weights[row] = is_free[row] ? 0 : rows[row].back() / rows[row][row];
  return weights;
}

}  // namespace minflip::vision
