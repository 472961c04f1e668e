#include "vision/grid.hpp"

#include "vision/median.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {

void Extent::add(Offset site) {
  low = {std::min(low.down, site.down), std::min(low.across, site.across)};
  high = {std::max(high.down, site.down), std::max(high.across, site.across)};
}

bool Extent::contains(Offset site) const {
  return site.down >= low.down && site.down <= high.down && site.across >= low.across && site.across <= high.across;
}

Point Grid::point(Offset site) const {
  return {static_cast<double>(site.across) * tiling->pitch.x / 2, static_cast<double>(site.down) * tiling->pitch.y};
}

double Grid::size_of(const Blob& blob, Offset site) const {
  const Point cell = cell_size(site);
  return std::sqrt(blob.area() / (cell.x * cell.y));
}

double Grid::distance_of(const Blob& blob, Offset site) const {
  const Point middle = centre(site), cell = cell_size(site);
  return length_of((blob.centre.x - middle.x) / cell.x, (blob.centre.y - middle.y) / cell.y);
}

const Blob* Grid::blob_at(const BlobIndex& blobs, Offset site, double tolerance) const {
  const Point middle = centre(site), cell = cell_size(site);
  const Blob* best = nullptr;
  double least = 0;
  for (const Blob* blob : blobs.near(middle, {tolerance * cell.x, tolerance * cell.y})) {
    if (blob->size.x > tuning::largest_tile * cell.x || blob->size.y > tuning::largest_tile * cell.y) continue;
    const double misfit = std::abs(std::log(size_of(*blob, site) / tile_size)) + distance_of(*blob, site);
    if (best != nullptr && misfit >= least) continue;
    best = blob;
    least = misfit;
  }
  return best;
}

void Grid::fit(const Projection& guess) {
  constexpr double trust_in_guess = 0.002;
  std::vector<Projection::Sighting> sightings;
  for (const Point corner : corners_of({-1, -1}, {1, 1})) sightings.push_back({corner, guess(corner), trust_in_guess});
  for (const auto& [site, blob] : tiles)
    if (blob != nullptr) sightings.push_back({point(site), blob->centre});
  const Point cell = guess.scale_at({});
  projection = Projection::fitted(sightings, tuning::stiffness * cell.x * cell.y);
  std::vector<double> sizes;
  for (const auto& [site, blob] : tiles)
    if (blob != nullptr) sizes.push_back(size_of(*blob, site));
  if (!sizes.empty()) tile_size = median(std::move(sizes));
}

std::size_t Grid::seen_tiles() const {
  return std::ranges::count_if(tiles, [](const auto& tile) { return tile.second != nullptr; });
}

std::set<Offset> Grid::rim() const {
  std::set<Offset> sites;
  for (const auto& [site, blob] : tiles)
    for (const Offset way : tiling->neighbours)
      if (!tiles.contains(site + way)) sites.insert(site + way);
  return sites;
}

Extent Grid::extent() const {
  Extent extent;
  for (const auto& [site, blob] : tiles) extent.add(site);
  return extent;
}

std::vector<Offset> Grid::sites_in(const Extent& extent) const {
  std::vector<Offset> sites;
  for (std::int64_t down = extent.low.down; down <= extent.high.down; down++)
    for (std::int64_t across = extent.low.across; across <= extent.high.across; across++)
      if ((across + (tiling->staggered ? down : 0)) % 2 == 0) sites.push_back({down, across});
  return sites;
}

Corners Grid::box_of(const Extent& extent) const {
  Point half{0.5, 0.5};
  for (const auto [x, y] : tiling->corners) half = {std::max(half.x, x), std::max(half.y, y)};
  const Point low = point(extent.low), high = point(extent.high);
  return corners_of({low.x - half.x, low.y - half.y}, {high.x + half.x, high.y + half.y});
}

bool Grid::is_board_sized() const {
  constexpr double least_span = 2.8;  // three rows of hexagons
  if (tiles.size() < tuning::least_tiles) return false;
  const Corners box = box_of(extent());
  const auto [shorter, longer] = std::minmax({box[2].x - box[0].x, box[2].y - box[0].y});
  return shorter > least_span && longer < tuning::max_side + 1;
}

Offset Grid::site_at(Point pixel) const {
  // Each round goes to where the scale there says.
  Offset site;
  for (int round = 0; round < 3; round++) {
    const Point from = centre(site), cell = cell_size(site), step = point({1, 1});
    const double down = (pixel.y - from.y) / cell.y / step.y, across = (pixel.x - from.x) / cell.x / step.x;
    if (!(std::abs(down) + std::abs(across) < 8 * tuning::max_side)) break;
    const std::int64_t rows = std::llround(down), odd = tiling->staggered ? rows % 2 : 0;
    site = site + Offset{rows, odd + 2 * std::llround((across - static_cast<double>(odd)) / 2)};
  }
  return site;
}

bool Grid::covers(const Grid& other) const {
  const Point cell = cell_size({}), others = other.cell_size({});
  if (other.tiling != tiling || std::abs(others.x / cell.x - 1) + std::abs(others.y / cell.y - 1) > 0.1 ||
      other.tile_size > tuning::like_size * tile_size || other.tiles.size() > 1.25 * tiles.size() ||
      (other.is_seamless && !is_seamless && 3 * seen_tiles() < 2 * sites_in(extent()).size()))
    return false;
  const Extent own = extent();
  return std::ranges::all_of(other.tiles, [&](const auto& tile) {
    const Offset site = site_at(tile.second->centre);
    return own.contains(site) && distance_of(*tile.second, site) < tuning::loose_centring;
  });
}

// Any busy picture has things that lie roughly in a grid. Few have them as exactly as a game draws its tiles.
double Grid::exactness() const {
  std::vector<double> misfits{0};
  for (const auto& [site, blob] : tiles)
    if (blob != nullptr) misfits.push_back(distance_of(*blob, site) + std::abs(size_of(*blob, site) - tile_size) / 4);
  const Point cell = cell_size({}), origin = projection({}), right = projection({1, 0}), below = projection({0, 1});
  const double askew = std::abs((right.y - origin.y) / cell.x + (below.x - origin.x) / cell.y) / 4;
  const double allowed = tuning::usual_misfit * std::max(tile_size, 0.25) + 0.4 / cell.x;
  const double misfit = (median(std::move(misfits)) + askew) / allowed;
  return 1 / (1 + misfit * misfit);
}

double Grid::prominence() const {
  const auto count = static_cast<double>(tiles.size());
  double weight = 0;
  for (const auto& [site, blob] : tiles)
    weight += blob == nullptr ? tuning::unseen_weight : blob->is_drawing ? tuning::drawing_weight : 1;
  // The gaps between round tiles repeat as they do, but are smaller.
  const Point cell = cell_size({});
  if (std::max(cell.x, cell.y) > tuning::usual_oblong * std::min(cell.x, cell.y)) weight /= 3;  // it may have two tiles
  return weight * std::min(tile_size, 0.8) * exactness() * cell.x * cell.y * count /
         static_cast<double>(sites_in(extent()).size());
}

}  // namespace minflip::vision
