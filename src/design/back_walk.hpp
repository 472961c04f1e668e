#pragma once

#include "design/annealer.hpp"
#include "model/transitions.hpp"

namespace minflip::detail {

/// Where order matters: undoes allowed presses at random while together they stay a leader, so that no other presses
/// in any order are shorter. Returns what they cost, which is at most `most`.
std::int64_t walk_back(Values& cells, std::int64_t most, const Transitions& transitions, const Quotient& whole,
                       Annealer& annealer, Random& random, double& work, Budget& budget);

}  // namespace minflip::detail
