// The levels of a pack that share one set of rules.
#pragma once

#include "model/orbit_set.hpp"

namespace minflip::detail {

/// What all the rules of one pack hold, in order to find duplicates.
struct PackMemory {
  double bytes = 0;
  bool is_full = false;  ///< once it is, no later level is known not to be a duplicate

  /// Whether there is room for one more level.
  bool has_room(const Limits& limits) const;
};

/// What a level's own answer spares the search.
struct StoredAnswer {
  bool lays_pieces = false;             ///< it has been replayed, and so proves the par
  std::vector<std::uint32_t> sequence;  ///< a proof if it meets the bound; it may be wrong
};

struct CheckerState {
  explicit CheckerState(const Puzzle& rules) : puzzle(rules) {}

  /// `label` is what a later duplicate names it by. A board that does not fit the puzzle is `invalid`.
  Finding check(const Board& board, std::optional<std::int64_t> par, const Limits& limits, std::size_t label,
                PackMemory& memory, const StoredAnswer& stored = {});

  Puzzle puzzle;
  Solver solver{puzzle};
  OrbitSet seen{puzzle.spec()};
  bool tells_unique = false;
  // Of a Checker, which has these rules alone.
  std::size_t levels = 0;
  PackMemory own_memory;
};

}  // namespace minflip::detail
