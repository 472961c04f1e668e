// What a level must look like: it is its own image, and some of its cells are given.
#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

class Motif {
 public:
  static constexpr std::size_t max_places = 1 << 14;  // the search among such boards eliminates a dense matrix

  /// From left to right, and by a half turn.
  struct Images {
    bool mirror = false, turn = false;
  };

  /// Cells that are images of each other, and so have one state.
  struct Group {
    std::vector<std::uint32_t> cells;  ///< ascending, but with those that the goal judges first
    int states = 0;                    ///< the fewest that one of them has
    std::optional<int> kept;
  };

  /// A board may have no more than `max_places`. `rules` must outlive this. Throws InputError if their outline is not
  /// its own image.
  Motif(const Rules& rules, Images images);
  Motif(const Motif&) = delete;
  Motif& operator=(const Motif&) = delete;
  /// Gives their states to the cells that are not `open`, which may be empty. Throws InputError if no board has them.
  void keep(const Values& cells, const Values& open);

  /// Every cell is in one, and no hole.
  const std::vector<Group>& groups() const { return groups_; }
  const Group& group_of(std::size_t cell) const { return groups_[group_numbers_[cell]]; }
  /// The groups that are neither kept nor judged by the goal. Their states can change a par only through conditions.
  const std::vector<const Group*>& spare_groups() const { return spare_; }

  /// How many cells have the wrong state, of those that the goal judges.
  int faults(const Values& cells, const Group& group) const;
  std::int64_t faults(const Values& cells) const;
  /// Sets the cells that the goal leaves open to agree with their groups.
  void complete(Values& cells) const;
  bool holds(const Values& cells) const;

 private:
  int state_of(const Values& cells, const Group& group) const {
    return group.kept.value_or(static_cast<int>(cells[group.cells.front()]));
  }
  void list_spare_groups();

  const Rules& rules_;
  std::vector<Group> groups_;
  std::vector<std::uint32_t> group_numbers_;
  std::vector<const Group*> spare_;
};

}  // namespace minflip::detail
