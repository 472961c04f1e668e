// What a picture of a board points out, whether it is drawn in text or in SVG.
#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

/// A number to show at each place, and at the edges; 0 is no mark, and an empty list has none.
struct Marks {
  enum class Kind { presses, weights };
  Kind kind = Kind::presses;
  std::vector<std::int64_t> cells, rows, columns, diagonals;  ///< negative where all of a place's presses go backwards
};

inline std::int64_t mark_at(const std::vector<std::int64_t>& marks, std::size_t index) {
  return marks.empty() ? 0 : marks[index];
}

/// Each move that has a place on the board, with how often it is pressed.
Marks press_marks(const Rules& rules, const Values& presses);
/// The weights and the modulus of a certificate, less the factor that they share. Not for counters.
std::pair<Values, std::int64_t> lowest_terms(const Rules& rules, const Result& result);
/// The presses of an answer, the weights of a certificate, or nothing. Those of counters have signs, and get no marks.
Marks result_marks(const Rules& rules, const Result& result);

}  // namespace minflip::detail
