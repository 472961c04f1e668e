#include "engine/pieces/band_inverse.hpp"

namespace minflip::detail::laying {
namespace {

std::size_t group_of(std::size_t column) { return column - column % simd::group_lanes; }

}  // namespace

void BandInverse::eliminate() {
  for (std::size_t pivot = 0; pivot < size_; pivot++) {
    terms_.clear();
    for (std::size_t above = pivot < banded_ ? pivot - std::min(pivot, band_) : 0; above < pivot; above++)
      terms_.push_back({row(above), -row(above)[pivot] * reciprocals_[above]});
    terms_.push_back({row(pivot)});
    simd::kernels().pieces.sum_scaled(row(pivot), group_of(pivot), size_, terms_);
    reciprocals_[pivot] = 1 / row(pivot)[pivot];
  }
}

// Takahashi's recurrence: each row of the inverse, past the diagonal, is a sum of the rows below it.
void BandInverse::invert() {
  eliminate();
  float* const inverse = inverse_.data();
  for (std::size_t pivot = size_; pivot-- > 0;) {
    const auto for_each_below = [&](const auto& visit) {
      const float* const entries = row(pivot);
      for (std::size_t below = pivot + 1; below < std::min(pivot + band_ + 1, banded_); below++)
        visit(below, -entries[below] * reciprocals_[pivot]);
      for (std::size_t below = std::max(pivot + 1, banded_); below < size_; below++)
        visit(below, -entries[below] * reciprocals_[pivot]);
    };
    float* const own = inverse + pivot * stride_;
    terms_.clear();
    for_each_below([&](std::size_t below, float factor) { terms_.push_back({inverse + below * stride_, factor}); });
    simd::kernels().pieces.sum_scaled(own, group_of(pivot + 1), size_, terms_);
    float diagonal = reciprocals_[pivot];
    for_each_below([&](std::size_t below, float factor) { diagonal += factor * own[below]; });
    own[pivot] = diagonal;
    for (std::size_t below = pivot + 1; below < size_; below++) inverse[below * stride_ + pivot] = own[below];
  }
}

}  // namespace minflip::detail::laying
