#include "algebra/reduction.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace minflip::detail {
namespace {

constexpr double swap_gain = 0.99, largest_share = 0.51;
constexpr int max_unit_bits = 200;  // larger units count as this, so that no square leaves the range of a double

using Image = std::vector<double>;

// Four sums at once, since a compiler may not reorder one.
double inner_product(const Image& a, const Image& b) {
  std::array<double, 4> sums{};
  for (std::size_t i = 0; i < a.size(); i += sums.size())
    for (std::size_t lane = 0; lane < sums.size(); lane++) sums[lane] += a[i + lane] * b[i + lane];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

double scale_of(const Integer& unit) {
  return unit.is_zero() ? 0 : unit.bits() > max_unit_bits ? std::ldexp(1.0, -max_unit_bits) : 1 / unit.to_double();
}

class Reduction {
 public:
  Reduction(std::vector<Tuple>& basis, const Norm& norm, Effort& effort)
      : basis_(basis),
        norm_(norm),
        effort_(effort),
        normals_(basis.size(), Image((norm.units.size() + 4) / 4 * 4)),
        squares_(basis.size()),
        shares_(basis.size(), Image(basis.size())) {
    for (const Integer& unit : norm.units) scales_.push_back(scale_of(unit));
    for (const Tuple& vector : basis) bits_ = std::max(bits_, longest_bits(vector));
    shift_ = std::max(0, bits_ - max_unit_bits);
  }

  // Rounding could make the swaps go round for ever, so they end at a number that exact ones stay under.
  void run(bool deep, double until) {
    const auto size = static_cast<double>(basis_.size());
    double visits_left = 50 * size * size * (bits_ + max_unit_bits);
    for (std::size_t k = 0; k < basis_.size() && visits_left-- > 0;) {
      if (!shorten(k)) return;
      const std::size_t place = better_place(k, deep && effort_.spent() < until);
      std::rotate(basis_.begin() + place, basis_.begin() + k, basis_.begin() + k + 1);
      k = place == k ? k + 1 : place;
    }
  }

 private:
  // Sets the part of vector k that is normal to those before it, and its shares of theirs. Returns its square.
  double project(std::size_t k) {
    Image& normal = normals_[k];
    for (std::size_t i = 0; i < scales_.size(); i++)
      normal[i] = scales_[i] == 0 ? 0 : basis_[k][i].to_double(shift_) * scales_[i];
    normal[scales_.size()] = norm_.sum_unit.is_zero()
                                 ? 0
                                 : dot_product(norm_.weights, basis_[k]).to_double(shift_) * scale_of(norm_.sum_unit);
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
  bool shorten(std::size_t k) {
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
  std::size_t better_place(std::size_t k, bool deep) const {
    std::size_t place = k;
    double square = squares_[k];
    for (std::size_t j = k; j-- > 0 && (deep || j + 1 == k);) {
      square += shares_[k][j] * shares_[k][j] * squares_[j];
      if (square < swap_gain * squares_[j]) place = j;
    }
    return place;
  }

  std::vector<Tuple>& basis_;
  const Norm& norm_;
  Effort& effort_;
  int bits_ = 0, shift_ = 0;
  Image scales_;
  std::vector<Image> normals_;
  Image squares_;
  std::vector<Image> shares_;
};

}  // namespace

void reduce_basis(std::vector<Tuple>& basis, const Norm& norm, double deep_work, Effort& effort) {
  if (basis.size() < 2) return;
  effort.require(2 * static_cast<double>(basis.size()) * static_cast<double>(norm.units.size()), 0);
  Reduction(basis, norm, effort).run(false, 0);
  if (deep_work > 0) Reduction(basis, norm, effort).run(true, effort.spent() + deep_work);
}

}  // namespace minflip::detail
