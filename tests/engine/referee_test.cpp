// The referee alone, on answers and certificates for counters and pieces that are right, and that are nearly so.
#include "engine/support.hpp"

namespace minflip::testing {
namespace {

using detail::Outcome;

Values whole_numbers(std::initializer_list<std::int64_t> numbers) {
  Values values(numbers.size(), Values::unlimited);
  for (std::size_t i = 0; const std::int64_t number : numbers) values.set(i++, number);
  return values;
}

struct Refereed {
  Refereed(const RuleOptions& options, std::string_view text)
      : puzzle(Puzzle::load("lights-out", options)), board(puzzle.board(text)), referee(puzzle.spec(), board) {}

  std::optional<Outcome> replay(std::initializer_list<std::int64_t> presses) const {
    return referee.replay(board.cells, whole_numbers(presses));
  }
  bool refutes(std::initializer_list<std::int64_t> weights, std::int64_t modulus = 0) const {
    return referee.refutes(board.cells, whole_numbers(weights), modulus);
  }

  Puzzle puzzle;
  Board board;
  detail::Referee referee;
};

TEST(Referee, ValuesHoldSignedNumbersOf64Bits) {
  const Values values = whole_numbers({INT64_MIN, -1, INT64_MAX});
  EXPECT_EQ(std::tuple(values[0], values[1], values[2]), std::tuple(INT64_MIN, -1, INT64_MAX));
  EXPECT_EQ(values.limit(), Values::unlimited);
  EXPECT_EQ(Values(3, 5).limit(), 256U);
  EXPECT_EQ(Values(2, 2), whole_numbers({0, 0}));
}

TEST(Referee, CountersNeverGoRound) {
  const Refereed game({.goal = "260 ? 30", .ends = "none", .moves = "4 1 0/0 1 1"}, "0 0 -2");
  EXPECT_EQ(game.replay({65, 32}), (Outcome{97, 0}));
  EXPECT_EQ(game.replay({65 + 64, 32}), (Outcome{161, 1}));
  EXPECT_EQ(game.replay({65 + (std::int64_t{1} << 62), 32}).value().misses, 1);  // 64 bits would lose 4 times 2^62
  EXPECT_EQ(game.replay({INT64_MAX, INT64_MAX}).value().cost, INT64_MAX);
  EXPECT_FALSE(game.replay({65, -32}));
  EXPECT_FALSE(game.replay({65}));

  const Refereed alike({.goal = "uniform", .reversible = true, .ends = "none", .moves = "110/011"}, "-5 -5 -3");
  EXPECT_EQ(alike.replay({2, 0, 0, 0}), (Outcome{2, 0}));
  EXPECT_EQ(alike.replay({0, 0, 0, 2}), (Outcome{2, 1}));
}

TEST(Referee, ACertificateForCountersIsARemainderOrASumThatNeverRises) {
  const Refereed even({.goal = "3 4", .ends = "none", .moves = "2 2/4 0"}, "0 0");
  EXPECT_TRUE(even.refutes({1, 0}, 2));
  EXPECT_TRUE(even.refutes({-1, 1}));
  EXPECT_FALSE(even.refutes({0, 1}, 2));  // the goal has the board's remainder
  EXPECT_FALSE(even.refutes({1, 0}, 4));  // a move changes it
  EXPECT_FALSE(even.refutes({1, 0}));     // a move raises it
  EXPECT_FALSE(even.refutes({-1, 0}));    // the goal's is lower
  EXPECT_FALSE(even.refutes({1, 0}, -2));
  EXPECT_FALSE(even.refutes({std::int64_t{1} << 62, std::int64_t{1} << 62}));  // in 64 bits no move would change it

  EXPECT_FALSE(
      Refereed({.goal = "3 4", .reversible = true, .ends = "none", .moves = "2 2/4 0"}, "0 0").refutes({-1, 1}));
  EXPECT_FALSE(Refereed({.goal = "? 4", .ends = "none", .moves = "2 2/4 0"}, "0 0").refutes({-1, 1}));
  const Refereed alike({.goal = "uniform", .ends = "none", .moves = "1 0"}, "3 1");
  EXPECT_TRUE(alike.refutes({-1, 1}));
  EXPECT_FALSE(alike.refutes({-1, 0}));  // it speaks of one goal alone
}

TEST(Referee, EachPieceIsLaidOnceAndClearOfTheHoles) {
  const Refereed game({.pieces = "11,1"}, "11_/001");
  EXPECT_EQ(game.replay({1, 0, 0, 0, /**/ 0, 0, 0, 0, 0, 1}), (Outcome{2, 0}));
  EXPECT_EQ(game.replay({0, 0, 1, 0, /**/ 0, 0, 0, 0, 0, 1}), (Outcome{2, 4}));
  EXPECT_FALSE(game.replay({0, 1, 0, 0, /**/ 0, 0, 0, 0, 0, 1}));
  EXPECT_FALSE(game.replay({0, 0, 0, 0, /**/ 1, 1, 0, 0, 0, 1}));
  EXPECT_FALSE(game.replay({3, 0, 0, 0, /**/ 0, 0, 0, 0, 0, 1}));
}

TEST(Referee, ACertificateForPiecesCountsWhatEachAdds) {
  const Refereed odd({.pieces = "11,1"}, "110/000"), chequered({.pieces = "11"}, "101/000");
  EXPECT_TRUE(odd.refutes({1, 1, 1, 1, 1, 1}));
  EXPECT_FALSE(odd.refutes({1, 0, 1, 0, 1, 0}));  // the small piece adds 0 or 1
  EXPECT_TRUE(chequered.refutes({1, 0, 1, 0, 1, 0}));
  EXPECT_FALSE(chequered.refutes({1, 1, 1, 1, 1, 1}));
  EXPECT_FALSE(Refereed({.goal = "uniform", .pieces = "11"}, "100").refutes({1, 1, 1}));
}

}  // namespace
}  // namespace minflip::testing
