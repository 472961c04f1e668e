// The linear system of cells that differ in their states. Their common multiple outgrows a byte, so the system is
// solved for each prime apart, modulo its highest power q among the cells, and the Chinese remainder theorem joins the
// results. A cell with a lower power has its equation multiplied up to q.
#pragma once

#include "algebra/echelon.hpp"
#include "base/group_size.hpp"
#include "model/rules.hpp"

namespace minflip::detail {

class MixedSystem {
 public:
  using Word = std::vector<std::int64_t>;  ///< a count for each of `moves()`, modulo its order

  /// Only the cells with a 1 in `counted` have equations; by default, those that the goal judges. `rules` must outlive
  /// the system.
  MixedSystem(const Rules& rules, const Values& counted, Budget& budget);
  MixedSystem(const Rules& rules, Budget& budget);

  /// Those that exist, the dearest first.
  const std::vector<std::uint32_t>& moves() const { return moves_; }
  const Word& orders() const { return orders_; }
  /// A count for each of the puzzle's forward moves.
  Values counts_of(const Word& word) const;

  /// Presses that take the board to the goal with this state added to each target, if there are any.
  std::optional<Word> solve(const Values& cells, int goal) const;
  struct Certificate {
    Values weights;
    std::uint32_t modulus = 1;
  };
  /// Against that goal alone, and against every goal. There must be no solution.
  Certificate refute(const Values& cells, int goal) const;
  Certificate refute(const Values& cells) const;

  /// How many of the goals no presses lead between.
  int distinct_goals() const;

  /// A word that changes nothing. It is 0 before `pivot`, and there it has `stride`, which divides the move's order.
  struct Generator {
    std::size_t pivot = 0;
    std::int64_t stride = 1, radix = 1;
    Word word;
  };
  /// By ascending pivot. Each word of the kernel is one sum of them, with each taken under `radix` times.
  std::vector<Generator> kernel(Budget& budget) const;
  GroupSize kernel_size() const;
  /// How many boards the moves make of one, on the cells that are counted.
  GroupSize reach() const;

 private:
  struct Prime {
    int prime, modulus;
    Echelon rows;  // what some presses do to the cells, followed by those presses
  };

  void add_prime(int prime, int modulus, Budget& budget);
  int scale(const Prime& part, std::size_t cell) const;
  /// A row with these numbers on the cells, and no presses.
  Values row_of(const Prime& part, const std::function<int(std::size_t)>& of_cell) const;
  Values gap_row(const Prime& part, const Values& cells, int goal) const;
  /// Weights on the places that tell the row from all that `rows` span. Empty if it is among them.
  Values separate(const Prime& part, const Echelon& rows, Values row) const;
  /// Weights under which raising every cell by 1 has its whole order; and that order.
  std::pair<Values, int> separate_goals(const Prime& part) const;
  /// Makes each count of `word` what `factor` times the row has, modulo this prime's share of its order.
  void join(Word& word, const Prime& part, const Values& row, std::int64_t factor) const;

  const Rules& rules_;
  std::vector<std::size_t> cells_;
  std::vector<std::uint32_t> moves_;
  Word orders_;
  std::vector<Prime> primes_;
};

}  // namespace minflip::detail
