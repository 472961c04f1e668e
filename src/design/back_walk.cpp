#include "design/back_walk.hpp"

#include <numeric>

namespace minflip::detail {

std::int64_t walk_back(Values& cells, std::int64_t most, const Transitions& transitions, const Quotient& whole,
                       Annealer& annealer, Random& random, double& work, Budget& budget) {
  annealer.clear();
  std::vector<std::uint32_t> order(whole.size());
  std::iota(order.begin(), order.end(), 0);
  work -= 1000;
  std::int64_t cost = 0;
  for (bool moved = true; std::exchange(moved, false) && cost != most;) {
    budget.pulse("searching for boards");
    random.shuffle(order);
    work -= (200 + annealer.step_work()) * static_cast<double>(order.size());
    for (const std::uint32_t index : order) {
      if (whole.weight(index) > most - cost) continue;
      transitions.undo(cells.words(), whole.moves[index]);
      if (transitions.allows(cells.words(), whole.moves[index]) && annealer.try_press(index)) {
        cost += whole.weight(index);
        moved = true;
      } else {
        transitions.press(cells.words(), whole.moves[index]);
      }
    }
  }
  return cost;
}

}  // namespace minflip::detail
