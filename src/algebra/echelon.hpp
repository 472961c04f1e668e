// The span of some rows modulo K, in Howell form (Howell, "Spans in the module (Z_m)^s", 1986).
//
// Rows start at distinct columns, each with a divisor of K, and whatever in the span is 0 before some column is a sum
// of the rows that start there or later. That last property is what plain elimination loses for a composite K.
#pragma once

#include "algebra/rows.hpp"
#include "base/budget.hpp"

namespace minflip::detail {

class Echelon {
 public:
  explicit Echelon(int states) : states_(states) {}

  void insert(Values row);
  /// Makes the entries above each pivot as small as they can be: 0, where the pivot is 1.
  void clear_above_pivots(Budget& budget);

  /// Subtracts rows until `row` is 0 before `limit`. Returns `limit`, or the first column that cannot be cleared.
  std::size_t reduce(Values& row, std::size_t limit) const;
  /// Weights on the columns before `limit` under which every row sums to 0, but not one that `reduce` left at `column`.
  Values separator(std::size_t column, std::size_t limit) const;

  std::size_t size() const { return pivots_.size(); }
  std::size_t pivot(std::size_t index) const { return pivots_[index].column; }
  const Values& row(std::size_t index) const { return rows_[pivots_[index].row]; }
  /// How many multiples of the row differ at its pivot. Each member of the span is one sum of such multiples.
  int radix(std::size_t index) const { return states_ / static_cast<int>(row(index)[pivot(index)]); }

  /// Gives up the rows, in order.
  std::vector<Values> release() &&;

 private:
  struct Pivot {
    std::uint32_t column, row;
  };
  std::size_t reduce_bits(Values& row, std::size_t limit) const;
  std::size_t first_pivot_from(std::size_t column, std::size_t hint) const;

  int states_;
  std::vector<Pivot> pivots_;  // by column
  std::vector<Values> rows_;
};

}  // namespace minflip::detail
