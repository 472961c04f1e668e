#include "engine/counters/plunge.hpp"

namespace minflip::detail {
namespace {

constexpr double plunge_work = 1e5;  // about what the full search takes to begin

class Plunger {
 public:
  Plunger(const Unknowns& unknowns, std::optional<Integer> most, Effort& effort)
      : unknowns_(unknowns), effort_(effort), ceiling_(std::move(most)) {}

  Plunge run(const Flat& flat) {
    if (flat.dimension() == 0 && offer(flat.origin)) {
      found_.ended = true;
    } else {
      const Relaxation relaxation(unknowns_, flat, effort_);
      if (!relaxation.is_feasible()) return {.ended = true, .contradiction = relaxation.contradiction()};
      found_.bound = relaxation.bound();
      until_ = effort_.spent() + plunge_work;
      found_.ended = true;
      if (flat.dimension() != 0) branch(flat, relaxation);
    }
    if (found_.ended && found_.best) found_.bound = found_.cost;
    return std::move(found_);
  }

 private:
  bool is_wanted(const Integer& cost) const { return !ceiling_ || cost <= *ceiling_; }

  bool offer(const Tuple& point) {
    const std::optional<Integer> cost = cost_of_point(unknowns_, point);
    if (!cost || !is_wanted(*cost)) return false;
    found_.best = point;
    found_.cost = *cost;
    ceiling_ = *cost - 1;
    return true;
  }

  // Returns false if no point in fractions is wanted.
  bool visit(const Flat& flat) {
    effort_.spend(flat.origin.size() * (flat.dimension() + 4), 0);
    if (flat.dimension() == 0) return offer(flat.origin);
    const Relaxation relaxation(unknowns_, flat, effort_);
    if (!relaxation.is_feasible() || !is_wanted(relaxation.least())) return false;
    branch(flat, relaxation);
    return true;
  }

  void branch(const Flat& flat, const Relaxation& relaxation) {
    const Tuple place = relaxation.place();
    if (relaxation.is_whole()) offer(flat.at(place));
    for (Outwards slices(place.back()); !slices.ended() && is_wanted(relaxation.bound());) {
      if (effort_.spent() > until_) {
        found_.ended = false;
        return;
      }
      if (!visit(flat.slice(slices.next()))) slices.close_side();
    }
  }

  const Unknowns& unknowns_;
  Effort& effort_;
  std::optional<Integer> ceiling_;
  double until_ = 0;
  Plunge found_;
};

}  // namespace

Plunge plunge(const Unknowns& unknowns, const Flat& flat, const std::optional<Integer>& most, Effort& effort) {
  return Plunger(unknowns, most, effort).run(flat);
}

}  // namespace minflip::detail
