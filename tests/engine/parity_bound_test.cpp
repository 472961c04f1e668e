// Conditions on symmetric wiring, against the true distance of every board.
#include "engine/states/parity_bound.hpp"

#include "engine/solve.hpp"
#include "engine/states/relaxation.hpp"
#include "engine/support.hpp"

namespace minflip::testing {
namespace {

constexpr int unreachable = -1;

Board board_of(const Rules& rules, unsigned bits) {
  Board board = rules.blank();
  for (std::size_t cell = 0; cell < rules.places(); cell++) board.cells.set(cell, bits >> cell & 1);
  return board;
}

unsigned holes_of(const Rules& rules) {
  return rules.holes().empty() ? 0 : static_cast<unsigned>(*rules.holes().words());
}

// By a breadth-first search backwards from the goal boards. A board's cells are the bits of its number.
std::vector<int> distances(const Rules& rules) {
  const unsigned holes = holes_of(rules);
  std::vector<int> distance(std::size_t{1} << rules.places(), unreachable);
  std::vector<unsigned> queue;
  const Oracle oracle(rules);
  for (unsigned bits = 0; bits < distance.size(); bits++)
    if ((bits & holes) == 0 && oracle.wrong_cells(listed(board_of(rules, bits).cells)) == 0) {
      distance[bits] = 0;
      queue.push_back(bits);
    }
  for (std::size_t i = 0; i < queue.size(); i++)
    for (std::size_t move = 0; move < rules.moves(); move++) {
      unsigned before = queue[i];
      for (const detail::Change& change : rules.changes(move)) before ^= 1U << change.cell;
      if (distance[before] != unreachable || !oracle.pressed(listed(board_of(rules, before).cells), move)) continue;
      distance[before] = distance[queue[i]] + 1;
      queue.push_back(before);
    }
  return distance;
}

Spec random_graph(Dice& dice, int vertices) {
  Spec spec = random_wiring(dice, 2, vertices, 0, 1);
  for (int v = 0; v < vertices; v++) spec.moves.push_back({.changes = {{v, 1}}, .home = v});
  const int sparseness = dice.between(2, 6);
  for (int v = 0; v < vertices; v++)
    for (int u = 0; u < v; u++)
      if (dice.one_in(sparseness)) {
        spec.moves[u].changes.emplace_back(v, 1);
        spec.moves[v].changes.emplace_back(u, 1);
      }
  add_random_goal(spec, dice);
  return spec;
}

// Some of the cells of a grid, each of which turns its row and its column.
Spec random_rooks(Dice& dice) {
  const int count = dice.between(4, 10), columns = dice.between(4, 6);
  std::set<int> spots;
  while (std::ssize(spots) < count) spots.insert(dice.between(0, 3 * columns - 1));
  Spec spec = random_wiring(dice, 2, count, 0, 1);
  const std::vector<int> spot(spots.begin(), spots.end());
  for (int v = 0; v < count; v++) {
    Move& move = spec.moves.emplace_back(Move{.home = v});
    for (int u = 0; u < count; u++)
      if (spot[u] / columns == spot[v] / columns || spot[u] % columns == spot[v] % columns)
        move.changes.emplace_back(u, 1);
  }
  if (dice.one_in(3)) add_random_goal(spec, dice);
  spec.mode = detail::Mode::lit_only;
  return spec;
}

// Lit-only or unlit-only; or by turns; or where some presses, or all, leave their own cell alone; or rows and columns.
Spec random_conditions(Dice& dice, int kind) {
  if (kind == 5) return random_rooks(dice);
  Spec spec = kind == 0 ? random_grid(dice, 2, 3, dice.between(2, 3)) : random_graph(dice, dice.between(2, 9));
  if (kind == 1) return by_turns(spec);
  spec.mode = dice.one_in(2) ? detail::Mode::lit_only : detail::Mode::unlit_only;
  for (Move& move : spec.moves)
    if (kind == 2 || (kind == 3 && dice.one_in(2))) move.changes.erase(move.changes.begin());
  return spec;
}

struct Searched {
  explicit Searched(const Spec& spec) : puzzle(puzzle_of(spec)) {}

  Puzzle puzzle;
  std::shared_ptr<const Rules> rules = std::make_shared<const Rules>(puzzle.spec());
  detail::Prepared prepared{rules};
  Limits limits;
  detail::Budget budget{limits};
  detail::LocalRunner runner{budget, nullptr};
  detail::Job job{budget, runner};
};

using Parities = OnEveryTarget;
INSTANTIATE_TEST_SUITE_P(Targets, Parities, ::testing::ValuesIn(simd::supported_targets()));

TEST_P(Parities, TheBoundHoldsOnEveryBoardAndTheSearchFindsTheDistance) {
  std::array<int, 6> raised{};
  for (int round = 0; round < 240; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    Searched searched(random_conditions(dice, round % 6));
    const Rules& rules = *searched.rules;
    detail::StateSpace& space = searched.prepared.states();
    if (space.parity_bound(searched.budget) == nullptr) continue;
    Solver solver(searched.puzzle);
    const std::vector<int> distance = distances(rules);
    for (unsigned bits = 0; bits < distance.size(); bits++) {
      if ((bits & holes_of(rules)) != 0) continue;
      const Board board = board_of(rules, bits);
      const Result plain = cheapest(searched.prepared.unordered(), board.cells, searched.job);
      const Result relaxed = relaxed_optimum(space, board.cells, searched.job);
      raised[round % 6] += relaxed.cost > plain.cost ? 1 : 0;
      if (distance[bits] == unreachable) continue;
      ASSERT_TRUE(relaxed.has_answer()) << searched.puzzle.format(board);
      ASSERT_LE(relaxed.cost, distance[bits]) << searched.puzzle.format(board);
      if (!dice.one_in(20)) continue;
      const Result ties = cheapest(searched.prepared.unordered(), board.cells, searched.job.aside({.keep = 1024}));
      ASSERT_LE(space.parity_bound(searched.budget)->from_ties(board.cells, ties.solutions), distance[bits]);
      const Result result = solver.solve(board, {.method = "a-star"});
      ASSERT_EQ(result.status, Status::optimal) << searched.puzzle.format(board);
      ASSERT_EQ(result.cost, distance[bits]) << searched.puzzle.format(board);
    }
  }
  for (const int count : raised) EXPECT_GT(count, 50);
}

TEST(ParityBound, IsNotUsedWhereOneCellTurnsAnotherThatDoesNotTurnIt) {
  Spec spec = grid(3, 3);
  spec.shapes.clear();
  spec.stencil = {{0, 0, 1}, {0, 1, 1}};
  spec.mode = detail::Mode::lit_only;
  Searched searched(spec);
  EXPECT_EQ(searched.prepared.states().parity_bound(searched.budget), nullptr);
}

TEST(ParityBound, LeadsToAnOrderThatNeedsNoExtraPress) {
  Spec spec = grid(7, 7);
  spec.mode = detail::Mode::lit_only;
  const Result result = Solver(puzzle_of(spec)).solve(all_on(7), {}, {.memory = 64 << 20});
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.cost, 33);  // as with the order ignored
}

}  // namespace
}  // namespace minflip::testing
