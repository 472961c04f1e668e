// The numbers of a place are chosen from the last vector to the first, each outwards from the cheapest point in
// fractions. A pilot in floating point suggests weights for the entries. Rounded to whole numbers, they give an exact
// bound on the cost: what rounding leaves of a free vector is charged at its full reach. No node is left without one.
#include <span>

#include "engine/lattice/pilot.hpp"

namespace minflip::detail {
namespace {

constexpr int least_ray = 32, ray_per_vector = 4;  // a longer one shows that the basis does not suit this slice
constexpr std::int64_t max_centre = 1 << 30;
constexpr double node_work = 40, step_work = 60, entry_work = 0.25, weight_work = 0.6;
constexpr double least_excess = 1e-6;  // of the pilot's cost over the limit, for a proof to be tried

// What all nodes of one tree share.
struct Ground {
  Ground(Region searched, Budget& budget) : region(std::move(searched)), root(region, budget) {
    const auto terms = static_cast<std::int64_t>(region.sizes.size());
    for (std::size_t entry = 0; entry < region.sizes.size(); entry++) {
      most_weights.push_back((std::int64_t{1} << Region::sum_bits) / terms / region.sizes[entry]);
      shares.push_back(1 / static_cast<double>(most_weights.back()));
      for (const Region::Numbers& vector : region.basis) steps.push_back(vector[entry]);
    }
    for (std::size_t left = max_steps(); left > 0; left--) {
      budget.check();
      const std::optional<Pilot::Step> step = root.next_step();
      if (!step || !std::isfinite(step->length)) break;
      root.take(*step);
    }
  }

  std::size_t max_steps() const { return 4 * region.entries() + 16; }  // rounding could make them go round

  Region region;
  Pilot root;
  Region::Numbers steps;         // the basis, by entry
  Region::Numbers most_weights;  // so that no sum overflows
  std::vector<double> shares;    // of that most, for a weight of 1
};

// Each vector takes two choices. The first is a side, and its unknown tells from where; the second is how far out.
class RegionNode final : public Node {
 public:
  explicit RegionNode(std::shared_ptr<const Ground> ground)
      : ground_(std::move(ground)),
        region_(ground_->region),
        levels_(region_.dimension() + 1),
        free_(region_.dimension()),
        solved_(free_),
        ray_(least_ray + ray_per_vector * static_cast<int>(free_)),
        weights_(region_.entries()),
        slopes_(free_) {
    levels_.back().pilot = ground_->root;
    levels_.back().point = region_.origin;
  }

  std::unique_ptr<Node> copy() const override { return std::make_unique<RegionNode>(*this); }

  void decide(std::uint32_t unknown, int count) override {
    if (std::exchange(has_side_, !has_side_)) {
      Level& level = levels_[--free_];
      level.number = level.first + level.direction * count;
      solved_ = std::max(solved_, free_ + 1);
      return;
    }
    Level& level = levels_[free_ - 1];
    level.first = unknown - max_centre + count % 2;
    level.direction = count % 2 == 0 ? -1 : 1;
    level.piloted.reset();
  }

  void release(std::uint32_t /*unknown*/) override {
    if (!std::exchange(has_side_, !has_side_)) free_++;
  }

  Outlook examine(Descent& descent) override {
    if (has_side_) return {.unknown = 0, .others = ray_};
    if (free_ == region_.dimension()) return choose_side();
    while (solved_ > free_ + 1) {  // a unit has come back to its place
      follow_pilot(solved_ - 1, std::nullopt, descent);
      enter(solved_ - 1);
    }
    const Level& level = levels_[free_];
    if (level.number * level.direction > region_.reach[free_]) return {.rising = true};
    const Verdict verdict = follow_pilot(free_, std::min(descent.limit(), region_.sizes.back()), descent);
    if (verdict == Verdict::ray_too_dear) return {.rising = true};
    if (std::abs(level.number - level.first) == ray_) return {gave_up};
    if (verdict == Verdict::too_dear) return {};
    enter(free_);
    if (free_ != 0) return choose_side();
    offer_place(descent);
    return {};
  }

 private:
  // Of the vector with its index, which has been fixed; the last is the root.
  struct Level {
    std::int64_t first = 0, direction = 0, number = 0;
    Pilot pilot;
    std::optional<std::int64_t> piloted;  // the number that the pilot stands at
    Region::Numbers point;                // with 0 for each free vector
  };
  enum class Verdict : std::uint8_t { open, too_dear, ray_too_dear };

  Outlook choose_side() const {
    const auto reach = static_cast<double>(region_.reach[free_ - 1]);
    const double centre = std::fmin(std::fmax(levels_[free_].pilot.last_number(), -reach), reach);
    const double below = std::floor(centre);
    if (std::abs(below) >= max_centre) return {gave_up};
    return {.unknown = static_cast<std::uint32_t>(below + max_centre), .count = centre - below > 0.5, .others = 1};
  }

  void enter(std::size_t vector) {
    Level& level = levels_[vector];
    level.point = levels_[vector + 1].point;
    const std::int64_t number = level.number, *const steps = region_.basis[vector].data();
    for (std::size_t i = 0; i < level.point.size(); i++) level.point[i] += number * steps[i];
    solved_ = vector;
  }

  void offer_place(Descent& descent) const {
    const std::optional<std::int64_t> cost = region_.cost_at(levels_[0].point);
    if (!cost) return;
    Values place(region_.dimension(), Values::unlimited);
    for (std::size_t vector = 0; vector < place.size(); vector++) place.set(vector, levels_[vector].number);
    descent.found.offer(std::move(place), *cost);
  }

  // Goes to the cheapest point of the level, unless it is found to be over the limit on the way.
  Verdict follow_pilot(std::size_t vector, std::optional<std::int64_t> limit, Descent& descent) {
    Level& level = levels_[vector];
    const double most = limit ? static_cast<double>(*limit) + least_excess : std::numeric_limits<double>::infinity();
    const auto judge = [&](const Pilot& pilot, const Pilot::Step& step) {
      descent.spend(step_work);
      if (!(pilot.cost() + step.gain() > most)) return Verdict::open;
      descent.spend(weight_work * static_cast<double>((vector + 4) * (vector + 4)));
      const double enough = (2 * std::abs(most - pilot.cost()) + 1) / step.gap;
      return prove(vector, pilot, step, std::min(step.length, enough), *limit);
    };
    descent.spend(node_work);
    const auto number = static_cast<double>(level.number);
    if (level.piloted) {
      level.pilot.shift(number - static_cast<double>(*level.piloted));
    } else {
      const Pilot& parent = levels_[vector + 1].pilot;
      const Pilot::Step step = parent.fixing_step(number);
      if (const Verdict verdict = judge(parent, step); verdict != Verdict::open) return verdict;
      level.pilot.fix(parent, step, number);
      descent.spend(2 * entry_work * parent.work());
    }
    level.piloted = level.number;
    for (std::size_t left = ground_->max_steps(); left > 0; left--) {
      const std::optional<Pilot::Step> step = level.pilot.next_step();
      if (!step) return level.pilot.cost() > most ? judge(level.pilot, {.row = vector, .gap = 1}) : Verdict::open;
      if (const Verdict verdict = judge(level.pilot, *step); verdict != Verdict::open) return verdict;
      if (!std::isfinite(step->length)) break;
      level.pilot.take(*step);
      descent.spend(entry_work * level.pilot.work());
    }
    return Verdict::open;
  }

  // The cost, times a scale, is at least that much of its linear part less the weighted entries. This holds for any
  // whole weights from 0 to the scaled penalties, so nothing rests on the pilot being right.
  Verdict prove(std::size_t vector, const Pilot& pilot, const Pilot::Step& step, double length, std::int64_t limit) {
    const Ground& ground = *ground_;
    const std::size_t cost_entry = region_.entries(), dimension = region_.dimension();
    std::size_t count = 0;
    double share = ground.shares[cost_entry];
    pilot.for_each_weight(step, length, [&](std::size_t entry, double weight) {
      if (!(weight > 0)) return;
      weights_[count++] = {entry, weight};
      share = std::max(share, weight * ground.shares[entry]);
    });
    if (!(share <= 1)) return Verdict::open;
    const std::int64_t scale = std::min(static_cast<std::int64_t>(1 / share), ground.most_weights[cost_entry]);

    const std::int64_t* const point = levels_[vector + 1].point.data();
    std::int64_t* const slopes = slopes_.data();
    std::int64_t excess = scale * (point[cost_entry] - limit);
    for (std::size_t i = 0; i <= vector; i++) slopes[i] = scale * ground.steps[cost_entry * dimension + i];
    for (const auto& [entry, near] : std::span(weights_).first(count)) {
      std::int64_t weight =
          std::min(static_cast<std::int64_t>(near * static_cast<double>(scale)), ground.most_weights[entry]);
      if (region_.penalties[entry] != 0) weight = std::min(weight, scale * region_.penalties[entry]);
      excess -= weight * point[entry];
      const std::int64_t* const steps = &ground.steps[entry * dimension];
      for (std::size_t i = 0; i <= vector; i++) slopes[i] -= weight * steps[i];
    }
    for (std::size_t i = 0; i < vector; i++) excess -= std::abs(slopes[i]) * region_.reach[i];
    const Level& level = levels_[vector];
    if (excess + slopes[vector] * level.number <= 0) return Verdict::open;
    const bool at_far_end = excess + slopes[vector] * level.direction * region_.reach[vector] > 0;
    return at_far_end ? Verdict::ray_too_dear : Verdict::too_dear;
  }

  std::shared_ptr<const Ground> ground_;
  const Region& region_;
  std::vector<Level> levels_;
  std::size_t free_;    // how many vectors are
  std::size_t solved_;  // the levels from here up have their pilots and points
  bool has_side_ = false;
  int ray_;
  std::vector<std::pair<std::size_t, double>> weights_;
  Region::Numbers slopes_;
};

}  // namespace

std::unique_ptr<Node> region_root(Region region, Budget& budget) {
  return std::make_unique<RegionNode>(std::make_shared<const Ground>(std::move(region), budget));
}

Tree region_tree(const Region& region) {
  const auto entries = static_cast<double>(region.entries()), levels = static_cast<double>(region.dimension() + 2);
  return {.node_bytes = levels * entries * (4 * levels + 100), .word_bytes = 8 * levels, .long_rays = true};
}

}  // namespace minflip::detail
