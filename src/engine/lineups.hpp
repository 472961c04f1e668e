// Which methods are raced for a board. This is the one place that chooses by the kind of problem.
#pragma once

#include "engine/prepared.hpp"

namespace minflip::detail {

/// The least that the request aims at. Where order does not matter, `start` has a word: counts that solve the board, or
/// how far from the goal its cells can be left. Where it does, words are counts of the directed moves. Counters and
/// pieces may start with none.
/// Throws InputError if the request forces a method that does not apply, and never Stopped.
Minimum minimise(Prepared& prepared, const Values& cells, Minimum start, const Job& job, const Observer& observer);

/// Tells the job of a search's progress, with `result_of` its best word as the answer.
Observer observer_of(const Job& job, std::function<Result(Minimum)> result_of);

}  // namespace minflip::detail
