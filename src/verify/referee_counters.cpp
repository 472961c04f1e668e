// Counters never go round, so their sums are kept whole. A count or a weight has 63 bits, a step 20, a gap between
// counters 41, and no sum has over 2^30 terms of steps or 2^20 of gaps: so 128 bits hold any.
#include <boost/multiprecision/cpp_int.hpp>
#include <map>

#include "verify/referee.hpp"

namespace minflip::detail {
namespace {

using ExactSum = boost::multiprecision::int128_t;

}  // namespace

std::optional<Outcome> Referee::replay_counters(const Values& cells, const Values& presses) const {
  std::vector<ExactSum> ends(cells.size());
  for (std::size_t cell = 0; cell < cells.size(); cell++) ends[cell] = cells[cell];
  ExactSum paid = 0;
  std::vector<std::pair<std::size_t, int>> steps;
  steps.reserve(cells.size());
  for (std::size_t move = 0; move < moves_; move++) {
    if (presses[move] == 0) continue;
    if (presses[move] < 0 || absent(move)) return std::nullopt;
    const ExactSum times = presses[move];
    list_steps(move, steps);
    for (const auto& [cell, step] : steps) ends[cell] += times * step;
    paid += times * (unreversed(move) < first_listed_ ? 1 : spec_->moves[unreversed(move) - first_listed_].cost);
  }

  std::int64_t judged_cells = 0, right = 0;
  std::map<ExactSum, std::int64_t> alike;
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    if (!judged(cell)) continue;
    judged_cells++;
    if (spec_->goal.kind == Goal::Kind::uniform) {
      right = std::max(right, ++alike[ends[cell]]);
    } else if (ends[cell] == wanted(cell)) {
      right++;
    }
  }
  return Outcome{paid > INT64_MAX ? INT64_MAX : static_cast<std::int64_t>(paid), judged_cells - right};
}

bool Referee::refutes_counters(const Values& cells, const Values& weights, std::int64_t modulus) const {
  if (modulus < 0) return false;
  const auto is_nothing = [&](const ExactSum& sum) { return modulus == 0 ? sum == 0 : sum % modulus == 0; };
  ExactSum gap = 0, all_weights = 0;
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    if (weights[cell] == 0) continue;
    if (!judged(cell)) return false;
    gap += ExactSum(weights[cell]) * (wanted(cell) - cells[cell]);
    all_weights += weights[cell];
  }
  if (spec_->goal.kind == Goal::Kind::uniform && !is_nothing(all_weights)) return false;
  if (is_nothing(gap) || (modulus == 0 && gap < 0)) return false;

  std::vector<std::pair<std::size_t, int>> steps;
  for (std::size_t move = 0; move < moves_; move++) {
    if (absent(move)) continue;
    list_steps(move, steps);
    ExactSum effect = 0;
    for (const auto& [cell, step] : steps) effect += ExactSum(weights[cell]) * step;
    if (modulus == 0 ? effect > 0 : !is_nothing(effect)) return false;
  }
  return true;
}

}  // namespace minflip::detail
