#include "engine/states/state_space.hpp"

#include "engine/prepared.hpp"
#include "engine/search.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_backward_boards = 1 << 12, max_backward_cells = 1 << 22;

}  // namespace

StateSpace::StateSpace(Prepared& owner) : prepared(owner), problem(owner.problem()), transitions_(problem) {}

const Transitions& StateSpace::transitions(Budget& budget) {
  transitions_.tabulate(budget);
  if (moves_.empty()) moves_ = problem.distinct_moves();
  return transitions_;
}

std::vector<std::uint32_t> StateSpace::ways_to_make(std::uint32_t move) const {
  const Twins& twins = prepared.twins();
  std::vector<std::uint32_t> ways = {move};
  for (std::uint32_t twin = twins.next(move); twin != move; twin = twins.next(twin)) ways.push_back(twin);
  if (problem.two_way(move) && problem.order(move) <= 2)
    for (std::size_t i = 0, count = ways.size(); i < count; i++)
      ways.push_back(static_cast<std::uint32_t>(problem.opposite(ways[i])));
  return ways;
}

const MoveTable& StateSpace::move_table(Budget& budget) {
  if (move_table_) return *move_table_;
  MoveTable table{problem, transitions(budget)};
  double bytes = 64 * static_cast<double>(problem.directed_moves() + problem.places());
  budget.require(bytes);
  table.ways.resize(problem.directed_moves());
  table.changers.resize(problem.places());
  for (const std::uint32_t move : moves_) {
    if (prepared.twins().first(move) != move) continue;
    const std::vector<Change>& changes = transitions_.changes(move);
    bytes += static_cast<double>((sizeof(Change) + 8) * changes.size());
    if (move % 1024 == 1023) budget.require(bytes);
    budget.spend(100 + 10 * changes.size(), "preparing");
    table.ways[move] = ways_to_make(move);
    for (const Change& change : changes) table.changers[change.cell].push_back(move);
  }
  return move_table_.emplace(std::move(table));
}

bool StateSpace::guide(const Values& cells, BoardSearch::Guide& guide, Budget& budget) {
  if (!problem.end_stops()) return true;
  if (!integer_system_) integer_system_ = IntegerSystem::make(problem, budget);
  const std::optional<IntegerSystem>& system = *integer_system_;
  if (!system) return true;
  auto [refuted, owed] = system->solve(cells);
  if (owed) guide = {&*system, std::move(*owed)};
  return !refuted;
}

ParityBound* StateSpace::parity_bound(Budget& budget) {
  if (problem.states() != 2) return nullptr;
  if (!parity_bound_) parity_bound_ = ParityBound::make(*this, budget);
  return *parity_bound_ ? &**parity_bound_ : nullptr;
}

bool StateSpace::cut_off_from_goal(const Values& cells, Budget& budget) {
  if (!near_goal_) {
    const std::size_t most = std::min(max_backward_boards, max_backward_cells / (cells.size() + 1));
    BackwardSearch search(problem, static_cast<double>(most), true);
    search.grow(INT64_MAX, budget);  // if this is stopped, the next board starts it afresh
    near_goal_.emplace(std::move(search));
  }
  return near_goal_->grow(INT64_MAX, budget) && !near_goal_->contains(cells);
}

Start::Start(StateSpace& boards, Values board, const Job& work) : space(boards), cells(std::move(board)), job(work) {
  for_each_nonzero(space.problem.holes(), [&](std::size_t cell, int) { cells.set(cell, 0); });
}

Values presses_of(const Problem& problem, const Sequence& sequence) {
  Values presses(problem.directed_moves(), sequence.size() + 1);
  for (const std::uint32_t move : sequence) presses.set(move, presses[move] + 1);
  return presses;
}

std::int64_t cost_of(const Problem& problem, const Sequence& sequence) {
  std::int64_t cost = 0;
  for (const std::uint32_t move : sequence) cost += problem.cost(move);
  return cost;
}

void offer_sequence(const Problem& problem, Sequence sequence, Search& search) {
  Values presses = presses_of(problem, sequence);
  const std::int64_t cost = cost_of(problem, sequence);
  search.offer(std::move(presses), std::move(sequence), cost);
}

}  // namespace minflip::detail
