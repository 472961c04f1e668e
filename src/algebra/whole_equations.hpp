// Linear equations in whole numbers of any sign. Each equation in turn runs Euclid's algorithm on the vectors that the
// earlier ones cannot see, until it sees just one of them, its pivot. Those that are left are a basis of the kernel.
#pragma once

#include <optional>

#include "algebra/flat.hpp"

namespace minflip::detail {

class WholeEquations {
 public:
  struct Term {
    std::size_t unknown = 0;
    std::int64_t factor = 0;
  };
  using Row = std::vector<Term>;

  /// Over the lattice that `basis` spans.
  WholeEquations(std::vector<Row> rows, std::vector<Tuple> basis, std::size_t unknowns, Effort& effort);
  /// Over all points.
  WholeEquations(std::vector<Row> rows, std::size_t unknowns, Effort& effort);

  const std::vector<Row>& rows() const { return rows_; }
  const std::vector<Tuple>& kernel() const { return kernel_; }
  /// With the kernel, these span the lattice.
  const std::vector<Tuple>& pivots() const { return pivots_; }

  std::optional<Tuple> solve(const Tuple& need, Effort& effort) const;

  /// A weight for each row. The weighted rows add up to 0 modulo `modulus`, and the needs do not. A modulus of 0 stands
  /// for plain equality.
  struct Refutation {
    Tuple weights;
    Integer modulus;
  };
  /// There must be no solution.
  Refutation refute(const Tuple& need, Effort& effort) const;
  /// Weights under which the rows add up to a negative multiple of `sum`, which must be 0 on the kernel.
  Tuple weights_against(Tuple sum, Effort& effort) const;

 private:
  void impose(std::size_t row, Effort& effort);
  void shorten_kernel(const std::vector<std::size_t>& changed, Effort& effort);
  /// Multiplies `sum` and `weights` up, and adds rows to both, until the sum is 0 on so many of the first pivots.
  void cancel(Tuple& sum, Tuple& weights, std::size_t count, Effort& effort) const;
  /// Meets the rows in turn, and returns the first that cannot be met, or their number.
  std::size_t meet_rows(const Tuple& need, Tuple& point, Effort& effort) const;

  std::vector<Row> rows_;
  std::size_t unknowns_;
  std::vector<Tuple> kernel_, pivots_;
  std::vector<std::size_t> pivot_rows_;
  int bits_ = 1;        // of the largest entry so far
  int tolerated_bits_;  // before the kernel is next reduced
  Tuple seen_;          // what the row in hand makes of each vector of the kernel
  std::vector<std::size_t> changed_;
};

}  // namespace minflip::detail
