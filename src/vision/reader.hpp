// From pixels to a board: blobs, then grids of them, then the board's outline, then its cells' looks.
#pragma once

#include "vision/board_search.hpp"

namespace minflip::vision {

/// The doubt of the reading does not yet name its doubtful cells.
PictureReading read(const Picture& picture, const Help& help);

}  // namespace minflip::vision
