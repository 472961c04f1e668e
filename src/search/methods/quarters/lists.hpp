// The lightest values of one class, for one board.
#pragma once

#include "search/coset_search.hpp"
#include "search/methods/quarters/tables.hpp"
#include "search/methods/spectrum.hpp"

namespace minflip::detail {

/// All the values of a class that are lighter than `dropped`, lightest first.
struct LightList {
  std::int64_t lightest = 0;
  std::int64_t dropped = 0;  ///< every other value weighs at least so much
  bool whole = false;        ///< there is no other value
  std::vector<std::uint64_t> indexes;
  std::vector<std::size_t> starts;  ///< of the values of each weight from `lightest` to `dropped`

  std::vector<std::uint64_t> far_slots;    ///< of each value
  simd::Buffer<std::uint64_t> far_images;  ///< of the first `imaged` values, which are in most of the pairs to weigh
  std::size_t imaged = 0;
  std::vector<std::uint8_t>
      savings;  ///< by slot: how much less than `dropped` a value there may weigh; 255 is any more

  std::size_t start(std::int64_t weight) const { return starts[std::clamp(weight, lightest, dropped) - lightest]; }
  std::size_t count(std::int64_t weight) const { return start(weight + 1) - start(weight); }
  std::int64_t weight_at(std::size_t place) const {
    return lightest - 1 + (std::ranges::upper_bound(starts, place) - starts.begin());
  }
};

/// The transform of one class of `base`, over the low `bits` bits of its index.
Spectrum spectrum_of(const Quarter& quarter, const Values& base, unsigned bits);

/// Lists about 2^`wanted_bits` values of class `q`, and never over four times as many.
LightList list_lightest(CosetSearch& search, const QuarterTables& tables, std::size_t q, const Spectrum& spectrum,
                        unsigned wanted_bits);

}  // namespace minflip::detail
