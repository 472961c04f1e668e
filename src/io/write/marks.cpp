#include "io/write/marks.hpp"

#include <numeric>
#include <unordered_map>

#include "model/result.hpp"

namespace minflip::detail {
namespace {

// A listed move has no place of its own, but where each cell has a move of its name, that is where a player looks.
std::vector<std::size_t> namesake_cells(const Rules& rules) {
  const Spec& spec = rules.spec();
  if (spec.moves.size() != rules.places()) return {};
  std::unordered_map<std::string, std::size_t> by_name;
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    by_name[spec.cell_names.empty() ? std::to_string(cell + 1) : spec.cell_names[cell]] = cell;
  std::vector<std::size_t> cells;
  for (const Move& move : spec.moves) {
    const auto found = by_name.find(move.name);
    if (found == by_name.end()) return {};
    cells.push_back(found->second);
    by_name.erase(found);
  }
  return cells;
}

}  // namespace

Marks press_marks(const Rules& rules, const Values& presses) {
  using Kind = MoveSite::Kind;
  Marks marks{Marks::Kind::presses, Values(rules.places(), std::uint64_t{1} << 32)};
  const auto add = [](std::vector<std::uint32_t>& edge, std::size_t size, std::size_t index, std::uint32_t times) {
    edge.resize(size);
    edge[index] += times;
  };
  const bool homeless = !rules.spec().moves.empty() && !rules.spec().moves.front().home;
  const std::vector<std::size_t> namesakes = homeless ? namesake_cells(rules) : std::vector<std::size_t>();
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
  if (has_answer(result)) return press_marks(rules, result.presses);
  Marks marks{Marks::Kind::weights, result.certificate};
  lowest_terms(marks.cells, rules.states());
  return marks;
}

}  // namespace minflip::detail
