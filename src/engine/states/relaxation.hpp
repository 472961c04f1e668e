// The bound of a board where order matters: its optimum with the conditions ignored, raised by `ParityBound` where that
// applies.
#pragma once

#include "engine/states/state_space.hpp"

namespace minflip::detail {

/// Its cost is a lower bound if it is `optimal`. Its presses, a count for each directed move, are those to try first.
/// It has no answer if the board has none. Throws Stopped.
Result relaxed_optimum(StateSpace& space, const Values& cells, const Job& job);

/// Works out the bounds of many boards at once. Each thread prepares the problem for itself, so this is for small ones.
class BoundPool {
 public:
  explicit BoundPool(const Start& start);
  ~BoundPool();

  /// Each has just its status and cost, as its presses could depend on the thread. Throws Stopped.
  std::vector<Result> optima(const std::vector<Values>& boards, double work_of_each);

 private:
  struct Worker;

  const Start& start_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace minflip::detail
