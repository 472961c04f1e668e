#include "model/costs.hpp"

#include <numeric>

#include "simd/kernels.hpp"

namespace minflip::detail {

Costs::Costs(int states, std::size_t length, Metric metric, std::vector<std::int64_t> weights)
    : states_(states),
      length_(length),
      metric_(metric),
      weights_(std::move(weights)),
      units_(2 * states + simd::table_padding) {
  assert(weights_.empty() || weights_.size() == length);
  if (std::ranges::all_of(weights_, [](std::int64_t weight) { return weight == 1; })) weights_ = {};
  for (int count = 0; count < states; count++)
    units_[count] = units_[states + count] = metric == Metric::hamming ? std::min(count, 1) : count;
  most_units_ = std::ranges::max(units_);
}

std::map<std::int64_t, std::int64_t> Costs::by_weight() const {
  std::map<std::int64_t, std::int64_t> counts;
  if (weights_.empty() && length_ != 0) counts[1] = static_cast<std::int64_t>(length_);
  for (const std::int64_t each : weights_) counts[each]++;
  return counts;
}

std::int64_t Costs::total(const Values& word) const {
  assert(word.size() == length_);
  if (sums_counts()) return static_cast<std::int64_t>(sum_of(word));
  std::int64_t sum = 0;
  for_each_nonzero(word, [&](std::size_t i, int count) { sum += (*this)[i](count); });
  return sum;
}

std::int64_t Costs::highest() const {
  return most_units_ *
         (weights_.empty() ? static_cast<std::int64_t>(length_) : std::reduce(weights_.begin(), weights_.end()));
}

Costs Costs::restricted(const std::vector<std::uint32_t>& coordinates) const {
  std::vector<std::int64_t> kept(weights_.empty() ? 0 : coordinates.size());
  for (std::size_t i = 0; i < kept.size(); i++) kept[i] = weights_[coordinates[i]];
  return {states_, coordinates.size(), metric_, std::move(kept)};
}

}  // namespace minflip::detail
