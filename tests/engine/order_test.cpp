// Playing the unordered answers as they are, on boards that no search of the boards could prove.
#include <bitset>

#include "engine/prepared.hpp"
#include "engine/states/state_space.hpp"
#include "engine/support.hpp"
#include "random_mechanism.hpp"

namespace minflip::testing {
namespace {

constexpr std::uint64_t too_little_to_search = 16 << 20;

Spec with_mode(Spec spec, detail::Mode mode) {
  spec.mode = mode;
  return spec;
}

// The goal after some presses backwards, of which no two do the same. With no quiet pattern, that is the optimum.
struct Planted {
  Planted(const Puzzle& puzzle, Dice& dice, std::size_t presses) {
    const Rules rules(puzzle.spec());
    const detail::Transitions transitions(rules);
    detail::Random random(dice.raw());
    board = rules.blank();
    while (sequence.size() < presses) {  // a walk may come to a dead end
      board.cells = detail::GoalBoards(rules).random(random);
      sequence.clear();
      std::set<std::vector<detail::Change>> made;
      for (std::size_t tries = 0; tries < 100 * presses && made.size() < presses; tries++) {
        const auto move = static_cast<std::uint32_t>(dice.raw() % rules.moves());
        Values before = board.cells;
        transitions.undo(before.words(), move);
        if (!transitions.allows(before.words(), move) || !made.insert(rules.changes(move)).second) continue;
        board.cells = before;
        sequence.insert(sequence.begin(), move);
      }
    }
  }

  Board board;
  std::vector<std::uint32_t> sequence;
};

void expect_played_as_it_is(const Spec& spec, std::size_t presses) {
  const Puzzle puzzle = puzzle_of(spec);
  Solver solver(puzzle);
  for (std::uint64_t seed = 0; seed < 4; seed++) {
    Dice dice(seed);
    const Result result = solver.solve(Planted(puzzle, dice, presses).board, {}, {.memory = too_little_to_search});
    EXPECT_EQ(result.status, Status::optimal) << seed;
    EXPECT_EQ(result.cost, presses) << seed;
  }
}

TEST(Order, TheOptimumIsPlayedOnRowsAndColumns) {
  expect_played_as_it_is(with_mode(grid(24, 24, Shape::row_and_column), detail::Mode::lit_only), 280);
  Spec unlit = with_mode(grid(16, 16, Shape::row_and_column), detail::Mode::unlit_only);
  unlit.goal.kind = Goal::Kind::on;
  expect_played_as_it_is(unlit, 130);
}

TEST(Order, TheOptimumIsPlayedOnALargeGrid) {
  expect_played_as_it_is(with_mode(grid(40, 40), detail::Mode::lit_only), 700);
}

TEST(Order, TheOptimumIsPlayedByTurns) { expect_played_as_it_is(by_turns(grid(12, 12)), 70); }

// The parity of the links is the same in every order, and pairs of presses do not change it.
TEST(Order, HalfOfTheBoardsByTurnsAreProvedUnsolvable) {
  const Puzzle puzzle = puzzle_of(by_turns(grid(6, 6)));
  Solver solver(puzzle);
  Dice dice(1);
  std::map<Status, int> counts;
  for (int round = 0; round < 40; round++)
    counts[solver.solve(random_board(Rules(puzzle.spec()), dice), {}, {.memory = too_little_to_search}).status]++;
  EXPECT_GT(std::min(counts[Status::optimal], counts[Status::unsolvable]), 10);
}

// A solution needs a pair of presses more for each two by which its odd rows and its odd columns differ in number.
TEST(Order, PairsAreAddedWhereTheOptimumCannotBePlayed) {
  constexpr std::size_t side = 14;
  const Puzzle ordered = puzzle_of(with_mode(grid(side, side, Shape::row_and_column), detail::Mode::lit_only));
  Solver solver(ordered), free(puzzle_of(grid(side, side, Shape::row_and_column)));
  Dice dice(2);
  std::set<std::int64_t> gaps;
  for (int round = 0; round < 30; round++) {
    const Board board = random_board(Rules(ordered.spec()), dice);
    const Result unordered = free.solve(board), result = solver.solve(board, {}, {.memory = too_little_to_search});
    std::bitset<side> rows, columns;
    for (std::size_t cell = 0; cell < side * side; cell++)
      if (unordered.presses[cell] != 0) {
        rows.flip(cell / side);
        columns.flip(cell % side);
      }
    const std::int64_t gap = std::abs(static_cast<int>(rows.count()) - static_cast<int>(columns.count()));
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.cost, unordered.cost + gap);
    gaps.insert(gap);
  }
  EXPECT_GE(gaps.size(), 3U);
}

// An odd side has too many solutions to weigh each, so the bound comes from the shortest.
TEST(Order, TheTiesOfTheOptimumAreWeighed) {
  const Spec spec = grid(7, 7, Shape::row_and_column);
  const Puzzle ordered = puzzle_of(with_mode(spec, detail::Mode::lit_only)), free = puzzle_of(spec);
  Dice dice(5);
  int raised = 0;
  for (int round = 0; round < 12; round++) {
    const Board board = Planted(free, dice, 24).board;
    const Result result = Solver(ordered).solve(board, {}, {.memory = too_little_to_search / 16});
    raised += result.status == Status::optimal && result.cost > Solver(free).solve(board).cost ? 1 : 0;
  }
  EXPECT_GE(raised, 3);
}

TEST(Order, AKnownSequenceThatMeetsTheBoundIsTheAnswer) {
  const Puzzle puzzle = puzzle_of(with_mode(grid(20, 20), detail::Mode::lit_only));
  Dice dice(3);
  auto [board, sequence] = Planted(puzzle, dice, 180);
  const Result result = Solver(puzzle).solve(board, {.known_sequence = sequence});
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.sequence, sequence);
  sequence.pop_back();
  EXPECT_EQ(Solver(puzzle).solve(board, {.known_sequence = sequence}).cost, 180);
}

TEST(Order, ThreadsDoNotChangeTheAnswer) {
  const Puzzle puzzle = puzzle_of(with_mode(grid(8, 8), detail::Mode::lit_only));
  Dice dice(4);
  for (int round = 0; round < 6; round++) {
    const Board board = random_board(Rules(puzzle.spec()), dice);
    const Result alone = Solver(puzzle).solve(board, {}, {.threads = 1});
    ASSERT_EQ(alone.status, Status::optimal);
    EXPECT_EQ(Solver(puzzle).solve(board, {}, {.threads = 3}).sequence, alone.sequence);
  }
}

TEST(Timetable, KnowsWhichPressesAreBarred) {
  int completed = 0;
  for (std::uint64_t seed = 0; seed < 300; seed++) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const auto rules = std::make_shared<const Rules>(random_mechanism(seed, true, 1000).spec());
    detail::Prepared prepared(rules);
    const Limits limits;
    detail::Budget budget(limits);
    const detail::MoveTable& table = prepared.states().move_table(budget);
    std::vector<std::uint32_t> moves = rules->distinct_moves(), presses(4);
    if (moves.empty()) continue;
    const auto some_move = [&] { return prepared.twins().first(moves[dice.raw() % moves.size()]); };
    std::ranges::generate(presses, some_move);
    detail::Random random(seed);
    detail::Timetable timetable(table, random);
    const Board board = random_board(*rules, dice);
    timetable.start(board.cells, presses);
    for (int step = 0; step < 200; step++) {
      const auto press = static_cast<std::uint32_t>(dice.raw() % timetable.size());
      step % 50 == 49 ? timetable.insert(some_move(), press, dice.one_in(2)) : timetable.retime(press, dice.one_in(2));
      if (!timetable.barred().empty()) continue;
      completed++;
      std::optional<Cells> cells = listed(board.cells);
      for (const std::uint32_t move : timetable.sequence()) ASSERT_TRUE(cells = Oracle(*rules).pressed(*cells, move));
    }
  }
  EXPECT_GT(completed, 1000);
}

}  // namespace
}  // namespace minflip::testing
