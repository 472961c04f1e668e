#include "search/methods/quarters/tables.hpp"

#include "base/random.hpp"
#include "search/methods/spectrum.hpp"

namespace minflip::detail {
namespace {

constexpr unsigned max_slot_bits = 26;
constexpr std::size_t vector_words = simd::vector_bytes / 8;

}  // namespace

IndexMap::IndexMap(const std::vector<std::uint64_t>& images) : tables_((images.size() + 7) / 8) {
  for (std::size_t bit = 0; bit < images.size(); bit++) {
    auto& table = tables_[bit / 8];
    const std::size_t half = std::size_t{1} << bit % 8;
    for (std::size_t i = 0; i < half; i++) table[half + i] = table[i] ^ images[bit];
  }
}

FarImage::FarImage(const Code& code, const Quarter& quarter, const std::vector<std::uint32_t>& far_coordinates)
    : words_((far_coordinates.size() / 64 / vector_words + 1) * vector_words),
      sums_((quarter.bits() + 3) / 4 * 16 * words_) {
  for (unsigned bit = 0; bit < quarter.bits(); bit++) {
    Values word(code.length, 2);
    add_recipe(word, code, quarter.recipes[bit]);
    const Values image = gathered(word, far_coordinates, 2);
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

QuarterTables::QuarterTables(const Code& code, QuarterLayout found, Budget& budget) : layout(std::move(found)) {
  const auto memory = static_cast<double>(budget.memory());
  Random random(std::mt19937_64::default_seed);  // any hash gives the same answers
  for (std::size_t q = 0; q < 4; q++) {
    const Quarter& quarter = layout.quarters[q];
    auto& far = far_coordinates[1 - q / 2];
    far.insert(far.end(), quarter.coordinates.begin(), quarter.coordinates.end());
    // A slot stands for the lightest of its values: with over 2^(bits/2) of them, its bound would be of no use.
    slot_bits[q] = std::min({quarter.bits(), quarter.bits() / 2 + 4, max_slot_bits});
    while (slot_bits[q] > 0 && power_of_two(slot_bits[q]) > memory / 16) slot_bits[q]--;
    std::vector<std::uint64_t> slots;
    slots.reserve(quarter.bits());
    for (unsigned bit = 0; bit < quarter.bits(); bit++)
      slots.push_back(bit < slot_bits[q] ? std::uint64_t{1} << bit
                                         : random.bits() % (std::uint64_t{1} << slot_bits[q]));
    own_slot[q] = IndexMap(slots);
  }
  for (std::size_t q = 0; q < 4; q++) {
    const std::size_t far = 2 - q / 2 * 2;
    std::vector<std::uint64_t> slots;
    slots.reserve(layout.quarters[q].bits());
    for (const Recipe recipe : layout.quarters[q].recipes)
      slots.push_back(own_slot[far](layout.quarters[far].index_of(recipe)) |
                      own_slot[far + 1](layout.quarters[far + 1].index_of(recipe)) << 32);
    far_slots[q] = IndexMap(slots);
    budget.pulse("planning");
    images.emplace_back(code, layout.quarters[q], far_coordinates[q / 2]);
  }
}

double QuarterTables::transform_work(std::size_t q) const {
  const std::size_t length = layout.quarters[q].coordinates.size();
  return Spectrum::work(length, static_cast<std::int64_t>(length), layout.quarters[q].bits());
}

}  // namespace minflip::detail
