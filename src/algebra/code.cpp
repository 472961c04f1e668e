#include "algebra/code.hpp"

#include <cmath>
#include <numeric>

#include "search/tuning.hpp"

namespace minflip::detail {

std::int64_t Code::cost(const Values& word) const {
  if (counts_bits()) return static_cast<std::int64_t>(support_size(word));
  std::int64_t sum = 0;
  if (weights.empty() && !flat) return std::accumulate(bytes_of(word), bytes_of(word) + length, sum);
  for_each_nonzero(word, [&](std::size_t i, int digit) { sum += weight(i) * (flat ? 1 : digit); });
  return sum;
}

std::int64_t Code::highest_cost() const {
  const auto all = weights.empty() ? static_cast<std::int64_t>(length) : std::reduce(weights.begin(), weights.end());
  return all * dearest_digit();
}

double Code::size() const { return std::accumulate(radices.begin(), radices.end(), 1.0, std::multiplies<>()); }

double Code::row_work() const {
  return tuning::call_work + static_cast<double>(length) * (states == 2 ? tuning::word_work / 64 : 0.1);
}

void add_selected(Values& word, const Values* rows, std::uint64_t index) {
  for (; index != 0; index &= index - 1) add_multiple(word, rows[std::countr_zero(index)], 1, 2);
}

double power_of_two(std::size_t exponent) {
  return std::ldexp(1.0, static_cast<int>(std::min<std::size_t>(exponent, 9999)));
}

}  // namespace minflip::detail
