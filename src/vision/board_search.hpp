// Choosing the board among the grids in a picture, with any help that was given.
#pragma once

#include "vision/outline.hpp"
#include "vision/survey.hpp"

namespace minflip::vision {

struct Help {
  /// For each tiling that the board may have. It is empty where only the tiling is known.
  std::vector<std::pair<const Tiling*, detail::Size>> sizes;
  const Tiling* tiling = nullptr;
  std::size_t states = 0;
  std::optional<Corners> corners;
};

inline constexpr std::string_view several_grids = "the picture has more than one grid";

struct FoundBoard {
  Survey survey;
  Outline outline;
  std::string doubt;
};

/// Any corners must be upright. `raster` and `blobs` must outlive what it gives.
std::optional<FoundBoard> find_board(const Raster& raster, const BlobIndex& blobs, const Help& help);

}  // namespace minflip::vision
