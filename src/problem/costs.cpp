#include "problem/costs.hpp"

#include <cstdlib>
#include <numeric>

#include "simd/kernels.hpp"

namespace minflip::detail {

Costs::Costs(int states, std::size_t length, std::vector<Metric> metrics, std::vector<std::int64_t> weights)
    : states_(states), length_(length), metrics_(std::move(metrics)), weights_(std::move(weights)) {
  assert((weights_.empty() || weights_.size() == length) && (metrics_.size() == 1 || metrics_.size() == length));
  if (std::ranges::all_of(weights_, [](std::int64_t weight) { return weight == 1; })) weights_ = {};
  if (states == 2 || metrics_.empty()) metrics_.assign(1, Metric::presses);
  if (std::ranges::min(metrics_) == std::ranges::max(metrics_)) metrics_.resize(1);
  if (states == 0) return;
  units_.reserve(6 * states + simd::table_padding);
  for (const Metric metric : {Metric::presses, Metric::hamming, Metric::lee})
    for (int count = 0; count < 2 * states; count++) units_.push_back(units_of(metric, count % states, states));
  units_.resize(units_.size() + simd::table_padding);
  for (const Metric metric : metrics_) most_units_ = std::max(most_units_, priced(metric, 1).most_units());
}

Costs Costs::with_orders(std::vector<std::int64_t> orders) && {
  assert(orders.empty() || orders.size() == length_);
  orders_ = std::move(orders);
  for (const std::int64_t each : orders_) largest_order_ = std::max(largest_order_, each);
  return std::move(*this);
}

std::vector<std::pair<CountCost, std::int64_t>> Costs::by_kind() const {
  std::map<std::pair<std::int64_t, Metric>, std::int64_t> counts;
  const bool alike = weights_.empty() && metrics_.size() == 1;
  if (alike && length_ != 0) counts[{1, metrics_.front()}] = static_cast<std::int64_t>(length_);
  for (std::size_t i = 0; !alike && i < length_; i++) counts[{weight(i), metric(i)}]++;
  std::vector<std::pair<CountCost, std::int64_t>> kinds;
  kinds.reserve(counts.size());
  for (const auto& [kind, count] : counts) kinds.emplace_back(priced(kind.second, kind.first), count);
  return kinds;
}

std::map<std::int64_t, std::int64_t> Costs::by_weight() const {
  std::map<std::int64_t, std::int64_t> counts;
  if (weights_.empty() && length_ != 0) counts[1] = static_cast<std::int64_t>(length_);
  for (const std::int64_t each : weights_) counts[each]++;
  return counts;
}

std::int64_t Costs::total_of_counters(const Values& word) const {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < length_; i++) {
    const std::int64_t presses = std::abs(word[i]), each = weight(i);
    if (each != 0 && presses > (beyond_count - sum) / each) return beyond_count;
    sum += each * presses;
  }
  return sum;
}

std::int64_t Costs::total(const Values& word) const {
  assert(word.size() == length_);
  if (states_ == 0) return total_of_counters(word);
  if (sums_counts()) return static_cast<std::int64_t>(sum_of(word));
  std::int64_t sum = 0;
  for_each_nonzero(word,
                   [&](std::size_t i, int count) { sum += orders_.empty() ? (*this)[i](count) : of_count(i, count); });
  return sum;
}

std::int64_t Costs::highest() const {
  if (weights_.empty() && orders_.empty() && metrics_.size() == 1)
    return most_units_ * static_cast<std::int64_t>(length_);
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < length_; i++) sum += of_count(i, dearest_count(metric(i), order(i)));
  return sum;
}

std::int64_t Costs::common_factor() const {
  std::int64_t factor = 0;
  for (const std::int64_t each : weights_) factor = factor == 1 ? 1 : std::gcd(factor, each);
  return std::max<std::int64_t>(factor, 1);
}

Costs Costs::restricted(const std::vector<std::uint32_t>& coordinates) const {
  assert(orders_.empty());
  std::vector<std::int64_t> weights(weights_.empty() ? 0 : coordinates.size());
  for (std::size_t i = 0; i < weights.size(); i++) weights[i] = weights_[coordinates[i]];
  std::vector<Metric> metrics(metrics_.size() == 1 ? 1 : coordinates.size(), metrics_.front());
  for (std::size_t i = 0; metrics_.size() > 1 && i < metrics.size(); i++) metrics[i] = metrics_[coordinates[i]];
  return {states_, coordinates.size(), std::move(metrics), std::move(weights)};
}

}  // namespace minflip::detail
