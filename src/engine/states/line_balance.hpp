// A bound for moves that lie in rows and columns, where two are linked just if they share a line, each turns its own
// test, and every test fails at the goal: as in lit-only play with `row-and-column`.
//
// Call a line odd if an odd number of its moves are still owed a press. A move that is owed passes its test just if its
// two lines are both odd or both even, so pressing it leaves the odd rows less the odd columns as they were. Any other
// press changes that balance by 2, and is then owed. At the goal the balance is 0.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "minflip/values.hpp"

namespace minflip::detail {

class LineBalance {
 public:
  /// From the links of each move, ascending and mutual. Nothing if they are not those of rows and columns.
  static std::optional<LineBalance> make(const std::vector<std::vector<std::uint32_t>>& links);

  /// The fewest pairs of presses that must be added to these. It is 0 unless every test fails after them. `fails` tells
  /// whether a move's test fails before.
  template <typename Fails>
  std::int64_t pairs(const Values& presses, Fails fails) const {
    const std::vector<bool> odd = odd_lines(presses);
    for (std::size_t move = 0; move < lines_of_.size(); move++)
      if (const auto [first, second] = lines_of_[move];
          first != none && (fails(move) + presses[move] + (odd[first] != odd[second] ? 1 : 0)) % 2 == 0)
        return 0;
    return imbalance(odd) / 2;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Line {
    std::vector<std::uint32_t> moves;
    std::uint32_t part = none;  // the first line that it is joined to
    int sign = 1;               // -1 for a column
  };

  bool find_lines(const std::vector<std::vector<std::uint32_t>>& links);
  bool add_line(std::vector<std::uint32_t> moves);
  bool share_a_line(std::uint32_t one, std::uint32_t other) const;
  bool tell_rows_from_columns();
  std::vector<bool> odd_lines(const Values& presses) const;
  std::int64_t imbalance(const std::vector<bool>& odd) const;

  std::vector<Line> lines_;
  std::vector<std::array<std::uint32_t, 2>> lines_of_;  // none for a move with no link
};

}  // namespace minflip::detail
