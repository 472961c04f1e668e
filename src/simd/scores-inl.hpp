// Loops over tables of scores. Included by kernels.cpp once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace minflip::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <typename Score>
void add(Score* into, const Score* from, std::size_t count) {
  const hn::ScalableTag<Score> d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d))
    hn::StoreU(hn::Add(hn::LoadU(d, into + i), hn::LoadU(d, from + i)), d, into + i);
  for (; i < count; i++) into[i] += from[i];
}

template <typename Score>
void keep_larger(Score* into, const Score* from, std::size_t count) {
  const hn::ScalableTag<Score> d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d))
    hn::StoreU(hn::Max(hn::LoadU(d, into + i), hn::LoadU(d, from + i)), d, into + i);
  for (; i < count; i++) into[i] = std::max(into[i], from[i]);
}

template <typename Score>
Score largest(const Score* scores, std::size_t count) {
  const hn::ScalableTag<Score> d;
  auto top = hn::Set(d, scores[0]);
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) top = hn::Max(top, hn::LoadU(d, scores + i));
  HWY_ALIGN Score lanes[hn::MaxLanes(d)];
  hn::Store(top, d, lanes);
  Score best = *std::max_element(lanes, lanes + hn::Lanes(d));
  for (; i < count; i++) best = std::max(best, scores[i]);
  return best;
}

// A shuffle looks up sixteen entries, so a longer table takes one for each sixteen.
HWY_INLINE auto look_up(const std::uint8_t* digits, std::span<const std::uint8_t> table) {
  const hn::ScalableTag<std::uint8_t> d;
  const auto indexes = hn::LoadU(d, digits), low = hn::And(indexes, hn::Set(d, 15)), high = hn::Xor(indexes, low);
  auto found = hn::TableLookupBytes(hn::LoadDup128(d, table.data()), low);
  auto first = hn::Zero(d);
  for (std::size_t at = 16; at < table.size(); at += 16) {
    first = hn::Add(first, hn::Set(d, 16));
    found = hn::IfThenElse(hn::Eq(high, first), hn::TableLookupBytes(hn::LoadDup128(d, table.data() + at), low), found);
  }
  return found;
}

template <typename Score>
void charge(Score* scores, const std::uint8_t* digits, std::size_t count, std::span<const std::uint8_t> table,
            std::int64_t weight) {
  std::size_t i = 0;
  if constexpr (sizeof(Score) < 8) {  // few sets multiply 64-bit lanes
    const hn::ScalableTag<Score> d;
    const hn::ScalableTag<std::uint8_t> bytes;
    const hn::Rebind<std::uint8_t, decltype(d)> narrow;
    const auto factor = hn::Set(d, static_cast<Score>(weight));
    HWY_ALIGN std::uint8_t found[hn::MaxLanes(bytes)];
    while (i + hn::Lanes(bytes) <= count) {
      hn::Store(look_up(digits + i, table), bytes, found);
      for (std::size_t at = 0; at < hn::Lanes(bytes); at += hn::Lanes(d), i += hn::Lanes(d))
        hn::StoreU(hn::Sub(hn::LoadU(d, scores + i), hn::Mul(hn::PromoteTo(d, hn::Load(narrow, found + at)), factor)),
                   d, scores + i);
    }
  }
  for (; i < count; i++) scores[i] -= static_cast<Score>(table[digits[i]] * weight);
}

}  // namespace minflip::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
