#include "algebra/reduction.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace minflip::detail {
namespace {

constexpr double swap_gain = 0.99, largest_share = 0.51;
constexpr int max_unit_bits = 200;  // larger units count as this, so that no square leaves the range of a double

// Four sums at once, since a compiler may not reorder one.
double inner_product(const std::vector<double>& a, const std::vector<double>& b) {
  std::array<double, 4> sums{};
  for (std::size_t i = 0; i < a.size(); i += sums.size())
    for (std::size_t lane = 0; lane < sums.size(); lane++) sums[lane] += a[i + lane] * b[i + lane];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double scale_of(const Integer& unit) {
  return unit.is_zero() ? 0 : unit.bits() > max_unit_bits ? std::ldexp(1.0, -max_unit_bits) : 1 / unit.to_double();
}

}  // namespace

Reduction::Reduction(std::vector<Tuple>& basis, const Norm& norm, double deep_work, Effort& effort)
    : basis_(basis), norm_(norm), effort_(effort), squares_(basis.size()) {
  effort.require(static_cast<double>(basis.size()) * static_cast<double>(norm.units.size() + 4), 0);
  normals_.assign(basis.size(), Image((norm.units.size() + 4) / 4 * 4));
  shares_.assign(basis.size(), Image(basis.size()));
  for (const Integer& unit : norm.units) scales_.push_back(scale_of(unit));
  run(0);
  if (deep_work > 0) run(effort.spent() + deep_work);
}

// Rounding could make the swaps go round for ever, so they end at a number that exact ones stay under.
void Reduction::run(double deep_until) {
  bits_ = 0;
  for (const Tuple& vector : basis_) bits_ = std::max(bits_, longest_bits(vector));
  shift_ = std::max(0, bits_ - max_unit_bits);
  const auto size = static_cast<double>(basis_.size());
  const double most_visits = 50 * size * size * (bits_ + max_unit_bits);
  std::size_t k = 0;
  for (std::uint64_t visits = 0; k < basis_.size() && static_cast<double>(visits) < most_visits; visits++) {
    if (!shorten(k)) return;
    const std::size_t place = better_place(k, effort_.spent() < deep_until);
    std::rotate(basis_.begin() + place, basis_.begin() + k, basis_.begin() + k + 1);
    k = place == k ? k + 1 : place;
  }
}

// Sets the normal part of vector k and its shares, and returns the square of its whole length.
double Reduction::project(std::size_t k) {
  Image& normal = normals_[k];
  for (std::size_t i = 0; i < scales_.size(); i++)
    normal[i] = scales_[i] == 0 ? 0 : basis_[k][i].to_double(shift_) * scales_[i];
  normal[scales_.size()] =
      norm_.sum_unit.is_zero() ? 0 : dot_product(norm_.weights, basis_[k]).to_double(shift_) * scale_of(norm_.sum_unit);
  const double square = inner_product(normal, normal);
  for (std::size_t j = 0; j < k; j++) {
    const double share = shares_[k][j] = inner_product(normal, normals_[j]) / squares_[j];
    if (share == 0) continue;
    for (std::size_t i = 0; i < normal.size(); i++) normal[i] -= share * normals_[j][i];
  }
  squares_[k] = inner_product(normal, normal);
  effort_.spend(static_cast<double>((k + 8) * normal.size()) / 2);
  return square;
}

// Takes the earlier vectors from vector k. A long one loses only the bits of a double at a time. False if the numbers
// are out of range.
bool Reduction::shorten(std::size_t k) {
  for (double square = project(k);;) {
    if (!std::isfinite(square)) return false;
    bool changed = false;
    for (std::size_t j = k; j-- > 0;) {
      if (!std::isfinite(shares_[k][j])) return false;
      if (std::abs(shares_[k][j]) <= largest_share) continue;
      const double times = std::round(shares_[k][j]);
      add_times(basis_[k], basis_[j], Integer::nearest(-times));
      effort_.spend(scales_.size(), bits_ / 2);
      for (std::size_t i = 0; i < j; i++) shares_[k][i] -= times * shares_[j][i];
      changed = true;
    }
    if (!changed) return true;
    const double before = std::exchange(square, project(k));
    if (square >= before / 2) return true;
  }
}

// The first place where vector k would have a shorter normal part than the vector that is there.
std::size_t Reduction::better_place(std::size_t k, bool deep) const {
  std::size_t place = k;
  double square = squares_[k];
  const std::size_t first = deep || k == 0 ? 0 : k - 1;
  for (std::size_t j = k; j-- > first;) {
    square += shares_[k][j] * shares_[k][j] * squares_[j];
    if (square < swap_gain * squares_[j]) place = j;
  }
  return place;
}

double Reduction::spacing() const { return std::ldexp(std::sqrt(squares_.back()), shift_); }

std::optional<Tuple> Reduction::round(const std::vector<double>& entries) const {
  Image target(normals_.front().size()), shares;
  for (std::size_t i = 0; i < entries.size(); i++) {
    const double entry = std::ldexp(entries[i], -shift_);
    target[i] = entry * scales_[i];
    target[entries.size()] += entry * norm_.weights[i].to_double() * scale_of(norm_.sum_unit);
  }
  for (std::size_t j = 0; j < basis_.size(); j++) shares.push_back(inner_product(target, normals_[j]) / squares_[j]);
  Tuple place(basis_.size());
  for (std::size_t j = basis_.size(); j-- > 0;) {
    if (!std::isfinite(shares[j])) return std::nullopt;
    const double times = std::round(shares[j]);
    place[j] = Integer::nearest(times);
    for (std::size_t i = 0; i < j; i++) shares[i] -= times * shares_[j][i];
  }
  effort_.spend(basis_.size() * entries.size(), bits_);
  return place;
}

void reduce_basis(std::vector<Tuple>& basis, Effort& effort) {
  if (basis.size() < 2) return;
  const Norm plain{Tuple(basis.front().size(), 1)};
  const Reduction reduction(basis, plain, 0, effort);
}

}  // namespace minflip::detail
