// The two searches of their own that the fewest runs need. Each is given a solution, goes on until the best is proved,
// and throws Stopped.
#pragma once

#include "engine/prepared.hpp"
#include "engine/runs/standing.hpp"

namespace minflip::detail {

/// Where order does not matter: supports.cpp.
void search_supports(Prepared& prepared, const Values& cells, const Job& job, Standing& standing);
/// Where it does: run_a_star.cpp.
void search_by_runs(Prepared& prepared, const Values& cells, const Job& job, Standing& standing);

}  // namespace minflip::detail
