#include "design/motif_code.hpp"

#include <numeric>

#include "algebra/echelon.hpp"
#include "design/tuning.hpp"

namespace minflip::detail {
namespace {

// The motif as sums of cells, each of which must have a value modulo one number.
class MotifSums {
 public:
  struct Term {
    std::uint32_t sum = 0;
    int factor = 0;
  };

  MotifSums(const Problem& problem, const Motif& motif, int modulus) : terms_(problem.places()), modulus_(modulus) {
    for (const Motif::Group& group : motif.groups())
      for (const std::uint32_t cell : group.cells) {
        const std::uint32_t first = group.cells.front();
        if (!problem.counts(cell) || (!group.kept && cell == first)) continue;
        const int scale = modulus / std::gcd(problem.states(cell), problem.states(group.kept ? cell : first));
        const auto sum = static_cast<std::uint32_t>(size());
        terms_[cell].push_back({sum, scale});
        if (!group.kept) terms_[first].push_back({sum, modulus - scale});
        wanted_.push_back(group.kept.value_or(0) * scale);
      }
  }

  std::size_t size() const { return wanted_.size(); }
  int wanted(std::size_t sum) const { return wanted_[sum]; }
  const std::vector<Term>& terms(std::size_t cell) const { return terms_[cell]; }
  /// The sums are the row's first entries.
  void add(Values& row, std::size_t cell, int step) const {
    for (const auto& [sum, factor] : terms_[cell])
      row.set(sum, reduced(row[sum] + std::int64_t{factor} * step, modulus_));
  }

 private:
  std::vector<std::vector<Term>> terms_;
  std::vector<int> wanted_;
  int modulus_;
};

// Breadth first through the sums that they share, so that few sums are half done at any point of the list.
std::vector<std::uint32_t> moves_by_sums(const Problem& problem, const MotifSums& sums, Budget& budget) {
  std::vector<std::vector<std::uint32_t>> moves_of(sums.size()), sums_of(problem.moves());
  std::vector<std::uint32_t> listed;
  double bytes = 0;
  for (std::uint32_t move = 0; move < problem.moves(); move++) {
    if (!problem.exists(move)) continue;
    for (const Change& change : problem.changes(move))
      for (const MotifSums::Term& term : sums.terms(change.cell)) {
        moves_of[term.sum].push_back(move);
        sums_of[move].push_back(term.sum);
      }
    budget.spend(100 + 10 * sums_of[move].size(), "preparing");
    budget.require(bytes += 16 * static_cast<double>(sums_of[move].size()));
    if (sums_of[move].empty()) listed.push_back(move);
  }
  std::vector<bool> is_listed(problem.moves());
  const auto list_moves_of = [&](std::size_t sum) {
    for (const std::uint32_t move : std::exchange(moves_of[sum], {}))
      if (!is_listed[move]) {
        is_listed[move] = true;
        listed.push_back(move);
      }
  };
  for (std::size_t start = 0, next = listed.size(); start < sums.size(); start++)
    for (list_moves_of(start); next < listed.size(); next++)
      std::ranges::for_each(sums_of[listed[next]], list_moves_of);
  return listed;
}

Costs costs_of(const Problem& problem, const std::vector<std::uint32_t>& moves) {
  std::vector<Metric> metrics;
  std::vector<std::int64_t> weights, orders;
  for (const std::uint32_t move : moves) {
    metrics.push_back(problem.metric(move));
    weights.push_back(problem.cost(move));
    orders.push_back(problem.mixed() ? problem.order(move) : problem.states());
  }
  return Costs(problem.states(), moves.size(), std::move(metrics), std::move(weights)).with_orders(std::move(orders));
}

Values entries_from(const Values& row, std::size_t first, int modulus) {
  Values rest(row.size() - first, modulus);
  for_each_nonzero(row, [&](std::size_t index, int entry) { rest.set(index - first, entry); });
  return rest;
}

MotifCode::Generator steps_of(const Counts& counts) {
  MotifCode::Generator steps;
  for (std::uint32_t coordinate = 0; coordinate < counts.size(); coordinate++)
    if (counts[coordinate] != 0) steps.push_back({coordinate, counts[coordinate]});
  return steps;
}

// Adds the generator, forwards or backwards, if that leaves fewer counts that are not 0.
bool thins(const MotifCode& code, Counts& counts, const MotifCode::Generator& generator) {
  for (const int sign : {1, -1}) {
    const auto sum = [&](const MotifCode::Step& step) {
      return reduced(counts[step.coordinate] + sign * step.count, code.order(step.coordinate));
    };
    int gain = 0;
    for (const MotifCode::Step& step : generator) gain += counts[step.coordinate] == 0 ? -1 : sum(step) == 0 ? 1 : 0;
    if (gain <= 0) continue;
    for (const MotifCode::Step& step : generator) counts[step.coordinate] = static_cast<std::uint8_t>(sum(step));
    return true;
  }
  return false;
}

// A generator of few steps changes the cost little, which is what annealing needs. Under symmetric rules nearly all
// end as a move and its images.
void thin_generators(MotifCode& code, Budget& budget) {
  constexpr std::size_t thin_enough = 2;
  double work = reach::thinning;
  for (bool thinned = true; std::exchange(thinned, false);)
    for (MotifCode::Generator& generator : code.generators) {
      if (generator.size() <= thin_enough || work <= 0) continue;
      budget.pulse("preparing");
      Counts counts(code.size());
      for (const auto& [coordinate, count] : generator) counts[coordinate] = static_cast<std::uint8_t>(count);
      for (const MotifCode::Generator& other : code.generators) {
        if (&other == &generator || other.size() >= 2 * generator.size()) continue;
        work -= 4 * static_cast<double>(other.size());
        thinned = thins(code, counts, other) || thinned;
      }
      generator = steps_of(counts);
    }
  std::erase_if(code.generators, [](const MotifCode::Generator& generator) { return generator.empty(); });
}

}  // namespace

std::optional<MotifCode> MotifCode::make(const Problem& problem, const Motif& motif, Budget& budget) {
  int modulus = problem.states();
  for (const int states : problem.cell_states())
    if (modulus = std::lcm(modulus, states); modulus > max_states) return std::nullopt;
  const MotifSums sums(problem, motif, modulus);
  const std::vector<std::uint32_t> moves = moves_by_sums(problem, sums, budget);
  MotifCode code{moves, costs_of(problem, moves), modulus};

  // A row is what some presses do to the sums, and then those presses.
  const std::size_t width = sums.size() + code.size();
  budget.require(2 * static_cast<double>(code.size()) * row_bytes(static_cast<double>(width), modulus));
  Echelon all(modulus), quiet(modulus);
  for (std::size_t coordinate = 0; coordinate < code.size(); coordinate++) {
    budget.spend(width * 16, "eliminating");
    Values row(width, modulus);
    for (const auto& [cell, step] : problem.changes(moves[coordinate])) sums.add(row, cell, step);
    row.set(sums.size() + coordinate, modulus / code.order(coordinate) % modulus);
    all.insert(std::move(row));
  }
  for (int goal = 0; goal < problem.goal_choices(); goal++) {
    Values row(width, modulus);
    for (std::size_t sum = 0; sum < sums.size(); sum++) row.set(sum, sums.wanted(sum));
    for (std::size_t cell = 0; cell < problem.places(); cell++)
      if (problem.counts(cell)) sums.add(row, cell, -static_cast<int>(problem.target(cell)) - goal);
    if (all.reduce(row, sums.size()) == sums.size())
      code.bases.push_back({goal, code.counts_of(entries_from(row, sums.size(), modulus))});
  }
  for (std::size_t index = 0; index < all.size(); index++)
    if (all.pivot(index) >= sums.size()) quiet.insert(entries_from(all.row(index), sums.size(), modulus));
  quiet.clear_above_pivots(budget);
  double bytes = 0;
  for (std::size_t index = 0; index < quiet.size(); index++) {
    budget.require(bytes += static_cast<double>(sizeof(Step) * support_size(quiet.row(index))));
    code.radices.push_back(quiet.radix(index));
    code.generators.push_back(steps_of(code.counts_of(quiet.row(index))));
  }
  code.rows = std::move(quiet).release();
  thin_generators(code, budget);
  return code;
}

Counts MotifCode::counts_of(const Values& entries) const {
  Counts counts(size());
  for_each_nonzero(entries, [&](std::size_t coordinate, int entry) {
    counts[coordinate] = static_cast<std::uint8_t>(entry / (modulus / order(coordinate)));
  });
  return counts;
}

Values MotifCode::entries_of(const Counts& counts) const {
  Values entries(size(), modulus);
  for (std::size_t coordinate = 0; coordinate < size(); coordinate++)
    entries.set(coordinate, std::int64_t{counts[coordinate]} * (modulus / order(coordinate)));
  return entries;
}

}  // namespace minflip::detail
