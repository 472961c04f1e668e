// What the quarters method works out once for a code: how the index of each class acts on the other, far, side.
#pragma once

#include "search/methods/quarters/layout.hpp"
#include "simd/buffer.hpp"

namespace minflip::detail {

/// The first or second class of the side that class `q` is not on.
inline std::size_t far_class(std::size_t q, std::size_t which) { return 2 - q / 2 * 2 + which; }

/// The bits that an index changes in one far class, in whole vectors.
class FarImage {
 public:
  /// `words` are those of the index's bits.
  FarImage(const std::vector<Values>& words, const Quarter& far);

  std::size_t words() const { return words_; }
  /// image = the index's bits, plus `base` unless that is null.
  void write(std::uint64_t* image, std::uint64_t index, const std::uint64_t* base) const;

 private:
  std::size_t words_;
  simd::Buffer<std::uint64_t> sums_;  // sixteen for each four bits of the index
};

struct QuarterTables {
  QuarterTables(const Code& searched, QuarterLayout found, Budget& budget);

  const FarImage& image(std::size_t q, std::size_t which) const { return images[2 * q + which]; }

  const Code& code;
  QuarterLayout layout;
  std::array<std::vector<Values>, 4> words;  ///< of each index bit
  std::vector<FarImage> images;

  // A key is a linear hash of a class's index, in 32 bits.
  std::array<IndexMap, 4> own_key;
  std::array<IndexMap, 4> far_keys;  ///< what an index adds to the keys of the two far classes
};

}  // namespace minflip::detail
