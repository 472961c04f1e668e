// The equations of a small machine, in fixed arrays of plain integers: what WholeEquations does, with no set-up. It
// gives up where a number grows large, and explains nothing.
#pragma once

#include <array>
#include <optional>

#include "algebra/flat.hpp"

namespace minflip::detail {

class SmallSystem {
 public:
  static constexpr std::size_t most = 16;  ///< rows, and unknowns

  explicit SmallSystem(std::size_t rows) : rows_(rows) { assert(rows <= most); }

  void set(std::size_t row, std::size_t unknown, int step) { columns_[unknown][row] = step; }
  /// Once all steps are set. False if it gives up.
  bool eliminate(std::size_t unknowns);
  /// Nothing if there is no solution, or it gives up.
  std::optional<Flat> solve(const Values& need) const;

 private:
  using Column = std::array<std::int32_t, 2 * most>;  // what some presses add to the rows, and then those presses

  bool clear_row(std::size_t row);

  std::array<Column, most> columns_{};  // the pivots, and then the kernel
  std::size_t rows_, unknowns_ = 0, pivots_ = 0;
};

}  // namespace minflip::detail
