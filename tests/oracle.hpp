// When a move may be made and what it leaves, for the plain searches. All but the wiring is read from the description,
// as the manual words it, and so shares neither `Rules::conditions` nor `Transitions` with the solver.
#pragma once

#include <set>

#include "model/rules.hpp"

namespace minflip::testing {

using Cells = std::vector<int>;

class Oracle {
 public:
  explicit Oracle(const detail::Rules& rules) : rules_(rules), spec_(rules.spec()) {
    for (std::size_t move = 0; move < rules.moves(); move++) steps_.push_back(rules.steps(move));
    for (std::size_t cell = 0; cell < rules.places(); cell++)
      if (!rules.is_hole(cell)) counts_.insert(spec_.states_of(cell));
    if (counts_.empty()) counts_.insert(spec_.states);
  }

  /// Move `moves() + i` is move i backwards. Nothing if it may not be made.
  std::optional<Cells> pressed(Cells cells, std::size_t move) const {
    const bool backward = move >= steps_.size();
    move %= steps_.size();
    if (!may_press(cells, move, backward)) return std::nullopt;
    for (const auto& [cell, step] : steps_[move]) {
      const int states = spec_.states_of(cell), sum = cells[cell] + (backward ? -step : step);
      if (spec_.end_stops && (sum < 0 || sum >= states)) return std::nullopt;
      cells[cell] = (sum % states + states) % states;
    }
    return cells;
  }

  int wrong_cells(const Cells& cells) const {
    const int shared = *counts_.begin();
    int fewest = INT32_MAX;
    for (int common = 0; common < (rules_.uniform() ? shared : 1); common++) {
      int wrong = 0;
      for (std::size_t cell = 0; cell < cells.size(); cell++)
        wrong += rules_.counts(cell) && cells[cell] != rules_.target(cell) + common ? 1 : 0;
      fewest = std::min(fewest, wrong);
    }
    return fewest;
  }

  /// The fewest presses of a forward move that change nothing, if it is reversible or the cells are mixed; otherwise K.
  int order(std::size_t move) const {
    const auto is_back = [&](int times) {
      return std::ranges::all_of(steps_[move], [&](const detail::Change& each) {
        return times * each.step % spec_.states_of(each.cell) == 0;
      });
    };
    int times = counts_.size() == 1 && !rules_.reversible(move) ? *counts_.begin() : 1;
    while (!is_back(times)) times++;
    return times;
  }

 private:
  bool may_press(const Cells& cells, std::size_t move, bool backward) const {
    using detail::Shape;
    const auto on_cell = [&](std::size_t cell) {
      return !rules_.is_hole(cell) && (spec_.locked.cells.empty() || spec_.locked.cells[cell] == 0) &&
             (spec_.mode != detail::Mode::lit_only || cells[cell] != 0) &&
             (spec_.mode != detail::Mode::unlit_only || cells[cell] == 0);
    };
    const bool may_go = !backward || spec_.reversible;
    if (spec_.stencil) {
      if (move < rules_.places()) return may_go && on_cell(move);
      move -= rules_.places();
    }
    for (const Shape shape : spec_.shapes) {
      const std::size_t lines = shape == Shape::rows        ? rules_.rows()
                                : shape == Shape::columns   ? rules_.columns()
                                : shape == Shape::diagonals ? 2
                                                            : 0;
      const std::size_t count = lines != 0 ? lines : rules_.places();
      if (move < count) return may_go && (lines != 0 || on_cell(move));
      move -= count;
    }
    const Move& listed = spec_.moves.at(move);
    for (const auto& [cell, state] : listed.when)
      if (cells[cell] != state) return false;
    return (!backward || listed.reversible.value_or(spec_.reversible)) && (!listed.home || on_cell(*listed.home));
  }

  const detail::Rules& rules_;
  const detail::Spec& spec_;
  std::vector<std::vector<detail::Change>> steps_;
  std::set<int> counts_;  // of the cells' states; a hole has none
};

inline Cells listed(const Values& values) {
  Cells list(values.size());
  for (std::size_t i = 0; i < values.size(); i++) list[i] = static_cast<int>(values[i]);
  return list;
}

}  // namespace minflip::testing
