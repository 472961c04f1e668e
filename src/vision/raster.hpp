// A picture at the size at which it is looked at.
#pragma once

#include "minflip/picture.hpp"
#include "vision/colour.hpp"
#include "vision/projection.hpp"

namespace minflip::vision {

/// A part of a picture, in its pixels.
struct Window {
  std::size_t left = 0, top = 0, width = 0, height = 0;
};

/// Its top left pixel reaches from (0, 0) to (1, 1).
class Raster {
 public:
  using Pixel = std::array<std::uint8_t, 3>;

  /// Each pixel is the mean of `factor` by `factor` of the picture's. What is transparent shows grey.
  Raster(const Picture& picture, std::size_t factor) : Raster(picture, {0, 0, picture.width, picture.height}, factor) {}
  Raster(const Picture& picture, const Window& window, std::size_t factor);
  /// What `projection` finds in `source` for each pixel.
  Raster(const Raster& source, const Projection& projection, std::size_t width, std::size_t height);

  std::size_t width() const { return width_; }
  std::size_t height() const { return height_; }
  const std::vector<Pixel>& pixels() const { return pixels_; }
  Picture picture() const;

  bool contains(Point point) const;
  /// Between the four nearest pixels. The edges go on for ever.
  Colour colour_at(Point point) const;
  /// The mean of the upright square that reaches so far from a point.
  Colour colour_round(Point point, double reach) const;

 private:
  std::array<float, 3> bytes_at(Point point) const;

  std::size_t width_, height_;
  std::vector<Pixel> pixels_;
};

}  // namespace minflip::vision
