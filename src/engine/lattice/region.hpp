// The points of a program that lie within some cost, on a basis that suits their shape.
#pragma once

#include "engine/lattice/program.hpp"
#include "engine/tree_search.hpp"

namespace minflip::detail {

/// In 64 bits, and with all that another rank needs. The last entry of each point is its cost above the origin's, as if
/// no entry were negative.
struct Region {
  using Numbers = std::vector<std::int64_t>;
  /// No entry or cost within the reach is larger, so many of them can be added up.
  static constexpr int max_bits = 48;

  Numbers origin;
  std::vector<Numbers> basis;
  Numbers reach;      ///< no number of a wanted place is larger
  Numbers sizes;      ///< no entry within that reach is as large, and nor is the whole cost
  Numbers penalties;  ///< for each unit that an entry is below 0; or 0 if it may not be
  /// Weights from 0 to the penalties, under which each vector's entries add up to about its cost.
  std::vector<double> margins;

  std::size_t entries() const { return penalties.size(); }
  std::size_t dimension() const { return basis.size(); }

  void write(WireWriter& out) const;
  static Region read(WireReader& in);
};

struct Body {
  /// `relaxation` is the flat's, and feasible within `limit`. The program must be bounded.
  Body(const Unknowns& unknowns, Flat points, const Relaxation& relaxation, Integer most, double deep_work,
       Effort& effort);

  Integer limit, bound;          ///< the most and the least that its points cost
  Flat flat;                     ///< its origin is just below the cheapest point in fractions
  std::optional<Region> region;  ///< unless the numbers are too large

  /// The highest of the region's costs that stands for at most this one.
  std::int64_t region_cost(const Integer& cost) const;

 private:
  std::optional<Region> make_region(const Unknowns& unknowns, const std::vector<Relaxation::Extent>& extents,
                                    const Relaxation& relaxation);

  Integer origin_cost_, grain_;
};

/// The words of this tree are places. With a `caution` under 1 it is only a scout, which leaves out what seems too dear
/// for its depth.
std::unique_ptr<Node> region_root(Region region, double caution, Budget& budget);
Tree region_tree(const Region& region);

}  // namespace minflip::detail
