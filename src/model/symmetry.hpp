// The turns and mirrors of a board that keep its rules and its goal.
#pragma once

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

}  // namespace minflip::detail
