// Makes a board by playing forwards, so that its open cells are the start's. The presses stay allowed where their
// conditions are on those cells, as a walker's are.
#pragma once

#include "base/random.hpp"
#include "problem/transitions.hpp"

namespace minflip::detail {

/// Makes presses of this total cost at random, and returns the board that they take to the cells that `goal` judges.
/// Nothing if they are not allowed on that board. Takes its steps off `work`.
std::optional<Values> board_by_play(const Problem& problem, const Transitions& transitions, Values start,
                                    const Values& goal, std::int64_t cost, Random& random, double& work,
                                    Budget& budget);

}  // namespace minflip::detail
