// The rules of real games, mixed at random, against a plain search of the boards.
#include <set>

#include "engine/registry.hpp"
#include "engine/states/board_search.hpp"
#include "engine/support.hpp"
#include "io/write/wording.hpp"
#include "minflip/front_end.hpp"
#include "model/orbit_set.hpp"
#include "problem/goal_boards.hpp"
#include "problem/transitions.hpp"
#include "random_mechanism.hpp"

namespace minflip::testing {
namespace {

using Mechanisms = OnEveryTarget;
INSTANTIATE_TEST_SUITE_P(Targets, Mechanisms, ::testing::ValuesIn(simd::supported_targets()));

void expect_truth(const Result& result, const Truth& truth) {
  ASSERT_EQ(result.status, truth.cost < 0 ? Status::unsolvable : Status::optimal);
  ASSERT_EQ(result.cost, std::max<std::int64_t>(truth.cost, 0));
}

TEST_P(Mechanisms, MatchASearchOfTheStates) {
  for (int round = 0; round < 120; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const Puzzle puzzle = random_mechanism(seed(round), round % 2 == 0, 400);
    const Rules rules(puzzle.spec());
    Solver solver(puzzle);
    for (const Board& board : {random_board(rules, dice), walked_back(rules, dice, 100)}) {
      const Truth truth = search_states(rules, board.cells);
      const Result result = solver.solve(board, {.slips = true});
      ASSERT_NO_FATAL_FAILURE(expect_truth(result, truth));
      ASSERT_NO_FATAL_FAILURE(expect_fewest_presses(rules, result, truth));
      if (rules.spec().end_stops && truth.cost >= 0) {
        ASSERT_EQ(std::ssize(detail::runs_of(*result.sequence)), truth.runs);
      }
      ASSERT_NO_FATAL_FAILURE(expect_truth(solver.solve(board, {.breaks_ties = false}), truth));
      for (const auto& [cell, state] : result.slips) {
        Board mended = board;
        mended.cells.set(cell, state);
        ASSERT_TRUE(solver.solve(mended).has_answer());
      }
      const Result closest = solver.solve(board, {.want = Want::closest}),
                   any = solver.solve(board, {.want = Want::any});
      ASSERT_EQ(std::pair(closest.status, closest.misses.value_or(-1)),
                std::pair(Status::optimal, std::int64_t{truth.misses}));
      ASSERT_EQ(any.has_answer(), truth.cost >= 0);
      ASSERT_LE(any.lower_bound, std::max<std::int64_t>(truth.cost, 0));
      for (const std::string_view method : detail::method_names())
        if (const auto forced = solve_by(puzzle, board, method)) {
          ASSERT_NO_FATAL_FAILURE(expect_truth(*forced, truth)) << method;
        }
    }
  }
}

// Each forward count under its order, made the shorter way, and forwards on a tie.
std::vector<Cells> shortest_by_trying_counts(const Rules& rules, const Board& board) {
  const Oracle oracle(rules);
  const detail::Referee referee(rules.shared_spec(), board);
  std::map<std::int64_t, std::vector<Cells>> by_cost;
  Cells counts(rules.moves());
  for (std::size_t carried = 0; carried < counts.size() || by_cost.empty();) {
    Values presses(rules.directed_moves(), 1 << 16);
    for (std::size_t move = 0; move < counts.size(); move++) {
      const int back = oracle.order(move) - counts[move];
      rules.reversible(move) && back < counts[move] ? presses.set(counts.size() + move, back)
                                                    : presses.set(move, counts[move]);
    }
    if (const auto outcome = referee.replay(board.cells, presses); outcome && outcome->misses == 0)
      by_cost[outcome->cost].push_back(listed(presses));
    for (carried = 0; carried < counts.size() && ++counts[carried] == oracle.order(carried); carried++)
      counts[carried] = 0;
  }
  std::ranges::sort(by_cost.begin()->second);
  return by_cost.begin()->second;
}

TEST_P(Mechanisms, AllShortestSolutionsAreListedOnce) {
  for (int round = 0; round < 80; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const Puzzle puzzle = random_mechanism(seed(round), false, 60);
    const Rules rules(puzzle.spec());
    double combinations = 1;
    for (std::size_t move = 0; move < rules.moves(); move++) combinations *= Oracle(rules).order(move);
    if (combinations > 5000) continue;
    const Board board = walked_back(rules, dice, 30);
    const Result result = Solver(puzzle).solve(board, {.want = Want::all});
    std::vector<Cells> solutions(result.solutions.size());
    std::ranges::transform(result.solutions, solutions.begin(), listed);
    const std::vector<Cells> truth = shortest_by_trying_counts(rules, board);
    ASSERT_EQ(solutions, truth);
    ASSERT_EQ(result.solution_count, truth.size());
    for (const std::string_view method : detail::method_names())
      if (const auto forced = solve_by(puzzle, board, method, Want::all)) {
        ASSERT_TRUE(forced->solutions == result.solutions) << method;
      }
    ASSERT_EQ(Solver(puzzle).solve(board).solution_count.value_or(truth.size()), truth.size());
    ASSERT_EQ(Solver(puzzle).solve(board, {.want = Want::all, .max_solutions = 2}).stopped,
              truth.size() > 2 ? Stop::count : Stop::none);
  }
}

// Cells that nothing changes make the boards too many to number, which leaves each other method on its own.
TEST(LargeMechanisms, MatchTheSameRulesWithFewerCells) {
  for (std::uint64_t seed = 0; seed < 500; seed++) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Puzzle small = random_mechanism(seed, seed % 4 != 0, 300);
    Spec spec = *small.spec();
    if (spec.is_grid || spec.goal.kind == Goal::Kind::board || spec.goal.kind == Goal::Kind::uniform) continue;
    const Board board =
        seed % 3 == 0 ? random_board(Rules(small.spec()), dice) : walked_back(Rules(small.spec()), dice, 100);
    spec.columns = seed % 2 == 0 ? 70 : 20;  // beyond a key, or within one
    if (!spec.cell_states.empty()) spec.cell_states.resize(spec.columns, spec.states);
    const Puzzle large = puzzle_of(spec);
    Board padded = Rules(large.spec()).blank();
    for (std::size_t cell = 0; cell < spec.columns; cell++)
      padded.cells.set(cell, cell < board.columns ? board.cells[cell] : Rules(large.spec()).target(cell));
    ASSERT_NO_FATAL_FAILURE(expect_truth(Solver(large).solve(padded), search_states(Rules(small.spec()), board.cells)));
  }
}

TEST(LargeMechanisms, TheLatticeAndTheBoardsAgreeOnLongAnswers) {
  for (std::uint64_t seed = 0; seed < 12; seed++) {
    Dice dice(seed);
    Spec spec = random_wiring(dice, 2, 2, 3 + static_cast<int>(seed % 4), 1);
    spec.states = 64;
    spec.cell_states = {64, 63};
    spec.reversible = seed % 2 == 0;
    const Puzzle puzzle = puzzle_of(spec);
    const Board board = walked_back(Rules(puzzle.spec()), dice, 3000);
    const Truth truth = search_states(Rules(puzzle.spec()), board.cells);
    ASSERT_NO_FATAL_FAILURE(expect_truth(Solver(puzzle).solve(board), truth));
    ASSERT_NO_FATAL_FAILURE(expect_truth(Solver(puzzle).solve(board, {.want = Want::all, .max_solutions = 3}), truth));
  }
}

TEST(LargeMechanisms, TheIntegerBoundSparesMostBoards) {
  const Puzzle puzzle = Puzzle::load("plate-lock");
  const Rules rules(puzzle.spec());
  const Limits limits;
  detail::Budget budget(limits);
  const detail::BoardGraph graph(rules, budget);
  const auto system = detail::IntegerSystem::make(rules, budget);
  const Values start = puzzle.describe().start->cells;
  detail::BoardSearch guided(graph, start, {&*system, *system->solve(start).owed}), plain(graph, start, {});
  EXPECT_TRUE(guided.advance(1e5, 1, budget));
  EXPECT_FALSE(plain.advance(1e5, 1, budget));
  EXPECT_TRUE(plain.advance(1e8, 1, budget));
  EXPECT_EQ(guided.sequence(true, budget)->size(), 16U);
  EXPECT_EQ(detail::runs_of(*plain.sequence(true, budget)).size(),
            detail::runs_of(*guided.sequence(true, budget)).size());
}

// Each position of the plates that a move links is a move of its own, so the kernel is vast.
TEST(LargeMechanisms, ALockWrittenWithConditionsIsLeftToTheBoards) {
  const Puzzle lock = Puzzle::load("plate-lock");
  Spec spec = *lock.spec();
  spec.end_stops = spec.reversible = false;
  spec.moves.clear();
  const Rules rules(lock.spec());
  for (const std::uint32_t move : rules.distinct_moves())
    for (int states = 0; states < 49; states++) {
      Move& spelt = spec.moves.emplace_back();
      for (int rest = states; const auto& [cell, step] : rules.steps(move)) {
        spelt.changes.emplace_back(cell, step);
        spelt.when.emplace_back(
            cell, std::clamp(std::exchange(rest, rest / 7) % 7, std::max(-step, 0), 6 - std::max(step, 0)));
      }
    }
  const Result result = Solver(puzzle_of(spec)).solve(*spec.start, {}, {.memory = 1 << 24});
  EXPECT_EQ(std::pair(result.status, result.cost), std::pair(Status::optimal, std::int64_t{16}));
}

TEST(LargeMechanisms, AStoppedLockKeepsItsBound) {
  const Puzzle puzzle = Puzzle::load(
      "lights-out", {.goal = "3",
                     .states = 7,
                     .reversible = true,
                     .ends = "stop",
                     .moves = "1 -1 0 0 0 1/0 1 -1 0 0 0/0 0 1 -1 0 0/0 0 0 1 -1 0/0 0 0 0 1 -1/0 0 0 0 0 1"});
  const Board board = puzzle.board("000060");
  const Result whole = Solver(puzzle).solve(board), cut = Solver(puzzle).solve(board, {}, {.memory = 12000});
  EXPECT_EQ(cut.stopped, Stop::memory);
  EXPECT_GT(cut.lower_bound, whole.cost / 2);
  EXPECT_LE(cut.lower_bound, whole.cost);
}

TEST(TwoWays, AHalfTurnGoesForwardsAndIsOneSolution) {
  for (const int states : {4, 8}) {
    const Puzzle puzzle = Puzzle::load("lights-out", {.states = states, .reversible = true, .moves = "2 2/0 1"});
    const Board board = puzzle.filled(states / 2);
    EXPECT_EQ(listed(Solver(puzzle).solve(board).presses), (Cells{states / 4, 0, 0, 0}));
    EXPECT_EQ(Solver(puzzle).solve(board, {.want = Want::all}).solutions.size(), 1U);
  }
}

TEST(UnequalCounts, OneCertificateRulesOutEveryUniformGoal) {
  // The rings agree only on 5 modulo 6, which neither has.
  const Puzzle puzzle = Puzzle::from_moves(2, 2, {}, {.goal = "uniform", .states = {2, 3}});
  const Result result = Solver(puzzle).solve(puzzle.board("12"));
  EXPECT_EQ(result.status, Status::unsolvable);
  EXPECT_EQ(result.modulus, 6U);
  const Puzzle wider = Puzzle::from_moves(3, 2, {}, {.goal = "uniform", .states = {3, 4, 5}});
  EXPECT_EQ(Solver(wider).solve(wider.board("011")).modulus, 12U);
}

TEST(Hexagons, NeighboursAreThoseThatTouch) {
  const auto touched = [](const std::string& mask, std::size_t move) {
    const Puzzle puzzle = Puzzle::load("lights-out", {.mask = mask, .press = "hex"});
    Game game(puzzle);
    game.press(move);
    return puzzle.format(game.board());
  };
  EXPECT_EQ(touched("000/0000/00000/0000/000", 9), "000/0110/01110/0110/000");
  EXPECT_EQ(touched("000/000/000", 3), "110/110/110");
  EXPECT_EQ(touched("000/000/000", 0), "110/100/000");
  EXPECT_EQ(touched("0/0000/0", 1), "0/1100/0");
  EXPECT_EQ(touched("0/0000/0", 2), "1/1110/1");
}

TEST(Hexagons, HaveTwelveSymmetriesUnlessTheRulesBreakThem) {
  const auto count = [](const RuleOptions& options) {
    return detail::symmetries_of(Rules(Puzzle::load("hexagon", options).spec())).size();
  };
  EXPECT_EQ(count({}), 12U);
  EXPECT_EQ(count({.locked = "000/0000/00100/0000/000"}), 12U);
  EXPECT_EQ(count({.locked = "100/0000/00000/0000/000"}), 2U);
  EXPECT_EQ(count({.goal = "100/0000/00001/0000/100"}), 6U);

  const Puzzle any_size = Puzzle::load("lights-out", {.press = "hex"});
  detail::OrbitSet seen(any_size.spec());
  EXPECT_FALSE(seen.insert(any_size.board("1/10/000"), 1));
  EXPECT_EQ(seen.insert(any_size.board("011/00/0"), 2), 1U);
  EXPECT_FALSE(seen.insert(any_size.board("010/00/1"), 3));
}

TEST(Torus, GenerateAvoidsShiftedCopiesAndCheckDoesNotCountThem) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.size = "7", .wrap = true});
  const Pack pack = generate(puzzle, {.par = 2, .count = 9});  // two cells of a 7x7 torus can lie in nine ways
  std::set<std::pair<std::size_t, std::size_t>> gaps;
  for (const Level& level : pack.levels) {
    const std::size_t first = detail::next_nonzero(level.presses, 0),
                      second = detail::next_nonzero(level.presses, first + 1);
    const std::size_t down = second / 7 - first / 7, across = (second + 7 - first % 7) % 7;
    gaps.insert(std::minmax({std::min(down, 7 - down), std::min(across, 7 - across)}));
  }
  EXPECT_EQ(gaps.size(), 9U);
  EXPECT_EQ(generate(puzzle, {.par = 1, .count = 100}).levels.size(), 10U);  // the cells of an eighth of the board

  Checker checker(Puzzle::load("lights-out-mini"));
  EXPECT_EQ(checker.check("1000/0000/0000/0000").verdict, Verdict::ok);
  EXPECT_EQ(checker.check("0100/0000/0000/0000").verdict, Verdict::ok);
}

}  // namespace
}  // namespace minflip::testing
