// Moves as the numbers of the cells that each turns: "1 2/2 3", a row on each line, or [[1, 2], [2, 3]].
#pragma once

#include "minflip/minflip.hpp"

namespace minflip::detail {

/// Throws InputError.
Wiring read_move_lists(std::string_view text, const std::string& source);

}  // namespace minflip::detail
