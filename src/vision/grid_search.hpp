// Finding blobs that repeat as the tiles of a board do.
#pragma once

#include "vision/grid.hpp"

namespace minflip::vision {

/// The likeliest few. Where tiles have no seams, one of them may be all that a grid has so far.
std::vector<Grid> find_grids(const BlobIndex& blobs, const Tiling* only);

}  // namespace minflip::vision
