// The hot loops of the search for pieces. Their floating point only guides it, and is the same on every instruction
// set: lanes never mix, and nothing is fused.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace minflip::simd {

/// These loops read and write whole groups of so many items, so each array is padded to them.
inline constexpr std::size_t group_lanes = 16;
constexpr std::size_t in_whole_groups(std::size_t count) {
  return (count + group_lanes - 1) / group_lanes * group_lanes;
}

/// A score is a logarithm to base 2, times this.
inline constexpr int score_per_bit = 16;
/// No ratio scores more, or less than its negative, which is also the score of what cannot be.
inline constexpr int extreme_score = 24 * score_per_bit;

struct ScaledRow {
  const float* row = nullptr;
  float factor = 1;
};

struct RowPair {
  const float *first = nullptr, *second = nullptr;
};

/// A cell of a window, and the weight of its digit in the window's state.
struct Digit {
  std::size_t offset = 0;
  std::uint16_t weight = 1;
};

/// Rows of scores that all fall on the same `count` totals, from `first` on.
struct RowBundle {
  std::size_t rows = 0, first = 0, count = 0;
};

struct PieceKernels {
  /// into[i] = the sum of factor * row[i], from `begin` to `end`. A row may be `into` itself.
  void (*sum_scaled)(float* into, std::size_t begin, std::size_t end, std::span<const ScaledRow> rows);
  /// into[i] = the sum of first[i] * second[i].
  void (*sum_products)(float* into, std::size_t count, std::span<const RowPair> pairs);
  /// into[i] = the score of the product of the two `above`, over that of the two `below`.
  void (*score_ratios)(std::int16_t* into, std::size_t count, RowPair above, RowPair below);
  /// Raises e to each power. They are at most 0, and the results are right to about 1%.
  void (*exponentials)(float* powers, std::size_t count);
  /// states[i] = the sum of weight * cells[i + offset].
  void (*window_states)(std::uint16_t* states, std::size_t count, const std::uint8_t* cells,
                        std::span<const Digit> digits);
  /// Adds the rows, bundle after bundle, to the totals. A sum that is too large stays at the end of the range.
  void (*add_rows)(std::int16_t* totals, const std::int16_t* const* rows, std::span<const RowBundle> bundles);
  /// Writes the numbers of the scores that are over `floor`, and returns how many they are.
  std::size_t (*scores_over)(const std::int16_t* scores, std::size_t count, std::int16_t floor, std::uint32_t* passed);
};

}  // namespace minflip::simd
