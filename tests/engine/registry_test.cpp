// The other property tests pass over a method where it does not apply. This one fails unless each has really run.
#include "engine/registry.hpp"

#include "engine/support.hpp"
#include "random_mechanism.hpp"

namespace minflip::testing {
namespace {

class Registry : public ::testing::Test {
 protected:
  // Counts the methods that searched the board, and were right.
  void try_each(const Puzzle& puzzle, const Board& board, const Truth& truth) {
    for (const std::string_view method : detail::method_names()) {
      SCOPED_TRACE(method);
      if (const auto result = solve_by(puzzle, board, method); result && result->method == method) {
        ASSERT_EQ(result->status, truth.cost < 0 ? Status::unsolvable : Status::optimal);
        ASSERT_EQ(result->cost, std::max<std::int64_t>(truth.cost, 0));
        runs[method]++;
      }
      if (const auto result = solve_by(puzzle, board, method, Want::closest); result && result->method == method) {
        ASSERT_EQ(std::pair(result->status, result->misses.value_or(-1)),
                  std::pair(Status::optimal, std::int64_t{truth.misses}));
        runs[method]++;
      }
    }
  }

  void try_boards(const Puzzle& puzzle, Dice& dice) {
    const Rules rules(puzzle.spec());
    for (const Board& board : {random_board(rules, dice), random_board(rules, dice)})
      ASSERT_NO_FATAL_FAILURE(try_each(puzzle, board, search_states(rules, board.cells)));
  }

  std::map<std::string_view, int> runs;
};

TEST_F(Registry, EveryMethodIsComparedWithAPlainSearch) {
  for (int round = 0; round < 30; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    ASSERT_NO_FATAL_FAILURE(try_boards(random_mechanism(round, round % 2 == 0, 300), dice));
    ASSERT_NO_FATAL_FAILURE(try_boards(puzzle_of(sparse_wiring(dice, 2, 7, 14, 2 + round % 2)), dice));
    ASSERT_NO_FATAL_FAILURE(try_boards(puzzle_of(gale_berlekamp(3, dice.between(3, 5))), dice));
    ASSERT_NO_FATAL_FAILURE(try_boards(puzzle_of(unequal_rings(dice, 3, 1 + round % 3)), dice));
    Spec lit_only = grid(2, 4);
    lit_only.mode = detail::Mode::lit_only;
    lit_only.goal.kind = round % 3 == 0 ? Goal::Kind::on : Goal::Kind::off;
    ASSERT_NO_FATAL_FAILURE(try_boards(puzzle_of(lit_only), dice));
  }
  // The smallest grid with four classes is too large to search by its boards, so its solutions are walked.
  const Puzzle grid_of_nine = puzzle_of(grid(9, 9));
  for (int round = 0; round < 5; round++) {
    Dice dice(round);
    const Board board = scrambled(Rules(grid_of_nine.spec()), dice);
    const std::optional<Result> result = solve_by(grid_of_nine, board, "quarters");
    ASSERT_TRUE(result);
    ASSERT_EQ(result->cost, solve_by(grid_of_nine, board, "walk")->cost);
    runs[result->method]++;
  }
  // Counters have no end of boards. With coins of 1, 5 and 25, the largest that fits is always right.
  for (int sum = 96; sum < 101; sum++) {
    const Spec coins{.states = 0,
                     .goal = {.kind = Goal::Kind::state, .state = sum},
                     .is_grid = false,
                     .rows = 1,
                     .columns = 1,
                     .moves = {{"", {{0, 1}}}, {"", {{0, 5}}}, {"", {{0, 25}}}}};
    const Result result = *solve_by(puzzle_of(coins), {1, 1, Values(1, Values::unlimited)}, "counters");
    ASSERT_EQ(result.cost, sum / 25 + sum % 25 / 5 + sum % 5);
    runs[result.method]++;
  }
  // Pieces have their own plain search, in piece_search_test.cpp. One domino clears just the cells that it lies on.
  for (int lying = 0; lying < 5; lying++)
    for (const std::string_view method : {"beam", "layouts"}) {
      const Spec bar{.rows = 1, .columns = 6, .pieces = {{1, 2, {{0, 0, 1}, {0, 1, 1}}}}};
      Board board{1, 6, Values(6, 2)};
      board.cells.set(lying, 1);
      board.cells.set(lying + 1, 1);
      const Result result = *solve_by(puzzle_of(bar), board, method);
      ASSERT_EQ(result.presses[lying], 1);
      runs[result.method]++;
    }
  for (const std::string_view method : detail::method_names()) EXPECT_GE(runs[method], 5) << method;
}

TEST_F(Registry, AForcedMethodRunsOrIsRefused) {
  const Puzzle rings = Puzzle::load("rings");
  const Board board = *rings.describe().start;
  EXPECT_EQ(solve_by(rings, board, "lattice")->method, "lattice");
  EXPECT_EQ(solve_by(rings, board, "boards")->method, "boards");
  for (const std::string_view method : {"walk", "relaxation", "a-star", "certificates"})
    EXPECT_FALSE(solve_by(rings, board, method)) << method;
  EXPECT_FALSE(solve_by(rings, board, "boards", Want::all));
  EXPECT_THROW(Solver(rings).solve(board, {.method = "boards", .checkpoint = "unused"}), InputError);
}

}  // namespace
}  // namespace minflip::testing
