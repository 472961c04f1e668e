// A puzzle's moves laid out on one shape of board: how they are numbered, and what each does.
#pragma once

#include "model/spec.hpp"
#include "model/topology.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {

/// Where a move is pressed, for naming and drawing it.
struct MoveSite {
  enum class Kind { cell, row, column, diagonal, listed, piece };
  Kind kind = Kind::cell;
  std::size_t index = 0;  ///< the cell, row or column; 0 for `\` and 1 for `/`; the place in `Spec::moves`; or
  ///< which of its places a piece is laid at
  std::size_t family = 0;  ///< the place in `MoveLayout::families()`, which for pieces is the piece
};

MoveSite::Kind kind_of(Shape shape);
/// Throws InputError if the rules have diagonals and this size is not square.
void check_diagonals(const Spec& spec, std::size_t rows, std::size_t columns);

struct StateRange {
  int fewest = 0, most = 0;

  bool mixed() const { return fewest != most; }
};
/// How many states the cells have, where these places are holes. A hole has none, whatever its count.
StateRange state_range(const Spec& spec, const Values& holes);

/// A run of moves of one kind: one shape, the stencil, the listed moves, or the places of one piece.
struct Family {
  MoveSite::Kind kind = MoveSite::Kind::cell;
  std::size_t first = 0, count = 0;
  std::optional<Shape> shape;  ///< absent for the stencil and the listed moves
  std::vector<Tap> taps;       ///< of a local shape or stencil: no two reach the same cell, and no step is 0
  std::size_t neighbours = 0;  ///< how many a cell has, if the shape is a tiling's own press

  bool local() const { return kind == MoveSite::Kind::cell && shape != Shape::row_and_column && neighbours == 0; }
  /// The most cells that one of its moves changes; 0 for lines and listed moves, where that is not fixed.
  std::size_t reach() const { return neighbours != 0 ? neighbours + 1 : taps.size(); }
};

class MoveLayout final : public Columns {
 public:
  /// For boards like `board`, whose holes add to the mask's. Throws InputError if the puzzle cannot have its shape.
  MoveLayout(std::shared_ptr<const Spec> spec, const Board& board);

  const std::shared_ptr<const Spec>& spec() const { return spec_; }
  const Size& size() const { return size_; }
  const Topology& topology() const { return topology_; }
  const Values& holes() const { return holes_; }  ///< empty if there is none
  const StateRange& states() const { return states_; }
  const std::vector<Family>& families() const { return families_; }

  // These know only the forward moves.
  std::size_t moves() const { return moves_; }
  MoveSite site(std::size_t move) const;
  std::optional<std::size_t> home(std::size_t move) const;  ///< the cell that is pressed, if there is one
  /// Not of pieces, whose `Placings` are the problem's columns.
  void list_steps(std::size_t move, std::vector<Change>& all) const override;
  std::vector<Condition> conditions(std::size_t move) const override;

 private:
  std::size_t rows() const { return size_.rows; }
  std::size_t columns() const { return size_.columns; }
  std::size_t places() const { return size_.places(); }
  void check_shape(const Board& board) const;
  std::vector<Tap> distinct_taps(const std::vector<Tap>& taps, bool add_up) const;
  void add_families();
  void add_pieces();
  void add_family(Family family);
  void add_taps(const Family& family, std::size_t cell, std::vector<Change>& all) const;

  std::shared_ptr<const Spec> spec_;
  Size size_;
  Topology topology_;
  Values holes_;
  StateRange states_;
  std::vector<Family> families_;
  std::size_t moves_ = 0;
};

/// The problem that these moves and the puzzle's goal make.
Problem compile(const std::shared_ptr<const MoveLayout>& layout);

}  // namespace minflip::detail
