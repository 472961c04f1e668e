// Pieces drawn in SVG, below a board.
#pragma once

#include "io/write/svg_output.hpp"

namespace minflip::detail {

/// Adds each piece in its place, on a small board of its own. Where those would be too large, the pieces stand alone,
/// with their places in words.
Drawing with_laid_pieces(Drawing board, const Rules& rules,
                         const std::vector<std::pair<std::size_t, std::size_t>>& places);
/// Adds the pieces alone, as a player is given them.
Drawing with_loose_pieces(Drawing board, const Rules& rules);

}  // namespace minflip::detail
