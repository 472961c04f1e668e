#include "engine/counters/small_system.hpp"

namespace minflip::detail {
namespace {

// So that a product of two entries fits 31 bits, and the pivots' multiples together fit 62.
constexpr std::int32_t entry_limit = 1 << 15;
constexpr std::int64_t times_limit = std::int64_t{1} << 42;

template <typename Column>
bool is_short(const Column& column) {
  std::int32_t bits = 0;
  for (const std::int32_t entry : column) bits |= entry < 0 ? ~entry : entry;
  return bits < entry_limit;
}

}  // namespace

bool SmallSystem::eliminate(std::size_t unknowns) {
  unknowns_ = unknowns;
  for (std::size_t i = 0; i < unknowns; i++) {
    columns_[i][most + i] = 1;
    if (!is_short(columns_[i])) return false;
  }
  for (std::size_t row = 0; row < rows_; row++)
    if (!clear_row(row)) return false;
  return true;
}

// Euclid's algorithm, until at most one column of the kernel changes the row. That becomes a pivot.
bool SmallSystem::clear_row(std::size_t row) {
  for (bool others = true; others;) {
    std::size_t least = unknowns_;
    std::int32_t least_size = INT32_MAX;
    for (std::size_t i = pivots_; i < unknowns_; i++) {
      const std::int32_t size = columns_[i][row] == 0 ? INT32_MAX : std::abs(columns_[i][row]);
      least = size < least_size ? i : least;
      least_size = std::min(size, least_size);
    }
    if (least == unknowns_) return true;
    const Column pivot = std::exchange(columns_[least], columns_[pivots_]);
    columns_[pivots_] = pivot;
    others = false;
    for (std::size_t i = pivots_ + 1; i < unknowns_; i++) {
      Column& column = columns_[i];
      if (column[row] == 0) continue;
      const std::int32_t times = column[row] / pivot[row];
      for (std::size_t at = 0; at < column.size(); at++) column[at] -= times * pivot[at];
      if (!is_short(column)) return false;
      others = others || column[row] != 0;
    }
  }
  pivots_++;
  return true;
}

std::optional<Flat> SmallSystem::solve(const Values& need) const {
  std::array<std::int64_t, 2 * most> sum{};
  std::size_t next = 0;
  for (std::size_t row = 0; row < rows_; row++) {
    if (next < pivots_ && columns_[next][row] != 0) {
      const Column& pivot = columns_[next++];
      const std::int64_t times = (need[row] - sum[row]) / pivot[row];
      if (std::abs(times) > times_limit) return std::nullopt;
      for (std::size_t at = row; at < most + unknowns_; at++) sum[at] += times * pivot[at];
    }
    if (sum[row] != need[row]) return std::nullopt;
  }
  const auto presses = [&](const auto& column) { return Tuple(&column[most], &column[most] + unknowns_); };
  Flat flat{presses(sum)};
  flat.basis.reserve(unknowns_ - pivots_);
  for (std::size_t i = pivots_; i < unknowns_; i++) flat.basis.push_back(presses(columns_[i]));
  return flat;
}

}  // namespace minflip::detail
