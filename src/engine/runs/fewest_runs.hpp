// The fewest runs of one move, and of those answers the cheapest, and then the one with the fewest presses. Where order
// does not matter, a run is a move that is pressed at all.
#pragma once

#include "engine/prepared.hpp"

namespace minflip::detail {

/// As the answers of solve.hpp, but its `status` and `lower_bound` speak of its `runs`. It may be `optimal` and still
/// stopped: then a cheaper answer with as few runs is not ruled out.
Result fewest_runs(Prepared& prepared, const Values& cells, const Job& job);

}  // namespace minflip::detail
