// Reading and copying packed Values: a bit an entry for two states, and a byte an entry for more.
#pragma once

#include <bit>
#include <cstring>
#include <optional>

#include "minflip/values.hpp"

namespace minflip::detail {

static_assert(std::endian::native == std::endian::little, "packed words are also read as bytes");

inline std::uint8_t* bytes_of(Values& row) { return reinterpret_cast<std::uint8_t*>(row.words()); }
inline const std::uint8_t* bytes_of(const Values& row) { return reinterpret_cast<const std::uint8_t*>(row.words()); }

/// The memory that so many entries take. Here and below, counters have 0 states.
inline double row_bytes(double entries, int states) {
  return sizeof(Values) + entries * (states == 2 ? 0.125 : states == 0 ? 8 : 1);
}

/// The index of the first entry from `from` on that is not 0, or the size.
inline std::size_t next_nonzero(const Values& row, std::size_t from) {
  if (from >= row.size()) return row.size();
  const int shift = std::countr_zero(row.bits_per_value()), per_word = 6 - shift;
  const std::uint64_t* const words = row.words();
  std::size_t at = from >> per_word;
  std::uint64_t word = words[at] & ~std::uint64_t{0} << (from << shift) % 64;
  for (const std::size_t count = row.word_count(); word == 0; word = words[at])
    if (++at == count) return row.size();
  return (at << per_word) + (std::countr_zero(word) >> shift);
}

/// Calls `visit(index, value)` for each entry that is not 0. Those of counters need a `std::int64_t`.
template <typename Visit>
void for_each_nonzero(const Values& row, Visit visit) {
  if (row.bits_per_value() == 1) {
    const std::uint64_t* const words = row.words();
    for (std::size_t at = 0, count = row.word_count(); at < count; at++)
      for (std::uint64_t word = words[at]; word != 0; word &= word - 1) visit(at * 64 + std::countr_zero(word), 1);
  } else {
    for (std::size_t i = next_nonzero(row, 0); i < row.size(); i = next_nonzero(row, i + 1)) visit(i, row[i]);
  }
}

/// The number of entries that are not 0.
std::size_t support_size(const Values& row);

/// The sum of the entries.
std::uint64_t sum_of(const Values& row);
/// The same entries, packed for so many states. Nothing if one of them is not below that.
std::optional<Values> repacked(const Values& row, int states);

/// Copies a run of entries to or from a byte each. Packing needs the run to be 0 beforehand.
void unpack(const Values& row, std::size_t first, std::size_t count, std::uint8_t* bytes);
void pack(const std::uint8_t* bytes, std::size_t first, std::size_t count, Values& row);

/// Compares entry by entry, from the first.
bool comes_before(const Values& a, const Values& b);

}  // namespace minflip::detail
