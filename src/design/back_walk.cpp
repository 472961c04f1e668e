#include "design/back_walk.hpp"

#include <numeric>

namespace minflip::detail {

std::int64_t walk_back(Values& cells, std::int64_t most, const Rules& rules, const Part& whole, Annealer& annealer,
                       Random& random, double& work, Budget& budget) {
  annealer.clear();
  std::vector<std::uint32_t> order(whole.size());
  std::iota(order.begin(), order.end(), 0);
  const auto add = [&](const std::vector<Change>& changes, int times) {
    for (const auto& [cell, step] : changes) cells.set(cell, (cells[cell] + times * step) % whole.states);
  };
  work -= 1000;
  std::int64_t cost = 0;
  for (bool moved = true; std::exchange(moved, false) && cost != most;) {
    budget.pulse("searching for boards");
    random.shuffle(order);
    work -= (200 + annealer.step_work()) * static_cast<double>(order.size());
    for (const std::uint32_t index : order) {
      if (whole.costs[index] > most - cost) continue;
      const std::vector<Change> changes = rules.changes(whole.moves[index]);
      add(changes, whole.states - 1);
      if (rules.allows(cells, whole.moves[index]) && annealer.try_press(index)) {
        cost += whole.costs[index];
        moved = true;
      } else {
        add(changes, 1);
      }
    }
  }
  return cost;
}

}  // namespace minflip::detail
