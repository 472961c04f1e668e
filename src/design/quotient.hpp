// Press combinations that differ by a kernel word solve the same boards. They form a class, and its par is the cost
// of its cheapest member, a leader.
//
// Adding the word w to the combination x changes the cost by cost(w) - K load(w), where load(w) sums the costs of the
// moves whose count wraps round: x[i] + w[i] >= K. So x is a leader just when no load passes cost(w) / K, the word's
// capacity. A further press never lowers a load, so whatever is pressed less than a leader is a leader too.
#pragma once

#include <map>

#include "algebra/system.hpp"

namespace minflip::detail {

using Counts = std::vector<std::uint8_t>;  ///< a number modulo K for each move of a part

/// The size of a group, by its prime factors.
class GroupSize {
 public:
  GroupSize& times(int factor, std::int64_t power = 1);
  GroupSize& over(const GroupSize& divisor);

  const std::map<int, std::int64_t>& exponents() const { return exponents_; }
  double value() const;  ///< infinite if too large
  double bits() const;

 private:
  std::map<int, std::int64_t> exponents_;
};

/// A vector modulo K whose order is a prime power. Its entry at `pivot` is K / order.
struct Cycle {
  int order = 1;
  std::size_t pivot = 0;
  Counts entries;
};

/// Cycles whose direct sum is the span of the rows. Each is 0 at the pivots of the earlier ones of its prime.
std::vector<Cycle> cyclic_basis(const std::vector<Counts>& rows, int states, Budget& budget);

/// Moves, and the kernel words that lie among them.
struct Part {
  int states = 2;
  std::vector<std::uint32_t> moves;
  std::vector<std::int64_t> costs;
  std::vector<std::uint16_t> strides;  ///< known words change a move's count by the multiples of this, which divides K
  bool strides_exact = true;           ///< whether no unknown word changes it by less
  GroupSize words;
  std::optional<std::vector<Cycle>> basis;  ///< absent if too large

  std::size_t size() const { return moves.size(); }
  GroupSize classes() const;
  std::int64_t cost(const Counts& counts) const;
  /// Whether every word can be listed, and there are at most so many.
  bool listable(double most) const;
  /// What each word but 0 adds to one move's count. The words come in the same order for every move.
  Counts column(std::size_t index) const;
  /// Writes the part's counts into a count for each of the puzzle's moves.
  void place(const Counts& counts, Values& presses) const;
};

/// The most that a word of this cost can be loaded. With `unique`, so that it does not even tie; then it may be -1.
inline std::int64_t capacity(std::int64_t word_cost, int states, bool unique) {
  return (word_cost + states - static_cast<int>(unique)) / states - 1;
}

GroupSize kernel_size(const LinearSystem& system);
/// Every move that is not on a hole.
Part whole_part(const Rules& rules, const LinearSystem& system, Budget& budget);

/// Parts that no word joins, so that their pars add up.
struct Split {
  Part loose;  ///< the moves that are in no word
  std::vector<Part> parts;
};
Split split(const Part& whole, Budget& budget);

}  // namespace minflip::detail
