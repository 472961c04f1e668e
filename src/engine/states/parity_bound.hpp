// A lower bound that sees why some solutions cannot be pressed in any order. It needs two states. A move's *test* is a
// sum of cells whose parity its conditions fix: in lit-only play, its own cell. Move a must turn the test of b just if
// b turns that of a, and two such moves are *linked*.
//
// Take the moves that are pressed an odd number of times, and split them into linked groups. If no move in or beside a
// group gets two presses more, then each of its moves is pressed once, and must pass its test by then: so the links
// inside the group and its failing tests are both even or both odd, one test passes to go first, and one to go last.
// A group that fails needs such a pair of presses. Counting links over the whole sequence in the same way shows that
// the groups of wrong parity, and the pairs of moves that turn their own test, are both even or both odd in number.
#pragma once

#include "base/budget.hpp"
#include "engine/states/line_balance.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {

class StateSpace;

class ParityBound {
 public:
  static constexpr std::int64_t never = INT64_MAX;

  /// Nothing if the rules are not of that kind.
  static std::optional<ParityBound> make(StateSpace& space, Budget& budget);

  /// Of the sequences that make these presses, and any pairs more; `never` if there is none.
  std::int64_t with_pairs(const Values& cells, const Values& presses);
  /// From all the shortest solutions with the order ignored.
  std::int64_t from_ties(const Values& cells, const std::vector<Values>& ties);
  /// Whether a board has so few solutions that `least_presses` may be called, which weighs each.
  bool weighs_all() const { return weighs_all_; }
  /// `presses` comes as a solution with the order ignored, best a shortest, and leaves as the one that gives the bound.
  std::int64_t least_presses(const Values& cells, Values& presses);

 private:
  struct Test {
    std::vector<std::size_t> cells;
    std::int64_t parity = 0;
  };
  struct Group {
    bool odd = false, stuck = false;
  };

  /// With no cell if the move has none.
  static Test test_of(const Problem& problem, const std::vector<std::uint32_t>& ways);
  /// False if the links are too many, or not mutual.
  bool link(const Problem& unordered, double most_links, Budget& budget);
  /// 1 or 0.
  std::int64_t fails(std::size_t move, const Values& cells) const;
  /// Gathers the group of this move in `members_`.
  Group gather(std::uint32_t first, const Values& cells, const Values& presses);
  /// Whether no pair that an earlier group needs can serve `members_` too. If so, theirs is set aside in turn.
  bool claim_pair();

  std::vector<Test> tests_;
  std::vector<std::vector<std::uint32_t>> neighbours_;  // of each move, the others whose tests it turns
  bool all_turn_their_own_ = true, some_turn_their_own_ = false;
  bool weighs_all_ = false, keeps_parity_ = false;  // the second, if every quiet pattern is known to be even
  std::vector<Values> kernel_;
  std::optional<LineBalance> balance_;
  std::vector<std::uint32_t> members_;
  Values grouped_, claimed_;
};

}  // namespace minflip::detail
