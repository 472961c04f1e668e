// A puzzle laid out on boards of one size and one set of holes: its cells, moves and goal, by number.
#pragma once

#include "model/costs.hpp"
#include "model/spec.hpp"

namespace minflip::detail {

struct Change {
  std::size_t cell = 0;
  int step = 0;  ///< 1 to states - 1

  friend auto operator<=>(const Change&, const Change&) = default;
};

/// What must hold of a cell for a move to be made: it is in the state, or with `negated` in any other.
struct Condition {
  std::size_t cell = 0;
  int state = 0;
  bool negated = false;
};

/// Where a move is pressed, for naming and drawing it.
struct MoveSite {
  enum class Kind { cell, row, column, diagonal, listed };
  Kind kind = Kind::cell;
  std::size_t index = 0;   ///< the cell, row or column; 0 for `\` and 1 for `/`; or the place in `Spec::moves`
  std::size_t family = 0;  ///< the place in `Rules::families()`
};

MoveSite::Kind kind_of(Shape shape);
/// Throws InputError if the rules have diagonals and this size is not square.
void check_diagonals(const Spec& spec, std::size_t rows, std::size_t columns);

/// A run of moves of one kind: one shape, the stencil, or the listed moves.
struct Family {
  MoveSite::Kind kind = MoveSite::Kind::cell;
  std::size_t first = 0, count = 0;
  std::optional<Shape> shape;  ///< absent for the stencil and the listed moves
  std::vector<Tap> taps;       ///< of a local shape or stencil: no two reach the same cell, and no step is 0

  bool local() const { return kind == MoveSite::Kind::cell && shape != Shape::row_and_column; }
};

/// Whether the memory limit has room for a board. One that is small enough to draw always has.
bool board_fits(std::size_t places, int states, const Limits& limits);

class Rules {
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

  const Spec& spec() const { return *spec_; }
  const std::shared_ptr<const Spec>& shared_spec() const { return spec_; }
  int states() const { return spec_->states; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t places() const { return rows_ * columns_; }  ///< cells and holes
  const Values& holes() const { return holes_; }           ///< empty if there is none
  bool is_hole(std::size_t cell) const { return !holes_.empty() && holes_[cell] != 0; }

  /// Whether the goal cares about the place: it is neither a hole nor a `?`.
  bool counts(std::size_t cell) const {
    return !is_hole(cell) && (spec_->goal.open.empty() || !spec_->goal.open[cell]);
  }
  bool uniform() const { return spec_->goal.kind == Goal::Kind::uniform; }
  /// The state that the goal asks of a cell that counts; 0 for a uniform goal.
  int target(std::size_t cell) const;
  /// What to add to every target for the nearest goal: the commonest state if that is uniform, and otherwise 0.
  int nearest_goal(const Values& cells) const;
  bool is_wrong(const Values& cells, std::size_t cell, int goal) const {
    return counts(cell) && static_cast<int>(cells[cell]) != target(cell) + goal;
  }
  /// How many cells differ from the nearest goal.
  std::int64_t misses(const Values& cells) const;

  const std::vector<Family>& families() const { return families_; }
  std::size_t moves() const { return moves_; }  ///< with those on holes, which keep their numbers
  MoveSite site(std::size_t move) const;
  std::optional<std::size_t> home(std::size_t move) const;  ///< the cell that is pressed, if there is one
  bool exists(std::size_t move) const;                      ///< false on a hole
  std::int64_t cost(std::size_t move) const;                ///< of one press
  Costs costs() const;
  bool unit_costs() const { return unit_costs_; }
  /// What one press does, by ascending cell, with holes left out.
  std::vector<Change> changes(std::size_t move) const;

  std::vector<Condition> conditions(std::size_t move) const;
  bool order_matters() const { return order_matters_; }

  /// How many families have a move on each cell.
  std::size_t families_on_cells() const { return std::ranges::count(families_, MoveSite::Kind::cell, &Family::kind); }
  /// The cell that each listed move is drawn on, where it has no home but each cell has one move of its name or number:
  /// that is where a player looks. Otherwise empty.
  std::vector<std::size_t> namesake_cells() const;

 private:
  void check_shape(const Board& board) const;
  void add_family(Family family);
  void add_taps(const Family& family, std::size_t cell, std::vector<Change>& all) const;

  std::shared_ptr<const Spec> spec_;
  std::size_t rows_ = 0, columns_ = 0, moves_ = 0;
  Values own_holes_, holes_;
  std::vector<Family> families_;
  bool unit_costs_ = true, order_matters_ = false;
};

}  // namespace minflip::detail
