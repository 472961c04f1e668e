// Guesses where each piece lies, by expectation propagation.
//
// The unknowns are whether each move is made, and how much each cell gets in all. Each is taken to be a normal
// variable, so that the equations which tie them can be solved together. Each is then corrected, for what it can really
// be in the light of all the others, and that is repeated.
#pragma once

#include <functional>
#include <span>

#include "engine/pieces/piece_set.hpp"

namespace minflip::detail::laying {

struct OddsCost {
  explicit OddsCost(const PieceSet& pieces);

  double work, bytes;  ///< out of reach where the steps are too large for a sum of them to tell anything
};

/// A positive weight for each move; or none, if the numbers ran away or `go_on` said no. Each seed leans another way.
std::vector<float> guess_odds(const PieceSet& pieces, const Values& need, std::uint64_t seed,
                              const std::function<bool()>& go_on);

}  // namespace minflip::detail::laying
