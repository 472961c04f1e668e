#include "design/quotient.hpp"

#include <cmath>
#include <numeric>

#include "design/tuning.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t moves_per_pulse = 1 << 16;

void subtract_multiple(Counts& row, const Counts& other, int times, int modulus) {
  std::array<std::uint8_t, max_states> negated{};
  for (int value = 0; value < modulus; value++) negated[value] = (modulus - value * times % modulus) % modulus;
  for (std::size_t i = 0; i < row.size(); i++) {
    const int sum = row[i] + negated[other[i]];
    row[i] = sum >= modulus ? sum - modulus : sum;
  }
}

// Modulo a prime power, an entry with the fewest factors of the prime divides all others, so it can be the pivot.
std::vector<Cycle> prime_power_basis(std::vector<Counts> rows, int prime, int modulus, Budget& budget) {
  std::vector<Cycle> basis;
  for (Counts& row : rows)
    for (std::uint8_t& entry : row) entry %= modulus;
  for (int unit = 1; unit < modulus; unit *= prime)
    for (Counts& candidate : rows) {
      const auto found = std::ranges::find_if(candidate, [&](int entry) { return entry % (unit * prime) != 0; });
      if (found == candidate.end()) continue;
      budget.pulse("reducing");
      Cycle cycle{modulus / unit, static_cast<std::size_t>(found - candidate.begin()), std::exchange(candidate, {})};
      int inverse = 1;
      while (cycle.entries[cycle.pivot] * inverse % modulus != unit) inverse++;
      for (std::uint8_t& entry : cycle.entries) entry = entry * inverse % modulus;
      const auto clear = [&](Counts& row) {
        if (!row.empty() && row[cycle.pivot] >= unit)
          subtract_multiple(row, cycle.entries, row[cycle.pivot] / unit, modulus);
      };
      for (Counts& row : rows) clear(row);
      for (Cycle& earlier : basis) clear(earlier.entries);
      basis.push_back(std::move(cycle));
    }
  return basis;
}

std::uint32_t root(std::vector<std::uint32_t>& parents, std::uint32_t at) {
  while (parents[at] != at) at = parents[at] = parents[parents[at]];
  return at;
}

}  // namespace

GroupSize& GroupSize::times(int factor, std::int64_t power) {
  for (int prime = 2; factor > 1; prime++)
    for (; factor % prime == 0; factor /= prime) exponents_[prime] += power;
  return *this;
}

GroupSize& GroupSize::over(const GroupSize& divisor) {
  for (const auto& [prime, exponent] : divisor.exponents_) exponents_[prime] -= exponent;
  return *this;
}

double GroupSize::value() const {
  double product = 1;
  for (const auto& [prime, exponent] : exponents_)
    for (std::int64_t i = 0; i < exponent && std::isfinite(product); i++) product *= prime;
  return product;
}

double GroupSize::bits() const {
  double sum = 0;
  for (const auto& [prime, exponent] : exponents_) sum += static_cast<double>(exponent) * std::log2(prime);
  return sum;
}

std::vector<Cycle> cyclic_basis(const std::vector<Counts>& rows, int states, Budget& budget) {
  std::vector<Cycle> basis;
  for (int prime = 2, rest = states; rest > 1; prime++) {
    int modulus = 1;
    for (; rest % prime == 0; rest /= prime) modulus *= prime;
    if (modulus == 1) continue;
    for (Cycle& cycle : prime_power_basis(rows, prime, modulus, budget)) {
      for (std::uint8_t& entry : cycle.entries) entry *= states / modulus;
      basis.push_back(std::move(cycle));
    }
  }
  return basis;
}

GroupSize Part::classes() const { return GroupSize().times(states, static_cast<std::int64_t>(size())).over(words); }

std::int64_t Part::cost(const Counts& counts) const {
  return std::inner_product(costs.begin(), costs.end(), counts.begin(), std::int64_t{0});
}

bool Part::listable(double most) const {
  return basis && words.value() <= most && (words.value() - 1) * static_cast<double>(size()) <= reach::word_bytes;
}

Counts Part::column(std::size_t index) const {
  Counts entries = {0};
  for (const Cycle& cycle : *basis)
    for (std::size_t i = 0, more = entries.size() * (cycle.order - 1); i < more; i++) {
      const int sum = entries[i] + cycle.entries[index];
      entries.push_back(sum >= states ? sum - states : sum);
    }
  entries.erase(entries.begin());
  return entries;
}

void Part::place(const Counts& counts, Values& presses) const {
  for (std::size_t i = 0; i < size(); i++) presses.set(moves[i], counts[i]);
}

GroupSize kernel_size(const LinearSystem& system) {
  GroupSize size;
  for (const int radix : system.radices()) size.times(radix);
  return size;
}

Part whole_part(const Rules& rules, const LinearSystem& system, Budget& budget) {
  constexpr double bytes_per_move = 48;
  budget.require(bytes_per_move * static_cast<double>(rules.moves()));
  Part part{rules.states()};
  for (std::size_t move = 0; move < rules.moves(); move++) {
    if ((move + 1) % moves_per_pulse == 0) budget.pulse("preparing");
    if (!rules.exists(move)) continue;
    part.moves.push_back(static_cast<std::uint32_t>(move));
    part.costs.push_back(rules.cost(move));
  }
  part.strides.assign(part.size(), rules.states());
  part.words = kernel_size(system);

  const auto moves = static_cast<double>(part.size()), nullity = static_cast<double>(system.radices().size());
  const bool reducible = nullity * moves <= reach::word_bytes && nullity * nullity * moves <= reach::elimination;
  part.strides_exact = nullity * moves <= reach::kernel_entries;
  const auto read = static_cast<std::size_t>(part.strides_exact ? nullity : reach::kernel_entries / moves / 8);
  std::vector<Counts> rows;
  for (std::size_t index = 0; index < read; index++) {
    budget.pulse("reading the quiet patterns");
    const Values word = system.generator(index, budget);
    if (reducible) rows.emplace_back(part.size());
    for (std::size_t i = 0; i < part.size(); i++) {
      if (reducible) rows.back()[i] = word[part.moves[i]];
      if (part.strides[i] != 1) part.strides[i] = std::gcd<unsigned, unsigned>(part.strides[i], word[part.moves[i]]);
    }
  }
  if (reducible) part.basis = cyclic_basis(rows, part.states, budget);
  return part;
}

Split split(const Part& whole, Budget& budget) {
  const auto size = static_cast<std::uint32_t>(whole.size());
  std::vector<std::uint32_t> parents(size), homes(size), places(size);
  if (whole.basis) {
    std::iota(parents.begin(), parents.end(), 0);
    for (const Cycle& cycle : *whole.basis)
      for (std::uint32_t i = 0; i < size; i++)
        if (cycle.entries[i] != 0) {
          const std::uint32_t joined = root(parents, static_cast<std::uint32_t>(cycle.pivot));
          parents[root(parents, i)] = joined;
        }
  }

  Split result{{whole.states}};
  result.loose.basis.emplace();
  for (std::uint32_t i = 0; i < size; i++) {
    if ((i + 1) % moves_per_pulse == 0) budget.pulse("preparing");
    Part* part = &result.loose;
    if (!whole.strides_exact || whole.strides[i] != whole.states) {
      std::uint32_t& home = homes[root(parents, i)];
      if (home == 0) {
        result.parts.push_back({whole.states});
        home = static_cast<std::uint32_t>(result.parts.size());
      }
      part = &result.parts[home - 1];
    }
    places[i] = static_cast<std::uint32_t>(part->size());
    part->moves.push_back(whole.moves[i]);
    part->costs.push_back(whole.costs[i]);
    part->strides.push_back(whole.strides[i]);
  }
  if (!whole.basis) {
    result.parts.front().words = whole.words;
    result.parts.front().strides_exact = whole.strides_exact;
    return result;
  }
  for (const Cycle& cycle : *whole.basis) {
    budget.check();
    Part& part = result.parts[homes[root(parents, static_cast<std::uint32_t>(cycle.pivot))] - 1];
    Cycle own{cycle.order, places[cycle.pivot], Counts(part.size())};
    for (std::uint32_t i = 0; i < size; i++)
      if (cycle.entries[i] != 0) own.entries[places[i]] = cycle.entries[i];
    part.words.times(cycle.order);
    if (!part.basis) part.basis.emplace();
    part.basis->push_back(std::move(own));
  }
  return result;
}

}  // namespace minflip::detail
