// Unequal counts on the reduced lattice, on puzzles too large for a search of their boards; and the whole numbers that
// it rests on.
#include "base/integer.hpp"
#include "engine/support.hpp"

namespace minflip::testing {
namespace {

using detail::Integer;

TEST(Slices, AgreesWithTheTriangularBasis) {
  int solved = 0;
  for (int round = 0; round < 60; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    Spec spec = unequal_rings(dice, dice.between(5, 8), dice.between(7, 11));
    for (Move& move : spec.moves) {
      move.reversible = round % 3 != 0 && dice.one_in(round % 3);
      if (round % 4 == 0) move.cost = dice.between(0, 5);
      if (round % 4 == 1) move.cost = dice.between(100'000'000, 1'000'000'000);
    }
    if (round % 5 == 0) spec.goal.kind = Goal::Kind::uniform;
    const Puzzle puzzle = puzzle_of(spec);
    const Board board = random_board(Rules(puzzle_of(spec).spec()), dice);
    const Want want = round % 4 == 2 ? Want::all : Want::shortest;
    const Result ours = *solve_by(puzzle, board, "slices", want), plain = *solve_by(puzzle, board, "lattice", want);
    ASSERT_EQ(std::pair(ours.status, ours.cost), std::pair(plain.status, plain.cost));
    ASSERT_EQ(ours.solutions, plain.solutions);
    if (has_free_move(Rules(puzzle_of(spec).spec()))) {
      ASSERT_EQ(detail::sum_of(ours.presses), detail::sum_of(plain.presses));
    }
    solved += ours.method == "slices" ? 1 : 0;
  }
  EXPECT_GT(solved, 30);
}

// The goal is so few presses away that the plain search can prove it.
TEST(Slices, FindsAShortAnswerAmongManyRings) {
  Dice dice(1);
  const Spec spec = unequal_rings(dice, 24, 24);
  const Puzzle puzzle = puzzle_of(spec);
  Values presses(24, 9);
  for (std::size_t move = 0; move < 24; move += 4) presses.set(move, 1);
  Board board = Rules(puzzle_of(spec).spec()).blank();
  Spec turned = spec;
  turned.goal = {Goal::Kind::board, board};
  turned.goal.board.cells = detail::Referee(std::make_shared<Spec>(spec), board).after(board.cells, presses);
  EXPECT_EQ(solve_by(puzzle_of(turned), board, "slices")->cost, 6);
  EXPECT_EQ(solve_by(puzzle_of(turned), board, "lattice")->cost, 6);
}

TEST(Slices, ProvesTwentyRingsAlikeOnAnyThreads) {
  Dice dice(3);
  const Spec spec = unequal_rings(dice, 20, 22);
  const Board board = random_board(Rules(puzzle_of(spec).spec()), dice);
  const Result alone = Solver(puzzle_of(spec)).solve(board, {}, {.threads = 1});
  ASSERT_EQ(std::pair(alone.status, alone.method), std::pair(Status::optimal, std::string_view("slices")));
  EXPECT_EQ(Solver(puzzle_of(spec)).solve(board, {}, {.threads = 3}).presses, alone.presses);
}

Integer random_integer(Dice& dice) {
  const std::array<std::int64_t, 6> edges = {0, INT32_MAX, std::int64_t{1} << 62, INT64_MAX, INT64_MIN, 3'037'000'500};
  Integer number = Integer(edges[dice.raw() % edges.size()]) + dice.between(-2, 2);
  while (dice.one_in(3)) number = number * static_cast<std::int64_t>(dice.raw() >> dice.between(1, 63)) + 1;
  return dice.one_in(2) ? number : -number;
}

TEST(Integer, KeepsTheLawsOfArithmeticAcrossTheEdgeOfAWord) {
  Dice dice(1);
  for (int round = 0; round < 5000; round++) {
    SCOPED_TRACE(round);
    const Integer a = random_integer(dice), b = random_integer(dice), c = magnitude(random_integer(dice)) + 1;
    ASSERT_TRUE((a + b) * c - a * c == b * c && a * c / c == a);
    ASSERT_TRUE((a <=> b) == ((a - b).sign() <=> 0) && compare_products(a, c, c, b) == (a <=> b));
    const Integer left = residue_of(a, c);
    ASSERT_TRUE(left >= 0 && left < c && floor_quotient(a, c) * c + left == a);
    ASSERT_TRUE(ceiling_quotient(a, c) == -floor_quotient(-a, c) && gcd(a * c, (a + 1) * c) == c);
    Integer sum = a, minor = a * c;
    sum.add_product(b, c);
    minor.eliminate(b, c, sum, c);
    ASSERT_TRUE(sum == a + b * c && minor == a * b - sum);
    ASSERT_EQ(a.is_small(), a.bits() <= 62);
    ASSERT_TRUE(magnitude(Integer::nearest(a.to_double()) - a) * (std::int64_t{1} << 50) <= magnitude(a));
  }
}

}  // namespace
}  // namespace minflip::testing
