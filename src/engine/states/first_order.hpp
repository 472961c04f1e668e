// An order to start from. Presses are made at random as they become allowed, until some are left that never do. On
// dense wiring the last few choices decide how many those are, so the end is played again, from nearer or further back.
#pragma once

#include "engine/states/timetable.hpp"

namespace minflip::detail {

class FirstOrder {
 public:
  /// `presses` has a count for each directed move, and only for the first of twins. The arguments must outlive this.
  FirstOrder(const MoveTable& moves, Values cells, const Values& presses, Random& random);

  /// Takes back so many presses and plays on, but keeps the old end if that left fewer.
  void replay(std::size_t presses);
  /// Those that could be made, and then the rest.
  const Sequence& sequence() const { return order_; }
  std::size_t left() const { return order_.size() - made_; }

  double work = 0;

 private:
  void play_on();
  /// Makes or takes back presses in their order.
  void go_to(std::size_t made);

  const MoveTable& moves_;
  Random& random_;
  Values cells_;
  Sequence order_;
  std::size_t made_ = 0;
};

}  // namespace minflip::detail
