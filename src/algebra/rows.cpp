#include "algebra/rows.hpp"

#include <cassert>

#include "simd/kernels.hpp"

namespace minflip::detail {

int inverse(int value, int states) {
  for (int candidate = 1; candidate < states; candidate++)
    if (candidate * value % states == 1) return candidate;
  return 0;
}

void add_multiple(Values& into, const Values& from, int factor, int states, std::size_t first) {
  assert(into.size() == from.size() && into.bits_per_value() == from.bits_per_value());
  assert(factor >= 0 && factor < states && next_nonzero(from, 0) >= first);
  if (factor == 0) return;
  const std::size_t skipped = first / (states == 2 ? 64 : 8), words = into.word_count() - skipped;
  if (states == 2) {
    simd::kernels().xor_into(into.words() + skipped, from.words() + skipped, words);
  } else {
    std::uint8_t* const target = bytes_of(into) + 8 * skipped;
    const std::array<simd::Source, 2> sources = {{{target, 1}, {bytes_of(from) + 8 * skipped, factor}}};
    simd::kernels().combine(target, sources, 8 * words, states);
  }
}

Values multiple(const Values& row, int factor, int states) {
  Values product(row.size(), states);
  add_multiple(product, row, factor, states);
  return product;
}

Values gathered(const Values& row, const std::vector<std::uint32_t>& indexes, int states) {
  Values picked(indexes.size(), states);
  if (states == 2) {
    const std::uint64_t* const words = row.words();
    for (std::size_t first = 0; first < indexes.size(); first += 64) {
      std::uint64_t word = 0;
      for (std::size_t i = first; i < std::min(first + 64, indexes.size()); i++)
        word |= (words[indexes[i] / 64] >> indexes[i] % 64 & 1) << (i - first);
      picked.words()[first / 64] = word;
    }
  } else {
    for (std::size_t i = 0; i < indexes.size(); i++) bytes_of(picked)[i] = bytes_of(row)[indexes[i]];
  }
  return picked;
}

}  // namespace minflip::detail
