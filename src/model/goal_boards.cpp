#include "model/goal_boards.hpp"

namespace minflip::detail {

GoalBoards::GoalBoards(const Rules& rules) : rules_(rules), first_(rules.places(), rules.states()) {
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    if (rules.counts(cell)) {
      if (const int target = rules.target(cell)) first_.set(cell, target);
      if (rules.uniform()) reference_ = cell;
    } else if (!rules.is_hole(cell)) {
      open_.push_back(static_cast<std::uint32_t>(cell));
    }
}

GroupSize GoalBoards::size() const {
  GroupSize size;
  for (const std::size_t cell : open_) size.times(rules_.states(cell));
  return size.times(reference_ ? rules_.goal_choices() : 1);
}

void GoalBoards::fill(Values& cells, std::uint32_t state) const {
  for (std::size_t cell = 0; cell < rules_.places(); cell++)
    if (rules_.counts(cell)) cells.set(cell, state);
}

Values GoalBoards::random(Random& random) const {
  Values cells = first_;
  if (reference_) fill(cells, random.below(rules_.goal_choices()));
  for (const std::size_t cell : open_) cells.set(cell, random.below(rules_.states(cell)));
  return cells;
}

bool GoalBoards::advance(Values& cells) const {
  for (const std::size_t cell : open_) {
    cells.set(cell, (cells[cell] + 1) % rules_.states(cell));
    if (cells[cell] != 0) return true;
  }
  if (!reference_) return false;
  fill(cells, (cells[*reference_] + 1) % rules_.goal_choices());
  return cells[*reference_] != 0;
}

}  // namespace minflip::detail
