// The transition function: whether a move may be made on a board, and what board it leaves. All that presses moves goes
// through here, but for the referee, which must not.
#pragma once

#include "base/budget.hpp"
#include "model/rules.hpp"

namespace minflip::detail {

class Transitions {
 public:
  using Word = std::uint64_t;

  /// A board is words with `bits` for each cell, and no cell across two. `rules` must outlive this.
  Transitions(const Rules& rules, unsigned bits)
      : rules_(rules), bits_(bits), per_word_(64 / bits), spare_(64 % bits) {}
  /// For the words of `Values`.
  explicit Transitions(const Rules& rules) : Transitions(rules, rules.states() == 2 ? 1 : 8) {}

  /// Makes presses quicker, for memory that follows the number of changes.
  void tabulate(Budget& budget);

  std::size_t words() const { return (rules_.places() - 1) / per_word_ + 1; }  ///< of a board
  int state(const Word* board, std::size_t cell) const {
    const Word bit = offset(cell);
    return static_cast<int>(board[bit / 64] >> bit % 64 & ((1U << bits_) - 1));
  }
  /// Raises a cell by under K.
  void add(Word* board, std::size_t cell, int step) const {
    assert(cell < rules_.places() && step >= 0 && step < states_);
    const int old = state(board, cell), sum = old + step;
    const Word bit = offset(cell);
    board[bit / 64] ^= static_cast<Word>(old ^ (sum < states_ ? sum : sum - states_)) << bit % 64;
  }

  bool allows(const Word* board, std::size_t move) const {
    return rules_.exists(move) &&
           (table_.empty() ? meets(board, rules_.conditions(move)) : meets(board, table_[move].conditions));
  }
  /// These two check no condition.
  void press(Word* board, std::size_t move) const { apply(board, move, 1); }
  void undo(Word* board, std::size_t move) const { apply(board, move, states_ - 1); }
  /// The board that these counts of presses take to `cells`, with no condition checked.
  Values before(Values cells, const Values& presses) const;

  /// For two states in one word: a press is `board ^ flips`, and is allowed if `(board & tested) == expected`.
  struct Masks {
    Word flips = 0, tested = 0, expected = 0;
  };
  Masks masks(std::size_t move) const;

 private:
  struct Entry {
    std::vector<Change> changes;
    std::vector<Condition> conditions;
  };

  Word offset(std::size_t cell) const { return Word{cell} * bits_ + (spare_ == 0 ? 0 : cell / per_word_ * spare_); }
  bool meets(const Word* board, const std::vector<Condition>& conditions) const {
    for (const Condition& each : conditions)
      if ((state(board, each.cell) == each.state) == each.negated) return false;
    return true;
  }
  void apply(Word* board, std::size_t move, int times) const;

  const Rules& rules_;
  int states_ = rules_.states();
  unsigned bits_, per_word_, spare_;
  std::vector<Entry> table_;
};

}  // namespace minflip::detail
