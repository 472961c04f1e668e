// The Howell form, the parts of a code and its syndromes, against the span itself.
#include <cmath>
#include <set>

#include "algebra/echelon.hpp"
#include "algebra/syndromes.hpp"
#include "algebra/system.hpp"
#include "engine/support.hpp"

namespace minflip::testing {
namespace {

using Vector = std::vector<int>;
using Span = std::set<Vector>;

struct Matrix {
  int states;
  std::size_t length;
  std::vector<Values> rows;
};

// Multiples of a divisor of K are what plain elimination gets wrong, so many rows are such.
Matrix random_matrix(Dice& dice, int states) {
  Matrix matrix{states, static_cast<std::size_t>(dice.between(1, states == 2 ? 9 : states <= 6 ? 4 : 3))};
  for (int rows = dice.between(0, 4); rows > 0; rows--) {
    Values& row = matrix.rows.emplace_back(matrix.length, states);
    const int factor = dice.one_in(2) ? 1 : dice.between(1, states - 1);
    for (std::size_t i = 0; i < matrix.length; i++)
      row.set(i, dice.one_in(3) ? 0 : dice.between(0, states - 1) * factor % states);
  }
  return matrix;
}

Span span_of(const Matrix& matrix) {
  Span span = {Vector(matrix.length)};
  for (const Values& row : matrix.rows)
    for (Vector word : Span(span))
      for (int times = 1; times < matrix.states; times++) {
        for (std::size_t i = 0; i < word.size(); i++) word[i] = (word[i] + static_cast<int>(row[i])) % matrix.states;
        span.insert(word);
      }
  return span;
}

int dot(const Values& a, const Values& b, int states) {
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < a.size(); i++) sum += a[i] * b[i];
  return static_cast<int>(sum % states);
}

class Algebra : public OnEveryTarget {
 protected:
  template <typename Check>
  void on_random_matrices(Check check) {
    for (int round = 0; round < 330 && !HasFailure(); round++) {
      SCOPED_TRACE(seed(round));
      Dice dice(seed(round));
      check(random_matrix(dice, 2 + round % 11), dice);
    }
  }

  detail::Code reduced(const Matrix& matrix) {
    detail::Code code({matrix.states, matrix.length});
    code.generators = matrix.rows;
    code.reduce(budget);
    return code;
  }

  const Limits limits{};
  detail::Budget budget{limits};
};
INSTANTIATE_TEST_SUITE_P(Targets, Algebra, ::testing::ValuesIn(simd::supported_targets()));

TEST_P(Algebra, AnEchelonClearsItsSpanAndSeparatesEveryOtherWord) {
  on_random_matrices([](const Matrix& matrix, Dice& dice) {
    detail::Echelon echelon(matrix.states);
    for (const Values& row : matrix.rows) echelon.insert(row);
    const Span span = span_of(matrix);
    std::size_t words = 1;
    for (std::size_t i = 0; i < echelon.size(); i++) words *= echelon.radix(i);
    EXPECT_EQ(words, span.size());
    for (int trial = 0; trial < 20; trial++) {
      const Values word = dice.values(matrix.length, matrix.states);
      Values rest = word;
      const std::size_t stuck = echelon.reduce(rest, matrix.length);
      EXPECT_EQ(stuck == matrix.length, span.contains(listed(word)));
      if (stuck == matrix.length) continue;
      const Values weights = echelon.separator(stuck, matrix.length);
      EXPECT_NE(dot(weights, word, matrix.states), 0);
      for (const Values& row : matrix.rows) EXPECT_EQ(dot(weights, row, matrix.states), 0);
    }
  });
}

TEST_P(Algebra, WhatIsZeroBeforeAColumnIsMadeOfTheLaterRows) {
  on_random_matrices([&](const Matrix& matrix, Dice&) {
    const detail::Code code = reduced(matrix);
    Span wanted = span_of(matrix);
    Matrix later{matrix.states, matrix.length, code.generators};
    for (std::size_t column = 0; column < matrix.length; column++) {
      EXPECT_EQ(span_of(later), wanted) << column;
      std::erase_if(wanted, [&](const Vector& word) { return word[column] != 0; });
      std::erase_if(later.rows, [&](const Values& row) { return row[column] != 0; });
    }
  });
}

TEST_P(Algebra, TheReducedFormDependsOnTheSpanAlone) {
  on_random_matrices([&](const Matrix& matrix, Dice& dice) {
    Matrix mixed = matrix;
    std::ranges::reverse(mixed.rows);
    for (std::size_t i = 1; i < mixed.rows.size(); i++)
      detail::add_multiple(mixed.rows[i], mixed.rows[i - 1], dice.between(0, matrix.states - 1), matrix.states);
    EXPECT_TRUE(reduced(mixed).generators == reduced(matrix).generators);
  });
}

TEST_P(Algebra, ThePartsAreIndependentAndCannotBeSplit) {
  on_random_matrices([&](const Matrix& matrix, Dice&) {
    const Span span = span_of(matrix);
    const auto words_seen_on = [&](unsigned coordinates) {
      Span seen;
      for (Vector word : span) {
        for (std::size_t i = 0; i < word.size(); i++) word[i] *= static_cast<int>(coordinates >> i & 1);
        seen.insert(word);
      }
      return seen.size();
    };
    std::size_t words = 1;
    for (const detail::Part& part : detail::independent_parts(reduced(matrix), matrix.length, budget)) {
      unsigned all = 0;
      for (const std::uint32_t i : part.coordinates) all |= 1U << i;
      EXPECT_EQ(part.code.size(), words_seen_on(all));
      words *= words_seen_on(all);
      for (unsigned some = (all - 1) & all; some != 0; some = (some - 1) & all)
        EXPECT_GT(words_seen_on(some) * words_seen_on(all ^ some), words_seen_on(all));
    }
    EXPECT_EQ(words, span.size());
  });
}

TEST_P(Algebra, EachNumberOfASyndromeIsAnotherCoset) {
  on_random_matrices([&](const Matrix& checks, Dice&) {
    std::vector<detail::Counts> rows;
    for (const Values& row : checks.rows) std::ranges::copy(listed(row), rows.emplace_back(row.size()).begin());
    const detail::Syndromes syndromes(rows, checks.length, checks.states, budget);
    const auto sums_of = [&](const detail::Counts& counts) {
      Values word(checks.length, checks.states);
      for (std::size_t i = 0; i < checks.length; i++) word.set(i, counts[i]);
      Vector sums(checks.rows.size());
      std::ranges::transform(checks.rows, sums.begin(),
                             [&](const Values& row) { return dot(row, word, checks.states); });
      return sums;
    };
    Span seen;
    for (std::size_t number = 0; number < syndromes.size(); number++) seen.insert(sums_of(syndromes.member(number)));
    EXPECT_EQ(seen.size(), syndromes.size());
    EXPECT_EQ(seen.size(), span_of(checks).size());
    for (std::size_t i = 0; i < checks.length; i++) {
      detail::Counts unit(checks.length);
      unit[i] = 1;
      EXPECT_EQ(sums_of(syndromes.member(syndromes.number_of(i))), sums_of(unit));
    }
  });
}

// With so many moves the system is built by a pass for each cell, and most of its kernel is never eliminated.
TEST_P(Algebra, ManyMovesOnFewCellsHaveTheWholeKernel) {
  for (int round = 0; round < 20; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const int states = 2 + round % 5;
    const Puzzle puzzle = puzzle_of(random_wiring(dice, states, 3, round % 2 == 0 ? 300 : 40, 2));
    const Rules rules(puzzle.spec());
    const detail::Referee referee(puzzle.spec(), rules.blank());
    const detail::LinearSystem system(rules, budget);
    Matrix moves{states, rules.places()};
    detail::Echelon kernel(states);
    for (std::size_t move = 0; move < rules.moves(); move++) {
      Values& row = moves.rows.emplace_back(rules.places(), states);
      for (const auto& [cell, step] : rules.changes(move)) row.set(cell, step);
    }
    double claimed = 0, spanned = 0;
    for (std::size_t i = 0; i < system.radices().size(); i++) {
      const Values pattern = system.generator(i, budget);
      ASSERT_EQ(referee.after(rules.blank().cells, pattern), rules.blank().cells);
      kernel.insert(pattern);
      claimed += std::log(system.radices()[i]);
    }
    for (std::size_t i = 0; i < kernel.size(); i++) spanned += std::log(kernel.radix(i));
    const double truth = static_cast<double>(rules.moves()) * std::log(states) - std::log(span_of(moves).size());
    EXPECT_NEAR(claimed, truth, 1e-6);
    EXPECT_NEAR(spanned, truth, 1e-6);
  }
}

}  // namespace
}  // namespace minflip::testing
