// Whether one board has one shortest solution where order matters, by a search forwards from it. That is in reach where
// few moves are allowed at a time, as for a walker, though the goal boards are too many to search back from.
#pragma once

#include "problem/transitions.hpp"

namespace minflip::detail {

/// For a board that has this par. Orders of the same presses count as one. Nothing if `work`, which it takes its steps
/// off, is too little, or if a move is free.
std::optional<bool> plays_uniquely(const Problem& problem, const Transitions& transitions, Values cells,
                                   std::int64_t par, double& work, Budget& budget);

}  // namespace minflip::detail
