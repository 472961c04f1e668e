// The loops of pieces.hpp. Included by kernels.cpp once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace minflip::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, group_lanes>;
using ShortTag = hn::CappedTag<std::int16_t, group_lanes>;

// Four sums at a time hide the wait for each addition.
template <typename Item, typename Term>
HWY_INLINE void sum_terms(float* into, std::size_t begin, std::size_t end, std::span<const Item> items, Term term) {
  const FloatTag d;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t i = begin;
  for (; i + 3 * lanes < end; i += 4 * lanes) {
    auto sum0 = hn::Zero(d), sum1 = sum0, sum2 = sum0, sum3 = sum0;
    for (const Item& item : items) {
      sum0 = hn::Add(sum0, term(item, i));
      sum1 = hn::Add(sum1, term(item, i + lanes));
      sum2 = hn::Add(sum2, term(item, i + 2 * lanes));
      sum3 = hn::Add(sum3, term(item, i + 3 * lanes));
    }
    hn::StoreU(sum0, d, into + i);
    hn::StoreU(sum1, d, into + i + lanes);
    hn::StoreU(sum2, d, into + i + 2 * lanes);
    hn::StoreU(sum3, d, into + i + 3 * lanes);
  }
  for (; i < end; i += lanes) {
    auto sum = hn::Zero(d);
    for (const Item& item : items) sum = hn::Add(sum, term(item, i));
    hn::StoreU(sum, d, into + i);
  }
}

struct ScaledTerm {
  HWY_INLINE auto operator()(const ScaledRow& each, std::size_t i) const {
    return hn::Mul(hn::Set(FloatTag(), each.factor), hn::LoadU(FloatTag(), each.row + i));
  }
};

struct ProductTerm {
  HWY_INLINE auto operator()(const RowPair& pair, std::size_t i) const {
    return hn::Mul(hn::LoadU(FloatTag(), pair.first + i), hn::LoadU(FloatTag(), pair.second + i));
  }
};

void sum_scaled(float* into, std::size_t begin, std::size_t end, std::span<const ScaledRow> rows) {
  sum_terms(into, begin, in_whole_groups(end), rows, ScaledTerm());
}

void sum_products(float* into, std::size_t count, std::span<const RowPair> pairs) {
  sum_terms(into, 0, in_whole_groups(count), pairs, ProductTerm());
}

// The bits of a float are nearly its logarithm, and a parabola in the fraction makes up most of the rest.
void score_ratios(std::int16_t* into, std::size_t count, RowPair above, RowPair below) {
  const FloatTag d;
  const hn::Rebind<std::int32_t, FloatTag> whole;
  const hn::Rebind<std::int16_t, FloatTag> narrow;
  const auto tiny = hn::Set(d, 1e-30F), one = hn::Set(d, 1), unit = hn::Set(d, 1.0F / (1 << 23));
  const auto extreme = hn::Set(d, extreme_score);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto first = hn::Div(hn::LoadU(d, above.first + i), hn::Max(hn::LoadU(d, below.first + i), tiny));
    const auto second = hn::Div(hn::LoadU(d, above.second + i), hn::Max(hn::LoadU(d, below.second + i), tiny));
    const auto bits = hn::BitCast(whole, hn::Mul(first, second));
    const auto rough = hn::Mul(hn::ConvertTo(d, hn::Sub(bits, hn::BitCast(whole, one))), unit);
    const auto fraction = hn::Mul(hn::ConvertTo(d, hn::And(bits, hn::Set(whole, (1 << 23) - 1))), unit);
    const auto rest = hn::Mul(hn::Mul(fraction, hn::Sub(one, fraction)), hn::Set(d, 0.3466F));
    const auto score = hn::Mul(hn::Add(rough, rest), hn::Set(d, score_per_bit));
    const auto bounded = hn::Min(hn::Max(score, hn::Neg(extreme)), extreme);
    hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(bounded)), narrow, into + i);
  }
}

// Three terms of the series for a 64th of the power, squared six times.
void exponentials(float* powers, std::size_t count) {
  const FloatTag d;
  const auto one = hn::Set(d, 1);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto part = hn::Mul(hn::Max(hn::LoadU(d, powers + i), hn::Set(d, -25)), hn::Set(d, 1.0F / 64));
    auto value = hn::Add(one, hn::Mul(part, hn::Add(one, hn::Mul(part, hn::Set(d, 0.5F)))));
    for (int squaring = 0; squaring < 6; squaring++) value = hn::Mul(value, value);
    hn::StoreU(value, d, powers + i);
  }
}

void window_states(std::uint16_t* states, std::size_t count, const std::uint8_t* cells, std::span<const Digit> digits) {
  const hn::CappedTag<std::uint16_t, group_lanes> d;
  const hn::Rebind<std::uint8_t, decltype(d)> bytes;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    auto state = hn::Zero(d);
    for (const Digit& digit : digits) {
      const auto value = hn::PromoteTo(d, hn::LoadU(bytes, cells + i + digit.offset));
      state = hn::Add(state, hn::Mul(value, hn::Set(d, digit.weight)));
    }
    hn::StoreU(state, d, states + i);
  }
}

void add_rows(std::int16_t* totals, const std::int16_t* const* rows, std::span<const RowBundle> bundles) {
  const ShortTag d;
  for (const RowBundle& bundle : bundles) {
    for (std::size_t i = 0; i < bundle.count; i += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
      for (std::size_t row = 0; row < bundle.rows; row++) sum = hn::SaturatedAdd(sum, hn::LoadU(d, rows[row] + i));
      std::int16_t* const at = totals + bundle.first + i;
      hn::StoreU(hn::SaturatedAdd(sum, hn::LoadU(d, at)), d, at);
    }
    rows += bundle.rows;
  }
}

std::size_t scores_over(const std::int16_t* scores, std::size_t count, std::int16_t floor, std::uint32_t* passed) {
  const ShortTag d;
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(d, hn::Gt(hn::LoadU(d, scores + i), hn::Set(d, floor)), mask.data());
    for (unsigned bits = mask[0] | unsigned{mask[1]} << 8; bits != 0; bits &= bits - 1)
      if (const std::size_t index = i + std::countr_zero(bits); index < count)
        passed[found++] = static_cast<std::uint32_t>(index);
  }
  return found;
}

constexpr PieceKernels piece_kernels = {&sum_scaled,    &sum_products, &score_ratios, &exponentials,
                                        &window_states, &add_rows,     &scores_over};

}  // namespace minflip::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
