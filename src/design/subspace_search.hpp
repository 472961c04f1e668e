// The worst case for two states, as a choice of signs.
//
// Count a move as +cost if it is not pressed and as -cost if it is, and add up the moves that lie in the same kernel
// words: those with the same column. The Walsh-Hadamard transform of these sums, at the word w, is the total cost less
// twice that of the combination plus w. So a class has a par of p or more just when no value of the transform is over
// total - 2p.
//
// The transform of the columns within a subspace is a mean of values of the whole transform, so it has the same limit.
// The sums are chosen one by one, in an order that fills subspaces early, and each is held to the subspaces that it
// fills.
#pragma once

#include "design/quotient.hpp"
#include "simd/buffer.hpp"

namespace minflip::detail {

class SubspaceSearch {
 public:
  /// It needs two states, a kernel that can be listed, and the same cost for all the moves of a column.
  static bool applies(const Quotient& part);
  /// `part` must outlive the search.
  SubspaceSearch(const Quotient& part, Budget& budget);

  /// A combination whose class has at least this par. It takes its steps off `work`, and gives up when none is left; if
  /// some is left and it gives nothing, there is none.
  std::optional<Counts> seek(std::int64_t par, double& work);

 private:
  struct Column {
    std::uint32_t bits = 0;
    std::vector<std::uint32_t> moves;
    std::int64_t cost = 0;  // of each
    bool widens = false;    // the span of the columns before it
  };
  // Its last generator is the column that fills it.
  struct Subspace {
    unsigned dimension = 0;
    std::vector<std::pair<std::uint32_t, std::size_t>>
        members;  // the others: their coordinates in it, and their places
  };

  std::vector<Column> ordered(std::vector<Column> columns, bool whole_space);
  std::vector<Subspace> filled_by(std::size_t place, double& work) const;
  bool choose(std::size_t place, bool mirrored, double& work);

  const Quotient& part_;
  Budget& budget_;
  std::vector<Column> columns_;
  std::vector<std::vector<Subspace>> filled_;  // by each column that the search has reached
  std::vector<std::int64_t> sums_;
  std::int64_t limit_ = 0;
  std::vector<simd::Term> terms_;
  simd::Buffer<std::int32_t> values_;
};

}  // namespace minflip::detail
