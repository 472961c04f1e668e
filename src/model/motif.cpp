#include "model/motif.hpp"

#include <fmt/format.h>

#include <map>

namespace minflip::detail {
namespace {

std::string cell_words(const Rules& rules, std::size_t cell) {
  if (!rules.spec().is_grid) return fmt::format("cell {}", cell + 1);
  const auto [row, column] = rules.topology().spot(cell);
  return fmt::format("r{}c{}", row + 1, column + 1);
}

// The images of cells, as they are drawn. The middle is that of the cells, so holes round them make no difference.
class Reflections {
 public:
  explicit Reflections(const Rules& rules) : topology_(rules.topology()) {
    std::int64_t left = INT64_MAX, right = 0;
    for (std::uint32_t cell = 0; cell < rules.places(); cell++) {
      if (rules.is_hole(cell)) continue;
      const Offset spot = topology_.offset(cell);
      cells_.emplace(spot, cell);
      left = std::min(left, spot.across);
      right = std::max(right, spot.across);
    }
    if (!cells_.empty()) twice_middle_ = {cells_.begin()->first.down + cells_.rbegin()->first.down, left + right};
  }

  std::optional<std::uint32_t> image(std::size_t cell, bool sideways, bool upside_down) const {
    const auto [down, across] = topology_.offset(cell);
    const auto found = cells_.find(
        {upside_down ? twice_middle_.down - down : down, sideways ? twice_middle_.across - across : across});
    return found != cells_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// The first cell that has no mirror image, or none under a half turn.
  std::optional<std::uint32_t> odd_cell(bool turned) const {
    for (const auto& [spot, cell] : cells_)
      if (!image(cell, true, turned)) return cell;
    return std::nullopt;
  }

 private:
  const Topology& topology_;
  std::map<Offset, std::uint32_t> cells_;
  Offset twice_middle_{};
};

void check_outline(const Rules& rules, const Reflections& reflections, bool turned) {
  const std::optional<std::uint32_t> odd = reflections.odd_cell(turned);
  if (!odd) return;
  const bool other_fits = !reflections.odd_cell(!turned);
  throw InputError(fmt::format("no board of this outline is its own image, as {} takes {} to where there is no cell",
                               turned ? "a half turn" : "a mirror", cell_words(rules, *odd)),
                   Advice{!other_fits ? "give a symmetric {mask}, or leave {symmetry} out"
                          : turned    ? "give {symmetry=mirror}"
                                      : "give {symmetry=turn}"});
}

}  // namespace

Motif::Motif(const Rules& rules, Images images) : rules_(rules), group_numbers_(rules.places(), UINT32_MAX) {
  assert(rules.places() <= max_places);
  const Reflections reflections(rules);
  if (images.mirror) check_outline(rules, reflections, false);
  if (images.turn) check_outline(rules, reflections, true);
  for (std::uint32_t first = 0; first < rules.places(); first++) {
    if (rules.is_hole(first) || group_numbers_[first] != UINT32_MAX) continue;
    std::vector<std::uint32_t> cells = {first};
    if (images.mirror) cells.push_back(*reflections.image(first, true, false));
    if (images.turn) cells.push_back(*reflections.image(first, true, true));
    if (images.mirror && images.turn) cells.push_back(*reflections.image(first, false, true));
    std::ranges::sort(cells, {}, [&](std::uint32_t cell) { return std::pair(!rules.counts(cell), cell); });
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    int states = max_states;
    for (const std::uint32_t cell : cells) {
      group_numbers_[cell] = static_cast<std::uint32_t>(groups_.size());
      states = std::min(states, rules.states(cell));
    }
    groups_.push_back({std::move(cells), states, std::nullopt});
  }
  list_spare_groups();
}

void Motif::keep(const Values& cells, const Values& open) {
  assert(cells.size() == rules_.places());
  const auto is_given = [&](std::size_t cell) { return open.empty() || open[cell] == 0; };
  for (Group& group : groups_)
    for (const std::uint32_t cell : group.cells) {
      if (!is_given(cell)) continue;
      const auto state = static_cast<int>(cells[cell]);
      const auto refuse = [&](const std::string& cause, const char* advice) {
        throw InputError(fmt::format("it gives {} the state {}, but {}", cell_words(rules_, cell), state, cause),
                         Advice{advice});
      };
      if (state >= rules_.states(cell))
        refuse(fmt::format("its states are 0 to {}", rules_.states(cell) - 1), "give one of those, or ?");
      for (const std::uint32_t other : group.cells) {
        if (state >= rules_.states(other))
          refuse(fmt::format("its image, {}, has only the states 0 to {}", cell_words(rules_, other),
                             rules_.states(other) - 1),
                 "give a state that both have, or leave {symmetry} out");
        if (is_given(other) && cells[other] != state)
          refuse(fmt::format("its image, {}, the state {}", cell_words(rules_, other), cells[other]),
                 "write ? on one of them, or leave {symmetry} out");
      }
      group.kept = state;
    }
  list_spare_groups();
}

void Motif::list_spare_groups() {
  spare_.clear();
  for (const Group& group : groups_)
    if (!group.kept && !rules_.counts(group.cells.front())) spare_.push_back(&group);
}

int Motif::faults(const Values& cells, const Group& group) const {
  const int state = state_of(cells, group);
  int wrong = 0;
  for (const std::uint32_t cell : group.cells)
    if (rules_.counts(cell) && (cells[cell] != state || state >= group.states)) wrong++;
  return wrong;
}

std::int64_t Motif::faults(const Values& cells) const {
  std::int64_t wrong = 0;
  for (const Group& group : groups_) wrong += faults(cells, group);
  return wrong;
}

void Motif::complete(Values& cells) const {
  if (!rules_.has_open_cells()) return;
  for (const Group& group : groups_) {
    const int state = state_of(cells, group) % group.states;
    for (const std::uint32_t cell : group.cells)
      if (!rules_.counts(cell)) cells.set(cell, state);
  }
}

bool Motif::holds(const Values& cells) const {
  for (const Group& group : groups_) {
    const int state = state_of(cells, group);
    for (const std::uint32_t cell : group.cells)
      if (cells[cell] != state) return false;
  }
  return true;
}

}  // namespace minflip::detail
