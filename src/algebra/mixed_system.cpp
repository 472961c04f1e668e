#include "algebra/mixed_system.hpp"

#include <numeric>

#include "base/sorting.hpp"

namespace minflip::detail {
namespace {

Values counted_cells(const Rules& rules) {
  Values counted(rules.places(), 2);
  for (std::size_t cell = 0; cell < rules.places(); cell++) counted.set(cell, rules.counts(cell) ? 1 : 0);
  return counted;
}

}  // namespace

MixedSystem::MixedSystem(const Rules& rules, Budget& budget) : MixedSystem(rules, counted_cells(rules), budget) {}

MixedSystem::MixedSystem(const Rules& rules, const Values& counted, Budget& budget) : rules_(rules) {
  for (std::uint32_t move = 0; move < rules.moves(); move++)
    if (rules.exists(move)) moves_.push_back(move);
  sort_by(moves_, [&](std::uint32_t move) { return -rules.cost(move); });
  for (const std::uint32_t move : moves_) orders_.push_back(rules.order(move));
  for_each_nonzero(counted, [&](std::size_t cell, int) { cells_.push_back(cell); });
  std::map<int, int> powers;
  for (std::size_t cell = 0; cell < (rules.mixed() ? rules.places() : 1); cell++) {
    const GroupSize factors = GroupSize().times(rules.states(cell));
    for (const auto& [prime, exponent] : factors.exponents())
      powers[prime] = std::max(powers[prime], static_cast<int>(GroupSize().times(prime, exponent).value()));
  }
  const auto moves = static_cast<double>(moves_.size());
  budget.require(static_cast<double>(powers.size()) * moves *
                 row_bytes(moves + static_cast<double>(cells_.size()), max_states));
  for (const auto& [prime, modulus] : powers) add_prime(prime, modulus, budget);
}

int MixedSystem::scale(const Prime& part, std::size_t cell) const {
  return part.modulus / std::gcd(part.modulus, rules_.states(cell));
}

Values MixedSystem::row_of(const Prime& part, const std::function<int(std::size_t)>& of_cell) const {
  Values row(cells_.size() + moves_.size(), part.modulus);
  for (std::size_t i = 0; i < cells_.size(); i++)
    row.set(i, reduced(of_cell(cells_[i]) * scale(part, cells_[i]), part.modulus));
  return row;
}

Values MixedSystem::gap_row(const Prime& part, const Values& cells, int goal) const {
  return row_of(part, [&](std::size_t cell) { return static_cast<int>(cells[cell]) - rules_.target(cell) - goal; });
}

void MixedSystem::add_prime(int prime, int modulus, Budget& budget) {
  Prime& part = primes_.emplace_back(Prime{prime, modulus, Echelon(modulus)});
  std::vector<int> steps(rules_.places());
  for (std::size_t i = 0; i < moves_.size(); i++) {
    budget.pulse("eliminating");
    std::ranges::fill(steps, 0);
    for (const auto& [cell, step] : rules_.changes(moves_[i])) steps[cell] = step;
    Values row = row_of(part, [&](std::size_t cell) { return steps[cell]; });
    row.set(cells_.size() + i, 1);
    part.rows.insert(std::move(row));
  }
}

void MixedSystem::join(Word& word, const Prime& part, const Values& row, std::int64_t factor) const {
  for (std::size_t i = 0; i < word.size(); i++) {
    const std::int64_t share = std::gcd(orders_[i], part.modulus), others = orders_[i] / share;
    const std::int64_t wanted = row[cells_.size() + i] * factor % share;
    while (word[i] % share != wanted) word[i] = (word[i] + others) % orders_[i];
  }
}

Values MixedSystem::counts_of(const Word& word) const {
  Values counts(rules_.moves(), max_order);
  for (std::size_t i = 0; i < word.size(); i++) counts.set(moves_[i], word[i]);
  return counts;
}

std::optional<MixedSystem::Word> MixedSystem::solve(const Values& cells, int goal) const {
  Word word(moves_.size());
  for (const Prime& part : primes_) {
    Values row = gap_row(part, cells, goal);
    if (part.rows.reduce(row, cells_.size()) < cells_.size()) return std::nullopt;
    join(word, part, row, 1);
  }
  return word;
}

Values MixedSystem::separate(const Prime& part, const Echelon& rows, Values row) const {
  const std::size_t stuck = rows.reduce(row, cells_.size());
  if (stuck == cells_.size()) return {};
  Values weights(rules_.places(), max_states);
  for_each_nonzero(rows.separator(stuck, cells_.size()), [&](std::size_t i, int weight) {
    weights.set(cells_[i], weight * scale(part, cells_[i]) % part.modulus);
  });
  return weights;
}

std::pair<Values, int> MixedSystem::separate_goals(const Prime& part) const {
  for (int times = part.modulus / part.prime; times > 0; times /= part.prime)
    if (Values weights = separate(part, part.rows, row_of(part, [&](std::size_t) { return times; })); !weights.empty())
      return {std::move(weights), times * part.prime};
  return {{}, 1};
}

int MixedSystem::distinct_goals() const {
  int goals = 1;
  for (const Prime& part : primes_)
    if (goals < rules_.goal_choices()) goals *= separate_goals(part).second;
  return std::min(goals, rules_.goal_choices());
}

MixedSystem::Certificate MixedSystem::refute(const Values& cells, int goal) const {
  for (const Prime& part : primes_)
    if (Values weights = separate(part, part.rows, gap_row(part, cells, goal)); !weights.empty())
      return {std::move(weights), static_cast<std::uint32_t>(part.modulus)};
  return {};
}

// The cells of a uniform goal may be able to agree only modulo their counts, on a state that some of them lack. Then no
// one prime need rule out every goal, and those that each rule out some are joined.
MixedSystem::Certificate MixedSystem::refute(const Values& cells) const {
  if (!rules_.uniform()) return refute(cells, 0);
  for (const Prime& part : primes_) {
    Echelon rows = part.rows;
    rows.insert(row_of(part, [](std::size_t) { return 1; }));
    if (Values weights = separate(part, rows, gap_row(part, cells, 0)); !weights.empty())
      return {std::move(weights), static_cast<std::uint32_t>(part.modulus)};
  }
  Certificate joined{Values(rules_.places(), max_order)};
  std::vector<int> goals(rules_.goal_choices());
  std::iota(goals.begin(), goals.end(), 0);
  for (const Prime& part : primes_) {
    if (std::erase_if(goals,
                      [&](int goal) { return !separate(part, part.rows, gap_row(part, cells, goal)).empty(); }) == 0)
      continue;
    const std::int64_t modulus = std::int64_t{joined.modulus} * part.modulus;
    if (modulus > max_order)
      throw InputError("there is no solution, but its certificate would be over the limit of 31 bits");
    const Values weights = separate_goals(part).first;
    for (const std::size_t cell : cells_)
      joined.weights.set(
          cell,
          (std::int64_t{joined.weights[cell]} * part.modulus + std::int64_t{weights[cell]} * joined.modulus) % modulus);
    joined.modulus = modulus;
  }
  assert(goals.empty());
  return joined;
}

// A prime's rows hold each move times its order, so a pivot divides that order; and where there is none, all q do.
std::vector<MixedSystem::Generator> MixedSystem::kernel(Budget& budget) const {
  std::vector<Generator> generators;
  std::vector<std::size_t> next(primes_.size());
  for (std::size_t pivot = 0; pivot < moves_.size(); pivot++) {
    const std::size_t column = cells_.size() + pivot;
    Generator generator{pivot, orders_[pivot]};
    std::vector<std::pair<const Prime*, const Values*>> rows;
    for (std::size_t p = 0; p < primes_.size(); p++) {
      const Echelon& echelon = primes_[p].rows;
      while (next[p] < echelon.size() && echelon.pivot(next[p]) < column) next[p]++;
      if (next[p] == echelon.size() || echelon.pivot(next[p]) != column) continue;
      const Values& row = *rows.emplace_back(&primes_[p], &echelon.row(next[p])).second;
      generator.radix *= std::gcd(orders_[pivot], primes_[p].modulus) / row[column];
    }
    if (generator.radix == 1) continue;
    budget.pulse("finding quiet patterns");
    budget.require(16.0 * static_cast<double>(generators.size() + 1) * static_cast<double>(moves_.size()));
    generator.stride /= generator.radix;
    generator.word.resize(moves_.size());
    for (const auto& [part, row] : rows) join(generator.word, *part, *row, generator.stride / (*row)[column]);
    assert(generator.word[pivot] == generator.stride);
    generators.push_back(std::move(generator));
  }
  return generators;
}

GroupSize MixedSystem::reach() const {
  GroupSize size;
  for (const Prime& part : primes_)
    for (std::size_t i = 0; i < part.rows.size() && part.rows.pivot(i) < cells_.size(); i++)
      size.times(part.rows.radix(i));
  return size;
}

GroupSize MixedSystem::kernel_size() const { return GroupSize({orders_.begin(), orders_.end()}).over(reach()); }

}  // namespace minflip::detail
