// The equations of counters over the whole numbers, prepared once for all boards of a shape.
#pragma once

#include "base/budget.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {

class CounterSystem {
 public:
  CounterSystem(const Problem& problem, Budget& /*budget*/) : problem_(problem) {}

  /// All that can be told of a need without a search. Its `presses` have a signed count for each forward move.
  Result eliminate(const Values& need, Budget& /*budget*/) {
    if (support_size(need) != 0) return {.method = "elimination"};
    return {.status = Status::optimal, .presses = Values(problem_.moves(), Values::unlimited), .method = "elimination"};
  }

 private:
  const Problem& problem_;
};

}  // namespace minflip::detail
