// The transition function against the referee and the oracle, and the costs against their definition.
#include "base/threads.hpp"
#include "engine/coset/digits.hpp"
#include "engine/support.hpp"
#include "model/symmetry.hpp"
#include "problem/transitions.hpp"

namespace minflip::testing {
namespace {

using detail::Transitions;

Spec conditional_grid(Dice& dice, int states) {
  Spec spec = random_grid(dice, states, dice.between(1, 6), dice.between(1, 6));
  const int cells = static_cast<int>(spec.rows * spec.columns);
  spec.mode = static_cast<detail::Mode>(dice.between(0, 2));
  spec.moves = random_wiring(dice, states, cells, 4, 3).moves;
  for (Move& move : spec.moves) {
    if (dice.one_in(2)) move.home = dice.between(0, cells - 1);
    while (dice.one_in(2)) move.when.emplace_back(dice.between(0, cells - 1), dice.between(0, states - 1));
  }
  return spec;
}

void expect_true_presses(const Rules& rules, const Transitions& transitions, const Board& board) {
  const detail::Referee referee(rules.shared_spec(), board);
  const Oracle oracle(rules);
  std::vector<Transitions::Word> start(transitions.words());
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    transitions.add(start.data(), cell, static_cast<int>(board.cells[cell]));
  for (std::size_t move = 0; move < rules.moves(); move++) {
    ASSERT_EQ(transitions.allows(start.data(), move), oracle.pressed(listed(board.cells), move).has_value()) << move;
    if (!rules.exists(move)) continue;
    Values once(rules.moves(), rules.states());
    once.set(move, 1);
    const Values wanted = referee.after(board.cells, once);
    std::vector<Transitions::Word> words = start;
    transitions.press(words.data(), move);
    for (std::size_t cell = 0; cell < rules.places(); cell++)
      ASSERT_EQ(transitions.state(words.data(), cell), wanted[cell]) << move;
    if (rules.states() == 2) {
      const Transitions::Masks masks = transitions.masks(move);
      ASSERT_EQ(start[0] ^ masks.flips, words[0]);
      ASSERT_EQ((start[0] & masks.tested) == masks.expected, oracle.pressed(listed(board.cells), move).has_value());
    }
    transitions.undo(words.data(), move);
    ASSERT_EQ(words, start);
  }
}

TEST(Transitions, AgreeWithTheRefereeInEveryPacking) {
  const Limits limits;
  detail::Budget budget(limits);
  for (int round = 0; round < 300; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const int states = round % 3 == 0 ? 2 : dice.between(3, round % 3 == 1 ? 9 : 256);
    const Rules rules(puzzle_of(conditional_grid(dice, states)).spec());
    const Board board = random_board(rules, dice);
    Transitions tight(rules, std::bit_width(static_cast<unsigned>(states - 1)));
    tight.tabulate(budget);
    ASSERT_NO_FATAL_FAILURE(expect_true_presses(rules, tight, board));
    ASSERT_NO_FATAL_FAILURE(expect_true_presses(rules, Transitions(rules), board));

    Values presses = dice.values(rules.moves(), states);
    for (std::size_t move = 0; move < rules.moves(); move++)
      if (!rules.exists(move)) presses.set(move, 0);
    const Values before = Transitions(rules).before(board.cells, presses);
    ASSERT_EQ(listed(detail::Referee(rules.shared_spec(), board).after(before, presses)), listed(board.cells));
  }
}

template <typename Score>
void expect_plain_charges(Dice& dice, int states, detail::Metric metric) {
  const std::int64_t weight = dice.between(1, 100) * (std::int64_t{1} << (8 * sizeof(Score) - 16));
  const detail::Costs costs(states, 1, {metric}, {weight});
  std::vector<std::uint8_t> digits(dice.between(1, 300));
  for (std::uint8_t& digit : digits) digit = dice.between(0, states - 1);
  const int start = dice.between(0, states - 1);
  std::vector<Score> scores(digits.size(), 7);
  detail::charge(scores.data(), digits.data(), digits.size(), costs[0], start);
  for (std::size_t i = 0; i < digits.size(); i++) {
    const int count = (start + digits[i]) % states;
    ASSERT_EQ(scores[i], 7 - weight * (metric == detail::Metric::lee ? std::min(count, states - count)
                                       : metric == detail::Metric::hamming && count != 0 ? 1
                                                                                         : count))
        << states;
  }
}

using Charges = OnEveryTarget;
INSTANTIATE_TEST_SUITE_P(Targets, Charges, ::testing::ValuesIn(simd::supported_targets()));

TEST_P(Charges, FollowTheTableForEveryNumberOfStates) {
  Dice dice(seed(0));
  for (int states = 2; states <= 256; states++)
    for (const detail::Metric metric : {detail::Metric::presses, detail::Metric::hamming, detail::Metric::lee}) {
      expect_plain_charges<std::int16_t>(dice, states, metric);
      expect_plain_charges<std::int32_t>(dice, states, metric);
      expect_plain_charges<std::int64_t>(dice, states, metric);
    }
}

TEST(Sharing, EachUnitRunsOnceAndAFailureReachesTheCaller) {
  const Limits limits{.threads = 4};
  const detail::Budget budget(limits);
  std::vector<int> runs(1000);
  detail::parallel_for(runs.size(), budget, [&](std::size_t unit) { runs[unit]++; });
  EXPECT_EQ(runs, std::vector<int>(1000, 1));
  const auto fail_last = [](unsigned number) {
    if (number == 3) throw InputError("the last");
  };
  EXPECT_THROW(detail::ThreadGroup::run(4, fail_last), InputError);
}

// A small board's moves are compared one by one, and a large one's by their shape.
TEST(Symmetries, ALargeBoardHasThoseOfASmallOne) {
  const auto images_of_a_tap = [](Spec spec, std::size_t side, bool locked) {
    spec.rows = spec.columns = side;
    if (locked) spec.locked = {side, side, Values(side * side, 2)};
    if (locked) spec.locked.cells.set(0, 1);
    std::vector<std::pair<int, int>> images;
    for (const detail::Symmetry& turn : detail::symmetries_of(Rules(puzzle_of(spec).spec())))
      images.emplace_back(turn(detail::Tap{1, 2}).row, turn(detail::Tap{1, 2}).column);
    return images;
  };
  for (int round = 0; round < 24; round++) {
    Dice dice(round);
    Spec spec = grid(0, 0, Shape::rows);
    if (round % 8 != 0) {
      spec.shapes.clear();
      spec.stencil = {{0, 0}, {1, 0}};
      for (const detail::Tap tap : {detail::Tap{-1, 0}, {0, 1}, {0, -1}})
        if (!dice.one_in(3)) spec.stencil->push_back(tap);
    }
    EXPECT_EQ(images_of_a_tap(spec, 190, round % 2 == 1), images_of_a_tap(spec, 6, round % 2 == 1)) << round;
  }
}

}  // namespace
}  // namespace minflip::testing
