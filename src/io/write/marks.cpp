#include "io/write/marks.hpp"

#include <numeric>

namespace minflip::detail {

Marks press_marks(const Rules& rules, const Values& presses) {
  using Kind = MoveSite::Kind;
  Marks marks;
  // A mark on a cell would not tell a reader that it stands for a move with no name.
  const bool named = !rules.spec().moves.empty() && !rules.spec().moves.front().name.empty();
  const std::vector<std::size_t> namesakes = named ? rules.namesake_cells() : std::vector<std::size_t>();
  for_each_nonzero(presses, [&](std::size_t move, std::int64_t times) {
    const auto add = [&](std::vector<std::int64_t>& list, std::size_t size, std::size_t index) {
      list.resize(size);
      list[index] += rules.is_backward(move) && list[index] <= 0 ? -times : times;  // the forward moves come first
    };
    const MoveSite site = rules.site(move);
    if (site.kind == Kind::row) add(marks.rows, rules.rows(), site.index);
    if (site.kind == Kind::column) add(marks.columns, rules.columns(), site.index);
    if (site.kind == Kind::diagonal) add(marks.diagonals, 2, site.index);
    const auto cell = site.kind == Kind::listed && !namesakes.empty() ? namesakes[site.index] : rules.home(move);
    if (cell) add(marks.cells, rules.places(), *cell);
  });
  return marks;
}

std::pair<Values, std::int64_t> lowest_terms(const Rules& rules, const Result& result) {
  const std::int64_t modulus = result.modulus != 0 ? result.modulus : rules.states();
  Values weights = result.certificate;
  std::int64_t factor = modulus;
  for (std::size_t cell = 0; cell < weights.size() && factor != 1; cell++) factor = std::gcd(factor, weights[cell]);
  for (std::size_t cell = 0; cell < weights.size() && factor != 1; cell++) weights.set(cell, weights[cell] / factor);
  return {std::move(weights), modulus / factor};
}

Marks result_marks(const Rules& rules, const Result& result) {
  if (result.has_answer()) return press_marks(rules, result.presses);
  if (rules.counters()) return {};
  Marks marks{Marks::Kind::weights, std::vector<std::int64_t>(result.certificate.size())};
  for_each_nonzero(lowest_terms(rules, result).first,
                   [&](std::size_t cell, int weight) { marks.cells[cell] = weight; });
  return marks;
}

}  // namespace minflip::detail
