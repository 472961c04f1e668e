// Lists of whole numbers of any size, the lattices that they span, and the count of the work that is done on them.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "base/integer.hpp"

namespace minflip::detail {

using Tuple = std::vector<Integer>;

inline void add_times(Tuple& sum, const Tuple& other, const Integer& times) {
  if (times.is_zero()) return;
  for (std::size_t i = 0; i < sum.size(); i++)
    if (!other[i].is_zero()) sum[i].add_product(other[i], times);
}

inline Integer dot_product(const Tuple& a, const Tuple& b) {
  Integer sum;
  for (std::size_t i = 0; i < a.size(); i++) sum.add_product(a[i], b[i]);
  return sum;
}

/// Of its largest entry.
inline int longest_bits(const Tuple& point) {
  int most = 0;
  for (const Integer& entry : point) most = std::max(most, entry.bits());
  return most;
}

/// The origin, plus each independent vector of the basis a whole number of times. Those numbers are a point's place.
struct Flat {
  Tuple origin;
  std::vector<Tuple> basis;

  std::size_t dimension() const { return basis.size(); }

  Tuple at(const Tuple& place) const {
    Tuple point = origin;
    for (std::size_t i = 0; i < basis.size(); i++) add_times(point, basis[i], place[i]);
    return point;
  }

  /// The points that take the last vector so many times.
  Flat slice(const Integer& times) const {
    Flat part{origin, {basis.begin(), basis.end() - 1}};
    add_times(part.origin, basis.back(), times);
    return part;
  }
};

/// Counts work on such numbers, and holds it to the limits: each function throws Stopped.
class Effort {
 public:
  /// With no `poll`, the budget is pulsed.
  explicit Effort(Budget& limits, std::function<void()> poll = {}) : budget(limits), poll_(std::move(poll)) {}

  double spent() const { return spent_; }
  void spend(double work) {
    spent_ += work;
    if (spent_ < next_poll_) return;
    next_poll_ = spent_ + work_between_polls;
    poll_ ? poll_() : budget.pulse("eliminating");
  }
  /// For so many products of numbers of about this size.
  void spend(std::size_t products, int bits) {
    const double limbs = bits / 64.0;
    spend(static_cast<double>(products) * (bits < 32 ? 3 : bits < 62 ? 10 : 150 + 4 * limbs * limbs));
  }
  /// Room for so many numbers of about this size.
  void require(double numbers, int bits) const {
    budget.require(numbers * (sizeof(Integer) + (bits < 62 ? 0 : 96 + bits / 4.0)));
  }

  Budget& budget;

 private:
  static constexpr double work_between_polls = 1e6;

  std::function<void()> poll_;
  double spent_ = 0, next_poll_ = work_between_polls;
};

}  // namespace minflip::detail
