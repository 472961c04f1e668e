// The beams that are tried, one after another. Each is wider than the last, and sees the board another way: with the
// pieces in another order, with other odds, or through other windows. They depend on their numbers alone.
#pragma once

#include "engine/pieces/beam.hpp"

namespace minflip::detail::laying {

struct Attempt {
  Beam beam;
  std::uint64_t seed = 0;
  bool guesses_odds = false;
  double work = 0, bytes = 0;
};

class Attempts {
 public:
  /// The memory limit matters only where it is small.
  Attempts(const PieceSet& pieces, const Budget& budget, bool one_slip = false);

  /// False if even the narrowest beam needs too much memory.
  bool fit() const { return !choices_.empty(); }
  Attempt plan(std::uint64_t number) const;
  std::vector<Ending> run(const Attempt& attempt, const Values& need, const std::function<bool()>& go_on) const;

 private:
  struct Choice {
    std::size_t rows, columns;
    BeamCost cost;
  };
  std::vector<std::size_t> order(std::uint64_t seed) const;

  const PieceSet& pieces_;
  bool one_slip_;
  double room_;
  std::vector<Choice> choices_;  // of windows, smallest first
};

}  // namespace minflip::detail::laying
