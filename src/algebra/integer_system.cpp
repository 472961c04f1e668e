#include "algebra/integer_system.hpp"

#ifndef __SIZEOF_INT128__
#include <boost/multiprecision/cpp_int.hpp>
#endif

#include <cmath>

namespace minflip::detail {
namespace {

constexpr std::uint64_t large_prime = (std::uint64_t{1} << 61) - 1;
constexpr std::size_t max_integer_cells = 400, max_integer_moves = 1 << 16;  // the elimination is dense
constexpr std::int64_t max_owed = 10'000'000;                                // so that no price passes 63 bits

std::uint64_t residue(std::int64_t number) { return number < 0 ? large_prime + number : number; }

#ifdef __SIZEOF_INT128__
__extension__ using Wide = unsigned __int128;
#else
using Wide = boost::multiprecision::uint128_t;
#endif

// sum + a * b, modulo the prime.
std::uint64_t plus_product(std::uint64_t sum, std::uint64_t a, std::uint64_t b) {
  const Wide whole = static_cast<Wide>(a) * b + sum;
  const auto folded = static_cast<std::uint64_t>((whole & large_prime) + (whole >> 61));
  return folded >= large_prime ? folded - large_prime : folded;
}

std::uint64_t reciprocal(std::uint64_t value) {
  std::uint64_t power = 1;
  for (std::uint64_t exponent = large_prime - 2; exponent != 0; exponent /= 2, value = plus_product(0, value, value))
    if (exponent % 2 != 0) power = plus_product(0, power, value);
  return power;
}

double norm_bits(const std::vector<std::int64_t>& column) {
  double squares = 0;
  for (const std::int64_t entry : column) squares += static_cast<double>(entry) * static_cast<double>(entry);
  return std::log2(std::max(squares, 1.0)) / 2;
}

}  // namespace

IntegerSystem::IntegerSystem(const Problem& problem) : problem_(&problem), terms_(problem.directed_moves()) {
  for (std::size_t cell = 0; cell < problem.places(); cell++)
    if (problem.counts(cell)) cells_.push_back(cell);
}

IntegerSystem::Column IntegerSystem::judged(const std::vector<Change>& steps) const {
  Column column(cells_.size());
  for (const auto& [cell, step] : steps)
    if (problem_->counts(cell)) column[std::ranges::lower_bound(cells_, cell) - cells_.begin()] = step;
  for (std::size_t i = column.size(); problem_->uniform() && i-- > 0;) column[i] -= column.front();
  return column;
}

std::optional<IntegerSystem> IntegerSystem::make(const Problem& problem, Budget& budget) {
  assert(problem.end_stops());
  if (problem.places() > max_integer_cells || problem.moves() > max_integer_moves) return std::nullopt;
  IntegerSystem system(problem);
  for (const std::uint32_t move : problem.distinct_moves()) {
    Column column = system.judged(problem.steps(move));
    const auto lead = std::ranges::find_if(column, std::identity());
    if (lead == column.end()) continue;
    const int sign = *lead > 0 ? 1 : -1;
    for (std::int64_t& entry : column) entry *= sign;
    const auto unknown =
        static_cast<std::uint32_t>(std::ranges::find(system.columns_, column) - system.columns_.begin());
    if (unknown == system.cells_.size()) return std::nullopt;
    if (unknown == system.unknowns()) {
      system.determinant_bits_ += norm_bits(column);
      system.columns_.push_back(std::move(column));
      system.cheapest_.emplace_back();
    }
    system.terms_[move] = {unknown, sign};
    if (Payer& payer = system.cheapest_[unknown][sign < 0 ? 1 : 0]; problem.cost(move) < payer.cost)
      payer = {move, problem.cost(move)};
  }
  return system.eliminate(budget) ? std::optional(std::move(system)) : std::nullopt;
}

// Gauss-Jordan, on each cell's row of A with the identity's beside it.
bool IntegerSystem::eliminate(Budget& budget) {
  const std::size_t width = unknowns() + cells_.size();
  budget.require(8.0 * static_cast<double>(cells_.size() * (width + unknowns())));
  for (std::size_t i = 0; i < cells_.size(); i++) {
    std::vector<std::uint64_t>& row = inverse_.emplace_back(width);
    for (std::size_t unknown = 0; unknown < unknowns(); unknown++) row[unknown] = residue(columns_[unknown][i]);
    row[unknowns() + i] = 1;
  }
  for (std::size_t unknown = 0; unknown < unknowns(); unknown++) {
    budget.pulse("eliminating");
    const auto found =
        std::find_if(inverse_.begin() + unknown, inverse_.end(), [&](const auto& row) { return row[unknown] != 0; });
    if (found == inverse_.end()) return false;
    std::vector<std::uint64_t>& pivot = inverse_[unknown];
    pivot.swap(*found);
    const std::uint64_t scale = reciprocal(pivot[unknown]);
    for (std::uint64_t& entry : pivot) entry = plus_product(0, entry, scale);
    for (std::vector<std::uint64_t>& row : inverse_)
      if (const std::uint64_t times = large_prime - row[unknown]; &row != &pivot && times != large_prime)
        for (std::size_t i = unknown; i < width; i++) row[i] = plus_product(row[i], times, pivot[i]);
  }
  return true;
}

IntegerSystem::Solution IntegerSystem::solve(const Values& cells) const {
  std::vector<Change> gaps;
  gaps.reserve(cells_.size());
  for (const std::size_t cell : cells_) gaps.push_back({cell, static_cast<int>(problem_->target(cell) - cells[cell])});
  const Column need = judged(gaps);
  const double most_bits = determinant_bits_ + norm_bits(need);
  Owed owed;
  for (const std::vector<std::uint64_t>& row : inverse_) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < need.size(); i++) sum = plus_product(sum, row[unknowns() + i], residue(need[i]));
    const auto count = static_cast<std::int64_t>(sum > large_prime / 2 ? sum - large_prime : sum);
    if (owed.size() == unknowns()) {
      if (count != 0) return {true};
    } else if (std::abs(count) > max_owed) {
      return {std::log2(std::abs(count)) > most_bits + 1};
    } else {
      owed.push_back(static_cast<std::int32_t>(count));
    }
  }
  // Both sides are now far below the prime, so they are equal as whole numbers.
  if (price(owed.data()) == never) return {true};
  return {false, std::move(owed)};
}

std::int64_t IntegerSystem::price(const std::int32_t* owed) const {
  std::int64_t sum = 0;
  for (std::size_t unknown = 0; unknown < unknowns(); unknown++) {
    const std::int64_t each = price(unknown, owed[unknown]);
    if (each == never) return never;
    sum += each;
  }
  return sum;
}

}  // namespace minflip::detail
