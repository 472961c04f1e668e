#include "search/methods/quarters/lists.hpp"

#include <cmath>

namespace minflip::detail {
namespace {

void add_lookups(LightList& list, const QuarterTables& tables, std::size_t q, double memory) {
  list.savings.assign(std::size_t{1} << tables.slot_bits[q], 0);
  list.far_slots.reserve(list.indexes.size());
  for (std::int64_t weight = list.lightest; weight < list.dropped; weight++)
    for (std::size_t i = list.start(weight); i < list.start(weight + 1); i++) {
      list.far_slots.push_back(tables.far_slots[q](list.indexes[i]));
      std::uint8_t& saving = list.savings[tables.own_slot[q](list.indexes[i])];
      saving = std::max<std::int64_t>(saving, std::min<std::int64_t>(list.dropped - weight, 255));
    }
  const FarImage& image = tables.images[q];
  const double room = memory / 32 / (8.0 * static_cast<double>(image.words()));
  list.imaged = static_cast<std::size_t>(std::min(
      {static_cast<double>(list.indexes.size()), power_of_two(tables.layout.quarters[q].bits() / 4 + 5), room}));
  list.far_images = simd::Buffer<std::uint64_t>(list.imaged * image.words());
  for (std::size_t i = 0; i < list.imaged; i++)
    image.write(list.far_images.data() + i * image.words(), list.indexes[i], nullptr);
}

}  // namespace

Spectrum spectrum_of(const Quarter& quarter, const Values& base, unsigned bits) {
  const std::uint64_t mask = bits == 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
  std::vector<simd::Term> terms;
  terms.reserve(quarter.coordinates.size());
  for (std::size_t i = 0; i < quarter.coordinates.size(); i++)
    terms.push_back({quarter.columns[i] & mask, base[quarter.coordinates[i]] != 0 ? -1 : 1});
  return {std::move(terms), bits};
}

LightList list_lightest(CosetSearch& search, const QuarterTables& tables, std::size_t q, const Spectrum& spectrum,
                        unsigned wanted_bits) {
  Stage stage = spectrum.stage("quarters: listing", false);
  stage.keep = std::size_t{4} << wanted_bits;
  stage.ceiling = static_cast<std::int64_t>(tables.layout.quarters[q].coordinates.size());
  if (spectrum.bits() >= wanted_bits + 2) {
    // The weights are near enough normal, and the share 2^-k of a normal lies past z deviations, z^2 = 1.29 k - 2.9.
    const double squared = std::max(0.0, 1.29 * (spectrum.bits() - wanted_bits) - 2.9);
    stage.ceiling = std::max<std::int64_t>(spectrum.cost_below_mean(std::sqrt(squared)), 0);
  }
  const std::vector<Find> finds = search.collect(stage);

  LightList list;
  const bool cut = finds.size() == stage.keep;
  list.whole = !cut && static_cast<double>(finds.size()) == power_of_two(spectrum.bits());
  list.dropped = cut ? finds.back().cost : list.whole ? finds.back().cost + 1 : stage.ceiling + 1;
  list.lightest = finds.empty() ? list.dropped : finds.front().cost;
  list.indexes.reserve(finds.size());
  for (std::int64_t weight = list.lightest; weight <= list.dropped; weight++) {
    list.starts.push_back(list.indexes.size());
    for (std::size_t i = list.indexes.size(); weight < list.dropped && i < finds.size() && finds[i].cost == weight; i++)
      list.indexes.push_back(spectrum.index_of(finds[i].unit, finds[i].tag));
  }
  add_lookups(list, tables, q, static_cast<double>(search.budget.memory()));
  return list;
}

}  // namespace minflip::detail
