// Measure each entry against the most that it can be, and the cost against its range. Then the points within the limit
// are a round body, to a factor that depends on the number of entries alone. On a basis that is reduced in that norm,
// either few slices across the last vector meet the body, or it holds a whole point (Lenstra).
#include "engine/lattice/region.hpp"

#include <bit>
#include <cmath>

#include "algebra/reduction.hpp"

namespace minflip::detail {
namespace {

constexpr double last_factor = 0.96;

// The far side of a two-way entry is the one that gives its cost.
Norm round_norm(const Unknowns& unknowns, const std::vector<Relaxation::Extent>& extents, const Integer& cost_range) {
  Norm norm{.sum_unit = cost_range * 2 + 1};
  for (std::size_t i = 0; i < unknowns.size(); i++) {
    const Integer &forward = extents[i].forward, &backward = extents[i].backward;
    norm.units.push_back(unknowns[i].is_idle() ? 0 : extents[i].unit());
    const int sign = !unknowns[i].two_way || forward > backward ? 1 : forward < backward ? -1 : 0;
    norm.weights.push_back(unknowns[i].price * sign);
  }
  return norm;
}

// Rounds points on the way from the middle to the cheapest corner: by halves, and by less after each that fails.
std::optional<Tuple> round_inwards(const Unknowns& unknowns, const Flat& flat, const Reduction& reduction,
                                   const std::vector<double>& cheapest,
                                   const std::vector<Relaxation::Extent>& extents) {
  std::optional<Tuple> best;
  Integer least;
  std::vector<double> way(cheapest.size());
  for (double aim = 2, factor = 0.5; factor < last_factor;) {
    for (std::size_t i = 0; i < way.size(); i++)
      way[i] = cheapest[i] - flat.origin[i].to_double() + aim * factor * (extents[i].middle - cheapest[i]);
    const std::optional<Tuple> place = reduction.round(way);
    if (!place) break;
    Tuple point = flat.at(*place);
    if (const std::optional<Integer> cost = cost_of_point(unknowns, point); cost && (!best || *cost < least)) {
      best = std::move(point);
      least = *cost;
      aim *= factor;
    } else if (best) {
      factor = std::sqrt(factor);
    } else {
      break;
    }
  }
  return best;
}

Region::Numbers small_numbers(const Tuple& point) {
  Region::Numbers numbers;
  numbers.reserve(point.size());
  for (const Integer& entry : point) numbers.push_back(entry.to_int64());
  return numbers;
}

}  // namespace

std::optional<std::int64_t> Region::cost_at(const Numbers& point) const {
  std::int64_t cost = point.back();
  for (std::size_t entry = 0; entry < entries(); entry++) {
    if (point[entry] >= 0) continue;
    if (penalties[entry] == 0) return std::nullopt;
    cost -= penalties[entry] * point[entry];
  }
  return cost;
}

void Region::write(WireWriter& out) const {
  out.numbers(origin).numbers(reach).numbers(sizes).numbers(penalties);
  for (const Numbers& vector : basis) out.numbers(vector);
  for (const Hint& hint : hints)
    for (const double each : {hint.margin, hint.cheapest, hint.middle, hint.scale})
      out.number(std::bit_cast<std::uint64_t>(each));
}

Region Region::read(WireReader& in) {
  Region region;
  for (Numbers* list : {&region.origin, &region.reach, &region.sizes, &region.penalties})
    *list = in.numbers<std::int64_t>();
  while (region.basis.size() < region.reach.size()) region.basis.push_back(in.numbers<std::int64_t>());
  region.hints.resize(region.entries());
  for (Hint& hint : region.hints)
    for (double* each : {&hint.margin, &hint.cheapest, &hint.middle, &hint.scale})
      *each = std::bit_cast<double>(in.number());
  return region;
}

Body::Body(const Unknowns& unknowns, Flat points, const Relaxation& relaxation, Integer most, double deep_work,
           Effort& effort)
    : limit(std::move(most)), bound(relaxation.bound()), flat(std::move(points)) {
  const double before = effort.spent();
  const std::vector<Relaxation::Extent> extents = relaxation.extents(limit);
  deep_work += effort.spent() - before;
  flat.origin = flat.at(relaxation.place());
  const Norm norm = round_norm(unknowns, extents, limit - relaxation.least());
  const Reduction reduction(flat.basis, norm, deep_work, effort);
  spacing = reduction.spacing();
  rounded = round_inwards(unknowns, flat, reduction, relaxation.near_point(), extents);
  const Relaxation reduced(unknowns, flat, effort);
  flat.origin = flat.at(reduced.place());
  region = make_region(unknowns, extents, reduced);
}

// A two-way entry is turned so that the origin's is not negative.
std::optional<Region> Body::make_region(const Unknowns& unknowns, const std::vector<Relaxation::Extent>& extents,
                                        const Relaxation& relaxation) {
  const std::vector<Relaxation::Margin> margins = relaxation.margins();
  const std::vector<double> cheapest = relaxation.near_point();
  const Tuple reach = relaxation.reach(extents);
  Flat turned{{}, std::vector<Tuple>(flat.dimension())};
  Tuple slopes(flat.dimension()), penalties, sizes;
  Region made;
  for (std::size_t i = 0; i < unknowns.size(); i++) {
    if (unknowns[i].is_idle()) continue;
    const int sign = unknowns[i].two_way && flat.origin[i].sign() < 0 ? -1 : 1;
    const Integer& start = turned.origin.emplace_back(flat.origin[i] * sign);
    origin_cost_.add_product(unknowns[i].price, start);
    Integer swing;
    for (std::size_t vector = 0; vector < flat.dimension(); vector++) {
      slopes[vector].add_product(unknowns[i].price, turned.basis[vector].emplace_back(flat.basis[vector][i] * sign));
      swing.add_product(magnitude(flat.basis[vector][i]), reach[vector]);
    }
    sizes.push_back(magnitude(start) + swing + 1);
    penalties.push_back(unknowns[i].two_way && start < swing ? unknowns[i].price * 2 : 0);
    made.hints.push_back({.margin = sign < 0 ? margins[i].backward : margins[i].forward,
                          .cheapest = sign * cheapest[i],
                          .middle = sign * extents[i].middle,
                          .scale = 1 / extents[i].unit().to_double()});
  }

  for (const Tuple* costs : {&slopes, &penalties})
    for (const Integer& cost : *costs) grain_ = gcd(grain_, cost);
  if (grain_.is_zero()) grain_ = 1;
  Integer dearest = 1;
  for (std::size_t i = 0; i < penalties.size(); i++) {
    penalties[i] = penalties[i] / grain_;
    dearest.add_product(penalties[i], sizes[i]);
    made.hints[i].margin /= grain_.to_double();
  }
  for (std::size_t vector = 0; vector < flat.dimension(); vector++)
    dearest.add_product(magnitude(turned.basis[vector].emplace_back(slopes[vector] / grain_)), reach[vector]);
  turned.origin.emplace_back();
  sizes.push_back(dearest);
  if (longest_bits(sizes) + Integer(std::ssize(sizes)).bits() >= Region::sum_bits) return std::nullopt;

  made.origin = small_numbers(turned.origin);
  for (const Tuple& vector : turned.basis) made.basis.push_back(small_numbers(vector));
  made.reach = small_numbers(reach);
  made.sizes = small_numbers(sizes);
  made.penalties = small_numbers(penalties);
  return made;
}

std::int64_t Body::region_cost(const Integer& cost) const {
  const Integer dearest = region->sizes.back();
  return std::clamp(floor_quotient(cost - origin_cost_, grain_), -dearest, dearest).to_int64();
}

}  // namespace minflip::detail
