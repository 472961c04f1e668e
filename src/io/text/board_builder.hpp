// Rows of cells in, one packed board out, of the shape that the rules ask for.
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

[[noreturn]] void refuse_row(std::string_view row, std::size_t line, std::string_view cause, std::string advice = {});

/// What the rules ask of a board's shape.
struct ShapeRule {
  const Tiling* tiling = &square_tiling();
  Size size;                ///< with no rows where any will do
  std::string_view owner;   ///< of the size, such as "the puzzle"
  const char* advice = "";  ///< for a row of another width
  Values holes;
  bool one_row = false;  ///< the cells are a list, not a grid
  /// Where a negative number counts back from 0: the states of each cell, or one count for all. Else empty.
  std::vector<int> rings;

  bool staggered() const { return tiling->staggered; }
};

ShapeRule shape_rule(const Spec& spec);
/// For a part of the rules, such as the goal, which brings a size of its own.
ShapeRule any_size(const Spec& spec);

class BoardBuilder {
 public:
  BoardBuilder(Alphabet alphabet, ShapeRule shape) : alphabet_(std::move(alphabet)), shape_(std::move(shape)) {}

  const Alphabet& alphabet() const { return alphabet_; }
  const ShapeRule& shape() const { return shape_; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }  ///< of the first row
  std::size_t places() const { return places_; }

  bool takes_signs() const {
    return alphabet_.has_signs() || alphabet_.counters() ||
           (!shape_.rings.empty() && !alphabet_.digit_symbols() && !alphabet_.uses('-') && !alphabet_.uses('+'));
  }

  void clear();
  /// For the boards from now on.
  void set_size(Size size, std::string_view owner) {
    shape_.size = std::move(size);
    shape_.owner = owner;
  }
  /// The fast way, for a row of ASCII states with nothing between them. False, with nothing done, for any other.
  bool add_packed(std::string_view row, std::size_t line);
  /// `row` is their text, if they had any. A cell has a minus only if `takes_signs`. Throws BoardFault.
  void add_cells(std::span<const CellCode> cells, std::size_t line, std::string_view row = {});
  /// The empty fields before the next row, which must be as many as before the first. Throws BoardFault.
  void set_margin(std::size_t fields, std::string_view row, std::size_t line);
  /// `open` gets the cells that are `?`, or whose step is negative. Fills in all but the board's name. Throws
  /// BoardFault if its size is not the one asked for.
  void finish(Board& board, Values& open, std::size_t line) const;

 private:
  void set_state(std::size_t place, std::uint64_t state) {
    const std::uint64_t bit = std::uint64_t{place} * bits_;
    states_[bit / 64] |= state << bit % 64;
  }
  int counted_back(int steps, std::size_t place, std::size_t line) const;
  /// Returns the row's first place. `row` is its text, or empty if it has none.
  std::size_t begin_row(std::size_t width, std::string_view row, std::size_t line);
  void add_staggered_row(std::size_t width, std::string_view row, std::size_t line);
  std::string row_name(std::string_view row) const;
  Size checked_size(std::size_t line) const;
  [[noreturn]] void refuse_width(std::size_t width, std::string_view row, std::size_t line) const;

  Alphabet alphabet_;
  ShapeRule shape_;
  std::uint64_t limit_ = alphabet_.largest() < max_states ? alphabet_.states() : Values::unlimited;  // as Values has it
  unsigned bits_ = Values(0, limit_).bits_per_value();
  std::size_t rows_ = 0, columns_ = 0, places_ = 0, first_line_ = 0;
  std::vector<std::size_t> lengths_;  // of staggered rows
  std::size_t last_line_ = 0, last_indent_ = 0, margin_ = 0;
  std::vector<std::uint64_t> states_, holes_, opens_;  // packed as in Values; the last two grow only when used
};

}  // namespace minflip::detail
