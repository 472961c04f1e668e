// The one way in which methods are raced.
//
// Most cannot estimate their work, so they take turns that double, and the first to finish has the answer. All share
// the best word and the bound. One that runs out of memory leaves the search to the others. Turns are counted in work,
// so the outcome never depends on the clock.
#pragma once

#include <variant>

#include "algebra/equations.hpp"
#include "engine/method.hpp"

namespace minflip::detail {

/// The words with one product. A uniform goal has a case for each state.
struct Case {
  std::variant<const Equations*, const Problem*> source;  ///< of its methods, as other ranks are sent it
  Values need;
  Methods methods;
};

struct Lineup {
  const Code& priced;  ///< for its costs
  Methods whole;       ///< each of these searches every word. Once one is alone, it has one last turn
  /// If set, cases that together hold every word. Most searches end before these have to be made.
  std::function<std::vector<Case>()> cases;
  double first_turn = tuning::first_turn;
  double last_turn = tuning::out_of_reach;
};

/// `start` has a bound, and a word unless its cost is `no_word`. Throws InputError if the request forces a method that
/// does not apply, and never Stopped.
Minimum race(Lineup lineup, Minimum start, const Job& job, const Observer& observer);

}  // namespace minflip::detail
