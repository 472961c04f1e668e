// The sites of a grid as the rows of a board.
#pragma once

#include "model/size.hpp"
#include "vision/grid.hpp"

namespace minflip::vision {

struct Outline {
  detail::Size size;
  std::vector<Offset> sites;  ///< of each place, in reading order
};

/// The one with the fewest holes that has all the grid's tiles.
Outline outline_of(const Grid& grid);
/// With its first place at a site.
Outline outline_of(const detail::Size& size, const Tiling& tiling);

/// Whether a mirror or a half turn leaves the tiles as they are.
bool is_symmetric(const Grid& grid);

}  // namespace minflip::vision
