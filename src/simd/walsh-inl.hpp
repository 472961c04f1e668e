// The Walsh-Hadamard transform of a few terms. Included by kernels.cpp once for each instruction set.
//
// Each term is written as a whole vector of signs, which does the stages within a vector for nothing. Blocks that fit
// the first-level cache are then transformed, several stages to a pass, and last passes join the blocks. A selection's
// final pass stores nothing.
//
// In bytes, a vector holds twice as many values. Each eighth of a slice sums an eighth of the terms, so it nearly
// always fits, and only the last pass, which joins the eighths, is widened. Sums saturate, and that never goes unseen:
// if a or b is at an end of the range, so is one of a + b and a - b.

HWY_BEFORE_NAMESPACE();
namespace minflip::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <typename Score>
class Walsh {
 public:
  static void run(std::span<const Term> terms, unsigned bits, std::uint64_t first, Score* scores,
                  Selection* selection) {
    const unsigned padded = std::max(bits, lane_bits);
    const unsigned last = selection != nullptr && padded >= lane_bits + 3 ? 3 : 0;
    const unsigned block = std::min(padded - last, block_bits);
    const std::size_t size = std::size_t{1} << padded, block_size = std::size_t{1} << block;
    const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;

    const Term* term = terms.data();
    const Term* const end = term + terms.size();
    for (std::size_t start = 0; start < size; start += block_size) {
      for (std::size_t i = start; i < start + block_size; i += lanes) hn::Store(hn::Zero(d), d, scores + i);
      // Terms of one vector come together. They add up in a register: reading back a fresh store would stall.
      Vector sum = hn::Zero(d);
      for (std::size_t before = 0; term != end && (term->column & mask) < start + block_size; term++) {
        const std::size_t lane = term->column & mask & (lanes - 1), at = (term->column & mask) - lane;
        const Vector sign = signs_of(lane + hwy::PopCount(term->column & first) % 2 * lanes);
        const Vector value = hn::Sub(hn::Xor(hn::Set(d, static_cast<Score>(term->weight)), sign), sign);
        sum = hn::Add(hn::And(sum, signs_of(std::size_t{at == before} * lanes)), value);
        hn::Store(sum, d, scores + at);
        before = at;
      }
      passes(scores + start, block_size, lane_bits, block);
    }
    passes(scores, size, block, padded - last);
    if (last != 0) select_from_last_pass(scores, size / 8, size / 8, *selection);
    if (last == 0 && selection != nullptr)
      for (std::size_t i = 0; i <= mask; i++) consider(i, scores[i], *selection);
  }

  static bool run_in_bytes(const UnitTerms& terms, unsigned bits, std::uint64_t first, Score* scores,
                           Selection& selection) {
    const std::size_t size = std::size_t{1} << (bits - 3), pitch = size + vector_bytes;  // off each other's cache sets
    const std::uint64_t negating = first | size;
    for (std::size_t eighth = 0; eighth < 8; eighth++) {
      Score* const block = scores + eighth * pitch;
      for (std::size_t i = 0; i < size; i += 4 * lanes)
        for (std::size_t k = 0; k < 4; k++) hn::Store(hn::Zero(d), d, block + i + k * lanes);
      // Several are read at once, as some machines hold a load back until every earlier store has its address.
      const std::uint64_t *term = terms[eighth].data(), *const end = term + terms[eighth].size();
      for (; end - term >= 6; term += 6) add_terms<6>(term, negating, block, size);
      for (; term != end; term++) add_terms<1>(term, negating, block, size);
      passes(block, size, lane_bits, bits - 3);
      if (saturated(block, size)) return false;
    }
    Walsh<std::int16_t>::select_from_last_pass(scores, size, pitch, selection);
    return true;
  }

 private:
  template <typename>
  friend class Walsh;
  static constexpr bool in_bytes = sizeof(Score) == 1;
  using Tag = hn::ScalableTag<Score>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag d{};
  static constexpr std::size_t lanes = hn::MaxLanes(d);
  static constexpr unsigned lane_bits = std::countr_zero(lanes);
  static constexpr unsigned block_bits = 14 - std::countr_zero(sizeof(Score));    // 16 KiB
  static constexpr unsigned stages_a_pass = lanes * sizeof(Score) == 64 ? 4 : 3;  // as the registers allow

  // Row i is -1 in the lanes that share an odd number of bits with i; the second half holds the opposite rows.
  // The other lanes are 0, or in bytes 1.
  alignas(vector_bytes) static constexpr auto signs = [] {
    std::array<Score, 2 * lanes * lanes> rows{};
    for (std::size_t i = 0; i < rows.size(); i++)
      rows[i] = static_cast<Score>(-(std::popcount(i / lanes & (i % lanes + lanes)) % 2) | (in_bytes ? 1 : 0));
    return rows;
  }();

  static HWY_INLINE Vector signs_of(std::size_t row) { return hn::Load(d, signs.data() + row * lanes); }

  template <std::size_t Count>
  static HWY_INLINE void add_terms(const std::uint64_t* terms, std::uint64_t negating, Score* block, std::size_t size) {
    Vector values[Count];
    std::size_t places[Count];
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Count; k++) {
      places[k] = terms[k] & (size - lanes);
      values[k] = signs_of((terms[k] & (lanes - 1)) + hwy::PopCount(terms[k] & negating) % 2 * lanes);
    }
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Count; k++)
      hn::Store(hn::Add(hn::Load(d, block + places[k]), values[k]), d, block + places[k]);
  }

  template <std::size_t Count>
  static HWY_INLINE void butterflies(Vector* v) {
    if constexpr (Count > 1) {
      butterflies<Count / 2>(v);
      butterflies<Count / 2>(v + Count / 2);
#pragma GCC unroll 8
      for (std::size_t k = 0; k < Count / 2; k++) {
        const Vector a = v[k], b = v[k + Count / 2];
        if constexpr (in_bytes) {
          v[k] = hn::SaturatedAdd(a, b);
          v[k + Count / 2] = hn::SaturatedSub(a, b);
        } else {
          v[k] = hn::Add(a, b);
          v[k + Count / 2] = hn::Sub(a, b);
        }
      }
    }
  }

  template <std::size_t Count>
  static HWY_INLINE void pass(Score* scores, std::size_t size, std::size_t stride) {
    for (Score* group = scores; group != scores + size; group += Count * stride)
      for (Score* at = group; at != group + stride; at += lanes) {
        Vector v[Count];
#pragma GCC unroll 16
        for (std::size_t k = 0; k < Count; k++) v[k] = hn::Load(d, at + k * stride);
        butterflies<Count>(v);
#pragma GCC unroll 16
        for (std::size_t k = 0; k < Count; k++) hn::Store(v[k], d, at + k * stride);
      }
  }

  // The stages for the index bits in [low, high).
  static HWY_NOINLINE void passes(Score* scores, std::size_t size, unsigned low, unsigned high) {
    constexpr std::size_t widest = std::size_t{1} << stages_a_pass;
    if (low == lane_bits && high >= low + 2 * stages_a_pass) {  // constant strides need no address registers
      pass<widest>(scores, size, lanes);
      pass<widest>(scores, size, lanes * widest);
      low += 2 * stages_a_pass;
    }
    for (; low + 3 <= high; low += 3) pass<8>(scores, size, std::size_t{1} << low);
    if (high == low + 2) pass<4>(scores, size, std::size_t{1} << low);
    if (high == low + 1) pass<2>(scores, size, std::size_t{1} << low);
  }

  static HWY_INLINE bool saturated(const Score* scores, std::size_t size) {
    const hn::RebindToUnsigned<Tag> sizes;
    const auto size_at = [&](std::size_t i) HWY_ATTR { return hn::BitCast(sizes, hn::Abs(hn::Load(d, scores + i))); };
    auto most = hn::Zero(sizes);
    for (std::size_t i = 0; i < size; i += 4 * lanes)
      most = hn::Max(most, hn::Max(hn::Max(size_at(i), size_at(i + lanes)),
                                   hn::Max(size_at(i + 2 * lanes), size_at(i + 3 * lanes))));
    return !hn::AllFalse(sizes, hn::Gt(most, hn::Set(sizes, INT8_MAX - 1)));
  }

  static HWY_INLINE Vector widened(const Score* scores) { return hn::Load(d, scores); }
  static HWY_INLINE Vector widened(const std::int8_t* bytes)
    requires(!in_bytes)
  {
    return hn::PromoteTo(d, hn::Load(hn::Rebind<std::int8_t, Tag>(), bytes));
  }

  static HWY_INLINE void consider(std::size_t index, std::int64_t value, Selection& selection) {
    if (value < selection.floor) return;
    selection.hits.push_back({static_cast<std::uint32_t>(index), value});
    if (selection.rising) selection.floor = value;
  }

  static HWY_INLINE Vector just_under(std::int64_t floor) {
    using Range = std::numeric_limits<Score>;
    return hn::Set(d, static_cast<Score>(std::clamp<std::int64_t>(floor - 1, Range::min(), Range::max())));
  }

  template <typename Stored>
  static HWY_NOINLINE void select_from_group(const Stored* scores, std::size_t at, std::size_t stride,
                                             std::size_t pitch, Selection& selection) {
    Vector v[8];
    for (std::size_t k = 0; k < 8; k++) v[k] = widened(scores + at + k * pitch);
    butterflies<8>(v);
    const Vector under = just_under(selection.floor);
    for (std::size_t k = 0; k < 8; k++) {
      std::uint64_t passed = 0;
      hn::StoreMaskBits(d, hn::Gt(v[k], under), reinterpret_cast<std::uint8_t*>(&passed));
      if (passed == 0) continue;
      HWY_ALIGN Score values[lanes];
      hn::Store(v[k], d, values);
      for (; passed != 0; passed &= passed - 1)
        consider(at + k * stride + std::countr_zero(passed), values[std::countr_zero(passed)], selection);
    }
  }

  // The eighths have `stride` values each, and lie `pitch` apart.
  template <typename Stored>
  static HWY_NOINLINE void select_from_last_pass(const Stored* scores, std::size_t stride, std::size_t pitch,
                                                 Selection& selection) {
    Vector under = just_under(selection.floor);
    for (std::size_t at = 0; at < stride; at += lanes) {
      Vector v[8];
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; k++) v[k] = widened(scores + at + k * pitch);
      butterflies<4>(v);
      butterflies<4>(v + 4);
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; k++) v[k] = hn::Add(v[k], hn::Abs(v[k + 4]));  // the larger of a + b and a - b
      if (HWY_UNLIKELY(!hn::AllFalse(d, hn::Gt(hn::Max(hn::Max(v[0], v[1]), hn::Max(v[2], v[3])), under)))) {
        select_from_group(scores, at, stride, pitch, selection);
        under = just_under(selection.floor);
      }
    }
  }
};

}  // namespace minflip::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
