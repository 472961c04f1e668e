// The points of a program that lie within some cost, on a basis that suits their shape.
#pragma once

#include "engine/lattice/program.hpp"
#include "engine/tree_search.hpp"

namespace minflip::detail {

/// In 64 bits, and with all that another rank needs. The last entry of each point is its cost above the origin's, as if
/// no entry were negative.
struct Region {
  using Numbers = std::vector<std::int64_t>;
  /// The sizes add up to less than 2 to this power, which leaves room for a few such sums.
  static constexpr int sum_bits = 60;

  Numbers origin;
  std::vector<Numbers> basis;
  Numbers reach;      ///< no number of a wanted place is larger
  Numbers sizes;      ///< no entry within that reach is as large, and nor is the whole cost
  Numbers penalties;  ///< for each unit that an entry is below 0; or 0 if it may not be

  /// What is known of an entry in floating point. It only steers a search.
  struct Hint {
    double margin = 0;  ///< from 0 to its penalty; weighted by these, each vector's entries add up to about its cost
    double cheapest = 0, middle = 0;  ///< at the cheapest point in fractions, and amid the points within the limit
    double scale = 0;                 ///< that makes those points a round body
  };
  std::vector<Hint> hints;

  std::size_t entries() const { return penalties.size(); }
  std::size_t dimension() const { return basis.size(); }
  /// Nothing if an entry is negative that may not be.
  std::optional<std::int64_t> cost_at(const Numbers& point) const;

  void write(WireWriter& out) const;
  static Region read(WireReader& in);
};

struct Body {
  /// `relaxation` is the flat's, and feasible within `limit`. The program must be bounded. `deep_work` is allowed for a
  /// better basis, beyond what is always spent.
  Body(const Unknowns& unknowns, Flat points, const Relaxation& relaxation, Integer most, double deep_work,
       Effort& effort);

  Integer limit, bound;          ///< the most and the least that its points cost
  Flat flat;                     ///< its origin is just below the cheapest point in fractions
  double spacing = 0;            ///< of the slices across the last vector, where the body is about 1 wide
  std::optional<Tuple> rounded;  ///< a point that rounding has found; a body that is wide every way gives one
  std::optional<Region> region;  ///< unless the numbers are too large

  /// The highest of the region's costs that stands for at most this one.
  std::int64_t region_cost(const Integer& cost) const;

 private:
  std::optional<Region> make_region(const Unknowns& unknowns, const std::vector<Relaxation::Extent>& extents,
                                    const Relaxation& relaxation);

  Integer origin_cost_, grain_;
};

struct Scouting {
  double aim = 1;     ///< the share of the way from the cheapest point to the middle, at which the ball lies
  double radius = 0;  ///< its square, as a share of what rounding is expected to leave
};

/// The words of these trees are places. The first holds them all, and the second only some likely ones.
std::unique_ptr<Node> region_root(Region region, Budget& budget);
std::unique_ptr<Node> scout_root(Region region, const Scouting& scouting);
Tree region_tree(const Region& region);

}  // namespace minflip::detail
