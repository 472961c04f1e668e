// Loops over rows of bits and digits. Included by kernels.cpp once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace minflip::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

inline void xor_into(std::uint64_t* into, const std::uint64_t* from, std::size_t words) {
  const hn::ScalableTag<std::uint64_t> d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= words; i += hn::Lanes(d))
    hn::StoreU(hn::Xor(hn::LoadU(d, into + i), hn::LoadU(d, from + i)), d, into + i);
  for (; i < words; i++) into[i] ^= from[i];
}

inline std::uint64_t distance(const std::uint64_t* a, const std::uint64_t* b, std::size_t words) {
  const hn::ScalableTag<std::uint64_t> d;
  std::uint64_t total = 0;
  std::size_t i = 0;
  if (!HWY_ARCH_WASM && words >= hn::Lanes(d)) {  // WebAssembly counts a whole word in one instruction
    auto sums = hn::Zero(d);
    for (; i + hn::Lanes(d) <= words; i += hn::Lanes(d))
      sums = hn::Add(sums, hn::PopulationCount(hn::Xor(hn::LoadU(d, a + i), hn::LoadU(d, b + i))));
    total = hn::GetLane(hn::SumOfLanes(d, sums));
  }
  for (; i < words; i++) total += hwy::PopCount(a[i] ^ b[i]);
  return total;
}

// Skips blocks of one-word strings that are all out of reach. Dense wiring spends all its time here.
inline std::size_t skip_far_words(const std::uint64_t* strings, std::uint64_t word, std::size_t begin, std::size_t end,
                                  std::int64_t reach) {
  const hn::ScalableTag<std::uint64_t> d;
  const hn::Repartition<std::int32_t, decltype(d)> halves;
  const std::size_t lanes = hn::Lanes(d);
  const auto pattern = hn::Set(d, word);
  // Counts fit the low half of a lane, and every set has a 32-bit minimum; the high halves never compare less.
  const auto limit = hn::BitCast(halves, hn::Set(d, std::min<std::int64_t>(reach, 64) + 1));
  const auto count = [&](std::size_t at) HWY_ATTR {
    return hn::BitCast(halves, hn::PopulationCount(hn::Xor(pattern, hn::LoadU(d, strings + at))));
  };
  for (; begin + 4 * lanes <= end; begin += 4 * lanes) {
    const auto least = hn::Min(hn::Min(count(begin), count(begin + lanes)),
                               hn::Min(count(begin + 2 * lanes), count(begin + 3 * lanes)));
    if (!hn::AllFalse(halves, hn::Lt(least, limit))) break;
  }
  return begin;
}

inline std::size_t first_near(const Strings& strings, const std::uint64_t* word, std::size_t begin, std::size_t end,
                              std::int64_t reach) {
  const hn::ScalableTag<std::uint64_t> d;
  const hn::RebindToSigned<decltype(d)> counts;
  if (reach < 0) return end;
  if (strings.length == 1) begin = skip_far_words(strings.words, word[0], begin, end, reach);
  const auto limit = hn::Set(counts, reach + 1);
  for (; begin < end; begin += hn::Lanes(d)) {
    auto sums = hn::Zero(d);
    for (std::size_t w = 0; w < strings.length; w++) {
      const auto loaded = hn::LoadU(d, strings.words + w * strings.stride + begin);
      sums = hn::Add(sums, hn::PopulationCount(hn::Xor(hn::Set(d, word[w]), loaded)));
      if (w % 4 == 3 && hn::AllFalse(counts, hn::Lt(hn::BitCast(counts, sums), limit))) break;
    }
    if (const auto lane = hn::FindFirstTrue(counts, hn::Lt(hn::BitCast(counts, sums), limit)); lane >= 0)
      return std::min(end, begin + lane);
  }
  return end;
}

// The bytes are fetched one by one, which is as fast as a gather, and with no branch between them.
inline std::size_t passing_looks(const Looks& looks, std::uint16_t* passed) {
  const auto [table, slots, extras, count, own, needed] = looks;
  HWY_ALIGN std::uint8_t found[Looks::most];
  volatile std::uint8_t* const each = found;  // or the compiler gathers them in a register, which is slower
  for (std::size_t i = 0; i < count; i += 8) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 8; k++) each[i + k] = table[own ^ slots[i + k]];
  }
  const hn::ScalableTag<std::uint8_t> d;
  const auto more = hn::Set(d, static_cast<std::uint8_t>(std::clamp<std::int64_t>(needed, 0, 255)));
  const auto less = hn::Set(d, static_cast<std::uint8_t>(std::clamp<std::int64_t>(-needed, 0, 255)));
  std::size_t passes = 0;
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t bits = 0;
    for (std::size_t i = first; i < first + 64; i += hn::Lanes(d)) {
      const auto least = hn::SaturatedSub(hn::SaturatedAdd(hn::LoadU(d, extras + i), more), less);
      std::uint64_t some = 0;
      hn::StoreMaskBits(d, hn::Eq(hn::SaturatedSub(least, hn::Load(d, found + i)), hn::Zero(d)),
                        reinterpret_cast<std::uint8_t*>(&some));
      bits |= some << (i - first);
    }
    if (count - first < 64) bits &= (std::uint64_t{1} << (count - first)) - 1;
    for (; bits != 0; bits &= bits - 1) passed[passes++] = static_cast<std::uint16_t>(first + std::countr_zero(bits));
  }
  return passes;
}

// A `Count` of 0 stands for any number of sources. A known count keeps the pointers in registers.
template <std::size_t Count, typename Tag>
HWY_INLINE std::size_t xor_sources(Tag d, std::uint8_t* into, std::span<const Source> sources, std::size_t i,
                                   std::size_t length) {
  std::array<const std::uint8_t*, Count + 1> rows{};
  for (std::size_t k = 0; k < Count; k++) rows[k] = sources[k].bytes;
  for (; i + hn::Lanes(d) <= length; i += hn::Lanes(d)) {
    auto sum = hn::Zero(d);
    for (std::size_t k = 0; k < (Count == 0 ? sources.size() : Count); k++)
      sum = hn::Xor(sum, hn::LoadU(d, (Count == 0 ? sources[k].bytes : rows[k]) + i));
    hn::StoreU(sum, d, into + i);
  }
  return i;
}

template <typename Tag>
HWY_INLINE std::size_t add_sources(Tag d, std::uint8_t* into, std::span<const Source> sources, std::size_t i,
                                   std::size_t length, int states) {
  const hn::Rebind<std::uint8_t, Tag> bytes;
  const hn::RebindToSigned<Tag> signed_lanes;
  const auto modulus = hn::Set(d, states), reciprocal = hn::Set(d, 65536 / states);
  const auto reduce = [&](auto sum) HWY_ATTR {  // Barrett's quotient is at most one too small
    const auto rest = hn::Sub(sum, hn::Mul(hn::MulHigh(sum, reciprocal), modulus));
    return hn::Min(rest, hn::Sub(rest, modulus));
  };
  const bool overflows = sources.size() * (states - 1) * (states - 1) > 65535;
  for (; i + hn::Lanes(d) <= length; i += hn::Lanes(d)) {
    auto sum = hn::Zero(d);
    for (const Source& source : sources) {
      if (overflows) sum = reduce(sum);
      sum = hn::Add(sum, hn::Mul(hn::PromoteTo(d, hn::LoadU(bytes, source.bytes + i)), hn::Set(d, source.factor)));
    }
    hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(signed_lanes, reduce(sum))), bytes, into + i);
  }
  return i;
}

inline void combine(std::uint8_t* into, std::span<const Source> sources, std::size_t length, int states) {
  std::size_t i = 0;
  if (states == 2) {
    const hn::ScalableTag<std::uint8_t> d;
    i = sources.size() == 4 ? xor_sources<4>(d, into, sources, i, length)  // the cross
                            : xor_sources<0>(d, into, sources, i, length);
    i = xor_sources<0>(hn::CappedTag<std::uint8_t, 8>(), into, sources, i, length);
  } else {
    i = add_sources(hn::ScalableTag<std::uint16_t>(), into, sources, i, length, states);
    i = add_sources(hn::CappedTag<std::uint16_t, 8>(), into, sources, i, length, states);
  }
  for (; i < length; i++) into[i] = combine_at(sources, i, states);
}

}  // namespace minflip::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
