// The cost of a count: the one place that says what it costs to press a move so many times, or to leave a cell so far
// from its goal. Searches ask each coordinate for its modulus and its table, and know no formula.
#pragma once

#include <cassert>
#include <map>

#include "base/packed.hpp"

namespace minflip::detail {

enum class Metric : std::uint8_t {
  presses,  ///< a unit for each press
  hamming,  ///< one unit for any count but 0
  lee,      ///< a unit for each press, forwards or backwards
};

/// Whether a count is shorter when it is pressed backwards.
inline bool goes_backwards(Metric metric, std::int64_t count, std::int64_t modulus) {
  return metric == Metric::lee && 2 * count > modulus;
}
inline std::int64_t units_of(Metric metric, std::int64_t count, std::int64_t modulus) {
  if (metric == Metric::hamming) return std::min<std::int64_t>(count, 1);
  return goes_backwards(metric, count, modulus) ? modulus - count : count;
}
/// No count has more units.
inline std::int64_t dearest_count(Metric metric, std::int64_t modulus) {
  return metric == Metric::lee ? modulus / 2 : modulus - 1;
}

/// What each count of one coordinate costs.
struct CountCost {
  int modulus = 2;
  std::int64_t weight = 1;  ///< of a unit
  /// By count. It is written out twice and padded, so that a vector loop may add a shift and need not reduce the sum.
  const std::uint8_t* units = nullptr;
  Metric metric = Metric::presses;

  std::int64_t operator()(std::uint32_t count) const { return weight * units[count]; }
  int most_units() const { return units[dearest_count(metric, modulus)]; }
};

/// The cost of a word is the sum over its coordinates. With two states, a 1 always costs one unit.
class Costs {
 public:
  /// There is one metric, or one for each coordinate. With no weights, all are 1. With 0 states the counts are those of
  /// counters: they have no modulus and no tables, and a negative one is pressed backwards.
  Costs(int states, std::size_t length, std::vector<Metric> metrics = {Metric::presses},
        std::vector<std::int64_t> weights = {});

  /// The same, where each coordinate has a modulus of its own, which may be far above `states`. Such costs have no
  /// tables.
  Costs with_orders(std::vector<std::int64_t> orders) &&;

  int states() const { return states_; }
  std::size_t length() const { return length_; }
  const std::vector<Metric>& metrics() const { return metrics_; }         ///< just one where all are alike
  const std::vector<std::int64_t>& weights() const { return weights_; }   ///< empty where all are 1
  const std::vector<std::int64_t>& orders() const { return orders_; }     ///< empty where all are `states`
  int largest_order() const { return static_cast<int>(largest_order_); }  ///< or `states`, if that is larger
  /// A word of zeros, packed so that it can hold any count.
  Values blank_word() const { return {length_, static_cast<std::uint64_t>(largest_order_)}; }

  std::int64_t weight(std::size_t coordinate) const {
    assert(coordinate < length_);
    return weights_.empty() ? 1 : weights_[coordinate];
  }
  Metric metric(std::size_t coordinate) const { return metrics_[metrics_.size() == 1 ? 0 : coordinate]; }
  std::int64_t order(std::size_t coordinate) const { return orders_.empty() ? states_ : orders_[coordinate]; }
  std::int64_t of_count(std::size_t coordinate, std::int64_t count) const {
    return weight(coordinate) * units_of(metric(coordinate), count, order(coordinate));
  }
  CountCost operator[](std::size_t coordinate) const {
    assert(orders_.empty());
    return priced(metric(coordinate), weight(coordinate));
  }
  /// Of the dearest count of any coordinate.
  int most_units() const { return most_units_; }
  /// How many coordinates have each weight; and each weight and metric.
  std::map<std::int64_t, std::int64_t> by_weight() const;
  std::vector<std::pair<CountCost, std::int64_t>> by_kind() const;

  /// Whether each press costs a unit; whether a word then costs the sum of its counts; and whether that is its bits.
  bool one_way() const { return metrics_.size() == 1 && metrics_.front() == Metric::presses; }
  bool sums_counts() const { return weights_.empty() && one_way(); }
  bool counts_bits() const { return weights_.empty() && states_ == 2; }

  /// For counters it stops at `beyond_count`.
  std::int64_t total(const Values& word) const;
  static constexpr std::int64_t beyond_count = std::int64_t{1} << 62;
  /// No word costs more.
  std::int64_t highest() const;
  /// The largest number that divides every cost; 1 if all are 0.
  std::int64_t common_factor() const;
  /// The costs of these coordinates alone, in this order.
  Costs restricted(const std::vector<std::uint32_t>& coordinates) const;

 private:
  std::int64_t total_of_counters(const Values& word) const;
  CountCost priced(Metric metric, std::int64_t weight) const {
    return {states_, weight, &units_[static_cast<std::size_t>(metric) * 2 * states_], metric};
  }

  int states_, most_units_ = 0;
  std::size_t length_;
  std::vector<Metric> metrics_;
  std::vector<std::int64_t> weights_, orders_;
  std::int64_t largest_order_ = states_;
  std::vector<std::uint8_t> units_;  // the table of each metric
};

}  // namespace minflip::detail
