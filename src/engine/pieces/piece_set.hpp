// A puzzle's pieces, prepared once for all boards of a shape.
#pragma once

#include <optional>

#include "algebra/echelon.hpp"
#include "engine/pieces/shape.hpp"

namespace minflip::detail {

class PieceSet {
 public:
  using Shape = laying::Shape;

  PieceSet(const Problem& posed, Budget& budget);

  const Problem& problem;
  const int states;
  std::vector<Shape> shapes;
  std::vector<std::uint8_t> counted;  ///< 1 on each cell that counts
  std::int64_t total = 0;             ///< of all steps

  /// The cell under the top left corner of its picture.
  std::size_t corner(const Shape& shape, std::size_t place) const {
    return place / shape.across * problem.columns() + place % shape.across;
  }
  bool exists(const Shape& shape, std::size_t place) const { return problem.exists(shape.first_move + place); }
  /// The steps that it would spend on cells which do not count, and on taking cells round. A solution wastes just what
  /// the pieces have over the total of the needs.
  std::int64_t waste(const Shape& shape, std::size_t at_corner, const std::uint8_t* needs) const {
    int wasted = 0;
    for (const auto& [offset, step] : shape.steps) {
      const std::size_t cell = at_corner + offset;
      wasted += counted[cell] == 0 ? step : states * static_cast<int>(needs[cell] < step);
    }
    return wasted;
  }
  Values word_of(const laying::Layout& layout) const;

  /// Weights under which each piece adds the same wherever it lies, yet together they do not add the need. Empty if
  /// there are none; on a large board, only the total of the steps is tried.
  Values refute(const Values& need, Budget& budget);

 private:
  bool interchangeable(const Shape& a, const Shape& b) const;
  Values refute_by_total(const Values& need) const;
  void add_piece(Values& row, const Shape& shape, std::size_t place, int times) const;
  std::size_t first_place(const Shape& shape) const;
  Echelon span_of_shifts(Budget& budget) const;

  std::optional<Echelon> shifts_;  // all that moving pieces from one place to another can add
};

}  // namespace minflip::detail
