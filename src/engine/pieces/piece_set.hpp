// A puzzle's pieces, prepared once for all boards of a shape.
#pragma once

#include <optional>

#include "algebra/echelon.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {
namespace laying {

/// A piece on this board. Its places are numbered from 0, in reading order.
struct Shape {
  std::size_t rows = 0, columns = 0;  ///< of its picture
  std::vector<Tap> taps;
  std::vector<Change> steps;  ///< the same, by the cells that they fall on at place 0
  std::size_t down = 0, across = 0, first_move = 0;
  std::size_t usable = 0;   ///< how many of its places exist
  std::int64_t total = 0;   ///< of its steps
  std::size_t outline = 0;  ///< how many corners of cells its steps touch
  std::size_t kind = 0;     ///< the first piece that could stand in for it

  std::size_t places() const { return down * across; }
};

/// A move for each piece.
using Layout = std::vector<std::uint32_t>;

/// A hash of a number, after SplitMix64.
inline std::uint64_t scrambled(std::uint64_t number) {
  number = (number + 1) * 0x9e3779b97f4a7c15;
  number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
  return number ^ number >> 31;
}

}  // namespace laying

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
