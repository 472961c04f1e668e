// What the quarters method works out once for a code: how the index of each class acts on the other, far, side.
#pragma once

#include "search/methods/quarters/layout.hpp"
#include "simd/buffer.hpp"

namespace minflip::detail {

/// A linear map of 64-bit indexes, applied a byte at a time.
class IndexMap {
 public:
  explicit IndexMap(const std::vector<std::uint64_t>& images = {});
  std::uint64_t operator()(std::uint64_t index) const {
    std::uint64_t image = 0;
    for (const auto& table : tables_) {
      image ^= table[index & 255];
      index >>= 8;
    }
    return image;
  }

 private:
  std::vector<std::array<std::uint64_t, 256>> tables_;
};

/// The bits that an index changes on the far side, in whole vectors.
class FarImage {
 public:
  FarImage(const Code& code, const Quarter& quarter, const std::vector<std::uint32_t>& far_coordinates);

  std::size_t words() const { return words_; }
  /// image = the index's bits, plus `base` unless that is null.
  void write(std::uint64_t* image, std::uint64_t index, const std::uint64_t* base) const;

 private:
  std::size_t words_;
  simd::Buffer<std::uint64_t> sums_;  // sixteen for each four bits of the index
};

struct QuarterTables {
  QuarterTables(const Code& code, QuarterLayout found, Budget& budget);

  double transform_work(std::size_t q) const;

  QuarterLayout layout;
  std::array<std::vector<std::uint32_t>, 2> far_coordinates;  ///< of each side
  std::vector<FarImage> images;

  // A slot is a linear hash of a class's index.
  std::array<unsigned, 4> slot_bits{};
  std::array<IndexMap, 4> own_slot;
  std::array<IndexMap, 4> far_slots;  ///< what an index adds to the two slots of the far side, 32 bits each
};

}  // namespace minflip::detail
