#pragma once

#include <map>

#include "model/board_set.hpp"
#include "model/symmetry.hpp"

namespace minflip::detail {

/// A set of boards in which those that a symmetry of the rules makes alike, an orbit, count as one.
class OrbitSet {
 public:
  explicit OrbitSet(std::shared_ptr<const Spec> spec) : spec_(std::move(spec)) {}

  /// Adds the board with a label, unless one like it is there already: then returns that one's label.
  /// Throws InputError if the puzzle cannot have the board's shape.
  std::optional<std::size_t> insert(const Board& board, std::size_t label);
  bool contains(const Board& board);

 private:
  using ShapeKey = std::vector<std::uint64_t>;  // rows, columns and the words of the holes
  struct Orbits {
    BoardSet boards;
    std::vector<std::size_t> labels;
  };
  /// Boards of a shape are kept as their least image in the least shape that they can be turned to.
  struct Canonical {
    Board shape;
    std::vector<Symmetry> turns;
    Orbits* orbits = nullptr;
    std::vector<std::uint8_t> images;  // for two states in one word: where each of 8 turns takes each cell
  };

  const Canonical& canonical_for(const Board& board);
  Values least_image(const Canonical& canonical, const Values& cells) const;

  std::shared_ptr<const Spec> spec_;
  std::map<ShapeKey, Orbits> orbits_;
  std::map<ShapeKey, Canonical> canonicals_;
  const Canonical* last_ = nullptr;
};

}  // namespace minflip::detail
