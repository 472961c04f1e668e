// Where the places of a board lie: in rows of squares, or of hexagons.
#pragma once

#include "minflip/minflip.hpp"

namespace minflip::detail {

/// As a Board has it: a hex board with unequal rows is one row of places, and the lengths of its rows.
struct Size {
  std::size_t rows = 0, columns = 0;
  std::vector<std::size_t> row_lengths;

  std::size_t places() const { return rows * columns; }
  friend bool operator==(const Size&, const Size&) = default;
};

/// Of a Board or a Spec.
template <typename Sized>
Size size_of(const Sized& sized) {
  return {sized.rows, sized.columns, sized.row_lengths};
}
template <typename Sized>
void resize(Sized& sized, const Size& size) {
  sized.rows = size.rows;
  sized.columns = size.columns;
  sized.row_lengths = size.row_lengths;
}

Size size_of_rows(std::vector<std::size_t> lengths);
Size hexagon(std::size_t side);
/// Whether centred rows of these lengths fit together.
inline bool rows_interlock(std::size_t upper, std::size_t lower) { return (upper + lower) % 2 == 1; }
/// "5x7", "a hexagon of side 3" or "rows of 1, 2, 3".
std::string size_text(const Size& size);
/// As `--size` takes it, of a rectangle or a hexagon.
std::string size_option(const Size& size);

class Geometry {
 public:
  struct Spot {
    std::size_t row = 0, column = 0;
  };

  Geometry() = default;
  Geometry(const Size& size, bool hex);

  bool hex() const { return hex_; }
  std::size_t rows() const { return rows_; }  ///< as they are typed
  std::size_t longest_row() const { return longest_; }
  std::size_t first(std::size_t row) const { return firsts_.empty() ? row * longest_ : firsts_[row]; }
  std::size_t length(std::size_t row) const { return first(row + 1) - first(row); }
  Spot spot(std::size_t place) const;

  /// These two are in halves of a cell.
  std::size_t indent(std::size_t row) const { return firsts_.empty() ? (hex_ ? row % 2 : 0) : longest_ - length(row); }
  std::size_t width() const { return 2 * longest_ + (firsts_.empty() && hex_ && rows_ > 1 ? 1 : 0); }
  /// A hexagon and those around it, in reading order.
  std::vector<std::size_t> around(std::size_t place) const;

 private:
  bool hex_ = false;
  std::size_t rows_ = 0, longest_ = 0;
  std::vector<std::size_t> firsts_;  // of each row and the end, if the rows are unequal
};

}  // namespace minflip::detail
