// Makes a lattice's basis short and near to orthogonal (Lenstra, Lenstra and Lovasz), so that few of the slices across
// its last vector meet a round body. Floating point chooses the steps, but each is exact and keeps the lattice.
#pragma once

#include "algebra/flat.hpp"

namespace minflip::detail {

/// A vector's length is that of its entries, and of one weighted sum of them, each over its own unit.
struct Norm {
  Tuple units;  ///< 0 for an entry that does not count
  Tuple weights;
  Integer sum_unit;  ///< 0 for no sum
};

/// No mix of the vectors may have length 0. Once they are reduced, up to `deep_work` goes on moving vectors further
/// forward than their neighbour (Schnorr and Euchner), which gives a better basis.
void reduce_basis(std::vector<Tuple>& basis, const Norm& norm, double deep_work, Effort& effort);

}  // namespace minflip::detail
