// The simplex method in whole numbers. Each row is a linear function of the columns, over one common denominator, and
// each entry is a minor of those that were given, so every division is exact (Edmonds).
#pragma once

#include "algebra/flat.hpp"

namespace minflip::detail {

class Simplex {
 public:
  /// The first `constraints` rows may not be negative. Column 0 holds the constants, and the others start as unknowns
  /// of any sign.
  Simplex(std::size_t constraints, std::size_t rows, std::size_t unknowns, Effort& effort);

  std::size_t columns() const { return tight_.size(); }
  Integer& at(std::size_t row, std::size_t column) { return entries_[column * height_ + row]; }
  const Integer& at(std::size_t row, std::size_t column) const { return entries_[column * height_ + row]; }
  const Integer& denominator() const { return denominator_; }

  /// False if the constraints cannot all hold. Otherwise column 0 has the rows' values at a vertex, and each other
  /// column stands for a constraint that is tight there, unless no constraint depends on it.
  bool find_vertex();
  std::size_t tight_row(std::size_t column) const { return tight_[column]; }
  static constexpr std::size_t no_row = SIZE_MAX;
  /// If there is no vertex: weights, none negative, under which the constraints add up to a negative constant.
  Tuple contradiction() const;

  /// Goes to a vertex where the row, times `sign`, is least. False if it falls without end.
  bool minimise(std::size_t row, int sign = 1);
  /// Turns the first row that is no constraint into `limit` less that row, and makes it one. It must hold here.
  void limit_next_row(const Integer& limit);

 private:
  bool restore_constraints();
  void pivot(std::size_t row, std::size_t column);

  Effort& effort_;
  std::size_t constraints_, height_;  // the last row is the objective that leads to the first vertex
  std::vector<Integer> entries_;
  std::vector<std::size_t> tight_;
  Integer denominator_ = 1;
  std::size_t unmet_ = no_row;
};

}  // namespace minflip::detail
