// Random puzzles, and the plain searches that the solver is compared with.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <queue>
#include <random>

#include "model/rules.hpp"
#include "oracle.hpp"
#include "problem/goal_boards.hpp"
#include "problem/transitions.hpp"
#include "simd/kernels.hpp"
#include "verify/referee.hpp"

namespace minflip::testing {

using detail::Goal;
using detail::Rules;
using detail::Shape;
using detail::Spec;

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}
  std::uint64_t raw() { return random_(); }
  int between(int low, int high) { return low + static_cast<int>(random_() % std::max(high - low + 1, 1)); }
  bool one_in(int count) { return between(1, count) == 1; }
  Values values(std::size_t size, int states) {
    Values row(size, states);
    for (std::size_t i = 0; i < size; i++) row.set(i, between(0, states - 1));
    return row;
  }

 private:
  std::mt19937_64 random_;
};

/// Runs each test once for every instruction set that the machine has.
class OnEveryTarget : public ::testing::TestWithParam<std::string_view> {
 protected:
  void SetUp() override { ASSERT_TRUE(simd::force_target(GetParam())); }
  void TearDown() override { simd::force_target(simd::supported_targets().front()); }
  /// Differs between the sets, so that together they try more puzzles.
  static std::uint64_t seed(int round) { return 1000 * (GetParam().size() + GetParam().back()) + round; }
};

inline Puzzle puzzle_of(Spec spec) { return Puzzle(std::make_shared<const Spec>(std::move(spec))); }

inline Spec grid(std::size_t rows, std::size_t columns, Shape shape = Shape::cross, int states = 2) {
  Spec spec;
  spec.states = states;
  spec.rows = rows;
  spec.columns = columns;
  spec.shapes = {shape};
  return spec;
}

inline void add_random_goal(Spec& spec, Dice& dice) {
  spec.goal.kind = static_cast<Goal::Kind>(dice.between(0, 3));
  if (spec.goal.kind != Goal::Kind::board) return;
  const std::size_t places = spec.rows * spec.columns;
  spec.goal.board = {spec.rows, spec.columns, dice.values(places, spec.states)};
  if (dice.one_in(2)) return;
  spec.goal.open = Values(places, 2);
  for (int i = dice.between(1, 3); i > 0; i--) {
    const std::size_t cell = dice.raw() % places;
    spec.goal.open.set(cell, 1);
    spec.goal.board.cells.set(cell, 0);
  }
}

/// Each move changes about one cell in `sparseness`, by a signed step.
inline Spec random_wiring(Dice& dice, int states, int cells, int moves, int sparseness, std::int64_t max_cost = 1) {
  Spec spec;
  spec.states = states;
  spec.is_grid = false;
  spec.rows = 1;
  spec.columns = cells;
  for (int i = 0; i < moves; i++) {
    Move& move = spec.moves.emplace_back();
    for (int cell = 0; cell < cells; cell++)
      if (dice.one_in(sparseness))
        move.changes.emplace_back(cell, dice.between(1, states - 1) - (dice.one_in(2) ? states : 0));
    if (max_cost > 1) move.cost = dice.one_in(6) ? 0 : static_cast<std::int64_t>(1 + dice.raw() % max_cost);
  }
  return spec;
}

/// Each move changes `reach` cells, or now and then fewer, and costs from `least_cost` to `max_cost`.
inline Spec sparse_wiring(Dice& dice, int states, int cells, int moves, int reach, std::int64_t max_cost = 1,
                          std::int64_t least_cost = 1) {
  Spec spec = random_wiring(dice, states, cells, 0, 1);
  for (int i = 0; i < moves; i++) {
    std::map<std::size_t, int> steps;
    for (int change = 0; change < reach; change++) steps[dice.raw() % cells] = dice.between(1, states - 1);
    spec.moves.push_back({"", {steps.begin(), steps.end()}});
    spec.moves.back().cost = least_cost + static_cast<std::int64_t>(dice.raw() % (max_cost - least_cost + 1));
  }
  return spec;
}

/// Cells of 5 to 9 states, and moves that each turn about half of them.
inline Spec unequal_rings(Dice& dice, int rings, int moves) {
  Spec spec = random_wiring(dice, 5, rings, moves, 2);
  spec.states = 9;
  for (int ring = 0; ring < rings; ring++) spec.cell_states.push_back(5 + ring % 5);
  return spec;
}

/// A `cross` grid whose goal leaves about so many cells in a hundred open.
inline Spec open_goal(Dice& dice, std::size_t side, int percent, int states = 2) {
  Spec spec = grid(side, side, Shape::cross, states);
  spec.goal = {Goal::Kind::board, {side, side, Values(side * side, states)}, Values(side * side, 2)};
  for (std::size_t cell = 0; cell < side * side; cell++) spec.goal.open.set(cell, dice.between(1, 100) <= percent);
  return spec;
}

inline Spec gale_berlekamp(std::size_t rows, std::size_t columns) {
  Spec spec = grid(rows, columns, Shape::rows);
  spec.shapes.push_back(Shape::columns);
  return spec;
}

/// Any shapes or stencil, perhaps with joined edges and holes.
inline Spec random_grid(Dice& dice, int states, int rows, int columns) {
  Spec spec = grid(rows, columns, static_cast<Shape>(dice.between(0, 6)), states);
  if (dice.one_in(4)) spec.shapes.push_back(static_cast<Shape>(dice.between(0, rows == columns ? 7 : 6)));
  if (dice.one_in(3)) {
    spec.shapes.clear();
    spec.stencil.emplace();
    const int radius = dice.between(1, 2);
    for (int row = -radius; row <= radius; row++)
      for (int column = -radius; column <= radius; column++)
        if (dice.one_in(2 * radius)) spec.stencil->push_back({row, column, dice.between(1, states - 1)});
  }
  spec.wrap = dice.one_in(3);
  if (dice.one_in(3)) {
    spec.holes = Values(static_cast<std::size_t>(rows) * columns, 2);
    for (int i = dice.between(1, 3); i > 0; i--) spec.holes.set(dice.raw() % spec.holes.size(), 1);
  }
  add_random_goal(spec, dice);
  return spec;
}

/// Two states, where lit and unlit cells are pressed by turns. One more cell, which may end anywhere, tells the turn.
inline Spec by_turns(const Spec& plain) {
  const Rules rules(puzzle_of(plain).spec());
  const std::size_t turn = rules.places();
  Spec spec{.is_grid = false, .rows = 1, .columns = turn + 1};
  spec.goal = {Goal::Kind::board, {1, turn + 1, Values(turn + 1, 2)}, Values(turn + 1, 2)};
  spec.goal.open.set(turn, 1);
  for (std::size_t move = 0; move < rules.moves(); move++)
    for (const int state : {1, 0}) {
      Move& made = spec.moves.emplace_back(
          Move{.changes = {{turn, 1}}, .when = {{*rules.home(move), state}, {turn, 1 - state}}});
      for (const detail::Change& change : rules.changes(move)) made.changes.emplace_back(change.cell, 1);
    }
  return spec;
}

/// A goal board after allowed presses backwards, so that it can be solved.
inline Board walked_back(const Rules& rules, Dice& dice, int presses) {
  const detail::Transitions transitions(rules);
  Board board = rules.blank();
  board.cells = detail::GoalBoards(rules).first();
  for (; presses > 0 && rules.moves() != 0; presses--) {
    const std::size_t move = dice.raw() % rules.directed_moves();
    transitions.undo(board.cells.words(), move);
    if (!transitions.allows(board.cells.words(), move)) transitions.press(board.cells.words(), move);
  }
  return board;
}

inline Board random_board(const Rules& rules, Dice& dice) {
  Board board = rules.blank();
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    if (!rules.is_hole(cell)) board.cells.set(cell, dice.between(0, rules.states(cell) - 1));
  return board;
}

/// The goal after random presses: of every move, or of just so many.
inline Board scrambled(const Rules& rules, Dice& dice, int presses = -1) {
  Board board = rules.blank();
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    if (!rules.is_hole(cell)) board.cells.set(cell, rules.target(cell));
  Values counts = presses < 0 ? dice.values(rules.moves(), rules.states()) : Values(rules.moves(), rules.states());
  for (; presses > 0; presses--) counts.set(dice.raw() % rules.moves(), rules.states() - 1);
  for (std::size_t move = 0; move < rules.moves(); move++)
    if (!rules.exists(move)) counts.set(move, 0);
  board.cells = detail::Referee(rules.shared_spec(), board).after(board.cells, counts);
  return board;
}

inline Board all_on(std::size_t side) {
  Board board{side, side, Values(side * side, 2)};
  for (std::size_t cell = 0; cell < side * side; cell++) board.cells.set(cell, 1);
  return board;
}

struct Truth {
  std::int64_t cost = -1;  ///< -1 if there is no solution
  int misses = INT32_MAX;
  std::int64_t presses = 0;  ///< the fewest at that cost, if a move is free
  int runs = 0;              ///< the fewest of one move, with that cost and those presses, if the rules have end stops
};

inline bool has_free_move(const Rules& rules) {
  return std::ranges::any_of(rules.spec().moves, [](const Move& move) { return move.cost == 0; });
}

inline void expect_fewest_presses(const Rules& rules, const Result& result, const Truth& truth) {
  if (!has_free_move(rules) || truth.cost < 0) return;
  ASSERT_EQ(result.stopped, Stop::none);
  ASSERT_EQ(static_cast<std::int64_t>(detail::sum_of(result.presses)), truth.presses);
}

/// Dijkstra's search of the boards, one press at a time.
inline Truth search_states(const Rules& rules, const Values& start) {
  const Oracle oracle(rules);
  using Place = std::pair<Cells, std::size_t>;                // a board, and the move that led to it where runs count
  using Price = std::tuple<std::int64_t, std::int64_t, int>;  // the cost, the presses and the runs
  std::priority_queue<std::pair<Price, Place>, std::vector<std::pair<Price, Place>>, std::greater<>> open;
  std::map<Place, Price> spent = {{{listed(start), SIZE_MAX}, {}}};
  open.emplace(Price(), spent.begin()->first);
  Truth truth;
  while (!open.empty()) {
    const auto [price, place] = open.top();
    open.pop();
    if (price > spent[place]) continue;
    truth.misses = std::min(truth.misses, oracle.wrong_cells(place.first));
    const auto [cost, presses, runs] = price;
    if (truth.misses == 0) return {cost, 0, presses, runs};
    for (std::size_t move = 0; move < rules.directed_moves(); move++) {
      const std::optional<Cells> cells = oracle.pressed(place.first, move);
      if (!cells) continue;
      const Place next(*cells, rules.spec().end_stops ? move : SIZE_MAX);
      const Price then(cost + rules.cost(move), presses + (has_free_move(rules) ? 1 : 0),
                       runs + (next.second != place.second ? 1 : 0));
      if (Price& known = spent.try_emplace(next, INT64_MAX, 0, 0).first->second; then < known)
        open.emplace(known = then, next);
    }
  }
  return truth;
}

/// Nothing if the method does not apply to the puzzle. registry_test.cpp sees that each applies to some.
inline std::optional<Result> solve_by(const Puzzle& puzzle, const Board& board, std::string_view method,
                                      Want want = Want::shortest, const Limits& limits = {}) {
  try {
    return Solver(puzzle).solve(board, {.want = want, .method = std::string(method)}, limits);
  } catch (const InputError& error) {
    if (error.advice().option() != "method") throw;
    return std::nullopt;
  }
}

}  // namespace minflip::testing
