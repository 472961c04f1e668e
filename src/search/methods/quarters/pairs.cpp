#include "search/methods/quarters/pairs.hpp"

namespace minflip::detail {
namespace {

std::size_t longest_image(const Sides& sides) {
  return std::max(sides.tables.images[0].words(), sides.tables.images[2].words());
}

}  // namespace

Sides::Sides(const QuarterTables& prepared, const Values& base)
    : tables(prepared),
      first_side_longer_by(static_cast<std::int64_t>(prepared.far_coordinates[1].size()) -
                           static_cast<std::int64_t>(prepared.far_coordinates[0].size())) {
  for (std::size_t side = 0; side < 2; side++) {
    const Values far = gathered(base, tables.far_coordinates[side], 2);
    far_base[side] = simd::Buffer<std::uint64_t>(tables.images[2 * side].words());
    std::copy_n(far.words(), far.word_count(), far_base[side].data());
  }
}

Pairer::Pairer(const Sides& sides)
    : sides_(sides), image_(longest_image(sides)), partner_image_(longest_image(sides)) {}

std::int64_t Pairer::far_weight(std::size_t partner) {
  const FarImage& own = sides_.tables.images[q_];
  if (!std::exchange(imaged_, true)) own.write(image_.data(), index_, sides_.far_base[q_ / 2].data());
  const LightList& list = sides_.lists[q_ ^ 1];
  if (partner >= list.imaged) sides_.tables.images[q_ ^ 1].write(partner_image_.data(), list.indexes[partner], nullptr);
  const std::uint64_t* const other =
      partner < list.imaged ? list.far_images.data() + partner * own.words() : partner_image_.data();
  return static_cast<std::int64_t>(kernels_.distance(image_.data(), other, own.words()));
}

}  // namespace minflip::detail
