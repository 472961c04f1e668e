#include "model/transitions.hpp"

namespace minflip::detail {

void Transitions::tabulate(Budget& budget) {
  std::vector<Entry> table;
  double bytes = 0;
  for (std::size_t move = 0; table_.empty() && move < rules_.directed_moves(); move++) {
    if (move % 1024 == 1023) budget.pulse("preparing");
    const Entry& entry = table.emplace_back(Entry{rules_.changes(move), rules_.conditions(move)});
    budget.require(bytes += static_cast<double>(sizeof entry +
                                                sizeof(Change) * (entry.changes.capacity() + entry.conditions.size())));
  }
  if (table_.empty()) table_ = std::move(table);
}

void Transitions::press(Word* board, std::size_t move, int times) const {
  const std::vector<Change> untabled = table_.empty() ? rules_.changes(move) : std::vector<Change>();
  for (const auto& [cell, step] : table_.empty() ? untabled : table_[move].changes)
    add(board, cell,
        times == 1    ? step
        : times == -1 ? rules_.states(cell) - step
                      : reduced(std::int64_t{step} * times, rules_.states(cell)));
}

// A `row-and-column` press is one of its row and one of its column, less one of its cell. Adding up the presses of each
// line first keeps the work in step with the cells.
Values Transitions::before(Values cells, const Values& presses) const {
  assert(cells.bits_per_value() == bits_ && presses.size() == rules_.moves() && !rules_.mixed());
  const std::size_t columns = rules_.columns();
  std::vector<std::size_t> by_line;  // the columns, and then the rows
  for_each_nonzero(presses, [&](std::size_t move, int times) {
    const MoveSite site = rules_.site(move);
    if (rules_.families()[site.family].shape != Shape::row_and_column)
      return press(cells.words(), move, states_ - times);
    by_line.resize(columns + rules_.rows());
    by_line[site.index % columns] += states_ - times;
    by_line[columns + site.index / columns] += states_ - times;
    add(cells.words(), site.index, times);
  });
  for (std::size_t cell = 0; !by_line.empty() && cell < cells.size(); cell++)
    if (!rules_.is_hole(cell))
      add(cells.words(), cell,
          static_cast<int>((by_line[cell % columns] + by_line[columns + cell / columns]) % states_));
  return cells;
}

Transitions::Masks Transitions::masks(std::size_t move) const {
  assert(bits_ == 1 && words() == 1);
  Masks masks;
  press(&masks.flips, move);
  Word off = 0;
  for (const Condition& each : rules_.conditions(move)) {
    masks.expected |= Word{!each.holds(0)} << each.cell;
    off |= Word{!each.holds(1)} << each.cell;
  }
  masks.tested = off ^ masks.expected;  // a cell that must be both on and off is left out, so the test always fails
  return masks;
}

}  // namespace minflip::detail
