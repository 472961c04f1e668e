// The boards that have a motif, each by its digits; and the one that a word of its code solves.
#pragma once

#include "base/random.hpp"
#include "design/motif_code.hpp"
#include "problem/transitions.hpp"

namespace minflip::detail {

/// Goes from presses to boards. Its arguments must outlive it.
class MotifWords {
 public:
  MotifWords(const Problem& problem, const Motif& motif, const Transitions& transitions)
      : problem_(problem), motif_(motif), transitions_(transitions) {}

  const Transitions& transitions() const { return transitions_; }
  /// The board that these counts of the forward moves take to the goal, with its spare groups at 0.
  Values board(const Values& counts, int goal) const;
  Values board(const MotifCode& code, const MotifCode::Word& word) const;

  void draw_spare_groups(Values& cells, Random& random) const;
  /// Steps the spare groups to their next states. After the last they are back at 0, and it returns false.
  bool advance_spare_groups(Values& cells) const;

 private:
  const Problem& problem_;
  const Motif& motif_;
  const Transitions& transitions_;
};

/// Holds each solvable board with the motif once. With a code and one number of states, it holds only those that are
/// solvable in some order or other of the presses, whatever the conditions.
class MotifBoards {
 public:
  using Digits = std::vector<int>;

  /// `code` may be null, but must otherwise have a base.
  MotifBoards(const Problem& problem, const Motif& motif, const MotifCode* code, const MotifWords& words,
              Budget& budget);

  const std::vector<int>& radices() const { return radices_; }
  /// Infinite if a double cannot hold it.
  double size() const;
  Digits digits_of(std::size_t number) const;
  /// Of a board that agrees with this one in many cells.
  Digits digits_near(const Values& cells) const;
  Values board(const Digits& digits) const;

 private:
  void span_code(const Motif& motif, const MotifCode& code, const MotifWords& words, Budget& budget);
  Values indicator(const Motif::Group& group) const;

  int states_;
  Values first_;
  std::vector<Values> rows_;  // what a digit of 1 adds
  std::vector<int> radices_;
};

}  // namespace minflip::detail
