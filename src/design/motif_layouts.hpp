// The boards with a motif that given pieces clear. Each piece is laid just once, so these are no subspace: a layout is
// annealed, a piece at a time, until its board has no faults.
#pragma once

#include "design/piece_layouts.hpp"
#include "model/motif.hpp"

namespace minflip::detail {

/// Visits such boards until no other is wanted. Failing that, returns whether it is proved that it
/// has visited all. Throws Stopped.
bool seek_layouts(const Problem& problem, const PieceLayouts& layouts, const Motif& motif, Random& random,
                  Budget& budget, const PieceLayouts::Visit& visit);

}  // namespace minflip::detail
