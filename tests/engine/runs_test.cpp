// The fewest runs of one move, against a plain search of the boards.
#include "engine/support.hpp"
#include "random_mechanism.hpp"

namespace minflip::testing {
namespace {

using Score = std::tuple<std::int64_t, std::int64_t, std::int64_t>;  // the runs, the cost and the presses

// Dijkstra's search, a press at a time, of each board with the move that led to it. Where order does not matter, the
// best such sequence makes each move in one run.
std::optional<Score> best_score(const Rules& rules, const Values& start) {
  const Oracle oracle(rules);
  using Place = std::pair<Cells, std::size_t>;
  std::set<std::pair<Score, Place>> open = {{{}, {listed(start), SIZE_MAX}}};
  for (std::set<Place> done; !open.empty();) {
    const auto [score, place] = open.extract(open.begin()).value();
    if (!done.insert(place).second) continue;
    if (oracle.wrong_cells(place.first) == 0) return score;
    const auto [runs, cost, presses] = score;
    for (std::size_t move = 0; move < rules.directed_moves(); move++)
      if (const std::optional<Cells> next = oracle.pressed(place.first, move); next && !done.contains({*next, move}))
        open.insert({{runs + (move != place.second ? 1 : 0), cost + rules.cost(move), presses + 1}, {*next, move}});
  }
  return std::nullopt;
}

Score score_of(const Result& result) {
  return {result.runs.value_or(-1), result.cost, static_cast<std::int64_t>(detail::sum_of(result.presses))};
}

void expect_best(const Result& result, const std::optional<Score>& truth) {
  ASSERT_EQ(result.status, truth ? Status::optimal : Status::unsolvable);
  ASSERT_EQ(result.stopped, Stop::none);
  if (!truth) return;
  ASSERT_EQ(score_of(result), *truth);
  ASSERT_EQ(result.lower_bound, result.runs);
}

const SolveOptions by_runs{.fewest = Fewest::runs};

using Runs = OnEveryTarget;
INSTANTIATE_TEST_SUITE_P(Targets, Runs, ::testing::ValuesIn(simd::supported_targets()));

TEST_P(Runs, MatchASearchOfTheStates) {
  int fewer = 0;
  for (int round = 0; round < 200; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const Puzzle puzzle = random_mechanism(seed(round), round % 2 == 0, 200);
    const Rules rules(puzzle.spec());
    Solver solver(puzzle);
    for (const Board& board : {random_board(rules, dice), walked_back(rules, dice, 100)}) {
      const Result result = solver.solve(board, by_runs);
      ASSERT_NO_FATAL_FAILURE(expect_best(result, best_score(rules, board.cells)));
      fewer += result.cost > solver.solve(board).cost ? 1 : 0;
    }
  }
  EXPECT_GT(fewer, 5);
}

TEST_P(Runs, MatchItWithManySpareMoves) {
  for (int round = 0; round < 40; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const int states = dice.between(2, 6);
    Spec spec = random_wiring(dice, states, states == 2 ? 6 : 3, dice.between(5, 9), 2, round % 2 == 0 ? 1 : 9);
    spec.reversible = dice.one_in(2);
    add_random_goal(spec, dice);
    const Puzzle puzzle = puzzle_of(spec);
    const Rules rules(puzzle.spec());
    const Board board = walked_back(rules, dice, 30);
    ASSERT_NO_FATAL_FAILURE(expect_best(Solver(puzzle).solve(board, by_runs), best_score(rules, board.cells)));
  }
}

// Cells that nothing changes make the boards many, so that each has its bound worked out.
TEST(FewestRuns, MatchTheSameRulesWithFewerCells) {
  for (std::uint64_t seed = 0; seed < 300; seed++) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Puzzle small = random_mechanism(seed, true, 150);
    Spec spec = *small.spec();
    if (spec.is_grid || spec.goal.kind == Goal::Kind::board || spec.goal.kind == Goal::Kind::uniform) continue;
    const Board board = walked_back(Rules(small.spec()), dice, 100);
    spec.columns = 70;
    if (!spec.cell_states.empty()) spec.cell_states.resize(spec.columns, spec.states);
    const Puzzle large = puzzle_of(spec);
    const Rules rules(large.spec());
    Board padded = rules.blank();
    for (std::size_t cell = 0; cell < spec.columns; cell++)
      padded.cells.set(cell, cell < board.columns ? board.cells[cell] : rules.target(cell));
    ASSERT_NO_FATAL_FAILURE(
        expect_best(Solver(large).solve(padded, by_runs), best_score(Rules(small.spec()), board.cells)));
  }
}

// Each move raises some counter, so none is pressed more often than the highest goal.
TEST(FewestRuns, OfCountersMatchTryingEveryCount) {
  constexpr int highest = 6;
  for (std::uint64_t seed = 0; seed < 150; seed++) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const auto cells = static_cast<std::size_t>(dice.between(1, 3));
    Spec spec{.states = 0, .is_grid = false, .rows = 1, .columns = cells, .moves = std::vector<Move>(4)};
    for (Move& move : spec.moves) {
      const std::size_t raised = dice.raw() % cells;
      for (std::size_t cell = 0; cell < cells; cell++)
        if (cell == raised || dice.one_in(3)) move.changes.emplace_back(cell, dice.between(1, 2));
      move.cost = dice.between(0, 3);
    }
    Board board{1, cells, Values(cells, Values::unlimited)};
    for (std::size_t cell = 0; cell < cells; cell++) board.cells.set(cell, -dice.between(0, highest));
    std::optional<Score> truth;
    for (int counts = 0; counts < 7 * 7 * 7 * 7; counts++) {
      Cells left = listed(board.cells);
      std::int64_t runs = 0, cost = 0, presses = 0;
      for (int rest = counts; const Move& move : spec.moves) {
        const int times = std::exchange(rest, rest / (highest + 1)) % (highest + 1);
        for (const auto& [cell, step] : move.changes) left[cell] += times * step;
        runs += times != 0 ? 1 : 0;
        cost += times * move.cost;
        presses += times;
      }
      if (left == Cells(cells) && (!truth || Score(runs, cost, presses) < *truth)) truth = {runs, cost, presses};
    }
    ASSERT_NO_FATAL_FAILURE(expect_best(Solver(puzzle_of(spec)).solve(board, by_runs), truth));
  }
}

// Each dial has two buttons, of which one is the cheaper.
TEST(FewestRuns, AreTheCheapestAmongMoreTiesThanAreListed) {
  constexpr std::size_t dials = 20;
  std::vector<Move> moves;
  for (std::size_t dial = 0; dial < dials; dial++)
    for (const int step : {1, 2}) moves.push_back({.changes = {{dial, step}}});
  const Puzzle puzzle = Puzzle::from_moves(dials, 3, moves);
  EXPECT_EQ(score_of(Solver(puzzle).solve(puzzle.board("12121212122121212121"), by_runs)), Score(20, 20, 20));
}

TEST(FewestRuns, AStoppedSearchKeepsItsAnswerAndItsBound) {
  Dice dice(1);
  const Puzzle puzzle = puzzle_of(unequal_rings(dice, 20, 60));
  const Board board = walked_back(Rules(puzzle.spec()), dice, 1000);
  std::atomic<bool> stop = false;
  std::optional<Result> seen;
  const auto progress = [&](const Progress& now) {
    if (!now.answer) return;
    seen = now.answer();
    EXPECT_EQ(seen->runs, now.best);
    stop = true;
  };
  const Result result = Solver(puzzle).solve(board, by_runs, {.stop = &stop, .progress = progress});
  EXPECT_EQ(std::pair(result.status, result.stopped), std::pair(Status::feasible, Stop::signal));
  EXPECT_EQ(result.runs, seen.value().runs);
  EXPECT_GT(result.lower_bound, 0);
  EXPECT_LT(result.lower_bound, result.runs);
}

TEST(FewestRuns, AreRefusedWithTheOtherQuestions) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.size = "3", .states = 3});
  for (const Want want : {Want::any, Want::all, Want::closest})
    EXPECT_THROW(Solver(puzzle).solve(puzzle.filled(1), {.want = want, .fewest = Fewest::runs}), InputError);
  EXPECT_THROW(Solver(puzzle).solve(puzzle.filled(1), {.checkpoint = "unused", .fewest = Fewest::runs}), InputError);
}

}  // namespace
}  // namespace minflip::testing
