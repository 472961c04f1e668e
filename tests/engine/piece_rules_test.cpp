// Pieces as a rule: solving, generating and checking, against every way to lay them.
#include <set>

#include "engine/support.hpp"
#include "minflip/front_end.hpp"

namespace minflip::testing {
namespace {

Spec random_pieces(Dice& dice) {
  const std::size_t rows = dice.between(1, 3), columns = dice.between(2, 3);
  Spec spec{.states = dice.between(2, rows * columns > 6 ? 2 : 3), .rows = rows, .columns = columns};
  for (int left = dice.between(1, 3); left > 0; left--) {
    detail::Piece piece{static_cast<std::size_t>(dice.between(1, 2)), static_cast<std::size_t>(dice.between(1, 2))};
    for (int cell = 0, width = static_cast<int>(piece.columns); std::cmp_less(cell, piece.rows * piece.columns); cell++)
      if (cell == 0 || !dice.one_in(3))
        piece.taps.push_back(
            {cell / width, cell % width, dice.between(1, spec.states - 1) * (dice.one_in(5) ? -1 : 1)});
    spec.pieces.push_back(piece);
  }
  if (dice.one_in(3)) {
    spec.holes = Values(rows * columns, 2);
    spec.holes.set(dice.raw() % spec.holes.size(), 1);
  }
  add_random_goal(spec, dice);
  return spec;
}

bool is_at_goal(const Spec& spec, const Cells& cells) {
  std::set<int> seen;
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    if (spec.is_masked(cell) || (!spec.goal.open.empty() && spec.goal.open[cell] != 0)) continue;
    seen.insert(cells[cell]);
    const Goal::Kind kind = spec.goal.kind;
    const std::int64_t wanted = kind == Goal::Kind::board ? spec.goal.board.cells[cell]
                                : kind == Goal::Kind::on  ? spec.states - 1
                                                          : 0;
    if (kind == Goal::Kind::uniform ? seen.size() > 1 : cells[cell] != wanted) return false;
  }
  return true;
}

bool can_be_cleared(const Spec& spec, const Cells& cells, std::size_t first_piece = 0) {
  if (first_piece == spec.pieces.size()) return is_at_goal(spec, cells);
  const detail::Piece& piece = spec.pieces[first_piece];
  for (std::size_t corner = 0; corner < cells.size(); corner++) {
    bool fits =
        corner / spec.columns + piece.rows <= spec.rows && corner % spec.columns + piece.columns <= spec.columns;
    Cells next = cells;
    for (const detail::Tap& tap : piece.taps) {
      const std::size_t cell = corner + tap.row * spec.columns + tap.column;
      fits = fits && !spec.is_masked(cell);
      if (fits) next[cell] = (next[cell] + spec.states + tap.step) % spec.states;
    }
    if (fits && can_be_cleared(spec, next, first_piece + 1)) return true;
  }
  return false;
}

std::vector<Board> every_board(const Rules& rules) {
  std::vector<Board> boards = {rules.blank()};
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    for (std::size_t i = 0, before = boards.size(); i < before && !rules.is_hole(cell); i++)
      for (int state = 1; state < rules.states(); state++) boards.emplace_back(Board(boards[i])).cells.set(cell, state);
  return boards;
}

TEST(PieceRules, EveryBoardIsSolvedOrRefutedAndGenerateFindsEachThatIsSolved) {
  std::size_t solved = 0, refuted = 0;
  for (int round = 0; round < 60; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const Spec spec = random_pieces(dice);
    const Puzzle puzzle = puzzle_of(spec);
    const std::int64_t par = std::ssize(spec.pieces);
    const Pack pack = generate(puzzle, {.par = par, .count = 1000, .seed = dice.raw()}, {.threads = 1});
    ASSERT_EQ(pack.stopped, Stop::none);
    Checker checker(puzzle);
    for (const Level& level : pack.levels) {
      const detail::Referee referee(puzzle.spec(), level.board);
      ASSERT_EQ(referee.replay(level.board.cells, level.presses), (detail::Outcome{par, 0}));
      ASSERT_EQ(referee.corners(level.presses), level.places);
      ASSERT_EQ(checker.check(level.board, par, {.threads = 1}).verdict, Verdict::ok);
    }
    // Any other board that can be cleared is a level again, or its turn or mirror.
    for (const Board& board : every_board(Rules(puzzle.spec()))) {
      const bool is_solvable = can_be_cleared(spec, listed(board.cells));
      if (Rules(puzzle.spec()).misses(board.cells) == 0) {  // which is never a level
        ASSERT_EQ(std::ranges::count(pack.levels, board.cells, [](const Level& level) { return level.board.cells; }),
                  0);
        ASSERT_EQ(Solver(puzzle).solve(board).has_answer(), is_solvable);
        continue;
      }
      const Finding finding = checker.check(board, par, {.threads = 1});
      ASSERT_EQ(finding.verdict, is_solvable ? Verdict::duplicate : Verdict::unsolvable) << puzzle.format(board);
      if (finding.duplicate_of) {
        ASSERT_EQ(*finding.duplicate_of <= pack.levels.size(), is_solvable) << puzzle.format(board);
      }
      (is_solvable ? solved : refuted)++;
    }
  }
  EXPECT_GT(std::min(solved, refuted), 500U);
}

TEST(PieceRules, AGameLaysEachPieceOnce) {
  Game game = Game::read(Puzzle::load("lights-out", {.pieces = "11,1"}), "11_/001");
  const std::vector<Button> buttons = game.buttons();
  ASSERT_EQ(buttons.size(), 10U);
  EXPECT_EQ(buttons[1].kind, "");
  EXPECT_EQ(std::tuple(buttons[3].kind, buttons[3].index, buttons[3].cell), std::tuple("piece", 0U, 4U));
  EXPECT_EQ(std::tuple(buttons[9].kind, buttons[9].index, buttons[9].cell), std::tuple("piece", 1U, 5U));
  EXPECT_FALSE(game.allows(1));
  game.press(0);
  EXPECT_THROW(game.press(2), InputError);
  game.press(9);
  EXPECT_TRUE(game.wrong_cells().empty());
  game.set_cells(std::vector<std::uint8_t>(6));
  EXPECT_TRUE(game.allows(2));
}

TEST(CounterRules, AGameStopsAtTheLimitOfACounter) {
  const RuleOptions rules{.goal = "uniform", .reversible = true, .ends = "none", .moves = "1 -300 0"};
  Game game = Game::read(Puzzle::load("lights-out", rules), "1000000000000 -7 293");
  EXPECT_FALSE(game.allows(0));
  game.press(1);
  EXPECT_EQ(game.puzzle().format(game.board()), "999999999999 293 293");
  EXPECT_EQ(game.wrong_cells(), std::vector<std::size_t>{0});
}

}  // namespace
}  // namespace minflip::testing
