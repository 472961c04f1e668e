#include "base/packed.hpp"

#include <cassert>
#include <numeric>

namespace minflip::detail {

std::size_t support_size(const Values& row) {
  std::size_t count = 0;
  if (row.bits_per_value() == 1)
    for (std::size_t i = 0; i < row.word_count(); i++) count += std::popcount(row.words()[i]);
  else
    for_each_nonzero(row, [&](std::size_t, std::int64_t) { count++; });
  return count;
}

std::uint64_t sum_of(const Values& row) {
  if (row.bits_per_value() == 1) return support_size(row);
  std::uint64_t sum = 0;
  if (row.bits_per_value() == 8) return std::accumulate(bytes_of(row), bytes_of(row) + row.size(), sum);
  for (std::size_t i = 0; i < row.size(); i++) sum += row[i];
  return sum;
}

std::optional<Values> repacked(const Values& row, int states) {
  Values packed(row.size(), states);
  for (std::size_t i = 0; i < row.size(); i++) {
    if (states != 0 && (row[i] < 0 || row[i] >= states)) return std::nullopt;
    packed.set(i, row[i]);
  }
  return packed;
}

void unpack(const Values& row, std::size_t first, std::size_t count, std::uint8_t* bytes) {
  assert(first + count <= row.size() && row.bits_per_value() <= 8);
  if (row.bits_per_value() == 8) {
    std::copy_n(bytes_of(row) + first, count, bytes);
    return;
  }
  const std::uint8_t* const packed = bytes_of(row);
  std::size_t i = 0;
  for (; i < count && (first + i) % 8 != 0; i++) bytes[i] = row[first + i];
  for (; i + 8 <= count; i += 8) {
    // Byte k keeps bit k of its copy, and the addition carries that to the byte's top.
    const std::uint64_t own = packed[(first + i) / 8] * 0x0101010101010101ULL & 0x8040201008040201ULL;
    const std::uint64_t spread = (own + 0x7f7f7f7f7f7f7f7fULL) >> 7 & 0x0101010101010101ULL;
    std::memcpy(bytes + i, &spread, 8);
  }
  for (; i < count; i++) bytes[i] = row[first + i];
}

void pack(const std::uint8_t* bytes, std::size_t first, std::size_t count, Values& row) {
  assert(first + count <= row.size() && row.bits_per_value() <= 8);
  if (row.bits_per_value() == 8) {
    std::copy_n(bytes, count, bytes_of(row) + first);
    return;
  }
  std::uint8_t* const packed = bytes_of(row);
  std::size_t i = 0;
  for (; i < count && (first + i) % 8 != 0; i++) row.set(first + i, bytes[i]);
  for (; i + 8 <= count; i += 8) {
    std::uint64_t spread = 0;
    std::memcpy(&spread, bytes + i, 8);
    packed[(first + i) / 8] = static_cast<std::uint8_t>(spread * 0x0102040810204080ULL >> 56);
  }
  for (; i < count; i++) row.set(first + i, bytes[i]);
}

bool comes_before(const Values& a, const Values& b) {
  assert(a.size() == b.size() && a.bits_per_value() == b.bits_per_value());
  const auto [left, right] = std::mismatch(a.words(), a.words() + a.word_count(), b.words());
  if (left == a.words() + a.word_count()) return false;
  const std::size_t index =
      ((left - a.words()) * std::uint64_t{64} + std::countr_zero(*left ^ *right)) / a.bits_per_value();
  return a[index] < b[index];
}

}  // namespace minflip::detail
