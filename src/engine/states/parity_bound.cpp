#include "engine/states/parity_bound.hpp"

#include "algebra/rows.hpp"
#include "engine/prepared.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {
namespace {

// Every board of a search pays for a walk of its solutions, and of the links in each.
constexpr std::size_t max_weighed_nullity = 10, max_kept_nullity = 128;
constexpr double max_weighed_links = 1 << 25;

// The parity of the cells that so many conditions test from the `first` on, if each way fixes it, and to the same.
std::optional<std::int64_t> fixed_parity(const std::vector<std::vector<Condition>>& ways, std::size_t first,
                                         std::size_t count) {
  std::optional<std::int64_t> shared;
  for (const std::vector<Condition>& conditions : ways) {
    std::int64_t parity = 0;
    for (std::size_t i = first; i < first + count; i++) {
      if (conditions[i].holds(0) && conditions[i].holds(1)) return std::nullopt;
      parity ^= conditions[i].holds(0) ? 0 : 1;
    }
    if (shared && parity != shared) return std::nullopt;
    shared = parity;
  }
  return shared;
}

}  // namespace

ParityBound::Test ParityBound::test_of(const Problem& problem, const std::vector<std::uint32_t>& ways) {
  std::vector<std::vector<Condition>> conditions;
  conditions.reserve(ways.size());
  for (const std::uint32_t way : ways) conditions.push_back(problem.conditions(way));
  const std::vector<Condition>& tested = conditions.front();
  for (std::size_t i = 0; i < tested.size(); i++)
    if (const std::optional<std::int64_t> parity = fixed_parity(conditions, i, 1)) return {{tested[i].cell}, *parity};
  Test test;
  if (const std::optional<std::int64_t> parity = fixed_parity(conditions, 0, tested.size())) {
    for (const Condition& each : tested) test.cells.push_back(each.cell);
    test.parity = *parity;
  }
  return test;
}

bool ParityBound::link(const Problem& unordered, double most_links, Budget& budget) {
  std::vector<std::vector<std::uint32_t>> testers(unordered.places());
  for (std::uint32_t move = 0; move < tests_.size(); move++)
    for (const std::size_t cell : tests_[move].cells) testers[cell].push_back(move);
  neighbours_.resize(tests_.size());
  double links = 0;
  for (std::uint32_t move = 0; move < tests_.size(); move++) {
    if (!unordered.exists(move)) continue;
    std::vector<std::uint32_t> reached;
    for (const Change& change : unordered.changes(move))
      reached.insert(reached.end(), testers[change.cell].begin(), testers[change.cell].end());
    links += static_cast<double>(reached.size());
    if (links > most_links || !budget.fits(16 * links)) return false;
    budget.spend(16 * reached.size(), "preparing");
    std::ranges::sort(reached);
    std::vector<std::uint32_t>& turned = neighbours_[move];  // those that are reached an odd number of times
    for (const std::uint32_t other : reached) {
      if (!turned.empty() && turned.back() == other) {
        turned.pop_back();
      } else {
        turned.push_back(other);
      }
    }
    const bool turns_its_own = std::erase(turned, move) != 0;
    all_turn_their_own_ = all_turn_their_own_ && turns_its_own;
    some_turn_their_own_ = some_turn_their_own_ || turns_its_own;
  }
  for (std::uint32_t move = 0; move < tests_.size(); move++)
    for (const std::uint32_t other : neighbours_[move])
      if (!std::ranges::binary_search(neighbours_[other], move)) return false;
  return true;
}

std::optional<ParityBound> ParityBound::make(StateSpace& space, Budget& budget) {
  const Problem& unordered = space.prepared.unordered().problem();
  const LinearSystem& system = space.prepared.unordered().system(budget);
  assert(unordered.states() == 2);
  const std::size_t nullity = system.radices().size();
  if (!unordered.unit_costs()) return std::nullopt;
  const bool weighs_all = nullity <= max_weighed_nullity;
  const double most_links = max_weighed_links / (weighs_all ? 1 << nullity : 16);
  const auto size = static_cast<double>(unordered.moves() + unordered.places());
  if (size > most_links || !budget.fits(256 * size)) return std::nullopt;
  ParityBound bound;
  bound.tests_.resize(unordered.moves());
  for (std::uint32_t move = 0; move < unordered.moves(); move++) {
    budget.spend(200, "preparing");
    if (unordered.exists(move)) bound.tests_[move] = test_of(space.problem, space.ways_to_make(move));
  }
  if (std::ranges::all_of(bound.tests_, [](const Test& test) { return test.cells.empty(); })) return std::nullopt;
  if (!bound.link(unordered, most_links, budget)) return std::nullopt;
  bound.weighs_all_ = weighs_all;
  if (bound.all_turn_their_own_) bound.balance_ = LineBalance::make(bound.neighbours_);
  if (nullity > max_kept_nullity) return bound;
  for (std::size_t i = 0; i < nullity; i++) bound.kernel_.push_back(system.generator(i, budget));
  bound.keeps_parity_ =
      std::ranges::all_of(bound.kernel_, [](const Values& word) { return support_size(word) % 2 == 0; });
  return bound;
}

// A sequence makes the presses of a tie and the pairs that it needs, or else those of a longer solution.
std::int64_t ParityBound::from_ties(const Values& cells, const std::vector<Values>& ties) {
  std::int64_t least = static_cast<std::int64_t>(support_size(ties.front())) + (keeps_parity_ ? 2 : 1);
  for (const Values& tie : ties) least = std::min(least, with_pairs(cells, tie));
  return least;
}

std::int64_t ParityBound::least_presses(const Values& cells, Values& presses) {
  assert(weighs_all_);
  std::int64_t least = with_pairs(cells, presses);
  Values other = presses;
  for (unsigned step = 1; step < 1U << kernel_.size(); step++) {
    add_multiple(other, kernel_[std::countr_zero(step)], 1, 2);
    if (std::cmp_greater_equal(support_size(other), least)) continue;
    if (const std::int64_t count = with_pairs(cells, other); count < least) {
      least = count;
      presses = other;
    }
  }
  return least;
}

std::int64_t ParityBound::with_pairs(const Values& cells, const Values& presses) {
  grouped_ = claimed_ = Values(presses.size(), 2);
  std::int64_t singles = 0, pairs = 0, odd_groups = 0;
  for_each_nonzero(presses, [&](std::size_t move, int) {
    singles++;
    if (grouped_[move] != 0) return;
    const Group group = gather(static_cast<std::uint32_t>(move), cells, presses);
    odd_groups += group.odd ? 1 : 0;
    pairs += (group.odd || group.stuck) && claim_pair() ? 1 : 0;
  });
  if (!some_turn_their_own_ && odd_groups % 2 == 1) return never;
  if (balance_) pairs = std::max(pairs, balance_->pairs(presses, [&](std::size_t move) { return fails(move, cells); }));
  return singles + 2 * (pairs + (all_turn_their_own_ ? (pairs + odd_groups) % 2 : 0));
}

std::int64_t ParityBound::fails(std::size_t move, const Values& cells) const {
  std::int64_t sum = tests_[move].parity;
  for (const std::size_t cell : tests_[move].cells) sum += cells[cell];
  return sum % 2;
}

ParityBound::Group ParityBound::gather(std::uint32_t first, const Values& cells, const Values& presses) {
  members_.assign(1, first);
  grouped_.set(first, 1);
  std::size_t link_ends = 0, failing = 0;
  bool one_can_end = false;
  for (std::size_t i = 0; i < members_.size(); i++) {
    const std::uint32_t move = members_[i];
    std::size_t links = 0;
    for (const std::uint32_t other : neighbours_[move]) {
      if (presses[other] == 0) continue;
      links++;
      if (grouped_[other] == 0) members_.push_back(other);
      grouped_.set(other, 1);
    }
    const auto failed = static_cast<std::size_t>(fails(move, cells));
    link_ends += links;
    failing += failed;
    one_can_end = one_can_end || (failed + links) % 2 == 0;
  }
  return {(link_ends / 2 + failing) % 2 == 1, failing == members_.size() || !one_can_end};
}

bool ParityBound::claim_pair() {
  const auto is_claimed = [&](std::uint32_t move) { return claimed_[move] != 0; };
  for (const std::uint32_t move : members_)
    if (is_claimed(move) || std::ranges::any_of(neighbours_[move], is_claimed)) return false;
  for (const std::uint32_t move : members_) {
    claimed_.set(move, 1);
    for (const std::uint32_t other : neighbours_[move]) claimed_.set(other, 1);
  }
  return true;
}

}  // namespace minflip::detail
