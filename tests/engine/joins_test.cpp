// Where two features meet: free moves, twin counts, and a closest board that a limit has stopped.
#include <filesystem>

#include "engine/prepared.hpp"
#include "engine/states/state_space.hpp"
#include "engine/support.hpp"
#include "minflip/front_end.hpp"

namespace minflip::testing {
namespace {

TEST(FreeMoves, AreNotPressedOnASolvedBoard) {
  const Puzzle puzzle = Puzzle::from_toml("goal = \"uniform\"\ncells = 2\n[[move]]\nchanges = [1, 2]\ncost = 0\n");
  for (const std::string_view board : {"00", "11"})
    for (const Want want : {Want::shortest, Want::any, Want::all, Want::closest})
      EXPECT_FALSE(Solver(puzzle).solve(puzzle.board(board), {.want = want}).hint()) << board;
}

TEST(FreeMoves, LetHintsEnd) {
  for (int round = 0; round < 60; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    Spec spec = random_wiring(dice, dice.between(2, 6), 4, 7, 2, 3);
    for (const std::size_t move : {1, 4}) spec.moves[move].cost = 0;
    spec.reversible = dice.one_in(2);
    add_random_goal(spec, dice);
    const Puzzle puzzle = puzzle_of(spec);
    Game game(puzzle, scrambled(Rules(puzzle.spec()), dice));
    Solver solver(puzzle);
    for (std::uint64_t left = detail::sum_of(solver.solve(game.board()).presses); left > 0; left--)
      game.press(solver.solve(game.board()).hint().value());
    EXPECT_FALSE(solver.solve(game.board()).hint());
    EXPECT_TRUE(game.wrong_cells().empty());
  }
}

// Each of the 2^200 solutions is as cheap, and a search for the fewest presses cannot end in time.
TEST(FreeMoves, KeepTheProofOfTheCostWhenTheirSearchIsStopped) {
  Dice dice(0);
  Spec spec = random_wiring(dice, 2, 200, 400, 2);
  for (Move& move : spec.moves) move.cost = 0;
  const Puzzle puzzle = puzzle_of(spec);
  std::atomic<bool> stop = false;
  const Limits limits{.stop = &stop, .progress = [&](const Progress& progress) { stop = progress.best == 0; }};
  const Result result = Solver(puzzle).solve(scrambled(Rules(puzzle.spec()), dice), {}, limits);
  EXPECT_EQ(std::pair(result.status, result.stopped), std::pair(Status::optimal, Stop::signal));
  EXPECT_EQ(result.cost, 0);
}

TEST(TwinCounts, AListingObeysTheMethodAndTheCheckpoint) {
  const Puzzle puzzle =
      Puzzle::load("lights-out", {.states = 4, .reversible = true, .moves = "2 2 0/0 2 2/2 0 2/1 1 1/3 1 1"});
  const Board board = puzzle.board("202");
  const Result planned = Solver(puzzle).solve(board, {.want = Want::all});
  for (const std::string_view method : {"walk", "split", "wrong-cells", "lattice"}) {
    const Result forced = solve_by(puzzle, board, method, Want::all).value();
    EXPECT_EQ(forced.method, method);
    EXPECT_TRUE(forced.solutions == planned.solutions) << method;
  }
  EXPECT_FALSE(solve_by(puzzle, board, "quarters", Want::all));

  // Only a search that has saved its stages leaves more than its answer in the file.
  const std::string path = ::testing::TempDir() + "minflip-" + std::to_string(std::random_device()()) + ".checkpoint";
  Solver(puzzle).solve(board, {.want = Want::any, .checkpoint = path});
  const auto answer_alone = std::filesystem::file_size(path);
  std::filesystem::remove(path);
  for (int run = 0; run < 2; run++)
    EXPECT_TRUE(Solver(puzzle).solve(board, {.want = Want::all, .checkpoint = path}).solutions == planned.solutions);
  EXPECT_GT(std::filesystem::file_size(path), answer_alone + 10);
  std::filesystem::remove(path);
}

TEST(StoppedClosest, CountsItsCellsFromTheNearestUniformGoal) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.goal = "uniform"});
  const Result result =
      Solver(puzzle).solve(puzzle.board("1111/1111/1111/1110"), {.want = Want::closest}, {.memory = 64 << 10});
  EXPECT_EQ(result.misses, 1);
}

// `solve` throws if an answer fails its replay.
TEST(StoppedClosest, IsReplayedUnderAnyLimit) {
  int stops = 0;
  for (int round = 0; round < 60; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    Spec spec =
        round % 3 == 0 ? unequal_rings(dice, 6, 3) : random_grid(dice, dice.between(2, 4), 4, dice.between(4, 6));
    if (round % 2 == 0) spec.goal = {Goal::Kind::uniform};
    const Puzzle puzzle = puzzle_of(spec);
    const Board board = random_board(Rules(puzzle.spec()), dice);
    const Result whole = Solver(puzzle).solve(board, {.want = Want::closest});
    for (const Limits& limits :
         {Limits{.seconds = 1e-9}, {.memory = 1 << 10}, {.memory = 1 << 13}, {.memory = 1 << 16}}) {
      const Result cut = Solver(puzzle).solve(board, {.want = Want::closest}, limits);
      ASSERT_GE(cut.misses, whole.misses);
      ASSERT_LE(cut.lower_bound, whole.misses);
      stops += cut.stopped != Stop::none ? 1 : 0;
    }
  }
  EXPECT_GT(stops, 60);
}

// Each row is flipped if that leaves fewer of it lit, and then each column.
std::int64_t lit_after_a_greedy_pass(const Board& board) {
  std::vector<int> cells = listed(board.cells);
  const auto settle = [&](std::size_t first, std::size_t stride, std::size_t length) {
    std::size_t lit = 0;
    for (std::size_t i = 0; i < length; i++) lit += cells[first + i * stride];
    for (std::size_t i = 0; 2 * lit > length && i < length; i++) cells[first + i * stride] ^= 1;
  };
  for (std::size_t row = 0; row < board.rows; row++) settle(row * board.columns, 1, board.columns);
  for (std::size_t column = 0; column < board.columns; column++) settle(column, board.columns, board.rows);
  return std::ranges::count(cells, 1);
}

TEST(StoppedClosest, IsNeverWorseThanAGreedyPass) {
  Dice dice(0);
  for (const auto& [rows, columns] : {std::pair(8000, 18), {18, 8000}}) {
    const Puzzle puzzle = puzzle_of(gale_berlekamp(rows, columns));
    const Board board = random_board(Rules(puzzle.spec()), dice);
    for (const Limits& limits : {Limits{.seconds = 1e-9}, {.seconds = 0.2}, {.memory = 1 << 16}}) {
      const Result result = Solver(puzzle).solve(board, {.want = Want::closest}, limits);
      ASSERT_TRUE(result.misses);
      EXPECT_LE(result.misses, lit_after_a_greedy_pass(board));
    }
  }
}

// No checkpoint holds a search of the boards, so a long one would be repeated at each resumption.
TEST(UnequalCounts, LeaveTheBoardsAloneUnlessFewCanBeReached) {
  const auto searches_boards = [](const Spec& spec) {
    const auto rules = std::make_shared<const Rules>(puzzle_of(spec).spec());
    detail::Prepared prepared(rules);
    const Limits limits;
    detail::Budget budget(limits);
    detail::LocalRunner runner(budget, nullptr);
    const detail::Job job{budget, runner};
    return detail::plan_boards({prepared.states(), rules->blank().cells, job}) != nullptr;
  };
  Dice dice(0);
  EXPECT_FALSE(searches_boards(unequal_rings(dice, 14, 18)));
  EXPECT_TRUE(searches_boards(unequal_rings(dice, 14, 2)));
}

// The first estimate of the time left that the search tells of.
double foretold_seconds(const Puzzle& puzzle, const Board& board) {
  std::atomic<bool> stop = false;
  double seconds = 0;
  const auto watch = [&](const Progress& progress) {
    if (stop || !progress.seconds_left) return;
    seconds = *progress.seconds_left;
    stop = true;
  };
  Solver(puzzle).solve(board, {}, {.seconds = 120, .stop = &stop, .progress = watch});
  return seconds;
}

TEST(Limits, AHopelessSearchSaysSoUnderAnyRules) {
  constexpr double year = 3.2e7;
  Dice dice(0);
  const Puzzle rings = puzzle_of(unequal_rings(dice, 30, 60));
  EXPECT_GT(foretold_seconds(rings, random_board(Rules(rings.spec()), dice)), year);
  Spec lit_only = grid(159, 159);
  lit_only.mode = detail::Mode::lit_only;
  EXPECT_GT(foretold_seconds(puzzle_of(lit_only), all_on(159)), year);
}

}  // namespace
}  // namespace minflip::testing
