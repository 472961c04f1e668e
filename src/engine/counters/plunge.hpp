// A short branch and bound on a basis as it comes. It needs no set-up, and ends the search of most small machines.
#pragma once

#include "engine/lattice/program.hpp"

namespace minflip::detail {

struct Plunge {
  std::optional<Tuple> best;
  Integer cost;         ///< of that
  Integer bound;        ///< no point costs less
  bool ended = false;   ///< then there is no cheaper point
  Tuple contradiction;  ///< of the relaxation, if it has no point
};

/// No point that costs over `most` is wanted.
Plunge plunge(const Unknowns& unknowns, const Flat& flat, const std::optional<Integer>& most, Effort& effort);

}  // namespace minflip::detail
