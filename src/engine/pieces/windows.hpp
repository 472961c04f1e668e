// A board seen through a small window, at each place where that fits. The state of a window is the needs of its cells,
// as the digits of one number: in reading order, lowest first.
#pragma once

#include "engine/pieces/piece_set.hpp"
#include "simd/pieces.hpp"

namespace minflip::detail::laying {

struct Windows {
  /// The size is cut to the board's.
  Windows(const PieceSet& pieces, std::size_t most_rows, std::size_t most_columns);

  std::size_t rows, columns;  ///< of each
  std::size_t down, across;   ///< how many there are, in reading order
  std::size_t base;           ///< of the digits
  std::size_t states = 1;
  std::vector<simd::Digit> digits;

  std::size_t count() const { return down * across; }
  /// Tables have a row for each state, and in it a lane for each window.
  std::size_t lanes() const { return simd::in_whole_groups(count()); }
};

/// How one piece falls on the windows. A pattern is the steps that a window gets; pattern 0 has none.
class Overlaps {
 public:
  Overlaps(const Windows& windows, const Shape& shape);

  struct Overlap {
    std::uint32_t place = 0, pattern = 0;
  };
  /// The places that put a step in the window, in order.
  std::span<const Overlap> of(std::size_t window) const {
    return std::span(overlaps_).subspan(starts_[window], starts_[window + 1] - starts_[window]);
  }
  std::size_t patterns() const { return patterns_; }

  /// What is left of a state after each pattern.
  struct Remainders {
    const std::uint16_t *low, *high;

    std::size_t operator[](std::size_t pattern) const { return std::size_t{low[pattern]} + high[pattern]; }
  };
  Remainders remainders(std::size_t state) const {
    const auto number = static_cast<std::uint32_t>(state);  // which is quicker to divide
    return {&low_[number % low_states_ * patterns_], &high_[number / low_states_ * patterns_]};
  }

 private:
  std::vector<Overlap> overlaps_;
  std::vector<std::size_t> starts_;
  std::size_t patterns_ = 0;
  std::uint32_t low_states_ = 1;
  std::vector<std::uint16_t> low_, high_;  // for each half of the digits, which keeps them small
};

}  // namespace minflip::detail::laying
