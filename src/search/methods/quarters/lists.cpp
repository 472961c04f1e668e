#include "search/methods/quarters/lists.hpp"

#include <cmath>

namespace minflip::detail {
namespace {

constexpr double slots_a_value = 12;  // at least, so that few pairs pass the first look
constexpr double table_share = 1.0 / 7;  // of the memory, at most

}  // namespace

std::vector<simd::Term> class_terms(const Quarter& quarter, const Values& base, unsigned bits) {
  const std::uint64_t mask = bits == 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
  std::vector<simd::Term> terms;
  terms.reserve(quarter.coordinates.size());
  for (std::size_t i = 0; i < quarter.coordinates.size(); i++)
    terms.push_back({quarter.columns[i] & mask, base[quarter.coordinates[i]] != 0 ? -1 : 1});
  return terms;
}

std::int64_t ceiling_for(const Spectrum& spectrum, unsigned wanted_bits) {
  if (spectrum.bits() < wanted_bits + 2) return spectrum.total();
  // The weights are near enough normal, and the share 2^-k of a normal lies past z deviations, z^2 = 1.29 k - 2.9.
  const double squared = std::max(0.0, 1.29 * (spectrum.bits() - wanted_bits) - 2.9);
  const auto [mean, variance] = spectrum.spread();
  return std::max<std::int64_t>(static_cast<std::int64_t>(mean - std::sqrt(squared * variance)), 0);
}

Sides::Sides(const QuarterTables& prepared, Values start, std::vector<CosetTurn> symmetries)
    : tables(prepared), base(std::move(start)), turns(std::move(symmetries)) {
  for (std::size_t q = 0; q < 4; q++) {
    for (const CosetTurn& each : turns) originals_[q] = std::min(originals_[q], each.turn->classes[q]);
    if (original(q) == q) scans_[q].emplace(class_terms(quarter(q), base, quarter(q).bits()), quarter(q).bits(), q, turns);
    const Values bits = gathered(base, quarter(q).coordinates, 2);
    base_images[q] = simd::Buffer<std::uint64_t>(tables.image(far_class(q, 0), q % 2).words());
    std::copy_n(bits.words(), bits.word_count(), base_images[q].data());
  }
}

std::int64_t Sides::reach(std::size_t side, std::int64_t ceiling) const {
  if (original(2) < 2) return ceiling >> 1;
  const auto length = [&](std::size_t q) { return std::ssize(quarter(q).coordinates); };
  const std::int64_t first = (ceiling - 1 + (length(0) + length(1) - length(2) - length(3)) / 2) >> 1;
  return side == 0 ? first : ceiling - 1 - first;
}

template <typename Use>
void Sides::for_each_listed(std::size_t q, std::int64_t lightest, std::int64_t heaviest, Use use) const {
  const std::size_t from = original(q);
  const std::vector<ClassValue>& leaders = lists[from].leaders;
  for (auto leader = std::ranges::lower_bound(leaders, lightest, {}, &ClassValue::weight);
       leader != leaders.end() && leader->weight <= heaviest; ++leader) {
    std::array<std::uint64_t, 8> orbit{};
    std::size_t size = 0;
    const auto meet = [&](std::uint64_t index) {
      if (std::count(orbit.begin(), orbit.begin() + size, index) == 0) use(ClassValue{orbit[size++] = index, leader->weight});
    };
    if (from == q) meet(leader->index);
    for (const CosetTurn& each : turns)
      if (each.turn->classes[from] == q) meet(each.image(from, leader->index));
  }
}

std::vector<ClassValue> Sides::listed(std::size_t q, std::int64_t lightest, std::int64_t heaviest) const {
  std::vector<ClassValue> values;
  for_each_listed(q, lightest, heaviest, [&](const ClassValue& value) { values.push_back(value); });
  return values;
}

void Sides::list(CosetSearch& search, std::size_t q, unsigned wanted_bits) {
  Stage stage = scan(q).stage("quarters: listing", false);
  stage.keep = 1 + (std::size_t{4} << wanted_bits) / scan(q).order();
  stage.ceiling = ceiling_for(scan(q).spectrum(), wanted_bits);
  const std::vector<Find> finds = search.collect(stage);

  const bool cut = finds.size() == stage.keep;
  const std::int64_t dropped = cut ? finds.back().cost : stage.ceiling + 1;
  for (const Find& find : finds)
    if (find.cost < dropped) lists[q].leaders.push_back({find.tag, find.cost});
  const bool whole = !cut && stage.ceiling == scan(q).spectrum().total();

  const auto values = static_cast<double>(lists[q].leaders.size() * scan(q).order());
  const double room = table_share * static_cast<double>(search.budget.memory());
  unsigned slot_bits = 1;
  while (slot_bits < Savings::max_slot_bits && power_of_two(slot_bits) < std::min(slots_a_value * values, room / 2))
    slot_bits++;
  for (std::size_t image = q; image < 4; image++) {
    if (original(image) != q) continue;
    LightList& list = lists[image];
    list.whole = whole;
    list.dropped = whole ? finds.back().cost + 1 : dropped;
    list.lightest = finds.empty() ? dropped : finds.front().cost;
    list.counts.resize(list.dropped - list.lightest + 1);
    list.savings = Savings(slot_bits);
    std::size_t marked = 0;
    for_each_listed(image, 0, dropped, [&](const ClassValue& value) {
      if (++marked % 65536 == 0) search.budget.check();
      list.counts[value.weight - list.lightest]++;
      list.savings.mark(tables.own_key[image](value.index), list.dropped - value.weight);
    });
  }
}

Values Sides::word_of(std::size_t q, std::uint64_t index, std::uint64_t partner) const {
  return with_recipe(base, tables.code, quarter(q).recipe_of(index) ^ quarter(q ^ 1).recipe_of(partner));
}

}  // namespace minflip::detail
