// The turns and mirrors of a board that keep its rules and its goal.
#pragma once

#include <map>

#include "model/board_set.hpp"
#include "model/rules.hpp"

namespace minflip::detail {

/// One of the eight turns and mirrors, for boards of one size.
class Symmetry {
 public:
  static constexpr int count = 8;
  Symmetry(int which, std::size_t rows, std::size_t columns);

  std::size_t rows() const { return rows_; }  ///< of the image
  std::size_t columns() const { return columns_; }
  std::size_t operator()(std::size_t row, std::size_t column) const { return origin_ + row * down_ + column * across_; }
  std::size_t operator()(std::size_t cell) const { return (*this)(cell / old_columns_, cell % old_columns_); }
  Values operator()(const Values& cells) const;

 private:
  std::size_t rows_, columns_, old_columns_, origin_ = 0, down_, across_;  // a step back wraps round
};

/// The turns that take these rules to the puzzle's rules for the turned shape, which may be another shape.
std::vector<Symmetry> symmetries_of(const Rules& rules);

/// Tells boards that are alike under those turns.
class OrbitSet {
 public:
  explicit OrbitSet(std::shared_ptr<const Spec> spec) : spec_(std::move(spec)) {}

  /// Files the board under a label, unless one like it is filed already: then returns that one's label.
  /// Throws InputError if the puzzle cannot have the board's shape.
  std::optional<std::size_t> file(const Board& board, std::size_t label);
  bool has(const Board& board);

 private:
  using Shape = std::vector<std::uint64_t>;  // rows, columns and the words of the holes
  struct Drawer {
    BoardSet boards;
    std::vector<std::size_t> labels;
  };
  /// Boards of a shape are filed as their least image in the least shape that they can be turned to.
  struct Route {
    Board shape;
    std::vector<Symmetry> turns;
    Drawer* drawer = nullptr;
    std::vector<std::uint8_t> images;  // for two states in one word: where each of 8 turns takes each cell
  };

  const Route& route(const Board& board);
  Values least_image(const Route& route, const Values& cells) const;

  std::shared_ptr<const Spec> spec_;
  std::map<Shape, Drawer> drawers_;
  std::map<Shape, Route> routes_;
  const Route* last_ = nullptr;
};

}  // namespace minflip::detail
