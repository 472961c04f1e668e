#include "algebra/syndromes.hpp"

#include <numeric>

namespace minflip::detail {
namespace {

void subtract_multiple(Counts& row, const Counts& other, int times, int modulus) {
  std::array<std::uint8_t, 256> opposite{};
  for (int value = 0; value < modulus; value++) opposite[value] = (modulus - value * times % modulus) % modulus;
  for (std::size_t i = 0; i < row.size(); i++) {
    const int sum = row[i] + opposite[other[i]];
    row[i] = sum >= modulus ? sum - modulus : sum;
  }
}

// Modulo a prime power, an entry with the fewest factors of the prime divides all others, so it can be the pivot.
std::vector<Syndromes::Axis> prime_power_basis(std::vector<Counts> rows, int prime, int modulus, Budget& budget) {
  std::vector<Syndromes::Axis> basis;
  for (Counts& row : rows)
    for (std::uint8_t& entry : row) entry %= modulus;
  for (int unit = 1; unit < modulus; unit *= prime)
    for (Counts& candidate : rows) {
      const auto found = std::ranges::find_if(candidate, [&](int entry) { return entry % (unit * prime) != 0; });
      if (found == candidate.end()) continue;
      budget.pulse("reducing");
      Syndromes::Axis axis{modulus / unit, static_cast<std::size_t>(found - candidate.begin()),
                           std::exchange(candidate, {})};
      int factor = 1;
      while (axis.entries[axis.pivot] * factor % modulus != unit) factor++;
      for (std::uint8_t& entry : axis.entries) entry = entry * factor % modulus;
      const auto clear = [&](Counts& row) {
        if (!row.empty() && row[axis.pivot] >= unit)
          subtract_multiple(row, axis.entries, row[axis.pivot] / unit, modulus);
      };
      for (Counts& row : rows) clear(row);
      for (Syndromes::Axis& earlier : basis) clear(earlier.entries);
      basis.push_back(std::move(axis));
    }
  return basis;
}

}  // namespace

Syndromes::Syndromes(const std::vector<Counts>& checks, std::size_t length, int states, Budget& budget)
    : states_(states), length_(length) {
  for (int prime = 2, rest = states; rest > 1; prime++) {
    int modulus = 1;
    for (; rest % prime == 0; rest /= prime) modulus *= prime;
    if (modulus == 1) continue;
    for (Axis& axis : prime_power_basis(checks, prime, modulus, budget)) {
      for (std::uint8_t& entry : axis.entries) entry *= states / modulus;
      size_ *= axis.order;
      axes_.push_back(std::move(axis));
    }
  }
}

std::size_t Syndromes::number_of(std::size_t coordinate) const {
  std::size_t number = 0;
  for (auto axis = axes_.rbegin(); axis != axes_.rend(); axis++)
    number = number * axis->order + digit(*axis, coordinate);
  return number;
}

Counts Syndromes::member(std::size_t number) const {
  assert(number < size_);
  std::vector<int> missing;
  for (const Axis& axis : axes_) {
    missing.push_back(static_cast<int>(number % axis.order));
    number /= axis.order;
  }
  Counts counts(length_);
  for (std::size_t axis = axes_.size(); axis-- > 0;) {
    const std::size_t pivot = axes_[axis].pivot;
    int stride = states_;  // so many steps leave the digits of other primes alone
    while (std::gcd(stride, axes_[axis].order) != 1) stride /= std::gcd(stride, axes_[axis].order);
    int times = 0;
    while (times % axes_[axis].order != missing[axis]) times += stride;
    counts[pivot] = (counts[pivot] + times) % states_;
    for (std::size_t other = 0; other < axis; other++) {
      const int order = axes_[other].order;
      missing[other] = (missing[other] + order - digit(axes_[other], pivot) * times % order) % order;
    }
  }
  return counts;
}

// Each coordinate that is no pivot is the sum of the pivots whose generators hold it.
std::vector<Counts> parity_checks(const Code& code) {
  assert(code.states == 2);
  std::vector<std::size_t> pivots(code.dimension());
  for (std::size_t row = 0; row < pivots.size(); row++) pivots[row] = next_nonzero(code.generators[row], 0);
  std::vector<Counts> checks;
  for (std::size_t i = 0; i < code.length; i++) {
    if (std::ranges::binary_search(pivots, i)) continue;
    checks.emplace_back(code.length)[i] = 1;
    for (std::size_t row = 0; row < pivots.size(); row++) checks.back()[pivots[row]] = code.generators[row][i];
  }
  return checks;
}

}  // namespace minflip::detail
