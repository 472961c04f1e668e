// Makes a lattice's basis short and near to orthogonal (Lenstra, Lenstra and Lovasz), so that few of the slices across
// its last vector meet a round body. Floating point chooses the steps, but each is exact and keeps the lattice.
#pragma once

#include <optional>

#include "algebra/flat.hpp"

namespace minflip::detail {

/// A vector's length is that of its entries, and of one weighted sum of them, each over its own unit.
struct Norm {
  Tuple units;  ///< 0 for an entry that does not count
  Tuple weights;
  Integer sum_unit;  ///< 0 for no sum
};

class Reduction {
 public:
  /// Reduces `basis`, which with `norm` must outlive this. No mix of its vectors may have length 0. Up to `deep_work`
  /// then goes on moving vectors further forward than their neighbour (Schnorr and Euchner), for a better basis.
  Reduction(std::vector<Tuple>& basis, const Norm& norm, double deep_work, Effort& effort);

  /// About how far apart the slices across the last vector lie.
  double spacing() const;
  /// How often to take each vector, to come near to these entries (Babai). Nothing if the numbers are out of range.
  std::optional<Tuple> round(const std::vector<double>& entries) const;

 private:
  using Image = std::vector<double>;

  void run(double deep_until);
  double project(std::size_t k);
  bool shorten(std::size_t k);
  std::size_t better_place(std::size_t k, bool deep) const;

  std::vector<Tuple>& basis_;
  const Norm& norm_;
  Effort& effort_;
  int bits_ = 0, shift_ = 0;
  Image scales_;
  std::vector<Image> normals_;  // of each vector, the part that is normal to those before it
  Image squares_;               // of those
  std::vector<Image> shares_;   // that each vector has of them
};

/// In the plain length.
void reduce_basis(std::vector<Tuple>& basis, Effort& effort);

}  // namespace minflip::detail
