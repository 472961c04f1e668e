// Measure each entry against the most that it can be, and the cost against its range. Then the points within the limit
// are a round body, to a factor that depends on the number of entries alone. On a basis that is reduced in that norm,
// either few slices across the last vector meet the body, or it holds a whole point (Lenstra).
#include "engine/lattice/region.hpp"

#include <bit>

#include "algebra/reduction.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_region_entries = 1 << 10;  // so that a sum over them stays in 63 bits, with room for weights

// The far side of a two-way entry is the one that gives its cost.
Norm round_norm(const Unknowns& unknowns, const std::vector<Relaxation::Extent>& extents, const Integer& cost_range) {
  Norm norm{.sum_unit = cost_range * 2 + 1};
  for (std::size_t i = 0; i < unknowns.size(); i++) {
    const auto& [forward, backward] = extents[i];
    norm.units.push_back(unknowns[i].is_idle() ? 0 : std::max(forward, backward) * 2 + 1);
    const int sign = !unknowns[i].two_way || forward > backward ? 1 : forward < backward ? -1 : 0;
    norm.weights.push_back(unknowns[i].price * sign);
  }
  return norm;
}

Region::Numbers small_numbers(const Tuple& point) {
  Region::Numbers numbers;
  numbers.reserve(point.size());
  for (const Integer& entry : point) numbers.push_back(entry.to_int64());
  return numbers;
}

}  // namespace

void Region::write(WireWriter& out) const {
  out.numbers(origin).numbers(reach).numbers(sizes).numbers(penalties);
  for (const Numbers& vector : basis) out.numbers(vector);
  for (const double margin : margins) out.number(std::bit_cast<std::uint64_t>(margin));
}

Region Region::read(WireReader& in) {
  Region region;
  for (Numbers* list : {&region.origin, &region.reach, &region.sizes, &region.penalties})
    *list = in.numbers<std::int64_t>();
  while (region.basis.size() < region.reach.size()) region.basis.push_back(in.numbers<std::int64_t>());
  while (region.margins.size() < region.entries()) region.margins.push_back(std::bit_cast<double>(in.number()));
  return region;
}

Body::Body(const Unknowns& unknowns, Flat points, const Relaxation& relaxation, Integer most, double deep_work,
           Effort& effort)
    : limit(std::move(most)), bound(relaxation.bound()), flat(std::move(points)) {
  const std::vector<Relaxation::Extent> extents = relaxation.extents(limit);
  flat.origin = flat.at(relaxation.place());
  reduce_basis(flat.basis, round_norm(unknowns, extents, limit - relaxation.least()), deep_work, effort);
  const Relaxation reduced(unknowns, flat, effort);
  flat.origin = flat.at(reduced.place());
  if (unknowns.size() < max_region_entries) region = make_region(unknowns, extents, reduced);
}

// A two-way entry is turned so that the origin's is not negative.
std::optional<Region> Body::make_region(const Unknowns& unknowns, const std::vector<Relaxation::Extent>& extents,
                                        const Relaxation& relaxation) {
  const std::vector<Relaxation::Margin> margins = relaxation.margins();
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
    made.margins.push_back(sign < 0 ? margins[i].backward : margins[i].forward);
  }

  for (const Tuple* costs : {&slopes, &penalties})
    for (const Integer& cost : *costs) grain_ = gcd(grain_, cost);
  if (grain_.is_zero()) grain_ = 1;
  Integer dearest = 1;
  for (std::size_t i = 0; i < penalties.size(); i++) {
    penalties[i] = penalties[i] / grain_;
    dearest.add_product(penalties[i], sizes[i]);
    made.margins[i] /= grain_.to_double();
  }
  for (std::size_t vector = 0; vector < flat.dimension(); vector++)
    dearest.add_product(magnitude(turned.basis[vector].emplace_back(slopes[vector] / grain_)), reach[vector]);
  turned.origin.emplace_back();
  sizes.push_back(dearest);
  if (longest_bits(sizes) > Region::max_bits) return std::nullopt;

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
