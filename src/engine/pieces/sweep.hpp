// Tries every layout, in one sweep of the board.
//
// The moves are sorted by the first cell that they change, and a layout is made in that order. So the next move never
// starts past a cell which still needs something. A branch also ends when the board needs more than the
// other pieces have.
#pragma once

#include "engine/pieces/piece_set.hpp"

namespace minflip::detail::laying {

/// The sorted moves that are still to be tried as the next piece. They are taken from the end.
struct Untried {
  std::uint32_t begin = 0, end = 0;
};
/// A part of the search. For each piece that is laid, it has what is left to try instead, and the move is at its `end`.
/// Last come the moves for the next piece.
using Branch = std::vector<Untried>;

/// Moves a part of the branch, as large as may be, to another. Returns nothing if there is only one move to try.
std::optional<Branch> split_off(Branch& branch);

class Sweep {
 public:
  Sweep(const PieceSet& pieces, const Values& need);
  static double bytes(const PieceSet& pieces);
  static double follow_bytes(const PieceSet& pieces, double work);

  Branch whole() const { return {{0, static_cast<std::uint32_t>(moves_.size())}}; }

  struct Outcome {
    double work = 0;
    Layout layout;  ///< empty unless one is found
    Branch rest;    ///< empty if the branch is finished
  };
  /// Searches the branch for about so much work.
  Outcome follow(Branch branch, double work) const;

 private:
  struct Move {
    std::uint32_t kind, place, corner, first_cell;
  };
  struct Kind {
    std::vector<std::size_t> pieces;
    const Shape* shape = nullptr;
    std::uint32_t end = 0;  // of the sorted moves that have all of its own
  };
  class Walk;

  const PieceSet& pieces_;
  std::vector<std::uint8_t> need_;
  std::vector<Kind> kinds_;
  std::vector<Move> moves_;
  std::vector<std::uint32_t>
      starts_;  // of the moves by their first cells; then of those that change none; then the end
};

}  // namespace minflip::detail::laying
