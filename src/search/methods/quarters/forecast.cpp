#include "search/methods/quarters/forecast.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace minflip::detail {
namespace {

constexpr double deviations_counted = 16;
constexpr std::int64_t endless = INT32_MAX;

// Adds up a binomial with the spectrum's mean and variance, over the weights from `first` to `last`. It takes no exp(),
// whose last digit differs between libraries.
std::vector<double> typical_counts(const Spectrum& spectrum, std::int64_t first, std::int64_t last) {
  const auto [mean, variance] = spectrum.spread();
  const double half = std::max(2 * variance, 0.5);
  const std::int64_t middle = std::clamp(static_cast<std::int64_t>(mean), first, last);
  std::vector<double> counts(last - first + 1);
  double count = power_of_two(spectrum.bits()) / std::sqrt(std::numbers::pi * half);
  for (std::int64_t off = 0; off <= last - first && count > 1e-30; off++) {
    if (middle - off >= first) counts[middle - off - first] = count;
    if (middle + off <= last) counts[middle + off - first] = count;
    count *= (half - static_cast<double>(off)) / (half + static_cast<double>(off) + 1);
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

}  // namespace

// A board with a pattern has more light values than chance would give. They come from subspaces on which the weights
// vary twice as much, so they grow as the root of the others, and a class that is listed tells what the rest will be like.
Forecast::Forecast(const Sides& sides, const std::array<unsigned, 4>& wanted_bits) : sides_(sides) {
  std::array<double, 4> excess{};
  for (std::size_t q = 0; q < 4; q++) {
    const LightList& list = sides.lists[q];
    const Spectrum& spectrum = sides.scan(q).spectrum();
    const auto [mean, variance] = spectrum.spread();
    const auto at = [&, mean = mean, deviation = std::sqrt(variance)](double deviations) {
      return std::clamp<std::int64_t>(static_cast<std::int64_t>(mean + deviations * deviation), 0, spectrum.total());
    };
    Counts& counts = classes_[q];
    counts.first = std::min(at(-deviations_counted), list.counts.empty() ? endless : list.lightest);
    counts.up_to = typical_counts(spectrum, counts.first, std::max(at(4), list.dropped));
    const double typical = up_to(q, list.dropped - 1);
    if (typical > 0 && !list.whole)
      excess[q] = std::max(std::reduce(list.counts.begin(), list.counts.end()) - typical, 0.0) /
                  std::sqrt(std::max(typical, 1.0));
  }
  for (std::size_t q = 0; q < 4; q++) {
    const LightList& list = sides.lists[q];
    Counts& counts = classes_[q];
    const auto weight_with = [&](double values) {
      return counts.first + (std::ranges::lower_bound(counts.up_to, values) - counts.up_to.begin());
    };
    const double factor = list.counts.empty() ? std::ranges::max(excess) : excess[q];
    double listed = 0;
    for (std::int64_t weight = counts.first; double& values : counts.up_to) {
      if (weight >= list.lightest && weight < list.dropped) listed += list.counts[weight - list.lightest];
      values = weight++ < list.dropped || list.whole ? listed : std::max(listed, values + factor * std::sqrt(values));
    }
    counts.lightest = list.counts.empty() ? weight_with(1) : list.lightest;
    counts.dropped = list.counts.empty() ? std::min(ceiling_for(sides.scan(q).spectrum(), wanted_bits[q]) + 1,
                                                    weight_with(power_of_two(wanted_bits[q] + 2)))
                                         : list.dropped;
  }
}

double Forecast::up_to(std::size_t q, std::int64_t weight) const {
  const Counts& counts = classes_[q];
  return weight < counts.first ? 0 : counts.up_to[std::min(weight - counts.first, std::ssize(counts.up_to) - 1)];
}

Pairing Forecast::pairing(std::size_t q, std::int64_t lightest) const {
  const std::size_t partner = q ^ 1;
  std::int64_t lead = dropped(partner) - dropped(q) - (sides_.original(q) > sides_.original(partner) ? 1 : 0);
  if (sides_.lists[q].whole != sides_.lists[partner].whole) lead = sides_.lists[partner].whole ? endless : -endless;
  return {q, lightest, dropped(partner) - 1, lead, dropped(far_class(q, 0)) + dropped(far_class(q, 1))};
}

std::int64_t Forecast::typical_cost() const {
  double mean = 0, variance = 0;
  for (std::size_t q = 0; q < 4; q++) {
    mean += sides_.scan(q).spectrum().spread().mean;
    variance += sides_.scan(q).spectrum().spread().variance;
  }
  const double squared = 1.35 * static_cast<double>(sides_.tables.code.dimension()) - 4.5;  // for the share 2^-d
  return static_cast<std::int64_t>(mean - std::sqrt(std::max(squared, 0.0) * variance));
}

double Forecast::work(const Pairing& pairing, std::int64_t first, std::int64_t last, std::int64_t most,
                      std::int64_t ceiling) const {
  const std::size_t q = pairing.q;
  const auto partners = [&](std::int64_t heaviest) {
    return std::max(up_to(q ^ 1, heaviest) - up_to(q ^ 1, pairing.lightest - 1), 0.0);
  };
  const double weighing = 2 * row_work(static_cast<double>(sides_.tables.code.length), 2);
  last = std::min({last, most - pairing.lightest, classes_[q].first + std::ssize(classes_[q].up_to)});
  double work = 0;
  for (std::int64_t own = std::max(first, classes_[q].first); own <= last; own++) {
    const std::int64_t limit = pairing.limit(own, most);
    const double all = partners(limit), unbounded = partners(std::min(limit, ceiling - pairing.far_dropped - own));
    work += (up_to(q, own) - up_to(q, own - 1)) *
            (std::min(all, 1.0) * tuning::value_work + all * tuning::pair_work + unbounded * weighing);
  }
  return work / static_cast<double>(sides_.scan(q).order());
}

}  // namespace minflip::detail
