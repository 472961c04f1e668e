// When a move may be made, for the plain searches. It is read from the description, as the manual words it, and so
// shares neither `Rules::conditions` nor `Transitions` with the solver.
#pragma once

#include "model/rules.hpp"

namespace minflip::testing {

template <typename Cells>
bool may_press(const detail::Rules& rules, const Cells& cells, std::size_t move) {
  using detail::Shape;
  const detail::Spec& spec = rules.spec();
  const auto on_cell = [&](std::size_t cell) { return !rules.is_hole(cell) && (!spec.lit_only || cells[cell] != 0); };
  if (spec.stencil) {
    if (move < rules.places()) return on_cell(move);
    move -= rules.places();
  }
  for (const Shape shape : spec.shapes) {
    const std::size_t lines = shape == Shape::rows        ? rules.rows()
                              : shape == Shape::columns   ? rules.columns()
                              : shape == Shape::diagonals ? 2
                                                          : 0;
    const std::size_t count = lines != 0 ? lines : rules.places();
    if (move < count) return lines != 0 || on_cell(move);
    move -= count;
  }
  const Move& listed = spec.moves.at(move);
  for (const auto& [cell, state] : listed.when)
    if (static_cast<int>(cells[cell]) != state) return false;
  return !listed.home || on_cell(*listed.home);
}

}  // namespace minflip::testing
