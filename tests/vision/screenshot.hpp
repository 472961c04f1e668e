// Seeded screenshots of made-up games, in many styles, with the boards that they show.
#pragma once

#include "vision/canvas.hpp"

namespace minflip::test {

struct ShownCell {
  Xy centre;
  int state = 0;
};

struct Screenshot {
  Canvas canvas;
  std::vector<ShownCell> cells;  ///< with no hole
  double pitch = 0;
  std::array<Xy, 4> corners;
  ReadOptions help;      ///< its size, states and tiling
  int jpeg_quality = 0;  ///< 0 for PNG
  std::string style;     ///< in words

  /// After the loss of its format.
  Picture picture() const;
  std::string corners_text() const;
  /// Whether the reading has just these cells, up to the naming of states.
  bool is_read_in(const PictureReading& reading) const;
};

/// `scale` multiplies its sides.
Screenshot screenshot_of(std::uint64_t seed, double scale = 1);
/// The same, seen at an angle and unevenly lit.
Screenshot photo_of(std::uint64_t seed);

}  // namespace minflip::test
