#include "engine/counters/counter_system.hpp"

#include "engine/methods.hpp"

namespace minflip::detail {
namespace {

constexpr int largest_tried_factor = 1000;

// The least prime power that still shows the gap, where one is easily found.
Integer lesser_modulus(Integer modulus, const Integer& gap) {
  for (int prime = 2; prime <= largest_tried_factor && modulus > prime; prime++)
    for (Integer power = prime; residue_of(modulus, prime).is_zero(); power = power * prime) {
      if (!residue_of(gap, power).is_zero()) return power;
      modulus = modulus / prime;
    }
  return modulus;
}

}  // namespace

// A move that the goal cannot see is never worth pressing.
CounterSystem::CounterSystem(const Problem& problem, Budget& budget) : problem_(problem) {
  budget.require(64 * static_cast<double>(problem.moves()));
  if (std::max(problem.places(), problem.moves()) <= SmallSystem::most && !problem.uniform())
    small_.emplace(problem.places());
  moves_.reserve(problem.moves());
  unknowns_.reserve(problem.moves());
  for (std::size_t move = 0; move < problem.moves(); move++) {
    if (!problem.exists(move)) continue;
    budget.spend(16 * problem.matrix().reach, "eliminating");
    bool seen = false;
    for (const auto& [cell, step] : problem.steps(move)) {
      if (!problem.counts(cell) || step == 0) continue;
      if (small_) small_->set(cell, moves_.size(), step);
      seen = true;
    }
    if (!seen) continue;
    moves_.push_back(move);
    unknowns_.push_back({problem.cost(move), problem.reversible(move)});
  }
  if (small_ && !small_->eliminate(moves_.size())) small_.reset();
}

std::vector<WholeEquations::Row> CounterSystem::list_rows(Budget& budget) {
  const auto places = static_cast<double>(problem_.places());
  budget.require(64 * places + 32 * static_cast<double>(moves_.size()) * static_cast<double>(problem_.matrix().reach));
  std::vector<WholeEquations::Row> rows(problem_.places());
  for (std::size_t unknown = 0; unknown < moves_.size(); unknown++) {
    budget.spend(16 * problem_.matrix().reach, "eliminating");
    for (const auto& [cell, step] : problem_.steps(moves_[unknown]))
      if (problem_.counts(cell) && step != 0) rows[cell].push_back({unknown, step});
  }
  cells_.clear();
  cells_.reserve(rows.size());
  for (std::size_t cell = 0; cell < rows.size(); cell++) {
    if (!problem_.counts(cell)) continue;
    rows[cells_.size()].swap(rows[cell]);
    cells_.push_back(cell);
  }
  rows.resize(cells_.size());
  if (!problem_.uniform() || rows.empty()) return rows;
  const WholeEquations::Row last = std::move(rows.back());
  rows.pop_back();
  budget.require(32 * places * static_cast<double>(last.size()));
  for (WholeEquations::Row& row : rows)
    for (const auto& [unknown, factor] : last) row.push_back({unknown, -factor});
  return rows;
}

const WholeEquations& CounterSystem::equations(Effort& effort) {
  if (!equations_) equations_.emplace(list_rows(effort.budget), moves_.size(), effort);
  return *equations_;
}

Tuple CounterSystem::needs_by_row(const Values& need) const {
  Tuple needs(equations_->rows().size());
  for (std::size_t row = 0; row < needs.size(); row++)
    needs[row] = need[cells_[row]] - (problem_.uniform() ? need[cells_.back()] : 0);
  return needs;
}

std::optional<Values> CounterSystem::word_of(const Tuple& point) const {
  if (cost_of_point(unknowns_, point).value() - offset_ > max_exact) return std::nullopt;
  Values word(problem_.moves(), Values::unlimited);
  for (std::size_t i = 0; i < point.size(); i++) {
    if (magnitude(point[i]) > max_exact) return std::nullopt;
    word.set(moves_[i], point[i].to_int64());
  }
  return word;
}

Result CounterSystem::refuted(Tuple weights, Integer modulus) const {
  if (problem_.uniform()) weights.push_back(-dot_product(weights, Tuple(weights.size(), 1)));
  Integer factor = modulus;
  for (const Integer& weight : weights) factor = gcd(factor, weight);
  modulus = modulus / factor;
  Result result{.status = Status::unsolvable, .method = "elimination"};
  if (modulus > max_exact) return result;
  Values certificate(problem_.places(), Values::unlimited);
  for (std::size_t i = 0; i < weights.size(); i++) {
    const Integer weight = modulus.is_zero() ? weights[i] / factor : residue_of(weights[i] / factor, modulus);
    if (magnitude(weight) > max_exact) return result;
    certificate.set(cells_[i], weight.to_int64());
  }
  result.certificate = std::move(certificate);
  result.modulus = modulus.to_int64();
  return result;
}

Result CounterSystem::eliminate(const Values& need, Budget& budget) {
  Effort effort(budget);
  if (const std::optional<Flat> flat = small_ ? small_->solve(need) : std::nullopt)
    if (const Plunge found = plunge(unknowns_, *flat, most_, effort); found.contradiction.empty())
      return outcome(found, flat->dimension());

  const WholeEquations& whole = equations(effort);
  const Tuple needs = needs_by_row(need);
  std::optional<Tuple> some = whole.solve(needs, effort);
  if (!some) {
    auto [weights, modulus] = whole.refute(needs, effort);
    const Integer gap = dot_product(weights, needs);
    if (!modulus.is_zero()) return refuted(std::move(weights), lesser_modulus(modulus, gap));
    for (Integer& weight : weights) weight = weight * gap.sign();
    return refuted(std::move(weights), 0);
  }

  const Plunge found = plunge(unknowns_, {std::move(*some), whole.kernel()}, most_, effort);
  if (!found.contradiction.empty()) return refuted(whole.weights_against(found.contradiction, effort), 0);
  return outcome(found, whole.kernel().size());
}

Result CounterSystem::outcome(const Plunge& found, std::size_t dimension) const {
  if (found.ended && !found.best) return {.status = Status::unsolvable, .method = "elimination"};
  const Integer bound = std::clamp<Integer>(found.bound - offset_, 0, max_exact + 1);
  Result result{.lower_bound = bound.to_int64(), .method = "elimination"};
  if (std::optional<Values> word = found.best ? word_of(*found.best) : std::nullopt) {
    result.presses = std::move(*word);
    result.cost = (found.cost - offset_).to_int64();
    result.status = result.cost == result.lower_bound ? Status::optimal : Status::feasible;
    if (dimension == 0 && moves_.size() == problem_.moves()) result.solution_count = 1;
  }
  return result;
}

std::optional<Program> CounterSystem::program(const Values& need, Effort& effort) {
  const WholeEquations& whole = equations(effort);
  std::optional<Tuple> some = whole.solve(needs_by_row(need), effort);
  if (!some) return std::nullopt;
  return Program{unknowns_, {std::move(*some), whole.kernel()}, offset_, most_, [this](const Tuple& point) {
                   return word_of(point);
                 }};
}

// No saving of this problem's cost is then worth a unit of the other's.
void CounterSystem::keep_cost(const Problem& priced, std::int64_t cost, std::int64_t most) {
  const Integer scale = Integer(most) + 1;
  for (std::size_t i = 0; i < moves_.size(); i++)
    unknowns_[i].price = scale * priced.cost(moves_[i]) + problem_.cost(moves_[i]);
  offset_ = scale * cost;
  most_ = offset_ + most;
}

std::unique_ptr<Method> plan_counters(CounterSystem& system, const Values& need, Budget& /*budget*/) {
  return plan_program("counters", [&system, need](Effort& effort) { return system.program(need, effort); }, 0);
}

}  // namespace minflip::detail
