#include "algebra/equations.hpp"

#include "algebra/chase.hpp"
#include "algebra/echelon.hpp"

namespace minflip::detail {

Values Equations::product(const Values& word) const {
  Values sums(rows.size(), states);
  for_each_nonzero(word, [&](std::size_t unknown, int count) {
    for (const auto& [row, factor] : columns[unknown]) sums.set(row, (sums[row] + count * factor) % states);
  });
  return sums;
}

// Each row of the echelon is a sum of columns, followed by how often it takes each of the chosen unknowns.
Values Equations::basic_solution(const Values& need, Budget& budget) const {
  const std::size_t count = rows.size(), width = count + most_leading_seeds(columns.size(), count, states);
  Echelon span(states);
  std::vector<std::size_t> chosen;
  Values rest(width, states);
  for_each_nonzero(need, [&](std::size_t row, int value) { rest.set(row, negated(value, states)); });
  for (std::size_t unknown = 0; span.reduce(rest, count) < count; unknown++) {
    assert(unknown < columns.size());
    budget.spend(16 * count, "eliminating");
    Values column(width, states);
    for (const auto& [row, factor] : columns[unknown]) column.set(row, factor);
    if (span.reduce(column, count) == count) continue;
    column.set(count + chosen.size(), 1);
    chosen.push_back(unknown);
    span.insert(std::move(column));
  }
  Values word(columns.size(), states);
  for (std::size_t i = 0; i < chosen.size(); i++) word.set(chosen[i], rest[count + i]);
  assert(product(word) == need);
  return word;
}

Equations press_equations(const Rules& rules, Budget& budget) {
  budget.require(24 * count_changes(rules, rules.rows() + rules.columns()) +
                 24 * static_cast<double>(rules.places() + rules.moves()));
  SparseMatrix columns;
  for (std::size_t move = 0; move < rules.moves(); move++) {
    for (const Change& change : rules.changes(move))
      if (rules.counts(change.cell)) columns.add(change.cell, change.step);
    columns.end_line();
    budget.spend(16 * (8 + columns[move].size()), "preparing");
  }
  return {rules.costs(), std::move(columns), rules.places()};
}

Values need_of(const Rules& rules, const Values& cells, int goal) {
  const int states = rules.states();
  Values need(cells.size(), states);
  for (std::size_t cell = 0; cell < cells.size(); cell++)
    if (rules.counts(cell)) need.set(cell, (states + rules.target(cell) + goal - cells[cell]) % states);
  return need;
}

double count_changes(const Rules& rules, std::size_t long_reach) {
  double entries = 0;
  for (const Family& family : rules.families()) {
    if (family.kind == MoveSite::Kind::listed) continue;
    const std::size_t per_cell =
        family.shape == Shape::row_and_column ? long_reach : std::max<std::size_t>(family.reach(), 1);
    entries += static_cast<double>(per_cell) * static_cast<double>(rules.places());
  }
  for (const Move& move : rules.spec().moves) entries += static_cast<double>(move.changes.size());
  return entries;
}

}  // namespace minflip::detail
