// What a picture of a board points out, whether it is drawn in text or in SVG.
#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

/// A number to show at each place, and at the edges; 0 is no mark, and an empty list has none.
struct Marks {
  enum class Kind { presses, weights };
  Kind kind = Kind::presses;
  Values cells;
  std::vector<std::uint32_t> rows, columns, diagonals;
};

/// Each move that has a place on the board, with how often it is pressed.
Marks press_marks(const Rules& rules, const Values& presses);
/// Divides a certificate's weights by the factor that they share with the states, and returns the modulus that is left.
int lowest_terms(Values& weights, int states);
/// The presses of an answer, the weights of a certificate, or nothing.
Marks result_marks(const Rules& rules, const Result& result);

}  // namespace minflip::detail
