// A puzzle on boards of one size and one set of holes: its problem, and what is needed to name and draw it.
#pragma once

#include "model/move_layout.hpp"

namespace minflip::detail {

/// Whether any move belongs to a cell.
bool has_moves_on_cells(const Spec& spec);
/// Throws InputError if a cell is in a state that it lacks.
void check_states(const Spec& spec, const Values& cells);

/// Throws InputError if it is past the limit of a counter.
std::int64_t checked_counter(std::int64_t value);

/// Whether the memory limit has room for a board. One that is small enough to draw always has.
bool board_fits(std::size_t places, int states, const Limits& limits);

/// About how much memory the description takes.
std::uint64_t bytes_of(const Spec& spec);

class Rules : public Problem {
 public:
  /// For boards like `board`, whose holes add to the mask's. Throws InputError if the puzzle cannot have its shape.
  Rules(std::shared_ptr<const Spec> spec, const Board& board);
  /// For the puzzle's own size and mask, or else 5x5.
  explicit Rules(const std::shared_ptr<const Spec>& spec);

  /// Whether the board has the size and holes that these rules were made for.
  bool fits(const Board& board) const;
  /// The board of this shape with every cell 0.
  Board blank() const;
  /// A caller's cells, packed for these states; nothing if they are so already. Throws InputError if they do not fit.
  std::optional<Values> checked(const Values& cells) const;

  const Spec& spec() const { return *layout_->spec(); }
  const std::shared_ptr<const Spec>& shared_spec() const { return layout_->spec(); }
  /// The memory that the rules take from a search; 0 unless they are large.
  std::uint64_t held_bytes() const { return held_bytes_; }
  const Size& size() const { return layout_->size(); }
  const Topology& topology() const { return layout_->topology(); }
  /// Whether it is neither a hole nor locked.
  bool pressable(std::size_t cell) const {
    return !is_hole(cell) && (spec().locked.cells.empty() || spec().locked.cells[cell] == 0);
  }
  bool all_pressable() const { return holes().empty() && support_size(spec().locked.cells) == 0; }

  const std::vector<Family>& families() const { return layout_->families(); }
  MoveSite site(std::size_t move) const { return layout_->site(forward(move)); }
  /// The cell that is pressed, if there is one.
  std::optional<std::size_t> home(std::size_t move) const { return layout_->home(forward(move)); }
  /// The row and column of each piece's top left corner, from presses that lay each once.
  std::vector<std::pair<std::size_t, std::size_t>> piece_places(const Values& presses) const;
  /// How many families have a move on each cell.
  std::size_t families_on_cells() const { return std::ranges::count(families(), MoveSite::Kind::cell, &Family::kind); }
  /// The cell that each listed move is drawn on, where it has no home but each cell has one move of its name or number:
  /// that is where a player looks. Otherwise empty.
  std::vector<std::size_t> namesake_cells() const;

 private:
  Rules(std::shared_ptr<const MoveLayout> layout, Values own_holes);
  void check_goal() const;
  void check_orders() const;

  std::shared_ptr<const MoveLayout> layout_;
  Values own_holes_;
  std::uint64_t held_bytes_ = 0;
};

}  // namespace minflip::detail
