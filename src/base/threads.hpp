// Long work on every core, with its progress reported by the calling thread.
#pragma once

#include "base/budget.hpp"

namespace minflip::detail {

/// Reports when it is due, and throws Stopped if the work must end. For the calling thread only.
void report(Budget& budget, std::string_view stage, double fraction);

/// Runs `work(member)` on up to so many threads, of which member 0 is the caller, and passes on what any throws.
void run_team(unsigned members, const std::function<void(unsigned)>& work);

/// Runs each unit once, in no order.
void share_units(std::size_t units, const Budget& budget, const std::function<void(std::size_t)>& work);

}  // namespace minflip::detail
