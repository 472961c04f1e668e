#include "algebra/whole_equations.hpp"

#include <algorithm>

#include "algebra/reduction.hpp"

namespace minflip::detail {
namespace {

// Left alone, the entries would double their length every few rows.
constexpr int spare_bits = 20;
constexpr int harmless_bits = 6;  // a kernel with no longer entries is left as it is

Integer value_at(const WholeEquations::Row& row, const Tuple& point) {
  Integer sum;
  for (const auto& [unknown, factor] : row) sum.add_product(point[unknown], factor);
  return sum;
}

std::vector<Tuple> unit_vectors(std::size_t count, Effort& effort) {
  effort.require(static_cast<double>(count) * static_cast<double>(count), 0);
  std::vector<Tuple> vectors;
  vectors.reserve(count);
  for (std::size_t i = 0; i < count; i++) {
    effort.spend(count, 0);
    vectors.emplace_back(count)[i] = 1;
  }
  return vectors;
}

}  // namespace

WholeEquations::WholeEquations(std::vector<Row> rows, std::size_t unknowns, Effort& effort)
    : WholeEquations(std::move(rows), unit_vectors(unknowns, effort), unknowns, effort) {}

WholeEquations::WholeEquations(std::vector<Row> rows, std::vector<Tuple> basis, std::size_t unknowns, Effort& effort)
    : rows_(std::move(rows)), unknowns_(unknowns), kernel_(std::move(basis)), tolerated_bits_(spare_bits) {
  pivots_.reserve(kernel_.size());
  pivot_rows_.reserve(kernel_.size());
  changed_.reserve(kernel_.size());
  for (std::size_t row = 0; row < rows_.size() && !kernel_.empty(); row++) impose(row, effort);
  if (bits_ > harmless_bits) reduce_basis(kernel_, effort);
}

void WholeEquations::impose(std::size_t row, Effort& effort) {
  seen_.resize(kernel_.size());
  changed_.clear();
  for (std::size_t i = 0; i < kernel_.size(); i++) {
    seen_[i] = value_at(rows_[row], kernel_[i]);
    if (!seen_[i].is_zero()) changed_.push_back(i);
  }
  effort.spend(kernel_.size() * (rows_[row].size() + 1), bits_ / 2);
  if (changed_.empty()) return;

  std::size_t pivot = changed_.front();
  for (bool others = true; others;) {
    for (const std::size_t i : changed_)
      if (!seen_[i].is_zero() && magnitude(seen_[i]) < magnitude(seen_[pivot])) pivot = i;
    others = false;
    const Integer size = magnitude(seen_[pivot]);
    for (const std::size_t i : changed_) {
      if (i == pivot || seen_[i].is_zero()) continue;
      const Integer nearest = size == 1 ? seen_[i] : floor_quotient(seen_[i] * 2 + size, size * 2);
      const Integer times = nearest * -seen_[pivot].sign();
      add_times(kernel_[i], kernel_[pivot], times);
      seen_[i].add_product(seen_[pivot], times);
      effort.spend(unknowns_, bits_ / 2);
      others = others || !seen_[i].is_zero();
    }
  }
  std::erase(changed_, pivot);
  if (!changed_.empty()) shorten_kernel(changed_, effort);
  pivots_.push_back(std::move(kernel_[pivot]));
  pivot_rows_.push_back(row);
  kernel_.erase(kernel_.begin() + pivot);
}

void WholeEquations::shorten_kernel(const std::vector<std::size_t>& changed, Effort& effort) {
  int bits = 0;
  for (const std::size_t i : changed) bits = std::max(bits, longest_bits(kernel_[i]));
  bits_ = std::max(bits_, bits);
  if (bits <= tolerated_bits_) return;
  effort.require(static_cast<double>(unknowns_) * static_cast<double>(kernel_.size() + pivots_.size()), 2 * bits);
  std::vector<Tuple> vectors;
  vectors.reserve(changed.size());
  for (const std::size_t i : changed) vectors.push_back(std::move(kernel_[i]));
  reduce_basis(vectors, effort);
  bits = 0;
  for (std::size_t i = 0; i < changed.size(); i++) {
    bits = std::max(bits, longest_bits(vectors[i]));
    kernel_[changed[i]] = std::move(vectors[i]);
  }
  tolerated_bits_ = bits + spare_bits;
}

std::size_t WholeEquations::meet_rows(const Tuple& need, Tuple& point, Effort& effort) const {
  std::size_t next = 0;
  for (std::size_t row = 0; row < rows_.size(); row++) {
    Integer gap = need[row] - value_at(rows_[row], point);
    effort.spend(rows_[row].size() + 1, gap.bits());
    if (next < pivots_.size() && pivot_rows_[next] == row) {
      const Integer step = value_at(rows_[row], pivots_[next]), times = gap / step;
      effort.require(static_cast<double>(unknowns_), times.bits() + bits_);
      effort.spend(unknowns_, std::max(times.bits(), bits_) / 2);
      add_times(point, pivots_[next++], times);
      gap -= step * times;
    }
    if (!gap.is_zero()) return row;
  }
  return rows_.size();
}

std::optional<Tuple> WholeEquations::solve(const Tuple& need, Effort& effort) const {
  Tuple point(unknowns_);
  if (meet_rows(need, point, effort) < rows_.size()) return std::nullopt;
  return point;
}

// The rows are triangular on the pivots, so this goes from the last one back.
void WholeEquations::cancel(Tuple& sum, Tuple& weights, std::size_t count, Effort& effort) const {
  for (std::size_t i = count; i-- > 0;) {
    const std::size_t row = pivot_rows_[i];
    const Integer excess = dot_product(sum, pivots_[i]), step = value_at(rows_[row], pivots_[i]);
    const Integer scale = magnitude(step) / gcd(excess, step);
    effort.require(static_cast<double>(unknowns_ + rows_.size()), excess.bits() + scale.bits());
    effort.spend(2 * unknowns_ + rows_.size(), std::max(excess.bits(), bits_));
    for (Integer& weight : weights) weight = weight * scale;
    for (Integer& entry : sum) entry = entry * scale;
    weights[row] = -(excess * scale / step);
    for (const auto& [unknown, factor] : rows_[row]) sum[unknown].add_product(weights[row], factor);
  }
}

// With the earlier pivots cancelled, the row that fails can change only by its own pivot, if it has one.
WholeEquations::Refutation WholeEquations::refute(const Tuple& need, Effort& effort) const {
  Tuple point(unknowns_), sum(unknowns_);
  const std::size_t failed = meet_rows(need, point, effort);
  assert(failed < rows_.size());
  Refutation found{Tuple(rows_.size())};
  found.weights[failed] = 1;
  for (const auto& [unknown, factor] : rows_[failed]) sum[unknown] += factor;
  const auto earlier = static_cast<std::size_t>(std::ranges::lower_bound(pivot_rows_, failed) - pivot_rows_.begin());
  cancel(sum, found.weights, earlier, effort);
  if (earlier < pivots_.size() && pivot_rows_[earlier] == failed)
    found.modulus = magnitude(dot_product(sum, pivots_[earlier]));
  return found;
}

Tuple WholeEquations::weights_against(Tuple sum, Effort& effort) const {
  Tuple weights(rows_.size());
  cancel(sum, weights, pivots_.size(), effort);
  return weights;
}

}  // namespace minflip::detail
