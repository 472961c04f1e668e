// Inverts a symmetric, positive definite matrix whose first rows meet each other only near the diagonal.
#pragma once

#include "simd/buffer.hpp"

namespace minflip::detail::laying {

class BandInverse {
 public:
  /// Of the first `banded` rows, two that are over `band` apart have 0 where they meet.
  BandInverse(std::size_t size, std::size_t banded, std::size_t band)
      : size_(size),
        banded_(banded),
        band_(band),
        stride_(simd::in_whole_groups(size) + simd::group_lanes),
        matrix_(size * stride_),
        inverse_(size * stride_),
        reciprocals_(size) {}

  void clear() { std::fill_n(matrix_.data(), matrix_.size(), 0.0F); }
  /// Only the entries from the diagonal on are read, and `invert` spoils them.
  float* row(std::size_t number) { return matrix_.data() + number * stride_; }
  void invert();
  const float* inverse_row(std::size_t number) const { return inverse_.data() + number * stride_; }

 private:
  void eliminate();

  std::size_t size_, banded_, band_, stride_;
  simd::Buffer<float> matrix_, inverse_;
  std::vector<float> reciprocals_;  // of the pivots
  std::vector<simd::ScaledRow> terms_;
};

}  // namespace minflip::detail::laying
