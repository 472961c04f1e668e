#include "vision/grid_search.hpp"

#include <set>

#include "base/sorting.hpp"
#include "vision/median.hpp"
#include "vision/outline.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

bool is_like(double a, double b, double factor) { return a < factor * b && b < factor * a; }

/// From a blob to the nearest like it: along its row, along its column, and aslant. Each is 0 if there is none.
struct Spacing {
  Point straight, aslant;
};

Spacing spacing_of(const BlobIndex& blobs, const Blob& seed) {
  Spacing spacing;
  const auto shorten = [](double& least, double length) { least = least == 0 ? length : std::min(least, length); };
  const double reach = seed.is_drawing ? tuning::drawing_reach : tuning::region_reach;
  for (const Blob* other : blobs.near(seed.centre, {reach * seed.size.x, reach * seed.size.y})) {
    if (!is_like(other->size.x, seed.size.x, tuning::like_size) ||
        !is_like(other->size.y, seed.size.y, tuning::like_size))
      continue;
    const Point way{std::abs(other->centre.x - seed.centre.x), std::abs(other->centre.y - seed.centre.y)};
    const double across = way.x / seed.size.x, down = way.y / seed.size.y;
    if (length_of(across, down) < 0.75) continue;
    if (down < tuning::most_askew * across) {
      shorten(spacing.straight.x, way.x);
    } else if (across < tuning::most_askew * down) {
      shorten(spacing.straight.y, way.y);
    } else if (spacing.aslant.x == 0 || way.x * way.y < spacing.aslant.x * spacing.aslant.y) {
      spacing.aslant = way;
    }
  }
  return spacing;
}

// Where a blob's neighbours say that the next sites are.
std::vector<Grid> guesses_at(const BlobIndex& blobs, const Blob& seed) {
  const auto [straight, aslant] = spacing_of(blobs, seed);
  std::vector<Grid> guesses;
  for (const Tiling& tiling : detail::tilings()) {
    const Point step = tiling.staggered ? Point{2 * aslant.x, aslant.y} : straight;
    const Point scale{step.x / tiling.pitch.x, step.y / tiling.pitch.y};
    if (is_like(scale.x, scale.y, tiling.staggered ? tuning::most_squashed_hexagon : tuning::most_oblong))
      guesses.push_back({&tiling, Projection(seed.centre, scale)});
  }
  // The next one along may not have been like it.
  for (const Point scale : {Point{straight.x / 2, straight.y}, Point{straight.x, straight.y / 2}})
    if (is_like(scale.x, scale.y, tuning::like_size))
      guesses.push_back({&detail::square_tiling(), Projection(seed.centre, scale)});
  return guesses;
}

/// Takes blobs outwards from the first tile, and fits the projection to them as it goes.
class Growth {
 public:
  Growth(const BlobIndex& blobs, Grid& grid) : blobs_(blobs), grid_(grid), guess_(grid.projection) {}

  /// It crosses fewer than `leap` sites with no tile. Returns how many sites it has looked at.
  std::size_t run(const Blob& seed, int leap) {
    grid_.tiles = {{{}, &seed}};
    grid_.tile_size = grid_.size_of(seed, {});
    std::size_t work = 0;
    for (int steps = 1; steps <= leap && work < 2 * tuning::max_sites;) {
      const std::size_t before = grid_.tiles.size();
      const std::set<Offset> sites = sites_at(steps);
      for (const Offset site : sites) take(site);
      work += sites.size();
      if (grid_.tiles.size() > before) grid_.fit(guess_);
      steps = grid_.tiles.size() > before ? 1 : steps + 1;
    }
    drop_strays();
    return work;
  }

 private:
  std::set<Offset> sites_at(int steps) const {
    std::set<Offset> sites = grid_.rim();
    for (int step = 1; step < steps; step++)
      for (const Offset site : std::set(sites))
        for (const Offset way : grid_.tiling->neighbours)
          if (!grid_.tiles.contains(site + way)) sites.insert(site + way);
    return sites;
  }

  void take(Offset site) {
    const Point cell = grid_.cell_size(site), first = guess_.scale_at({});
    if (!is_like(cell.x, first.x, tuning::like_tile) || !is_like(cell.y, first.y, tuning::like_tile)) return;
    const Blob* blob = grid_.blob_at(blobs_, site, tuning::loose_centring * std::min(1.0, 2.5 * grid_.tile_size));
    if (blob != nullptr && is_like(grid_.size_of(*blob, site), grid_.tile_size, tuning::like_tile))
      grid_.tiles[site] = blob;
  }

  // A game draws its tiles exactly, so what is only near a site is something else.
  void drop_strays() {
    const auto distance = [&](const auto& tile) { return grid_.distance_of(*tile.second, tile.first); };
    const double most = tuning::tight_centring + 3 * median_by(grid_.tiles, distance);
    if (std::erase_if(grid_.tiles, [&](const auto& tile) { return distance(tile) > most; }) > 0) grid_.fit(guess_);
  }

  const BlobIndex& blobs_;
  Grid& grid_;
  Projection guess_;
};

void keep_likeliest(std::vector<Grid>& grids, double (*merit)(const Grid&)) {
  detail::sort_by(grids, [&](const Grid& grid) { return -merit(grid); });
  grids.resize(std::min(grids.size(), tuning::grids_tried));
}

/// The blobs that grids have had, so that the same grid is not grown from each of its tiles.
class Explained {
 public:
  explicit Explained(const BlobIndex& blobs) : blobs_(blobs) {}

  bool has(const Blob& blob, const Grid& guess) const {
    const Point cell = guess.cell_size({});
    const auto [first, last] = known_.equal_range(&blob);
    return std::any_of(first, last, [&](const auto& entry) {
      const auto& [tiling, known] = entry.second;
      return tiling == guess.tiling && cell.x > 0.9 * known.x && cell.y > 0.9 * known.y;
    });
  }

  void add(const Grid& grid) {
    for (const auto& [site, tile] : grid.tiles)
      for (const Blob* blob : blobs_.near(tile->centre, {tile->size.x / 8, tile->size.y / 8}))
        if (is_like(blob->area(), tile->area(), 2)) known_.emplace(blob, std::pair(grid.tiling, grid.cell_size(site)));
  }

 private:
  const BlobIndex& blobs_;
  std::multimap<const Blob*, std::pair<const Tiling*, Point>> known_;
};

// Every other tile of a board makes a grid too, but one with tiles between its own.
bool skips_tiles(const BlobIndex& blobs, const Grid& grid) {
  const auto has_one_beside = [&](const auto& tile) {
    const Point cell = grid.cell_size(tile.first), centre = tile.second->centre, size = tile.second->size;
    return std::ranges::any_of(blobs.near(centre, {0.7 * cell.x, 0.7 * cell.y}), [&](const Blob* other) {
      const Point way{std::abs(other->centre.x - centre.x), std::abs(other->centre.y - centre.y)};
      // One that is just half way along a row or a column may be of another state, and so of another size.
      const double likeness = std::min(way.x / cell.x, way.y / cell.y) < tuning::tight_centring / 2 &&
                                      std::abs(grid.distance_of(*other, tile.first) - 0.5) < tuning::tight_centring / 2
                                  ? tuning::like_tile
                                  : 1.1;
      return is_like(other->size.x, size.x, likeness) && is_like(other->size.y, size.y, likeness) &&
             length_of(way.x / size.x, way.y / size.y) > 0.9 && grid.distance_of(*other, tile.first) < 0.75;
    });
  };
  return 2 * std::ranges::count_if(grid.tiles, has_one_beside) > std::ssize(grid.tiles);
}

std::vector<Grid> spaced_grids(const BlobIndex& blobs, const Tiling* only) {
  std::vector<Grid> grids;
  Explained explained(blobs);
  std::size_t work = 0;
  double best = 0;
  for (const Blob& seed : blobs.all()) {
    work += 2;
    if (work > tuning::spaced_work || seed.area() * tuning::usual_most_tiles < tuning::rival_share * best) break;
    for (Grid& grid : guesses_at(blobs, seed)) {
      if ((only != nullptr && grid.tiling != only) || explained.has(seed, grid)) continue;
      work += Growth(blobs, grid).run(seed, 2);
      if (grid.is_board_sized()) explained.add(grid);
      if (grid.tiles.size() < 3 || grid.tile_size > tuning::largest_tile_size || skips_tiles(blobs, grid)) continue;
      if (grid.is_board_sized()) best = std::max(best, grid.prominence());
      grids.push_back(std::move(grid));
    }
  }
  std::erase_if(grids, [&](const Grid& grid) { return grid.prominence() < tuning::least_share * best; });
  keep_likeliest(grids, [](const Grid& grid) { return grid.prominence() * (grid.is_board_sized() ? 1 : 0.1); });
  return grids;
}

// Squares with no seams merge with their neighbours, so one that stands alone gives the size of all.
std::vector<Grid> seamless_grids(const BlobIndex& blobs) {
  std::vector<Grid> grids;
  Explained explained(blobs);
  std::size_t work = 0;
  for (const Blob& seed : blobs.all()) {
    if (work > tuning::seamless_work) break;
    if (!seed.is_rectangle || !is_like(seed.size.x, seed.size.y, tuning::like_size)) continue;
    Grid grid{&detail::square_tiling(), Projection(seed.centre, {seed.size.x + 0.5, seed.size.y + 0.5})};
    if (explained.has(seed, grid)) continue;
    grid.is_seamless = true;
    work += Growth(blobs, grid).run(seed, 4);
    explained.add(grid);
    if (std::abs(grid.tile_size - 1) < tuning::seamless_slack + 0.7 / seed.size.x) grids.push_back(std::move(grid));
  }
  keep_likeliest(grids, [](const Grid& grid) { return 1.0 * grid.tiles.size(); });
  return grids;
}

}  // namespace

std::vector<Grid> find_grids(const BlobIndex& blobs, const Tiling* only) {
  std::vector<Grid> grids = spaced_grids(blobs, only);
  const bool has_seams = !grids.empty() && grids.front().tiles.size() > 2 * tuning::least_tiles &&
                         grids.front().tile_size > 0.6 &&
                         grids.front().tiles.size() == outline_of(grids.front()).sites.size();
  if (!has_seams && (only == nullptr || !only->staggered))
    std::ranges::move(seamless_grids(blobs), std::back_inserter(grids));
  return grids;
}

}  // namespace minflip::vision
