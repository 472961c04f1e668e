// Small puzzles that mix the rules of real games at random: two ways, end stops, a count for each cell, hexagons and
// locked cells.
#pragma once

#include "base/random.hpp"
#include "model/rules.hpp"

namespace minflip::testing {

/// It has at most about so many boards. Without `ordered`, it has no end stops and no conditions.
inline Puzzle random_mechanism(std::uint64_t seed, bool ordered, double most_boards) {
  using namespace detail;
  Random random(seed);
  const auto one_in = [&](int count) { return random.below(count) == 0; };
  const auto below = [&](std::size_t limit) { return static_cast<int>(random.below(limit)); };
  Spec spec{.states = 2 + below(one_in(4) ? 8 : 4)};
  const bool mixed = one_in(3);
  std::vector<int> counts;
  double boards = 1;
  while (counts.size() < 2 || (boards * spec.states <= most_boards && !one_in(8)))
    boards *= counts.emplace_back(mixed ? 2 + below(8) : spec.states);
  spec.is_grid = one_in(3);
  resize(spec, spec.is_grid && counts.size() >= 4 ? Size{2, counts.size() / 2} : Size{1, counts.size()});
  if (spec.is_grid) {
    spec.shapes = {
        std::array{Shape::hex, Shape::hex_columns, Shape::cross, Shape::neighbours, Shape::row_and_column}[below(5)]};
    if (tiling_of(spec).staggered && counts.size() % 2 == 1)
      resize(spec, size_of_rows({counts.size() / 2, counts.size() / 2 + 1}));
    if (!tiling_of(spec).staggered && one_in(3)) {
      spec.shapes.clear();
      spec.stencil = {{0, 0, 1}, {0, 1, below(3) - 1}, {-1, 0, below(3) - 1}};
    }
    spec.wrap = !tiling_of(spec).staggered && one_in(3);
  }
  const std::size_t places = size_of(spec).places();
  counts.resize(places);
  spec.states = std::ranges::max(counts);
  const int fewest = std::ranges::min(counts);
  if (fewest != spec.states) spec.cell_states = counts;
  Board blank{.cells = Values(places, spec.states)};
  resize(blank, size_of(spec));
  if (spec.is_grid && one_in(4)) (spec.holes = Values(places, 2)).set(below(places), 1);
  if (spec.is_grid && one_in(3)) {
    spec.locked = blank;
    (spec.locked.cells = Values(places, 2)).set(below(places), 1);
  }

  const int most_cost = one_in(3) ? 4 : 0;
  spec.moves.resize(spec.is_grid ? below(3) / 2 : places + (one_in(2) ? 0 : below(4) - 1));
  for (std::size_t index = 0; index < spec.moves.size(); index++) {
    Move& move = spec.moves[index];
    for (std::size_t cell = 0; cell < places; cell++)
      if (cell == index || one_in(3))
        move.changes.emplace_back(cell, (one_in(5) ? 2 + below(2) : 1) * (one_in(3) ? -1 : 1));
    if (most_cost != 0) move.cost = one_in(8) ? 0 : 1 + below(most_cost);
    if (one_in(6)) move.reversible = one_in(2);
    if (const int cell = below(places); ordered && one_in(8)) move.when.emplace_back(cell, below(counts[cell]));
  }
  spec.reversible = !one_in(4);
  if (ordered && spec.is_grid && one_in(3)) spec.mode = seed % 3 == 0 ? Mode::unlit_only : Mode::lit_only;
  spec.end_stops = ordered && (!spec.order_matters() || one_in(2));

  spec.goal.kind = static_cast<Goal::Kind>(below(5));
  if (spec.goal.kind == Goal::Kind::state) spec.goal.state = 1 + below(fewest - 1);
  if (spec.goal.kind == Goal::Kind::board) {
    spec.goal.board = blank;
    for (std::size_t cell = 1; cell < places; cell++) spec.goal.board.cells.set(cell, below(counts[cell]));
    if (one_in(2)) (spec.goal.open = Values(places, 2)).set(0, 1);
  }
  return Puzzle(std::make_shared<const Spec>(std::move(spec)));
}

}  // namespace minflip::testing
