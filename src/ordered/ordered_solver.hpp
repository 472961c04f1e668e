// Where the order of presses matters: an A* search of the boards. Its bound is the optimum with the conditions ignored,
// raised by `LitBound` where that applies. A board that is reached again more cheaply is expanded again.
#pragma once

#include "search/linear_solver.hpp"

namespace minflip::detail {

/// Throws Stopped only if it has nothing to show. `want` is not `all`.
Result solve_in_order(const Rules& rules, LinearSolver& linear, const Values& cells, Want want, Job& job);

}  // namespace minflip::detail
