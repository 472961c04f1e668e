#include "vision/blob_index.hpp"

#include "base/sorting.hpp"

namespace minflip::vision {
namespace {

constexpr double band_height = 16;

}  // namespace

BlobIndex::BlobIndex(const Raster& raster)
    : blobs_(find_blobs(raster)),
      bands_(static_cast<std::size_t>(static_cast<double>(raster.height()) / band_height) + 1) {
  for (std::size_t blob = 0; blob < blobs_.size(); blob++)
    bands_[static_cast<std::size_t>(blobs_[blob].centre.y / band_height)].push_back(blob);
  for (std::vector<std::size_t>& band : bands_)
    detail::sort_by(band, [&](std::size_t blob) { return blobs_[blob].centre.x; });
}

std::vector<const Blob*> BlobIndex::near(Point point, Point reach) const {
  std::vector<const Blob*> found;
  const auto band_at = [&](double y) {
    return static_cast<std::size_t>(y > 0 ? std::min(y / band_height, static_cast<double>(bands_.size() - 1)) : 0);
  };
  const auto x_of = [&](std::size_t blob) { return blobs_[blob].centre.x; };
  for (std::size_t band = band_at(point.y - reach.y); band <= band_at(point.y + reach.y); band++) {
    auto blob = std::ranges::lower_bound(bands_[band], point.x - reach.x, {}, x_of);
    for (; blob != bands_[band].end() && x_of(*blob) <= point.x + reach.x; ++blob)
      if (std::abs(blobs_[*blob].centre.y - point.y) <= reach.y) found.push_back(&blobs_[*blob]);
  }
  return found;
}

}  // namespace minflip::vision
