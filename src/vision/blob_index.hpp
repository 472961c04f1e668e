// Blobs by where they are.
#pragma once

#include "vision/blobs.hpp"

namespace minflip::vision {

class BlobIndex {
 public:
  explicit BlobIndex(const Raster& raster);

  /// The largest first.
  const std::vector<Blob>& all() const { return blobs_; }
  /// Those whose centres are within `reach` of the point along each axis.
  std::vector<const Blob*> near(Point point, Point reach) const;

 private:
  std::vector<Blob> blobs_;
  std::vector<std::vector<std::size_t>> bands_;  // across the picture, each from left to right
};

}  // namespace minflip::vision
