// How many classes have each par.
#pragma once

#include "base/big_count.hpp"
#include "design/worst_case.hpp"

namespace minflip::detail {

using ParCounts = std::map<std::int64_t, BigCount>;  ///< by par, with no count of 0

struct Census {
  ParCounts classes;
  WorstCase worst;
};

/// By the cheaper of a table and a walk over the profiles. It takes its estimate off `work`, and gives nothing if
/// that is not enough. Throws Stopped if only memory is lacking.
std::optional<Census> take_census(const Rules& rules, const Quotient& part, double& work, Budget& budget);

/// The counts of independent parts together, and of `loose` moves, which are in no kernel word.
std::optional<ParCounts> join(std::vector<ParCounts> distributions, const Quotient& loose, double work, Budget& budget);

}  // namespace minflip::detail
