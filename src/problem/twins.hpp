// Twins are moves that do the same at the same cost, and differ only in the states that they ask of the same cells.
// That is how a puzzle says "this or that", and with the conditions ignored they are one move.
#pragma once

#include "problem/problem.hpp"

namespace minflip::detail {

class Twins {
 public:
  explicit Twins(const Problem& problem);

  /// Of a directed move: the first of its twins, which may be itself; and the next, in a ring.
  std::uint32_t first(std::uint32_t move) const { return first_.empty() ? move : first_[move]; }
  std::uint32_t next(std::uint32_t move) const { return next_.empty() ? move : next_[move]; }
  /// 1 on each forward move that is not the first of its twins; empty if there is none.
  const Values& repeats() const { return repeats_; }

 private:
  void join(const Problem& problem, std::uint32_t first, std::uint32_t twin);

  std::vector<std::uint32_t> first_, next_;
  Values repeats_;
};

}  // namespace minflip::detail
