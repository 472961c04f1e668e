// Pairs a value of one class with listed values of its partner, the other class of its side.
//
// Few pairs need to be weighed. A pair's indexes on the far side are linear in its own, and so are their slots; and two
// small tables, filled from the far side's lists, give by slot a lower bound on the far weight.
#pragma once

#include "search/methods/quarters/lists.hpp"

namespace minflip::detail {

/// One board's lists, for the words that agree with its base on the shared dimensions.
struct Sides {
  Sides(const QuarterTables& prepared, const Values& base);

  /// A word that costs at most `ceiling` weighs at most this on one of its sides. The two sum to ceiling - 1, and lie
  /// equally far below half of their side's length.
  std::int64_t reach(std::size_t side, std::int64_t ceiling) const {
    const std::int64_t first = (ceiling - 1 + first_side_longer_by / 2) >> 1;
    return side == 0 ? first : ceiling - 1 - first;
  }

  const QuarterTables& tables;
  std::int64_t first_side_longer_by;
  std::array<simd::Buffer<std::uint64_t>, 2> far_base;
  std::array<LightList, 4> lists;
};

class Pairer {
 public:
  explicit Pairer(const Sides& sides);

  /// Sets the value to pair. A find's tag is `label` << 32 | the partner's place in its list.
  void take(std::size_t q, std::uint64_t index, std::uint64_t far_slots, std::uint64_t label) {
    q_ = q;
    index_ = index;
    far_slots_ = far_slots;
    label_ = label;
    imaged_ = false;
  }

  /// Pairs it with the partners at [begin, end), with each of which it weighs `near`. With `within_reach`, a word
  /// counts only if `near` is within the reach of its own cost: whether any other is met would depend on timing.
  void pair(std::size_t begin, std::size_t end, std::int64_t near, bool within_reach, Sink& sink) {
    const std::size_t far = 2 - q_ / 2 * 2;
    const std::uint64_t* const slots = sides_.lists[q_ ^ 1].far_slots.data();
    const std::uint8_t *const first = sides_.lists[far].savings.data(), *const second =
                                                                            sides_.lists[far + 1].savings.data();
    const std::int64_t unsaved = near + sides_.lists[far].dropped + sides_.lists[far + 1].dropped;
    const std::uint64_t own = far_slots_;
    for (std::size_t i = begin; i < end; i++) {
      const std::int64_t needed = std::min<std::int64_t>(unsaved - sink.ceiling(), 255);
      i = std::find_if(slots + i, slots + end,
                       [&](std::uint64_t partner) {
                         const std::uint64_t slot = own ^ partner;
                         return first[static_cast<std::uint32_t>(slot)] + second[slot >> 32] >= needed;
                       }) -
          slots;
      if (i == end) return;
      if (const std::int64_t cost = near + far_weight(i); cost <= sink.ceiling())
        if (!within_reach || near <= sides_.reach(q_ / 2, cost)) sink.add(cost, label_ << 32 | i);
    }
  }

  std::int64_t far_weight(std::size_t partner);

 private:
  const Sides& sides_;
  const simd::Kernels& kernels_ = simd::kernels();
  std::size_t q_ = 0;
  std::uint64_t index_ = 0, far_slots_ = 0, label_ = 0;
  bool imaged_ = false;
  simd::Buffer<std::uint64_t> image_, partner_image_;
};

}  // namespace minflip::detail
