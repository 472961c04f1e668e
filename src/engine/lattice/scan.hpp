// One search of all the points within a limit. It tries the tree of a region, which is quick. Where that gives up, or
// the numbers are too large for it, the flat is sliced across its last vector, and each slice gets a body of its own.
#pragma once

#include "engine/lattice/region.hpp"

namespace minflip::detail {

/// Whom a scan works for.
struct Seeker {
  const Unknowns& unknowns;
  Effort& effort;
  std::size_t keep = 1;
  std::function<Integer()> ceiling;  ///< no dearer point is wanted
  std::function<void(Tuple)> offer;
  TreePass::Run run;  ///< for `scan_stage`
};

class Scan {
 public:
  /// The body's limit must be as high as this one. A scout tries only some points of its region.
  Scan(std::shared_ptr<const Body> body, Integer limit, std::optional<Scouting> scouting = {});

  /// Takes a step, of about `room` at most. No point is left that costs under `floor`.
  void advance(Seeker& seeker, const Integer& floor, double room);
  bool ended() const { return body_ == nullptr && open_.empty(); }

  const Integer& limit() const { return limit_; }
  bool has_sliced() const { return has_sliced_; }
  double work() const { return work_; }
  /// Of that, what went on the trees of regions.
  double tree_work() const { return tree_work_; }

 private:
  struct Sliced {
    Flat flat;
    Integer bound;
    Outwards slices{0};
  };

  Integer limit_for(const Seeker& seeker) const { return std::min(limit_, seeker.ceiling()); }
  /// Returns false if not even a point in fractions is within the limit.
  bool enter(const Flat& flat, Seeker& seeker);
  void search_region(Seeker& seeker, const Integer& floor, double room);
  void leave_region(Seeker& seeker);

  Integer limit_;
  std::optional<Scouting> scouting_;
  double work_ = 0, tree_work_ = 0;
  bool has_sliced_ = false;
  std::vector<Sliced> open_;
  std::shared_ptr<const Body> body_;  // that is to be searched next
  std::optional<TreePass> pass_;      // over its region
};

Stage scan_stage(std::string_view name, WireReader input, Budget& budget);

}  // namespace minflip::detail
