#include "vision/outline.hpp"

#include "model/topology.hpp"

namespace minflip::vision {
namespace {

Outline placed(Outline outline, Offset first) {
  const Offset from = outline.sites.front();
  for (Offset& site : outline.sites) site = site + Offset{first.down - from.down, first.across - from.across};
  return outline;
}

// Rows of one length, of which every other is set in if they are hexagons.
Outline rectangle_of(const Grid& grid) {
  const auto [low, high] = grid.extent();
  const bool is_set_in = grid.tiling->staggered && (low.down + low.across) % 2 != 0;
  const std::int64_t left = low.across - (is_set_in ? 1 : 0);
  const detail::Size size{static_cast<std::size_t>(high.down - low.down + 1),
                          static_cast<std::size_t>((high.across - left) / 2 + 1)};
  return placed(outline_of(size, *grid.tiling), {low.down, left});
}

Outline centred_rows_of(const Grid& grid, std::int64_t middle) {
  const auto [low, high] = grid.extent();
  std::vector<std::size_t> lengths;
  for (std::int64_t down = low.down; down <= high.down; down++) lengths.push_back((down + middle) % 2 == 0 ? 1 : 2);
  for (const auto& [site, blob] : grid.tiles) {
    std::size_t& length = lengths[static_cast<std::size_t>(site.down - low.down)];
    length = std::max(length, static_cast<std::size_t>(std::abs(site.across - middle)) + 1);
  }
  const Offset first{low.down, middle + 1 - static_cast<std::int64_t>(lengths.front())};
  return placed(outline_of(detail::size_of_rows(std::move(lengths)), *grid.tiling), first);
}

}  // namespace

Outline outline_of(const Grid& grid) {
  Outline best = rectangle_of(grid);
  if (!grid.tiling->staggered) return best;
  const auto [low, high] = grid.extent();
  for (std::int64_t middle = low.across; middle <= high.across; middle++)
    if (Outline centred = centred_rows_of(grid, middle); centred.sites.size() < best.sites.size())
      best = std::move(centred);
  return best;
}

Outline outline_of(const detail::Size& size, const Tiling& tiling) {
  const detail::Topology topology(size, tiling);
  Outline outline{size};
  for (std::size_t place = 0; place < size.places(); place++) outline.sites.push_back(topology.offset(place));
  return placed(std::move(outline), {});
}

bool is_symmetric(const Grid& grid) {
  const Extent extent = grid.extent();
  const Offset sum = extent.low + extent.high;
  const auto keeps = [&](bool flips_rows, bool flips_columns) {
    return std::ranges::all_of(grid.tiles, [&](const auto& tile) {
      const auto [down, across] = tile.first;
      return grid.tiles.contains({flips_rows ? sum.down - down : down, flips_columns ? sum.across - across : across});
    });
  };
  return keeps(true, false) || keeps(false, true) || keeps(true, true);
}

}  // namespace minflip::vision
