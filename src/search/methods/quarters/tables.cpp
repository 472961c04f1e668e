#include "search/methods/quarters/tables.hpp"

#include "base/random.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t vector_words = simd::vector_bytes / 8;

}  // namespace

FarImage::FarImage(const std::vector<Values>& words, const Quarter& far)
    : words_((far.coordinates.size() / 64 / vector_words + 1) * vector_words),
      sums_((words.size() + 3) / 4 * 16 * words_) {
  for (std::size_t bit = 0; bit < words.size(); bit++) {
    const Values image = gathered(words[bit], far.coordinates, 2);
    std::uint64_t* const group = sums_.data() + bit / 4 * 16 * words_;
    const std::size_t half = std::size_t{1} << bit % 4;
    std::copy_n(group, half * words_, group + half * words_);
    for (std::size_t i = half; i < 2 * half; i++)
      simd::kernels().xor_into(group + i * words_, image.words(), image.word_count());
  }
}

void FarImage::write(std::uint64_t* image, std::uint64_t index, const std::uint64_t* base) const {
  std::array<simd::Source, 17> sources;
  std::size_t count = 0;
  const auto add = [&](const std::uint64_t* row) {
    sources[count++].bytes = reinterpret_cast<const std::uint8_t*>(row);
  };
  if (base != nullptr) add(base);
  for (std::size_t group = 0; index != 0; index >>= 4, group += 16) add(sums_.data() + (group + (index & 15)) * words_);
  simd::kernels().combine(reinterpret_cast<std::uint8_t*>(image), std::span(sources).first(count), 8 * words_, 2);
}

QuarterTables::QuarterTables(const Code& searched, QuarterLayout found, Budget& budget)
    : code(searched), layout(std::move(found)) {
  Random random(std::mt19937_64::default_seed);  // any hash gives the same answers
  for (std::size_t q = 0; q < 4; q++) {
    std::vector<std::uint64_t> keys(layout.quarters[q].bits());
    for (std::uint64_t& key : keys) key = random.bits() >> 32;
    own_key[q] = IndexMap(keys);
  }
  for (std::size_t q = 0; q < 4; q++) {
    const auto key_in = [&](std::size_t far, Recipe recipe) { return own_key[far](layout.quarters[far].index_of(recipe)); };
    std::vector<std::uint64_t> keys;
    for (const Recipe recipe : layout.quarters[q].recipes) {
      keys.push_back(key_in(far_class(q, 0), recipe) | key_in(far_class(q, 1), recipe) << 32);
      words[q].push_back(with_recipe(Values(code.length, 2), code, recipe));
    }
    far_keys[q] = IndexMap(keys);
    budget.pulse("planning");
    for (std::size_t which = 0; which < 2; which++) images.emplace_back(words[q], layout.quarters[far_class(q, which)]);
  }
}

}  // namespace minflip::detail
