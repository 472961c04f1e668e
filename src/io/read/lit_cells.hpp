// Boards that a level gives by the cells that are in state 1. Both throw InputError.
#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

/// Of a list of cells by number, or of pairs of a row and a column; all from 0.
Board board_of_lit(std::string_view text, const Rules& rules);
/// Of a whole number in decimal, or after 0x or 0b. Bit i is cell i.
Board board_of_bits(std::string_view text, const Rules& rules);

}  // namespace minflip::detail
