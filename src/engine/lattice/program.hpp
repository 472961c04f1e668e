// An integer program: the cheapest point of a flat, where some entries may not be negative. Counters are one as they
// stand, and unequal counts are one whose flat holds each move's full circle.
#pragma once

#include <array>
#include <optional>

#include "algebra/simplex.hpp"

namespace minflip::detail {

struct Unknown {
  Integer price;  ///< of each unit of its size
  bool two_way = false;

  bool is_idle() const { return two_way && price.is_zero(); }
};
using Unknowns = std::vector<Unknown>;

/// Nothing if an entry is negative that may not be.
std::optional<Integer> cost_of_point(const Unknowns& unknowns, const Tuple& point);

/// The same program in fractions, solved exactly. A two-way entry is a forward part less a backward one.
class Relaxation {
 public:
  Relaxation(const Unknowns& unknowns, const Flat& flat, Effort& effort);

  bool is_feasible() const { return feasible_; }
  /// If it is not: weights on the one-way entries, none negative, whose sum is the same negative number all over the
  /// flat. All else needs it to be.
  Tuple contradiction() const;

  /// The least cost, rounded up; and further, to one that the flat's points can have.
  Integer least() const;
  const Integer& bound() const { return bound_; }
  /// It divides the difference of any two such costs.
  const Integer& grain() const { return grain_; }
  /// Of the cheapest point, rounded down; and whether that changed nothing.
  Tuple place() const;
  bool is_whole() const;
  /// That point itself, roughly.
  std::vector<double> near_point() const { return near_point(table_); }

  /// The highest cost, rounded down, if there is one.
  std::optional<Integer> dearest() const;

  /// How large each part can be, rounded down, at a cost of at most `limit`; -1 where it has no end.
  struct Extent {
    Integer forward, backward;
    double middle = 0;  ///< the entry's mean over the points where some part is largest

    Integer unit() const { return std::max(forward, backward) * 2 + 1; }  ///< to measure the entry in
  };
  std::vector<Extent> extents(const Integer& limit) const;
  /// How far each number of a place can then be from `place()`.
  Tuple reach(const std::vector<Extent>& extents) const;
  /// What the least cost would gain from a unit of each part that is 0 there.
  struct Margin {
    double forward = 0, backward = 0;
  };
  std::vector<Margin> margins() const;

 private:
  struct Part {
    std::size_t unknown = 0;
    bool backward = false;
  };
  static std::vector<Part> parts_of(const Unknowns& unknowns);
  std::vector<double> near_point(const Simplex& table) const;
  std::size_t cost_row() const { return parts_.size(); }
  std::size_t place_row(std::size_t vector) const { return parts_.size() + 1 + vector; }

  std::size_t unknowns_, dimension_;
  std::vector<Part> parts_;  // a row for each
  Simplex table_;
  bool feasible_ = false;
  Integer bound_, grain_;
};

/// A program in which only so many points cost less than any limit, and which has the same least cost as another.
/// Where moves that cost nothing can be added without end, their counts may as well be negative, and are left out.
class BoundedProgram {
 public:
  /// The program must be feasible in fractions.
  BoundedProgram(Unknowns unbounded, Flat points, Effort& effort);

  Unknowns unknowns;
  Flat flat;

  /// From a point of this program to one of the other, at the same cost.
  Tuple restore(Tuple point, Effort& effort) const;

 private:
  std::vector<std::size_t> freed_;
  std::vector<Tuple> idle_;  // the vectors that change only idle entries
};

/// The slices across a flat's last vector, outwards from the cheapest point in fractions. The least cost of a slice
/// never falls on the way out, so a side is closed at the first that is too dear.
class Outwards {
 public:
  explicit Outwards(const Integer& below) : next_{below, below + 1} {}

  bool ended() const { return !open_[0] && !open_[1]; }
  Integer next() {
    if (open_[1 - side_]) side_ = 1 - side_;
    return std::exchange(next_[side_], next_[side_] + (side_ == 0 ? -1 : 1));
  }
  void close_side() { open_[side_] = false; }

 private:
  std::array<Integer, 2> next_;
  std::array<bool, 2> open_{true, true};
  std::size_t side_ = 1;
};

}  // namespace minflip::detail
