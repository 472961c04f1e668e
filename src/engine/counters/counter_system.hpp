// The equations of counters over the whole numbers, prepared once for all boards of a shape.
#pragma once

#include "algebra/whole_equations.hpp"
#include "engine/counters/plunge.hpp"
#include "engine/counters/small_system.hpp"
#include "engine/lattice/slices.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {

class CounterSystem {
 public:
  /// `problem` must outlive the system.
  CounterSystem(const Problem& problem, Budget& budget);

  /// All that can be told of a need in a moment, which for most small machines is the answer. Its `presses` have a
  /// signed count for each forward move.
  Result eliminate(const Values& need, Budget& budget);
  /// Nothing if not even negative presses give the need.
  std::optional<Program> program(const Values& need, Effort& effort);

  /// From now on a word must also have `cost` under `priced`, where none has less. One that has costs `most` here.
  void keep_cost(const Problem& priced, std::int64_t cost, std::int64_t most);

 private:
  std::vector<WholeEquations::Row> list_rows(Budget& budget);
  /// These are made when first needed.
  const WholeEquations& equations(Effort& effort);
  Tuple needs_by_row(const Values& need) const;
  std::optional<Values> word_of(const Tuple& point) const;
  /// Without the certificate if its numbers are too large.
  Result refuted(Tuple weights, Integer modulus) const;
  Result outcome(const Plunge& found, std::size_t dimension) const;

  const Problem& problem_;
  // Of each row and each unknown. For a uniform goal, the rows are differences from one more cell, which is last.
  std::vector<std::size_t> cells_, moves_;
  Unknowns unknowns_;
  std::optional<SmallSystem> small_;
  std::optional<WholeEquations> equations_;
  Integer offset_;
  std::optional<Integer> most_;
};

}  // namespace minflip::detail
