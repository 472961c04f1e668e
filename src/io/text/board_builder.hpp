// Rows of text in, one packed board out. This is the one place that says what a row may look like.
#pragma once

#include <span>

#include "io/text/alphabet.hpp"
#include "model/topology.hpp"

namespace minflip::detail {

/// What is wrong with a board, and on which line.
struct BoardFault {
  std::string cause;
  std::size_t line = 0;
  Advice advice;
  bool may_lack_zeros = false;  ///< a row of digits alone is of the wrong length

  /// After any advice that it has.
  void advise(std::string_view more) { advice.text.append(advice.text.empty() ? "" : "; ").append(more); }
};

/// What the rules ask of a board's shape.
struct ShapeRule {
  const Tiling* tiling = &square_tiling();
  Size size;               ///< with no rows where any will do
  std::string_view owner;  ///< of the size: "the puzzle" or "the goal"
  Values holes;
  bool one_row = false;  ///< the cells are a list, not a grid

  bool staggered() const { return tiling->staggered; }
};

ShapeRule shape_rule(const Spec& spec);

class BoardBuilder {
 public:
  BoardBuilder(Alphabet alphabet, ShapeRule shape) : alphabet_(std::move(alphabet)), shape_(std::move(shape)) {}

  const Alphabet& alphabet() const { return alphabet_; }
  const ShapeRule& shape() const { return shape_; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }  ///< of the first row
  std::size_t places() const { return places_; }

  void clear();
  /// The fast way, for a row of ASCII states with nothing between them. False, with nothing done, for any other.
  bool add_packed(std::string_view row, std::size_t line);
  /// A row in any form. Throws BoardFault.
  void add_row(std::string_view row, std::size_t line);
  /// The same for a row that is not text: each is a state of the alphabet, `hole_code` or `open_code`.
  void add_cells(std::span<const CellCode> cells, std::size_t line);
  /// `open` gets the cells that are `?`, or whose step is negative. Fills in all but the board's name. Throws
  /// BoardFault if its size is not the one asked for.
  void finish(Board& board, Values& open, std::size_t line) const;

 private:
  void set_state(std::size_t place, std::uint64_t state) {
    const std::size_t bit = alphabet_.states() == 2 ? place : 8 * place;
    states_[bit / 64] |= state << bit % 64;
  }
  void set_cells(std::size_t first, std::span<const CellCode> cells);
  void read_cells(std::string_view row, std::size_t line);
  CellCode state_of(std::string_view digits, std::string_view row, std::size_t line) const;
  [[noreturn]] void refuse_cell(std::string_view rest, char32_t character, std::string_view row,
                                std::size_t line) const;
  /// Returns the row's first place. `row` is its text, or empty if it has none.
  std::size_t begin_row(std::size_t width, std::string_view row, std::size_t line);
  void add_staggered_row(std::size_t width, std::string_view row, std::size_t line);
  std::string row_name(std::string_view row) const;
  Size checked_size(std::size_t line) const;
  [[noreturn]] void refuse_width(std::size_t width, std::string_view row, std::size_t line) const;

  Alphabet alphabet_;
  ShapeRule shape_;
  std::size_t rows_ = 0, columns_ = 0, places_ = 0, first_line_ = 0;
  std::vector<std::size_t> lengths_;  // of staggered rows
  std::size_t last_line_ = 0, last_indent_ = 0;
  std::size_t margin_ = 0, row_margin_ = 0;            // empty fields before the first row's cells, and this row's
  std::vector<CellCode> codes_;                        // of the row in hand; a negative step has `minus` added
  std::vector<std::uint64_t> states_, holes_, opens_;  // packed as in Values; the last two grow only when used
};

}  // namespace minflip::detail
