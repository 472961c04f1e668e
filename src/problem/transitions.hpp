// The transition function: whether a move may be made on a board, and what board it leaves. All that presses moves goes
// through here, but for the referee, which must not.
#pragma once

#include "base/budget.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {

class Transitions {
 public:
  using Word = std::uint64_t;

  /// A board is words with `bits` for each cell, and no cell across two. `problem` must outlive this.
  Transitions(const Problem& problem, unsigned bits)
      : problem_(problem), bits_(bits), per_word_(64 / bits), spare_(64 % bits) {}
  /// The fewest that hold a cell.
  static unsigned least_bits(const Problem& problem) {
    return std::bit_width(static_cast<unsigned>(problem.states() - 1));
  }
  /// For the words of `Values`.
  explicit Transitions(const Problem& problem) : Transitions(problem, problem.states() == 2 ? 1 : 8) {}

  /// Makes presses quicker, for memory that follows the number of changes.
  void tabulate(Budget& budget);

  /// Once they are tabulated.
  const std::vector<Change>& changes(std::size_t move) const { return table_[move].changes; }
  const std::vector<Condition>& conditions(std::size_t move) const { return table_[move].conditions; }

  std::size_t words() const { return (problem_.places() - 1) / per_word_ + 1; }  ///< of a board
  int state(const Word* board, std::size_t cell) const {
    const Word bit = offset(cell);
    return static_cast<int>(board[bit / 64] >> bit % 64 & ((1U << bits_) - 1));
  }
  /// Raises a cell by fewer than its states.
  void add(Word* board, std::size_t cell, int step) const {
    const int states = problem_.states(cell), old = state(board, cell), sum = old + step;
    assert(cell < problem_.places() && step >= 0 && step < states);
    const Word bit = offset(cell);
    board[bit / 64] ^= static_cast<Word>(old ^ (sum < states ? sum : sum - states)) << bit % 64;
  }

  bool allows(const Word* board, std::size_t move) const {
    return problem_.exists(move) &&
           (table_.empty() ? meets(board, problem_.conditions(move)) : meets(board, table_[move].conditions));
  }
  /// These four check no condition.
  void press(Word* board, std::size_t move, int times = 1) const;
  void undo(Word* board, std::size_t move) const { press(board, move, -1); }
  /// The board that these counts of the forward moves leave, and the one that they take to `cells`.
  Values after(Values cells, const Values& counts) const { return pressed(std::move(cells), counts, 1); }
  Values before(Values cells, const Values& counts) const { return pressed(std::move(cells), counts, -1); }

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

  Values pressed(Values cells, const Values& counts, int sign) const;
  Word offset(std::size_t cell) const { return Word{cell} * bits_ + (spare_ == 0 ? 0 : cell / per_word_ * spare_); }
  bool meets(const Word* board, const std::vector<Condition>& conditions) const {
    for (const Condition& each : conditions)
      if (!each.holds(state(board, each.cell))) return false;
    return true;
  }

  const Problem& problem_;
  unsigned bits_, per_word_, spare_;
  std::vector<Entry> table_;
};

}  // namespace minflip::detail
