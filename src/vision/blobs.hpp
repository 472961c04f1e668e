// The things in a picture that could be tiles.
#pragma once

#include "vision/raster.hpp"

namespace minflip::vision {

/// The upright box round a region of nearly one colour, or round a drawing that stands apart.
struct Blob {
  Point centre, size;
  bool is_drawing = false;
  bool is_rectangle = false;  ///< whether it fills most of the box

  double area() const { return size.x * size.y; }
};

/// The largest first. A tile is usually there several times over: its face, its rim, its icon.
std::vector<Blob> find_blobs(const Raster& raster);

}  // namespace minflip::vision
