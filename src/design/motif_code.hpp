// The presses that solve some board with a motif.
//
// Such a board is the goal less what the presses do, and the motif is linear in its cells: one is given, or two are
// equal. So those presses are a coset of a code, one for each choice of goal, which holds the kernel. Where order
// matters, or cells that must be equal have unequal counts, the cosets also hold words that solve no such board.
#pragma once

#include "algebra/syndromes.hpp"
#include "model/motif.hpp"

namespace minflip::detail {

struct MotifCode {
  /// What one coordinate gains, modulo its order.
  struct Step {
    std::uint32_t coordinate = 0;
    int count = 0;
  };
  using Generator = std::vector<Step>;

  struct Word {
    int goal = 0;  ///< what is added to every target
    Counts counts;
  };

  /// Nothing if the cells' counts have no common multiple that fits a byte. Throws Stopped.
  static std::optional<MotifCode> make(const Problem& problem, const Motif& motif, Budget& budget);

  std::size_t size() const { return moves.size(); }
  int order(std::size_t coordinate) const { return static_cast<int>(costs.order(coordinate)); }
  /// Between a word's counts and the entries of `rows`, which are scaled to one modulus.
  Counts counts_of(const Values& entries) const;
  Values entries_of(const Counts& counts) const;

  std::vector<std::uint32_t> moves;  ///< of each coordinate. Those that act on the same groups of cells lie close
  Costs costs;
  int modulus = 2;
  std::vector<Word> bases;   ///< a word of each coset; none if no board with the motif is solvable
  std::vector<Values> rows;  ///< the code, in reduced Howell form
  std::vector<int> radices;
  std::vector<Generator> generators;  ///< of the same code, with as few steps as were found
};

}  // namespace minflip::detail
