// The searches for pieces, against a list of all that the pieces can add.
#include <cmath>
#include <set>

#include "engine/pieces/attempts.hpp"
#include "engine/pieces/band_inverse.hpp"
#include "engine/pieces/likelihood.hpp"
#include "engine/pieces/odds.hpp"
#include "engine/pieces/piece_slips.hpp"
#include "engine/pieces/place_scores.hpp"
#include "engine/pieces/sweep.hpp"
#include "engine/support.hpp"

namespace minflip::testing::piece_search {
namespace {

using detail::Budget;
using detail::Piece;
using detail::PieceSet;
using detail::Problem;
namespace laying = detail::laying;

const Limits one_thread{.threads = 1};
bool always() { return true; }

Piece random_piece(Dice& dice, int rows, int columns, int max_step) {
  Piece piece{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)};
  while (piece.taps.empty())
    for (int cell = 0; cell < rows * columns; cell++)
      if (!dice.one_in(3)) piece.taps.push_back({cell / columns, cell % columns, dice.between(1, max_step)});
  return piece;
}

Values a_few_cells(Dice& dice, std::size_t cells, int most) {
  Values marked(cells, 2);
  for (int left = dice.between(1, most); left > 0; left--) marked.set(dice.raw() % cells, 1);
  return marked;
}

bool each_has_a_place(const Problem& problem) {
  Budget budget(one_thread);
  return std::ranges::all_of(PieceSet(problem, budget).shapes, [](const auto& shape) { return shape.usable != 0; });
}

// Perhaps with equal pieces, large steps, holes, open cells and barred places.
Problem small_problem(Dice& dice) {
  const int states = std::array{2, 2, 3, 3, 4, 5, 6, 17, 256}[dice.between(0, 8)];
  const int rows = dice.between(1, 4), columns = dice.between(1, 4), max_step = dice.one_in(2) ? 1 : states - 1;
  std::vector<Piece> pieces;
  for (int left = dice.between(1, rows * columns > 9 ? 4 : 5); left > 0; left--)
    if (!pieces.empty() && dice.one_in(4))
      pieces.push_back(Piece(pieces.front()));
    else
      pieces.push_back(random_piece(dice, dice.between(1, rows), dice.between(1, columns), max_step));
  Problem::Rows board{.count = static_cast<std::size_t>(rows * columns), .modulus = states};
  if (dice.one_in(4)) board.holes = a_few_cells(dice, board.count, 2);
  if (dice.one_in(4)) board.open = a_few_cells(dice, board.count, 3);
  Problem problem(board, pieces, columns);
  if (dice.one_in(6)) problem = Problem(board, pieces, columns, a_few_cells(dice, problem.moves(), 2));
  return each_has_a_place(problem) ? problem : small_problem(dice);
}

// Like a level of Shapeshifter.
Problem level(Dice& dice, std::size_t side, int states, int count) {
  std::vector<Piece> pieces(count);
  for (Piece& piece : pieces) piece = random_piece(dice, dice.between(2, 4), dice.between(2, 4), 1);
  return {{.count = side * side, .modulus = states}, pieces, side};
}

Cells with_move(const Problem& problem, Cells sum, std::size_t move) {
  for (const auto& [cell, step] : problem.changes(move))
    if (problem.counts(cell)) sum[cell] = (sum[cell] + step) % problem.states();
  return sum;
}

std::set<Cells> every_sum(const Problem& problem) {
  std::set<Cells> sums = {Cells(problem.places())};
  for (std::size_t piece = 0; piece < problem.pieces().size(); piece++) {
    const auto [first, count] = problem.placings(piece);
    for (const Cells& sum : std::exchange(sums, {}))
      for (std::size_t move = first; move < first + count; move++)
        if (problem.exists(move)) sums.insert(with_move(problem, sum, move));
  }
  return sums;
}

Cells sum_of_layout(const Problem& problem, const laying::Layout& layout) {
  EXPECT_EQ(layout.size(), problem.pieces().size());
  Cells sum(problem.places());
  for (std::size_t piece = 0; piece < layout.size(); piece++) {
    EXPECT_LT(layout[piece] - problem.placings(piece).first, problem.placings(piece).count);
    EXPECT_TRUE(problem.exists(layout[piece]));
    sum = with_move(problem, sum, layout[piece]);
  }
  return sum;
}

laying::Layout random_layout(const Problem& problem, Dice& dice) {
  laying::Layout layout;
  while (layout.size() < problem.pieces().size()) {
    const auto [first, count] = problem.placings(layout.size());
    if (const std::size_t move = first + dice.raw() % count; problem.exists(move)) layout.push_back(move);
  }
  return layout;
}

Values values_of(const Problem& problem, const Cells& cells) {
  Values values(cells.size(), problem.states());
  for (std::size_t cell = 0; cell < cells.size(); cell++) values.set(cell, cells[cell]);
  return values;
}

// One that can be met; but half of the time, a step is then moved to another cell, which keeps the total.
Cells random_need(const Problem& problem, Dice& dice) {
  Cells need = sum_of_layout(problem, random_layout(problem, dice));
  if (dice.one_in(2)) return need;
  for (const int step : {1, problem.states() - 1})
    if (const std::size_t cell = dice.raw() % need.size(); problem.counts(cell))
      need[cell] = (need[cell] + step) % problem.states();
  return need;
}

Values start_for(const Problem& problem, Cells need) {
  for (auto& cell : need) cell = (problem.states() - cell) % problem.states();
  return values_of(problem, need);
}

Result solve(const Problem& problem, const Cells& need, const std::string& method, const Limits& limits = one_thread) {
  Budget budget(limits);
  detail::LocalRunner runner(budget, nullptr);
  detail::Prepared prepared(std::make_shared<const Problem>(problem));
  return detail::cheapest(prepared, start_for(problem, need), {budget, runner, {.method = method}});
}

Cells sum_of_answer(const Problem& problem, const Result& result) {
  laying::Layout layout;
  detail::for_each_nonzero(result.presses, [&](std::size_t move, int) { layout.push_back(move); });
  return sum_of_layout(problem, layout);
}

class PieceSearch : public OnEveryTarget {
 protected:
  Budget budget{one_thread};
};
INSTANTIATE_TEST_SUITE_P(Targets, PieceSearch, ::testing::ValuesIn(simd::supported_targets()));

TEST_P(PieceSearch, EachMethodSolvesJustWhatCanBeSolved) {
  int solved = 0, refuted_by_search = 0;
  for (int round = 0; round < 200; round++) {
    SCOPED_TRACE(round);
    Dice dice(seed(round));
    const Problem problem = small_problem(dice);
    const Cells need = random_need(problem, dice);
    const bool solvable = every_sum(problem).contains(need);
    for (const std::string method : {"", "beam", "layouts"}) {
      const Result result = solve(problem, need, method);
      ASSERT_EQ(result.status, solvable ? Status::optimal : Status::unsolvable) << method;
      if (solvable) {
        ASSERT_EQ(sum_of_answer(problem, result), need) << method;
      }
      solved += solvable ? 1 : 0;
      refuted_by_search += !solvable && result.certificate.empty() ? 1 : 0;
    }
  }
  EXPECT_GT(solved, 200);
  EXPECT_GT(refuted_by_search, 30);
}

TEST_P(PieceSearch, ABeamWithRoomForAllFindsASolutionThroughAnyWindow) {
  for (int round = 0; round < 100; round++) {
    SCOPED_TRACE(round);
    Dice dice(seed(round));
    const Problem problem = small_problem(dice);
    const PieceSet pieces(problem, budget);
    const Cells need = sum_of_layout(problem, random_layout(problem, dice));
    laying::Beam beam = laying::Attempts(pieces, budget).plan(0).beam;
    do {
      beam.window_rows = dice.between(1, 3);
      beam.window_columns = dice.between(1, 3);
    } while (std::pow(problem.states(), beam.window_rows * beam.window_columns) > 5000);
    beam.width = 100000;
    const auto odds =
        dice.one_in(2) ? laying::guess_odds(pieces, values_of(problem, need), round, always) : std::vector<float>();
    const auto endings = laying::run_beam(pieces, values_of(problem, need), beam, odds, always);
    ASSERT_EQ(endings.size(), 1U);
    ASSERT_EQ(sum_of_layout(problem, endings[0].layout), need);
  }
}

TEST_P(PieceSearch, APlaceGainsWhatTheBoardAfterItScoresMore) {
  Dice dice(seed(0));
  for (const auto& [rows, columns] : {std::pair(1, 1), {2, 2}, {2, 3}, {3, 2}}) {
    const Problem problem = level(dice, 7, 3, 5);
    const PieceSet pieces(problem, budget);
    const laying::Windows windows(pieces, rows, columns);
    laying::Likelihood likelihood(pieces, windows, false);
    for (const laying::Shape& shape : pieces.shapes)
      likelihood.add({windows, shape}, std::vector(shape.places(), 1.0F / static_cast<float>(shape.places())));
    std::vector<std::int16_t> table(windows.states * windows.lanes());
    likelihood.write_scores(table.data());
    const laying::Overlaps overlaps(windows, pieces.shapes[0]);
    laying::PlaceScores scores(pieces, windows);
    scores.turn_to(pieces.shapes[0], overlaps, table.data());
    const auto score_of = [&](const Cells& cells) {
      std::vector<std::uint8_t> board(cells.begin(), cells.end());
      board.resize(board.size() + simd::group_lanes);
      return scores.score(board.data());
    };
    const Cells after = sum_of_layout(problem, random_layout(problem, dice));
    const int expected = score_of(after);
    for (std::size_t place = 0; place < pieces.shapes[0].places(); place++) {
      const int before = score_of(with_move(problem, after, place));
      ASSERT_EQ(before + scores.gain(place), expected) << place;
    }
  }
}

TEST_P(PieceSearch, TheBandInverseIsAnInverse) {
  constexpr std::size_t size = 45, banded = 37, band = 5;
  Dice dice(seed(0));
  std::array<std::array<float, size>, size> matrix{};
  laying::BandInverse inverse(size, banded, band);
  for (std::size_t row = 0; row < size; row++)
    for (std::size_t column = row; column < size; column++)
      if (column - row <= band || column >= banded)
        inverse.row(row)[column] = matrix[row][column] = matrix[column][row] =
            static_cast<float>(row == column ? 50 : dice.between(-1, 1));
  inverse.invert();
  for (std::size_t row = 0; row < size; row++)
    for (std::size_t column = 0; column < size; column++) {
      float product = 0;
      for (std::size_t i = 0; i < size; i++) product += matrix[row][i] * inverse.inverse_row(i)[column];
      ASSERT_NEAR(product, row == column ? 1 : 0, 1e-5);
    }
}

TEST(PieceBeams, TheOddsFavourWhereThePiecesLie) {
  Dice dice(1);
  Budget budget(one_thread);
  const Problem problem = level(dice, 12, 5, 12);
  const laying::Layout layout = random_layout(problem, dice);
  const auto odds =
      laying::guess_odds(PieceSet(problem, budget), values_of(problem, sum_of_layout(problem, layout)), 1, always);
  ASSERT_EQ(odds.size(), problem.moves());
  int favoured = 0;
  for (std::size_t piece = 0; piece < layout.size(); piece++) {
    const auto own = std::span(odds).subspan(problem.placings(piece).first, problem.placings(piece).count);
    favoured += odds[layout[piece]] == std::ranges::max(own) ? 1 : 0;
  }
  EXPECT_GE(favoured, 9);
}

TEST(PieceBeams, LevelsGetOneAnswerOnAnyThreadsAndInstructionSet) {
  for (const auto& [side, states, count] : {std::tuple(8, 2, 14), {10, 3, 12}, {14, 5, 20}}) {
    Dice dice(side);
    const Problem problem = level(dice, side, states, count);
    const Cells need = sum_of_layout(problem, random_layout(problem, dice));
    const Result first = solve(problem, need, "beam", {.threads = 3});
    ASSERT_EQ(sum_of_answer(problem, first), need);
    Budget budget(one_thread);
    const PieceSet pieces(problem, budget);
    const auto odds = laying::guess_odds(pieces, values_of(problem, need), 1, always);
    for (const std::string_view target : simd::supported_targets()) {
      simd::force_target(target);
      EXPECT_EQ(solve(problem, need, "beam").presses, first.presses) << target;
      EXPECT_EQ(laying::guess_odds(pieces, values_of(problem, need), 1, always), odds) << target;
    }
    simd::force_target(simd::supported_targets().front());
  }
}

TEST(PieceBeams, WhatIsTooWideForTheMemoryIsDealtOut) {
  Dice dice(3);
  const Problem problem = level(dice, 9, 4, 10);
  const Limits little{.memory = 1 << 20, .threads = 1};
  Budget budget(little);
  const PieceSet pieces(problem, budget);
  const laying::Attempts attempts(pieces, budget);
  std::uint64_t number = 0;
  for (; attempts.plan(number).beam.shares < 4; number++) ASSERT_LE(2 * attempts.plan(number).bytes, 1 << 20);
  const Cells need = sum_of_layout(problem, random_layout(problem, dice));
  int solved = 0;
  for (std::uint64_t share = 0; share < 4; share++) {
    const laying::Attempt attempt = attempts.plan(number + share);
    ASSERT_EQ(std::pair(attempt.beam.share, attempt.beam.order), std::pair(share, attempts.plan(number).beam.order));
    for (const laying::Ending& ending : attempts.run(attempt, values_of(problem, need), always)) {
      ASSERT_EQ(sum_of_layout(problem, ending.layout), need);
      solved++;
    }
  }
  EXPECT_GE(solved, 1);
}

TEST(PieceProofs, ASweepMayBeStoppedAndSplitAnywhere) {
  Budget budget(one_thread);
  int splits = 0;
  for (int round = 0; round < 1500; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const Problem problem = small_problem(dice);
    const Cells need = random_need(problem, dice);
    const PieceSet pieces(problem, budget);
    const laying::Sweep sweep(pieces, values_of(problem, need));
    laying::Layout layout;
    for (std::vector<laying::Branch> branches = {sweep.whole()}; !branches.empty() && layout.empty();) {
      if (auto other = laying::split_off(branches.back())) {
        branches.insert(branches.end() - dice.between(0, 1), *other);
        splits++;
      }
      auto outcome = sweep.follow(branches.back(), 1 << dice.between(0, 14));
      branches.pop_back();
      if (!outcome.rest.empty()) branches.push_back(outcome.rest);
      layout = outcome.layout;
    }
    ASSERT_EQ(!layout.empty(), every_sum(problem).contains(need));
    if (!layout.empty()) {
      ASSERT_EQ(sum_of_layout(problem, layout), need);
    }
  }
  EXPECT_GT(splits, 1000);
}

TEST(PieceProofs, EachPieceAddsTheSameUnderACertificate) {
  Budget budget(one_thread);
  int beyond_the_total = 0;
  for (int round = 0; round < 500; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const Problem problem = small_problem(dice);
    const Cells need = random_need(problem, dice);
    const Values weights = PieceSet(problem, budget).refute(values_of(problem, need), budget);
    if (weights.empty()) continue;
    const auto weighed = [&](const Cells& cells) {
      std::int64_t sum = 0;
      for (std::size_t cell = 0; cell < cells.size(); cell++) sum += weights[cell] * cells[cell];
      return sum % problem.states();
    };
    std::set<std::int64_t> sums, sizes;
    for (const Cells& sum : every_sum(problem)) sums.insert(weighed(sum));
    ASSERT_EQ(sums.size(), 1U);
    ASSERT_FALSE(sums.contains(weighed(need)));
    for (std::size_t cell = 0; cell < need.size(); cell++) {
      ASSERT_TRUE(problem.counts(cell) || weights[cell] == 0);
      if (problem.counts(cell)) sizes.insert(weights[cell]);
    }
    beyond_the_total += sizes.size() > 1 ? 1 : 0;
  }
  EXPECT_GT(beyond_the_total, 30);
}

TEST(PieceSlips, OnASmallBoardTheyAreAllThatMakeItSolvable) {
  Budget budget(one_thread);
  std::size_t found = 0;
  for (int round = 0; round < 60; round++) {
    SCOPED_TRACE(round);
    Dice dice(round);
    const Problem problem = small_problem(dice);
    const std::set<Cells> sums = every_sum(problem);
    Cells need = sum_of_layout(problem, random_layout(problem, dice));
    const std::size_t wrong = dice.raw() % need.size();
    need[wrong] = (need[wrong] + dice.between(1, problem.states() - 1)) % problem.states();
    if (!problem.counts(wrong) || sums.contains(need)) continue;
    std::set<detail::Slip> expected;
    for (std::size_t cell = 0; cell < need.size(); cell++)
      for (int state = 0; state < problem.states(); state++) {
        Cells other = need;
        other[cell] = (problem.states() - state) % problem.states();
        if (sums.contains(other)) expected.emplace(cell, state);
      }
    const auto slips = detail::piece_slips(PieceSet(problem, budget), start_for(problem, need), budget);
    ASSERT_EQ(std::set(slips.begin(), slips.end()), expected);
    found += slips.size();
  }
  EXPECT_GT(found, 40U);
}

}  // namespace
}  // namespace minflip::testing::piece_search
