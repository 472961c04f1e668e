#include "io/write/marks.hpp"

#include <numeric>

namespace minflip::detail {
Marks press_marks(const Rules& rules, const Values& presses) {
  using Kind = MoveSite::Kind;
  Marks marks{Marks::Kind::presses, Values(rules.places(), std::uint64_t{1} << 32)};
  const auto add = [](std::vector<std::uint32_t>& edge, std::size_t size, std::size_t index, std::uint32_t times) {
    edge.resize(size);
    edge[index] += times;
  };
  // A mark on a cell would not tell a reader that it stands for a move with no name.
  const bool named = !rules.spec().moves.empty() && !rules.spec().moves.front().name.empty();
  const std::vector<std::size_t> namesakes = named ? rules.namesake_cells() : std::vector<std::size_t>();
  for (std::size_t move = 0; move < presses.size(); move++) {
    const std::uint32_t times = presses[move];
    if (times == 0) continue;
    const MoveSite site = rules.site(move);
    if (site.kind == Kind::row) add(marks.rows, rules.rows(), site.index, times);
    if (site.kind == Kind::column) add(marks.columns, rules.columns(), site.index, times);
    if (site.kind == Kind::diagonal) add(marks.diagonals, 2, site.index, times);
    const auto cell = site.kind == Kind::listed && !namesakes.empty() ? namesakes[site.index] : rules.home(move);
    if (cell) marks.cells.set(*cell, marks.cells[*cell] + times);
  }
  return marks;
}

int lowest_terms(Values& weights, int states) {
  auto factor = static_cast<std::uint32_t>(states);
  for (std::size_t cell = 0; cell < weights.size() && factor != 1; cell++)
    if (weights[cell] != 0) factor = std::gcd(factor, weights[cell]);
  for (std::size_t cell = 0; cell < weights.size() && factor != 1; cell++) weights.set(cell, weights[cell] / factor);
  return states / static_cast<int>(factor);
}

Marks result_marks(const Rules& rules, const Result& result) {
  if (result.has_answer()) return press_marks(rules, result.presses);
  Marks marks{Marks::Kind::weights, result.certificate};
  lowest_terms(marks.cells, rules.states());
  return marks;
}

}  // namespace minflip::detail
