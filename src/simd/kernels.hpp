// The hot loops, compiled once for each instruction set. Every set gives the same results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "simd/pieces.hpp"

namespace minflip::simd {

/// No vector is longer than this.
inline constexpr std::size_t vector_bytes = 64;

/// A table of bytes may be read so far past its end.
inline constexpr std::size_t table_padding = 16;

/// A row of bytes and its multiplier.
struct Source {
  const std::uint8_t* bytes = nullptr;
  int factor = 1;
};

/// One byte of `Kernels::combine`.
inline std::uint8_t combine_at(std::span<const Source> sources, std::size_t index, int states) {
  std::uint64_t sum = 0;
  if (states == 2) {
    for (const Source& source : sources) sum ^= source.bytes[index];
    return static_cast<std::uint8_t>(sum);
  }
  for (const Source& source : sources) sum += source.bytes[index] * source.factor;
  return static_cast<std::uint8_t>(sum % states);
}

/// Adds `weight` at each index that shares an even number of bits with `column`, and subtracts it at the others.
struct Term {
  std::uint64_t column = 0;
  std::int64_t weight = 0;
};

/// Terms of weight 1 or -1 for a transform in bytes, by the top three bits that their columns have within a slice. In
/// the columns, those bits are cleared, and the lowest of them is then set if the weight is -1.
using UnitTerms = std::array<std::vector<std::uint64_t>, 8>;
/// The sizes of such a transform, and how many terms may agree in all but the low six bits within a slice.
inline constexpr unsigned min_byte_bits = 12, max_byte_bits = 17, max_byte_terms = 126;

struct Hit {
  std::uint32_t index = 0;
  std::int64_t value = 0;
};

/// Asks a transform for just its values of `floor` and more, in no set order.
struct Selection {
  std::int64_t floor = 0;
  bool rising = false;  ///< the floor may rise to each value found, so lesser values may be left out
  std::vector<Hit> hits;
};

/// Loops over scores of one integer type, which the caller picks wide enough.
template <typename Score>
struct ScoreKernels {
  /// The Walsh-Hadamard transform of `terms` at the 2^bits indexes from `first`, a multiple of that size. The terms
  /// come sorted by their low `bits` bits. `scores` has room for max(2^bits, vector_bytes) values; it gets the result,
  /// or with a selection serves as scratch space.
  void (*walsh)(std::span<const Term> terms, unsigned bits, std::uint64_t first, Score* scores, Selection* selection);
  void (*add)(Score* into, const Score* from, std::size_t count);
  void (*keep_larger)(Score* into, const Score* from, std::size_t count);
  /// Subtracts weight * table[digits[i]] from each score.
  void (*charge)(Score* scores, const std::uint8_t* digits, std::size_t count, std::span<const std::uint8_t> table,
                 std::int64_t weight);
  Score (*largest)(const Score* scores, std::size_t count);
};

/// Bit strings stored across: word w of string i is at words[w * stride + i], and 8 words of padding follow the last.
struct Strings {
  const std::uint64_t* words = nullptr;
  std::size_t length = 0, stride = 0;
};

/// Looks in a table of bytes: the i-th is at `own` ^ slots[i], and passes if it finds at least `needed` + extras[i], or
/// 255. Both arrays may be read `vector_bytes` items past their end.
struct Looks {
  static constexpr std::size_t most = 1024;

  const std::uint8_t* table = nullptr;
  const std::uint32_t* slots = nullptr;
  const std::uint8_t* extras = nullptr;
  std::size_t count = 0;
  std::uint32_t own = 0;
  std::int64_t needed = 0;
};

struct Kernels {
  void (*xor_into)(std::uint64_t* into, const std::uint64_t* from, std::size_t words);
  /// The number of bits in which the two differ.
  std::uint64_t (*distance)(const std::uint64_t* a, const std::uint64_t* b, std::size_t words);
  /// The first string in [begin, end) within `reach` bits of `word`, or `end`.
  std::size_t (*first_near)(const Strings& strings, const std::uint64_t* word, std::size_t begin, std::size_t end,
                            std::int64_t reach);
  /// into = the sum of the sources modulo `states`; for two states, their XOR, so that a byte holds eight sums.
  /// A source may be `into` itself, or lie at least `vector_bytes` before it.
  void (*combine)(std::uint8_t* into, std::span<const Source> sources, std::size_t length, int states);
  /// As `walsh` with a selection, and twice as fast. `scratch` has room for 2^bits + 8 * vector_bytes values. Returns
  /// false, having selected nothing, if a byte has overflowed.
  bool (*walsh_in_bytes)(const UnitTerms& terms, unsigned bits, std::uint64_t first, std::int8_t* scratch,
                         Selection& selection);
  std::tuple<ScoreKernels<std::int16_t>, ScoreKernels<std::int32_t>, ScoreKernels<std::int64_t>> by_score;
  /// Writes the numbers of those that pass, and returns how many they are.
  std::size_t (*look_up)(const Looks& looks, std::uint16_t* passed);
  PieceKernels pieces;

  template <typename Score>
  const ScoreKernels<Score>& scores() const {
    return std::get<ScoreKernels<Score>>(by_score);
  }
};

/// The instruction sets that this build and this processor share, best first.
std::vector<std::string_view> supported_targets();
std::string_view active_target();
/// For tests and benchmarks, before any work starts. Returns false if the name is not among the supported ones.
bool force_target(std::string_view name);

/// Those of the active instruction set.
const Kernels& kernels();

/// `Kernels::combine`, with no call for one byte.
inline void combine_lanes(std::uint8_t* into, std::span<const Source> sources, std::size_t lanes, int states) {
  if (lanes == 1)
    *into = combine_at(sources, 0, states);
  else
    kernels().combine(into, sources, lanes, states);
}

}  // namespace minflip::simd
