#include "problem/problem.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "problem/placings.hpp"

namespace minflip::detail {

Problem::Problem(Rows rows, Variables variables, Matrix matrix, Order order)
    : rows_(std::move(rows)), variables_(std::move(variables)), matrix_(std::move(matrix)), order_(order) {
  note_variables();
}

Problem::Problem(Rows rows, std::vector<Piece> pieces, std::size_t width, const Values& barred)
    : rows_(std::move(rows)), matrix_{.width = width} {
  matrix_.placings = std::make_shared<const Placings>(std::move(pieces), places() / width, width);
  matrix_.columns = matrix_.placings;
  variables_.count = matrix_.placings->moves();
  variables_.absent = matrix_.placings->on_holes(holes());
  if (variables_.absent.empty()) variables_.absent = barred;
  for_each_nonzero(barred, [&](std::size_t move, int) { variables_.absent.set(move, 1); });
  for (std::size_t piece = 0; piece < this->pieces().size(); piece++) {
    const std::size_t steps = this->pieces()[piece].taps.size();
    matrix_.reach = std::max(matrix_.reach, steps);
    matrix_.entries += static_cast<double>(steps) * static_cast<double>(placings(piece).count);
  }
  note_variables();
}

void Problem::note_variables() {
  const auto note = [&](const Variable& each) {
    least_cost_ = std::min(least_cost_, each.cost);
    unit_costs_ = unit_costs_ && each.cost == 1;
    has_backward_ = has_backward_ || each.reversible;
  };
  if (first_listed() != 0) note(variables_.usual);
  std::ranges::for_each(variables_.listed, note);
  if (moves() == 0) least_cost_ = 1;
}

Problem Problem::unordered() const { return {rows_, variables_, matrix_, {}}; }

Problem Problem::repriced(const std::function<std::int64_t(std::int64_t)>& price) const {
  Variables variables = variables_;
  variables.usual.cost = price(variables.usual.cost);
  for (Variable& each : variables.listed) each.cost = price(each.cost);
  return {rows_, std::move(variables), matrix_, order_};
}

Problem Problem::without(const Values& barred) const {
  Variables variables = variables_;
  for_each_nonzero(barred, [&](std::size_t move, int) {
    if (variables.absent.empty()) variables.absent = Values(moves(), 2);
    variables.absent.set(move, 1);
  });
  return {rows_, std::move(variables), matrix_, order_};
}

Problem Problem::by_support() const {
  assert(!order_matters());
  return {rows_, {.count = moves(), .absent = variables_.absent, .hamming = true}, matrix_, order_};
}

const std::vector<Piece>& Problem::pieces() const {
  static const std::vector<Piece> none;
  return has_pieces() ? matrix_.placings->pieces() : none;
}

Problem::Block Problem::placings(std::size_t piece) const { return matrix_.placings->of_piece(piece); }

std::optional<std::size_t> Problem::first_place(std::size_t piece) const {
  const Block block = placings(piece);
  for (std::size_t move = block.first; move < block.first + block.count; move++)
    if (exists(move)) return move;
  return std::nullopt;
}

std::int64_t Problem::nearest_goal(const Values& cells) const {
  if (!uniform()) return 0;
  if (counters()) {
    std::map<std::int64_t, std::size_t> at_value;
    for (std::size_t cell = 0; cell < cells.size(); cell++)
      if (counts(cell)) at_value[cells[cell]]++;
    const auto commonest = std::ranges::max_element(at_value, {}, [](const auto& each) { return each.second; });
    return at_value.empty() ? 0 : commonest->first;
  }
  std::vector<std::size_t> in_state(states());
  for (std::size_t cell = 0; cell < cells.size(); cell++)
    if (counts(cell)) in_state[cells[cell]]++;
  return std::max_element(in_state.begin(), in_state.begin() + goal_choices()) - in_state.begin();
}

std::int64_t Problem::misses(const Values& cells) const {
  // Quicker, on huge boards.
  if (!uniform() && !has_targets() && !has_open_cells() && holes().empty())
    return static_cast<std::int64_t>(support_size(cells));
  std::int64_t wrong = 0;
  const std::int64_t goal = nearest_goal(cells);
  for (std::size_t cell = 0; cell < cells.size(); cell++) wrong += is_wrong(cells, cell, goal) ? 1 : 0;
  return wrong;
}

Values Problem::need(const Values& cells, int goal) const {
  Values need(cells.size(), states());
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    if (!counts(cell)) continue;
    const std::int64_t gap = target(cell) + goal - cells[cell];
    need.set(cell, counters() ? gap : static_cast<unsigned>(states(cell) + gap) % states(cell));
  }
  return need;
}

std::vector<std::uint32_t> Problem::distinct_moves() const {
  std::vector<std::uint32_t> all;
  for (std::uint32_t move = 0; move < directed_moves(); move++)
    if (exists(move) && (!is_backward(move) || two_way(move))) all.push_back(move);
  return all;
}

Metric Problem::metric(std::size_t move) const {
  return hamming() ? Metric::hamming : reversible(move) ? Metric::lee : Metric::presses;
}

Costs Problem::costs_modulo_states() const {
  std::vector<std::int64_t> weights(unit_costs_ ? 0 : moves());
  for (std::size_t move = 0; move < weights.size(); move++) weights[move] = cost(move);
  const bool may_differ = has_backward_ && !variables_.listed.empty();
  std::vector<Metric> metrics(may_differ ? moves() : std::min<std::size_t>(moves(), 1));
  for (std::size_t move = 0; move < metrics.size(); move++) metrics[move] = metric(move);
  return {states(), moves(), std::move(metrics), std::move(weights)};
}

Costs Problem::costs() const { return mixed() ? costs_by_order() : costs_modulo_states(); }

Costs Problem::costs_by_order() const {
  std::vector<std::int64_t> orders(moves());
  for (std::size_t move = 0; move < moves(); move++) orders[move] = exists(move) ? order(move) : 1;
  return costs_modulo_states().with_orders(std::move(orders));
}

std::int64_t Problem::order(std::size_t move) const {
  assert(!counters());
  if (!mixed() && !reversible(move)) return states();
  std::int64_t presses = 1;
  for (const auto& [cell, step] : changes(forward(move)))
    if (presses <= max_order) presses = std::lcm(presses, states(cell) / std::gcd(states(cell), step));
  return presses;
}

bool Problem::has_twin_counts() const {
  for (std::size_t move = 0; has_backward_ && !mixed() && !counters() && move < moves(); move++)
    if (exists(move) && order(move) < states()) return true;
  return false;
}

Values Problem::directed(const Values& counts) const {
  assert(counts.size() == moves());
  if (!has_backward_) return counts;
  Values presses(2 * moves(), counts.limit());
  for_each_nonzero(counts, [&](std::size_t move, std::int64_t whole) {
    if (counters()) return presses.set(whole < 0 ? opposite(move) : move, std::abs(whole));
    const std::int64_t modulus = order(move), count = whole % modulus;
    presses.set(goes_backwards(metric(move), count, modulus) ? opposite(move) : move,
                units_of(metric(move), count, modulus));
  });
  return presses;
}

Values Problem::net(const Values& presses) const {
  Values counts(moves(), mixed() ? max_order : states());
  for_each_nonzero(presses, [&](std::size_t move, std::int64_t times) {
    const std::int64_t sum = counts[forward(move)] + (is_backward(move) ? -times : times);
    counts.set(forward(move), counters() ? sum : reduced(sum, static_cast<int>(order(move))));
  });
  return counts;
}

std::optional<std::size_t> Problem::crossing(std::size_t move) const {
  for (const auto& [first, count] : matrix_.crossings)
    if (move >= first && move < first + count) return move - first;
  return std::nullopt;
}

void Problem::list_steps(std::size_t move, std::vector<Change>& steps) const {
  steps.clear();
  if (!exists(move)) return;
  matrix_.columns->list_steps(forward(move), steps);
  if (!std::ranges::is_sorted(steps)) std::ranges::sort(steps);
  for (std::size_t i = 1; i < steps.size(); i++)
    if (steps[i].cell == steps[i - 1].cell) steps[i].step += std::exchange(steps[i - 1].step, 0);
  std::erase_if(steps, [&](const Change& change) { return change.step == 0 || is_hole(change.cell); });
  if (is_backward(move))
    for (Change& change : steps) change.step = -change.step;
}

void Problem::list_changes(std::size_t move, std::vector<Change>& changes) const {
  list_steps(move, changes);
  if (counters()) return;
  for (auto& [cell, step] : changes)
    if (step < 0 || step >= states(cell)) step = reduced(step, states(cell));
  std::erase_if(changes, [](const Change& change) { return change.step == 0; });
}

std::vector<Change> Problem::steps(std::size_t move) const {
  std::vector<Change> all;
  list_steps(move, all);
  return all;
}

std::vector<Change> Problem::changes(std::size_t move) const {
  std::vector<Change> all;
  list_changes(move, all);
  return all;
}

std::vector<Condition> Problem::conditions(std::size_t move) const {
  std::vector<Condition> all;
  if (order_.conditional) all = matrix_.columns->conditions(forward(move));
  if (end_stops())
    for (const auto& [cell, step] : steps(move))
      all.push_back({cell, std::max(-step, 0), states(cell) - 1 - std::max(step, 0)});
  for (Condition& each : all) {
    each.high = std::min(each.high, states(each.cell) - 1);
    if (each.low > each.high) each = {each.cell, 1, 0};
  }
  return all;
}

double count_boards(const Problem& problem) {
  double boards = 1;
  for (std::size_t cell = 0; cell < problem.places() && std::isfinite(boards); cell++)
    boards *= problem.is_hole(cell) ? 1 : problem.states(cell);
  return boards;
}

}  // namespace minflip::detail
