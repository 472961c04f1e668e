// Makes presses one at a time, for the searches where their order matters.
#pragma once

#include "base/budget.hpp"
#include "model/rules.hpp"

namespace minflip::detail {

class Presser {
 public:
  Presser(const Rules& rules, Budget& budget);

  Values pressed(Values cells, std::size_t move, int times = 1) const {
    const int states = rules_.states();
    for (const auto& [cell, step] : changes_[move])
      cells.set(cell, states == 2 ? cells[cell] ^ 1 : (cells[cell] + step * times) % states);
    return cells;
  }

  /// Some goals can be reached from very few boards (with lit cells only, none leads to all on). Listing those proves
  /// at once what a search from the board would prove only by visiting everything. False if they are too many to list.
  bool cut_off_from_goal(const Values& cells) const;

 private:
  const Rules& rules_;
  std::vector<std::vector<Change>> changes_;
};

}  // namespace minflip::detail
