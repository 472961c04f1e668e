#pragma once

#include "engine/solve.hpp"

namespace minflip::detail {

/// For a board that the pieces cannot solve: single changes after which they can, likeliest first. The work is bounded,
/// so there may be others.
std::vector<Slip> piece_slips(const PieceSet& pieces, const Values& cells, Budget& budget);

}  // namespace minflip::detail
