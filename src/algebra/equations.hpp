// A coset given by equations, A x = need modulo K, and not by generators. Where there are many spare moves the
// equations are far the shorter description, and they show what the kernel hides: which moves reach which cells.
#pragma once

#include "algebra/rows.hpp"
#include "algebra/sparse_matrix.hpp"
#include "base/budget.hpp"
#include "model/rules.hpp"

namespace minflip::detail {

struct Equations {
  Equations(Costs priced, SparseMatrix by_unknown, std::size_t count)
      : states(priced.states()),
        costs(std::move(priced)),
        columns(std::move(by_unknown)),
        rows(columns.transposed(count)) {}

  int states;
  Costs costs;
  SparseMatrix columns;  ///< of each unknown: the equations that it enters
  SparseMatrix rows;     ///< of each equation: its unknowns

  double entries() const { return static_cast<double>(columns.entries.size()); }
  double bytes() const { return 16 * entries() + 8 * static_cast<double>(columns.size() + rows.size()); }
  /// A x.
  Values product(const Values& word) const;
  /// Of unknowns that do the same, only the cheapest keeps its column. The optimum stays, but ties are lost.
  Equations without_twins() const;
  /// A word with this product, on as few of the first unknowns in `order` as will make one; nothing if none do.
  /// `spend` is told of the work, and may throw.
  std::optional<Values> basic_solution(const Values& need, std::span<const std::uint32_t> order,
                                       const std::function<void(double)>& spend) const;
};

/// An unknown for each forward move, and an equation for each place. One that the goal leaves open has no unknowns.
Equations press_equations(const Rules& rules, Budget& budget);
/// What each place must gain, where `goal` is added to every target.
Values need_of(const Rules& rules, const Values& cells, int goal);
/// About how many entries those equations have, where `row-and-column` counts as `long_reach` cells.
double count_changes(const Rules& rules, std::size_t long_reach);

}  // namespace minflip::detail
