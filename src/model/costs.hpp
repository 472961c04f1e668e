// The cost of a count: the one place that says what it costs to press a move so many times, or to leave a cell so far
// from its goal. Searches ask each coordinate for its modulus and its table, and know no formula.
#pragma once

#include <cassert>
#include <map>

#include "base/packed.hpp"

namespace minflip::detail {

enum class Metric {
  presses,  ///< a unit for each press
  hamming,  ///< one unit for any count but 0
};

/// What each count of one coordinate costs.
struct CountCost {
  int modulus = 2;
  std::int64_t weight = 1;  ///< of a unit
  /// By count. It is written out twice and padded, so that a vector loop may add a shift and need not reduce the sum.
  const std::uint8_t* units = nullptr;

  std::int64_t operator()(std::uint32_t count) const { return weight * units[count]; }
};

/// The cost of a word is the sum over its coordinates. With two states, a 1 always costs one unit.
class Costs {
 public:
  /// With no weights, all are 1.
  Costs(int states, std::size_t length, Metric metric = Metric::presses, std::vector<std::int64_t> weights = {});

  int states() const { return states_; }
  std::size_t length() const { return length_; }
  Metric metric() const { return metric_; }
  const std::vector<std::int64_t>& weights() const { return weights_; }  ///< empty where all are 1

  std::int64_t weight(std::size_t coordinate) const {
    assert(coordinate < length_);
    return weights_.empty() ? 1 : weights_[coordinate];
  }
  CountCost operator[](std::size_t coordinate) const { return {states_, weight(coordinate), units_.data()}; }
  /// Of the dearest count of any coordinate.
  int most_units() const { return most_units_; }
  /// How many coordinates have each weight.
  std::map<std::int64_t, std::int64_t> by_weight() const;

  /// Whether a word costs the sum of its counts; and whether that is also its number of bits.
  bool sums_counts() const { return weights_.empty() && most_units_ == states_ - 1; }
  bool counts_bits() const { return weights_.empty() && states_ == 2; }

  std::int64_t total(const Values& word) const;
  /// No word costs more.
  std::int64_t highest() const;
  /// The costs of these coordinates alone, in this order.
  Costs restricted(const std::vector<std::uint32_t>& coordinates) const;

 private:
  int states_, most_units_;
  std::size_t length_;
  Metric metric_;
  std::vector<std::int64_t> weights_;
  std::vector<std::uint8_t> units_;
};

}  // namespace minflip::detail
