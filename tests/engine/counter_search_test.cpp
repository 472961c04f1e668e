// The searches for counters, against two checks that share nothing with them. `Solver` replays each answer and each
// certificate, so what is left to show is that nothing is cheaper.
#include <filesystem>

#include "engine/support.hpp"

namespace minflip::testing {
namespace {

using Counts = std::vector<std::int64_t>;
using CostAndPresses = std::pair<std::int64_t, std::int64_t>;

struct Machine {
  std::vector<Move> moves;
  Counts goal;             // from a board of zeros; for a uniform goal, the board is its negative
  std::vector<bool> open;  // may be empty
  bool uniform = false;

  bool counts(std::size_t cell) const { return open.empty() || !open[cell]; }

  void press(Counts& cells, const Move& move, std::int64_t times) const {
    for (const auto& [cell, step] : move.changes) cells[cell] += counts(cell) ? step * times : 0;
  }

  // What is left to gain, less the first counter's if they need only be alike.
  Counts levelled(Counts gaps) const {
    for (std::size_t cell = gaps.size(); uniform && cell-- > 0;) gaps[cell] -= gaps[0];
    return gaps;
  }

  Result solve(const SolveOptions& options = {}, const Limits& limits = {.threads = 1}) const {
    Spec spec{.states = 0, .is_grid = false, .rows = 1, .columns = goal.size(), .moves = moves};
    Board board{1, goal.size(), Values(goal.size(), Values::unlimited)};
    spec.goal = {uniform ? Goal::Kind::uniform : Goal::Kind::board, uniform ? Board() : board};
    if (!open.empty()) spec.goal.open = Values(goal.size(), 2);
    for (std::size_t cell = 0; cell < goal.size(); cell++) {
      if (!counts(cell)) spec.goal.open.set(cell, 1);
      uniform ? board.cells.set(cell, -goal[cell]) : spec.goal.board.cells.set(cell, goal[cell]);
    }
    return Solver(puzzle_of(spec)).solve(board, options, limits);
  }
};

Machine machine_of(const std::vector<std::vector<int>>& steps, Counts goal, const Counts& costs = {}) {
  Machine machine{.goal = std::move(goal)};
  for (const std::vector<int>& row : steps) {
    Move& move = machine.moves.emplace_back();
    for (std::size_t cell = 0; cell < row.size(); cell++)
      if (row[cell] != 0) move.changes.emplace_back(cell, row[cell]);
    if (!costs.empty()) move.cost = costs[machine.moves.size() - 1];
  }
  return machine;
}

struct MachineKind {
  int cells = 0, moves = 0;
  std::int64_t presses = 0;  // of each move, at most, on the way to the goal
  int least_step = 0, most_step = 1;
  bool plain = true;  // otherwise with any costs, directions and goal
};

Machine random_machine(Dice& dice, const MachineKind& kind) {
  std::vector<std::vector<int>> steps(kind.moves, std::vector<int>(kind.cells));
  for (std::vector<int>& row : steps)
    for (int& step : row) step = dice.between(kind.least_step, kind.most_step);
  Machine machine = machine_of(steps, Counts(kind.cells));
  if (!kind.plain) {
    const bool priced = dice.one_in(2), some_free = dice.one_in(3), some_two_way = dice.one_in(3);
    for (Move& move : machine.moves) {
      move.cost = some_free && dice.one_in(2) ? 0 : priced ? dice.between(1, 20) : 1;
      move.reversible = some_two_way && dice.one_in(2);
    }
    machine.uniform = dice.one_in(5);
    if (!machine.uniform && dice.one_in(4))
      for (int cell = 0; cell < kind.cells; cell++) machine.open.push_back(cell != 0 && dice.one_in(3));
  }
  for (const Move& move : machine.moves)
    machine.press(machine.goal, move, static_cast<std::int64_t>(dice.raw() % (kind.presses + 1)));
  if (!kind.plain && dice.one_in(3)) machine.goal[0] += dice.between(-3, 3);
  return machine;
}

// Every choice of counts up to `most`. Each that reaches the goal is listed under its cost and presses.
std::map<CostAndPresses, int> try_all_counts(const Machine& machine, int most) {
  std::map<CostAndPresses, int> found;
  const std::function<void(std::size_t, const Counts&, CostAndPresses)> choose =
      [&](std::size_t next, const Counts& gaps, CostAndPresses spent) {
        if (next == machine.moves.size()) {
          if (machine.levelled(gaps) == Counts(gaps.size())) found[spent]++;
          return;
        }
        const Move& move = machine.moves[next];
        for (int count = move.reversible.value_or(false) ? -most : 0; count <= most; count++) {
          Counts left = gaps;
          machine.press(left, move, -count);
          choose(next + 1, left, {spent.first + move.cost * std::abs(count), spent.second + std::abs(count)});
        }
      };
  choose(0, machine.goal, {});
  return found;
}

// Chooses the moves that are pressed an odd number of times, halves what is left, and so on for counts of so many bits.
std::optional<CostAndPresses> halve(const Machine& machine, int bits) {
  std::map<Counts, CostAndPresses> gaps = {{machine.levelled(machine.goal), {}}};
  for (int bit = 0; bit < bits; bit++) {
    for (const Move& move : machine.moves)
      for (const auto& [before, spent] : std::map(gaps))
        for (const int sign : {1, -1}) {
          if (sign < 0 && !move.reversible.value_or(false)) continue;
          Counts after = before;
          machine.press(after, move, -sign);
          const CostAndPresses then(spent.first + (move.cost << bit), spent.second + (std::int64_t{1} << bit));
          CostAndPresses& known = gaps.try_emplace(machine.levelled(after), then).first->second;
          known = std::min(known, then);
        }
    for (auto [gap, spent] : std::exchange(gaps, {})) {
      Counts half = gap;
      for (std::int64_t& each : half) each /= 2;
      if (std::ranges::all_of(gap, [](std::int64_t each) { return each % 2 == 0; })) gaps.emplace(half, spent);
    }
  }
  const auto solved = gaps.find(Counts(machine.goal.size()));
  return solved == gaps.end() ? std::nullopt : std::optional(solved->second);
}

// A check tries only so many presses, so it may miss an answer, but it can never beat one.
void expect_no_worse(const Machine& machine, const std::optional<CostAndPresses>& checked, int& equal) {
  const bool has_free = std::ranges::count(machine.moves, 0, &Move::cost) > 0;
  for (const char* method : {"", "counters"}) {
    const Result result = machine.solve({.method = method});
    ASSERT_EQ(result.stopped, Stop::none);
    if (!checked && result.status == Status::unsolvable) continue;
    ASSERT_EQ(result.status, Status::optimal);
    ASSERT_EQ(result.lower_bound, result.cost);
    if (!checked) continue;
    const CostAndPresses ours(result.cost, has_free ? detail::sum_of(result.presses) : checked->second);
    ASSERT_LE(ours, *checked);
    equal += ours == *checked ? 1 : 0;
  }
}

TEST(CounterSearch, SmallMachinesAgreeWithEveryChoiceOfCounts) {
  int equal = 0;
  for (int round = 0; round < 400; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const Machine machine = random_machine(dice, {dice.between(1, 4), dice.between(1, 5), 3, -(round % 3), 3, false});
    const std::map<CostAndPresses, int> found = try_all_counts(machine, 5);
    ASSERT_NO_FATAL_FAILURE(
        expect_no_worse(machine, found.empty() ? std::nullopt : std::optional(found.begin()->first), equal));
  }
  EXPECT_GT(equal, 500);
}

TEST(CounterSearch, HugeValuesAgreeWithHalving) {
  int equal = 0;
  for (int round = 0; round < 150; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const int cells = dice.between(1, 3), least = round % 2 == 0 ? 0 : -1;
    const Machine machine =
        random_machine(dice, {cells, cells + dice.between(1, 4), 15'000'000'000, least, least + 5 - cells, false});
    ASSERT_NO_FATAL_FAILURE(expect_no_worse(machine, halve(machine, 40), equal));
  }
  EXPECT_GT(equal, 250);
}

TEST(CounterSearch, DenseMachinesAgreeWithHalving) {
  int equal = 0;
  for (int round = 0; round < 10; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const Machine machine = random_machine(dice, {6, 12, 4});
    ASSERT_NO_FATAL_FAILURE(expect_no_worse(machine, halve(machine, 4), equal));
  }
  EXPECT_EQ(equal, 20);
}

// With one counter and large steps, the cheapest points in fractions are far from any whole one.
TEST(CounterSearch, CoinsAgreeWithATable) {
  for (int round = 0; round < 30; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    Machine machine = random_machine(dice, {1, dice.between(3, 12), 0, 3000, 4000});
    machine.goal = {dice.between(5000, 60000)};
    for (Move& move : machine.moves) move.cost = round % 2 == 0 ? 1 : dice.between(1, 1'000'000'000);
    Counts least(machine.goal[0] + 1, INT64_MAX);
    least[0] = 0;
    for (const Move& move : machine.moves)
      for (std::size_t step = move.changes[0].second, sum = step; sum < least.size(); sum++)
        if (least[sum - step] != INT64_MAX) least[sum] = std::min(least[sum], least[sum - step] + move.cost);
    const Result result = machine.solve();
    ASSERT_EQ(result.status, least.back() == INT64_MAX ? Status::unsolvable : Status::optimal);
    ASSERT_EQ(result.has_answer() ? result.cost : INT64_MAX, least.back());
  }
}

// Past 16 counters, or 15 bits, the fixed arrays are not used. Counters that no move changes do not change the answer.
TEST(CounterSearch, TheFixedArraysAgreeWithTheGeneralWay) {
  for (int round = 0; round < 200; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const int cells = dice.between(1, round % 2 == 0 ? 16 : 3), most = round % 2 == 0 ? 1 : 1 << dice.between(3, 17);
    const std::int64_t presses = round % 4 < 2 ? 20 : 40'000'000'000 / most;
    Machine machine = random_machine(dice, {cells, std::min(cells + dice.between(0, 3), 16), presses, -most, most});
    const Result small = machine.solve();
    machine.goal.resize(17);
    const Result general = machine.solve();
    ASSERT_EQ(std::pair(small.status, small.cost), std::pair(Status::optimal, general.cost));
  }
}

TEST(CounterSearch, ListsEveryTie) {
  int several = 0;
  for (int round = 0; round < 60; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    Machine machine = random_machine(dice, {2, 5, 1, -(round % 2), 2});
    machine.moves[0].reversible = round % 3 == 0;
    const int ties = try_all_counts(machine, 5).begin()->second;
    ASSERT_EQ(std::ssize(machine.solve({.want = Want::all}).solutions), ties);
    several += ties > 1 ? 1 : 0;
  }
  EXPECT_GT(several, 10);
  const Machine twins = machine_of({{1}, {1}, {1}}, {1'000'000'000'000});
  EXPECT_EQ(twins.solve({.want = Want::all, .max_solutions = 500}).solutions.size(), 500U);
}

TEST(CounterSearch, ASumThatShowsThereIsNoSolutionIsGiven) {
  const Result odd = machine_of({{6, 0}, {6, 12}}, {9, 0}).solve();
  EXPECT_EQ(std::pair(odd.status, odd.modulus), std::pair(Status::unsolvable, std::int64_t{2}));
  for (const Machine& machine : {machine_of({{1, 1}}, {2, 3}), machine_of({{1, 1}, {0, 1}, {1, 2}}, {3, 2})}) {
    const Result result = machine.solve();
    ASSERT_EQ(std::pair(result.status, result.modulus), std::pair(Status::unsolvable, std::int64_t{0}));
    EXPECT_EQ(result.certificate.size(), 2U);
  }
}

// The first counter cannot be met, though no sum shows it, and the other moves can go on for ever.
TEST(CounterSearch, EndsWhereThePressesHaveNoBound) {
  for (const std::int64_t cost : {0, 1}) {
    Machine machine = machine_of({{3, 1, 0}, {5, 0, 1}, {0, 2, 1}, {0, -3, 1}, {0, 1, -2}, {0, -1, -1}}, {7, 0, 0},
                                 {1, 1, cost, cost, cost, cost});
    const Result result = machine.solve();
    EXPECT_EQ(result.status, Status::unsolvable);
    EXPECT_TRUE(result.certificate.empty());
    machine.goal[0] = 8;
    EXPECT_EQ(machine.solve().cost, 2 + cost);
  }
}

// All the points in fractions that use only the first three moves cost the same, and none of them is whole.
TEST(CounterSearch, DoesNotWalkAWideFaceThatHasNoWholePoint) {
  const Result result = machine_of({{2}, {4}, {6}, {1}}, {999'999'999'999}, {2, 4, 6, 1000}).solve();
  EXPECT_EQ(std::pair(result.status, result.cost), std::pair(Status::optimal, std::int64_t{1'000'000'000'998}));
}

TEST(CounterSearch, FreeMovesAreSparedAtAnySize) {
  const Result result =
      machine_of({{1, 0}, {0, 1}, {0, 7}, {0, -1}}, {999'999'999'999, 699'999'999'999}, {9000, 0, 0, 0}).solve();
  EXPECT_EQ(std::pair(result.stopped, result.cost), std::pair(Stop::none, std::int64_t{8'999'999'999'991'000}));
  EXPECT_EQ(detail::sum_of(result.presses), 999'999'999'999U + 100'000'000'001U);
}

// Too wide for halving. Rounding meets answers with fewer presses at a higher cost, and none of them may be taken.
TEST(CounterSearch, SparingPressesKeepsTheCost) {
  for (int round = 0; round < 20; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    Machine machine = random_machine(dice, {8, 16, 1'000'000, -2, 2});
    for (Move& move : machine.moves) move.cost = dice.between(0, 3);
    const Result first = machine.solve({.breaks_ties = false}), spared = machine.solve();
    ASSERT_EQ(std::pair(spared.status, spared.cost), std::pair(Status::optimal, first.cost));
    ASSERT_LE(detail::sum_of(spared.presses), detail::sum_of(first.presses));
  }
}

TEST(CounterSearch, AnAnswerPastTheLimitIsRefused) {
  EXPECT_THROW(machine_of({{1}}, {1'000'000'000'000}, {10'000}).solve(), InputError);
  const std::vector<std::vector<int>> gears = {{1, -100'000, 0}, {0, 1, -100'000}, {0, 0, 1}};
  EXPECT_THROW(machine_of(gears, {1'000'000'000'000, 0, 0}, {1, 0, 0}).solve(), InputError);
  EXPECT_EQ(machine_of(gears, {1000, 0, 0}).solve().cost, 10'000'100'001'000);
}

TEST(CounterSearch, AStoppedSearchKeepsItsAnswerAndBound) {
  Dice dice(1);
  const Machine machine = random_machine(dice, {26, 130, 40});  // a fast machine must not finish it before it reports
  std::atomic<bool> stop = false;
  const Result result = machine.solve(
      {}, {.threads = 1, .stop = &stop, .progress = [&](const Progress& now) { stop = now.best.has_value(); }});
  ASSERT_EQ(std::pair(result.status, result.stopped), std::pair(Status::feasible, Stop::signal));
  EXPECT_GT(result.lower_bound, result.cost / 2);
  EXPECT_EQ(machine.solve({}, {.memory = 100'000}).stopped, Stop::memory);
}

TEST(CounterSearch, ThreadsAndACheckpointChangeNothing) {
  Dice dice(2);
  const Machine machine = random_machine(dice, {24, 48, 40});
  const Result alone = machine.solve();
  ASSERT_EQ(std::pair(alone.status, alone.method), std::pair(Status::optimal, std::string_view("counters")));
  const std::string file = ::testing::TempDir() + "counter-search.checkpoint";
  std::filesystem::remove(file);
  for (int run = 0; run < 2; run++)
    EXPECT_EQ(machine.solve({.checkpoint = file}, {.threads = 3}).presses, alone.presses);
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace minflip::testing
