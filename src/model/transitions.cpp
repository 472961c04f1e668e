#include "model/transitions.hpp"

#include "model/board_set.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_backward_boards = 1 << 12, max_backward_cells = 1 << 22;

}  // namespace

Presser::Presser(const Rules& rules, Budget& budget) : rules_(rules) {
  double bytes = 0;
  for (std::size_t move = 0; move < rules.moves(); move++) {
    if (move % 1024 == 1023) budget.pulse("preparing");
    changes_.push_back(rules.changes(move));
    budget.require(bytes += static_cast<double>(32 + sizeof(Change) * changes_.back().capacity()));
  }
}

bool Presser::cut_off_from_goal(const Values& cells) const {
  if (!rules_.spec().goal.open.empty()) return false;
  BoardSet sources(cells.word_count());
  for (int common = 0; common < (rules_.uniform() ? rules_.states() : 1); common++) {
    Values goal(cells.size(), rules_.states());
    for (std::size_t cell = 0; cell < cells.size(); cell++)
      if (rules_.counts(cell)) goal.set(cell, rules_.target(cell) + common);
    sources.insert(goal.words());
  }
  const std::size_t most = std::min(max_backward_boards, max_backward_cells / (cells.size() + 1));
  for (std::size_t next = 0; next < sources.size(); next++)
    for (std::size_t move = 0; move < rules_.moves(); move++) {
      if (sources.size() > most) return false;
      const Values before = pressed(sources.board(next, cells), move, rules_.states() - 1);
      if (rules_.allows(before, move)) sources.insert(before.words());
    }
  return !sources.find(cells.words());
}

}  // namespace minflip::detail
