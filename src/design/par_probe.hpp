// Asks the engine for a board's par, within an amount of work. A board that was not made from a solution may be far too
// hard to solve, and a limit of time would make the levels depend on the clock.
#pragma once

#include "engine/prepared.hpp"

namespace minflip::detail {

class ParProbe {
 public:
  /// What is proved of a par.
  struct Known {
    static constexpr std::int64_t unsolvable = INT64_MAX;

    std::int64_t least = 0;
    bool exact = false;

    bool is(std::int64_t par) const { return exact && least == par; }
    bool settles(std::int64_t par) const { return exact || least > par; }
  };

  /// `budget` must outlive the probe.
  ParProbe(const Problem& problem, Budget& budget);

  /// No board takes less.
  double least_work() const { return least_work_; }
  /// Goes on until it `settles` whether the board has this par, or has taken `most` off `work`. Throws Stopped.
  Known measure(const Values& cells, std::int64_t par, double most, double& work);
  /// Of the last board, if its par was exact.
  const Values& presses() const { return presses_; }

 private:
  Budget& budget_;
  Prepared prepared_;
  double least_work_;
  Values presses_;
};

}  // namespace minflip::detail
