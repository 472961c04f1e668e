// Which of the sites within the board's extent are holes.
#include "vision/outline.hpp"
#include "vision/survey.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

std::vector<Point> cell_corners(const Tiling& tiling, double share) {
  std::vector<Point> corners = tiling.corners;
  if (corners.empty()) std::ranges::copy(corners_of({-0.5, -0.5}, {0.5, 0.5}), std::back_inserter(corners));
  for (Point& corner : corners) corner = {corner.x * share, corner.y * share};
  return corners;
}

/// What shows round the board, and between its tiles if they leave room.
class Background {
 public:
  explicit Background(const Survey& survey) {
    const Grid& grid = survey.grid;
    const auto colour_at = [&](Offset site, Point way) {
      const Point own = grid.point(site);
      return survey.raster().colour_at(grid.projection({own.x + way.x, own.y + way.y}));
    };
    const Extent extent = grid.extent();
    std::size_t corners = 0;
    for (const auto& [site, blob] : grid.tiles) {
      for (const Offset way : grid.tiling->neighbours) {
        if (extent.contains(site + way)) continue;  // a gap may be a tile that was not seen
        const Point step = grid.point(way);
        around_.push_back(colour_at(site, step));
        beside_.push_back(colour_at(site, {0.6 * step.x, 0.6 * step.y}));
      }
      for (const Point corner : cell_corners(*grid.tiling, 0.92)) {
        corners++;
        const Colour colour = colour_at(site, corner);
        if (distance(colour, survey.patch(site).colour()) > tuning::same_background) between_.push_back(colour);
      }
    }
    if (2 * between_.size() < corners) between_.clear();
  }

  bool has(Colour colour) const {
    const auto is_near = [&](Colour other) { return distance(colour, other) < tuning::same_background; };
    const auto share_in = [&](const std::vector<Colour>& colours) {
      return static_cast<double>(std::ranges::count_if(colours, is_near)) / std::max(1.0, 1.0 * colours.size());
    };
    // Close to the tiles their glow has every colour, so there it must be the usual one.
    return share_in(around_) > 0.15 || share_in(beside_) > 0.5 || share_in(between_) > 0.5;
  }
  bool fills(const Patch& patch) const { return has(patch.colour()) && patch.is_bare(); }
  std::set<Offset> blanks_in(const Survey& survey) const {
    std::set<Offset> blanks;
    for (const auto& [site, blob] : survey.grid.tiles)
      if (fills(survey.patch(site))) blanks.insert(site);
    return blanks;
  }
  bool is_plain() const {
    const auto is_usual = [usual = median_of(around_)](Colour colour) {
      return distance(colour, usual) < tuning::most_shading;
    };
    return 4 * std::ranges::count_if(around_, is_usual) > 3 * std::ssize(around_);
  }
  bool shows_between_tiles() const { return !between_.empty(); }

 private:
  std::vector<Colour> around_, beside_, between_;
};

class HoleSearch {
 public:
  explicit HoleSearch(Survey& survey)
      : survey_(survey), grid_(survey.grid), extent_(survey.bounds.value_or(grid_.extent())), background_(survey) {}

  void run() {
    const std::vector<Offset> sites = grid_.sites_in(extent_);
    for (const Offset site : sites)
      if (!grid_.tiles.contains(site)) sort_gap(site);
    std::set<Offset> blanks = background_.blanks_in(survey_);
    survey_.has_clear_tiles = are_outlined_tiles(blanks);
    if (survey_.has_clear_tiles) {
      for (const Offset site : blanks)
        if (grid_.tiles[site] == nullptr && survey_.outline_share(site) < tuning::faint_outline)
          grid_.tiles.erase(site);
      for (const Offset site : sites)
        if (!grid_.tiles.contains(site) && survey_.outline_share(site) >= tuning::faint_outline) sort_covered(site);
      return;
    }
    while (take_open(blanks)) continue;
    if (!grid_.tiles.empty()) take_enclosed(blanks);
  }

 private:
  bool is_blank(Offset site) const { return background_.fills(survey_.patch(site)); }

  void sort_gap(Offset site) {
    const Blob* blob = grid_.is_seamless ? nullptr : grid_.blob_at(survey_.blobs(), site, tuning::tight_centring);
    const bool has_outline = !grid_.is_seamless && survey_.outline_share(site) > tuning::sure_outline;
    if (blob != nullptr || has_outline) {
      grid_.tiles[site] = blob;
      return;
    }
    if (!is_blank(site) && survey_.patch(site).visible() >= tuning::whole_cell) sort_covered(site);
  }

  // Something covers a part of it, or else the background varies.
  void sort_covered(Offset site) {
    const Patch& patch = survey_.patch(site);
    const std::optional<Offset> example = survey_.example_in_part(site);
    if (example && (!is_blank(*example) || survey_.outline_share(site) >= tuning::faint_outline)) {
      survey_.take_for(site, *example);
    } else if (!background_.has(patch.colour()) && survey_.tile_colour_of(patch)) {
      grid_.tiles[site] = nullptr;
    } else if (closed_corners(site) > 1 || (background_.is_plain() && !patch.is_bare())) {
      survey_.unsure.insert(site);
    }
  }

  bool is_on_the_rim(Offset site) const {
    return std::ranges::any_of(grid_.tiling->neighbours, [&](Offset way) { return !extent_.contains(site + way); });
  }

  // The glow of its neighbours may outline one hole, but not most, and none on the rim.
  bool are_outlined_tiles(const std::set<Offset>& blanks) const {
    std::size_t outlined = 0, on_the_rim = 0;
    for (const Offset site : blanks) {
      const auto has_edge = [&](Offset way) {
        const Point step = grid_.point(way);
        return survey_.has_edge_towards(site, {0.49 * step.x, 0.49 * step.y});
      };
      if (!std::ranges::all_of(grid_.tiling->neighbours, has_edge) || closed_corners(site) < 2) continue;
      outlined++;
      on_the_rim += is_on_the_rim(site) ? 1 : 0;
    }
    return 2 * outlined > blanks.size() && (is_gapped() || holes() == 0) &&
           (on_the_rim > 0 || (outlined == blanks.size() && is_gapped() && holes() == 0));
  }

  bool is_gapped() const { return grid_.tile_size < tuning::gapped_size; }
  std::size_t holes() const { return outline_of(grid_).sites.size() - grid_.tiles.size(); }

  std::size_t closed_corners(Offset site) const {
    return std::ranges::count_if(cell_corners(*grid_.tiling, 0.96),
                                 [&](Point corner) { return survey_.has_edge_towards(site, corner); });
  }

  // A tile of the background's colour has an edge all round. A hole has one only where a neighbour gives it.
  bool take_open(std::set<Offset>& blanks) {
    const auto is_open = [&](Offset site) {
      const auto leads_out = [&](Offset way) {
        const Point step = grid_.point(way);
        return !grid_.tiles.contains(site + way) && !survey_.has_edge_towards(site, {0.6 * step.x, 0.6 * step.y});
      };
      return std::ranges::any_of(grid_.tiling->neighbours, leads_out) ||
             (background_.shows_between_tiles() && closed_corners(site) <= 1);
    };
    return std::erase_if(blanks, [&](Offset site) { return is_open(site) && grid_.tiles.erase(site) > 0; }) > 0;
  }

  // With tiles all round it, a hole has a tile's edges. It is no hole if its like is on the rim.
  void take_enclosed(const std::set<Offset>& blanks) {
    const std::size_t others = holes();
    const auto on_the_rim = std::ranges::count_if(blanks, [&](Offset site) { return is_on_the_rim(site); });
    const bool is_state = std::cmp_greater(on_the_rim, others / 2);
    if (is_state && (others == 0 || !is_gapped())) return;
    for (const Offset site : blanks) {
      grid_.tiles.erase(site);
      if (is_gapped() ? is_state : others == 0) survey_.unsure.insert(site);
    }
  }

  Survey& survey_;
  Grid& grid_;
  Extent extent_;
  Background background_;
};

}  // namespace

void settle_holes(Survey& survey) { HoleSearch(survey).run(); }

std::set<Offset> blank_tiles(const Survey& survey) { return Background(survey).blanks_in(survey); }

}  // namespace minflip::vision
