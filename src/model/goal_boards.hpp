// The boards that meet the goal, and the boards that lie some presses before them.
#pragma once

#include "base/random.hpp"
#include "design/quotient.hpp"

namespace minflip::detail {

class GoalBoards {
 public:
  /// `rules` must outlive this.
  explicit GoalBoards(const Rules& rules);

  /// Each class has as many boards.
  GroupSize size() const;
  const Values& first() const { return first_; }
  Values random(Random& random) const;
  /// Steps to the next goal board. After the last it comes back to the first, and returns false.
  bool advance(Values& cells) const;

 private:
  void fill(Values& cells, std::uint32_t state) const;

  const Rules& rules_;
  Values first_;
  std::vector<std::uint32_t> open_;
  std::optional<std::size_t> reference_;  // a cell that shows the state of a uniform goal
};

/// The counts that undo these presses.
Values reversed(const Values& presses, int states);

}  // namespace minflip::detail
