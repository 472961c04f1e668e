#include "design/profiles.hpp"

#include <limits>

#include "base/random.hpp"
#include "design/tuning.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_depth = 256;  // kinds or presses past this mean more profiles than any walk can meet
constexpr std::size_t max_slots = 1 << 14;
constexpr double probe_work = 1e7;
constexpr int max_probes = 2000;

}  // namespace

Profiles::Profiles(const Quotient& part, bool unique, bool use_words, Budget& budget)
    : states_(part.states()), moves_(part.size()) {
  assert(!use_words || part.has_generators);
  std::map<std::vector<std::int64_t>, Kind> by_role;
  for (std::uint32_t i = 0; i < part.size(); i++) {
    std::vector<std::int64_t> role;
    if (use_words)
      for (const Values& generator : part.kernel.generators) role.push_back(generator[i]);
    role.push_back(part.weight(i));
    role.push_back(static_cast<int>(part.kernel.costs.metric(i)));
    by_role[std::move(role)].members.push_back(i);
    if (by_role.size() > max_depth) return;
  }
  // Most steps are taken in the last slots, and a large kind there tries the fewest slots in vain.
  std::multimap<std::size_t, Kind*> by_size;
  for (auto& [role, kind] : by_role) by_size.emplace(kind.members.size(), &kind);
  for (const auto& [size, kind] : by_size) kinds_.push_back(std::move(*kind));
  const double slots = static_cast<double>(kinds_.size()) * (states_ - 1);
  if (slots > max_slots || (use_words && slots * part.words.value() > reach::word_bytes)) return;

  std::int64_t potential = part.kernel.costs.highest();
  std::vector<Counts> columns;
  for (std::uint32_t kind = 0; kind < kinds_.size(); kind++) {
    budget.check();
    const std::vector<std::uint32_t>& members = kinds_[kind].members;
    const CountCost cost = part.kernel.costs[members.front()];
    const std::int64_t dearest = cost.weight * cost.most_units();
    potential -= dearest * static_cast<std::int64_t>(members.size());
    for (int times = 1; times < states_; times++) slots_.push_back({kind, times, cost(times), dearest, potential});
    columns.push_back(use_words ? part.column(members.front()) : Counts());
  }
  pack(part, columns, unique);
}

void Profiles::pack(const Quotient& part, const std::vector<Counts>& columns, bool unique) {
  const int unit = part.load_unit();
  std::vector<std::int64_t> word_costs(columns.empty() ? 0 : columns.front().size());
  words_ = word_costs.size();
  std::int64_t largest = 0;
  for (std::size_t kind = 0; kind < kinds_.size(); kind++) {
    const CountCost cost = part.kernel.costs[kinds_[kind].members.front()];
    for (std::size_t word = 0; word < word_costs.size(); word++) {
      word_costs[word] += cost(columns[kind][word]) * static_cast<std::int64_t>(kinds_[kind].members.size());
      largest = std::max({largest, cost.weight * states_ / unit, word_costs[word] / unit});
    }
  }
  const std::size_t lanes = largest <= INT8_MAX ? 8 : largest <= INT16_MAX ? 4 : largest <= INT32_MAX ? 2 : 1;
  lane_bits_ = 64 / lanes;
  for (std::size_t lane = 0; lane < lanes; lane++) ones_ |= std::uint64_t{1} << lane * lane_bits_;
  guards_ = ones_ << (lane_bits_ - 1);
  while (width_ * lanes < word_costs.size()) width_ += block;

  start_.assign(width_, guards_);
  can_tie_.resize(width_);
  loads_.resize(slots_.size() * width_);
  for (std::size_t word = 0; word < word_costs.size(); word++) {
    const std::size_t at = word / lanes, shift = word % lanes * lane_bits_;
    const std::int64_t room = capacity(word_costs[word], unit, unique);
    barren_ = barren_ || room < 0;
    start_[at] |= static_cast<std::uint64_t>(std::max<std::int64_t>(room, 0)) << shift;
    if (room * unit == word_costs[word]) can_tie_[at] |= std::uint64_t{1} << (shift + lane_bits_ - 1);
    for (std::size_t index = 0; index < slots_.size(); index++) {
      const Slot& slot = slots_[index];
      loads_[index * width_ + at] |=
          static_cast<std::uint64_t>(part.load(kinds_[slot.kind].members.front(), slot.times, columns[slot.kind][word]))
          << shift;
    }
  }
}

// Knuth's estimate ("Estimating the efficiency of backtrack programs", 1975): on a random path down the tree, the
// product of the numbers of choices has the number of leaves as its mean.
double Profiles::size(std::size_t last, std::int64_t low, std::int64_t high) const {
  if (!usable()) return std::numeric_limits<double>::infinity();
  Random random(0);
  double sum = 0, work = 0;
  int probes = 0;
  std::vector<std::uint64_t> room, trial;
  // A small tree is not worth many probes.
  for (; probes < 8 || (probes < max_probes && work < probe_work && work < sum / probes); probes++) {
    room = start_;
    double paths = 1;
    std::int64_t cost = 0, spare = 0;
    for (std::size_t index = 0; index < last; index++) {
      const Slot& slot = slots_[index];
      if (slot.times == 1) spare = static_cast<std::int64_t>(kinds_[slot.kind].members.size());
      if (cost + spare * slot.dearest + slot.potential < low) break;
      std::int64_t most = 0;
      trial = room;
      while (most < spare && (most + 1) * slot.cost <= high - cost && load(trial.data(), index, trial.data())) most++;
      // Pressing few leaves more to choose later, so those paths are taken more often, and count for less.
      const auto choices = static_cast<std::uint64_t>(most + 1);
      const std::size_t first = random.below(choices), count = random.below(2) == 0 ? first : 0;
      paths *= 2 * static_cast<double>(choices) / static_cast<double>(count == 0 ? choices + 1 : 1);
      for (std::size_t i = 0; i < count; i++) load(room.data(), index, room.data());
      cost += static_cast<std::int64_t>(count) * slot.cost;
      spare -= static_cast<std::int64_t>(count);
      work += static_cast<double>(choices) * step_work();
    }
    sum += paths;
  }
  return sum / probes;
}

std::vector<Counts> Profiles::dealt(const Profile& profile) const {
  std::vector<Counts> hands(kinds_.size());
  for (std::size_t index = 0; index < slots_.size(); index++) {
    Counts& hand = hands[slots_[index].kind];
    hand.insert(hand.end(), profile[index], slots_[index].times);
  }
  for (std::size_t kind = 0; kind < kinds_.size(); kind++)
    hands[kind].insert(hands[kind].begin(), kinds_[kind].members.size() - hands[kind].size(), 0);
  return hands;
}

Counts Profiles::combination(const std::vector<Counts>& hands) const {
  Counts counts(moves_);
  for (std::size_t kind = 0; kind < kinds_.size(); kind++)
    for (std::size_t i = 0; i < hands[kind].size(); i++) counts[kinds_[kind].members[i]] = hands[kind][i];
  return counts;
}

ProfileWalk::ProfileWalk(const Profiles& profiles)
    : profiles_(profiles), rooms_(profiles.start_), binomials_(64 * 64), profile_(profiles.slots_.size()) {
  rooms_.resize((std::min(profiles.slots_.size(), profiles.moves_) + 2) * profiles.width_);
  for (std::size_t n = 0; n < 64; n++)
    for (std::size_t k = 0; k <= n; k++)
      binomials_[n * 64 + k] = k == 0 ? 1 : binomials_[(n - 1) * 64 + k - 1] + binomials_[(n - 1) * 64 + k];
  for (const Profiles::Kind& kind : profiles.kinds_) spare_.push_back(static_cast<std::uint32_t>(kind.members.size()));
}

}  // namespace minflip::detail
