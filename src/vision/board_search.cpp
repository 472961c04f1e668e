#include "vision/board_search.hpp"

#include <fmt/format.h>

#include "base/sorting.hpp"
#include "vision/grid_search.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

// The sites whose centres are well inside the corners.
Extent sites_within(const Grid& grid, const Corners& corners) {
  const Point cell = grid.cell_size({}), origin = grid.centre({}), step = grid.point({1, 1});
  const auto site_at = [&](Point corner, double inwards, double (*rounded)(double)) {
    return Offset{static_cast<std::int64_t>(rounded(((corner.y - origin.y) / cell.y + inwards) / step.y)),
                  static_cast<std::int64_t>(rounded(((corner.x - origin.x) / cell.x + inwards) / step.x))};
  };
  Extent extent{site_at(corners[0], tuning::least_inset, [](double at) { return std::ceil(at); }),
                site_at(corners[2], -tuning::least_inset, [](double at) { return std::floor(at); })};
  if (grid.tiling->staggered) return extent;
  extent.low.across += std::abs(extent.low.across % 2);
  extent.high.across -= std::abs(extent.high.across % 2);
  return extent;
}

bool reaches(const Grid& grid, const Corners& corners) {
  const Corners box = grid.box_of(grid.extent());
  const Point cell = grid.cell_size({});
  return std::ranges::all_of(std::array{0, 2}, [&](int corner) {
    const Point own = grid.projection(box[corner]);
    return std::abs(own.x - corners[corner].x) < tuning::most_margin * cell.x &&
           std::abs(own.y - corners[corner].y) < tuning::most_margin * cell.y;
  });
}

// A hexagon that lacks some tiles is still that hexagon.
std::optional<Outline> outline_as_told(const Grid& grid, const Help& help) {
  const Extent own = grid.extent();
  for (const auto& [tiling, size] : help.sizes) {
    if (tiling != grid.tiling) continue;
    Outline outline = outline_of(size, *tiling);
    Extent told;
    for (const Offset site : outline.sites) told.add(site);
    const Offset shift{own.low.down - told.low.down, own.low.across - told.low.across};
    for (Offset& site : outline.sites) site = site + shift;
    const auto is_tile = [&](Offset site) { return grid.tiles.contains(site); };
    if (told.high + shift == own.high &&
        std::cmp_equal(std::ranges::count_if(outline.sites, is_tile), grid.tiles.size()))
      return outline;
    // Rows and columns as a player counts them, where minflip's rows have holes or zigzag.
    const auto rows = static_cast<std::size_t>(own.high.down - own.low.down + 1);
    const auto lines = static_cast<std::size_t>(own.high.across - own.low.across + 1);
    const bool in_columns = tiling->pitch.y < tiling->pitch.x / 2;
    if (tiling->staggered && size.row_lengths.empty() &&
        (in_columns ? size.columns == lines && (size.rows == rows / 2 || size.rows == (rows + 1) / 2)
                    : size.rows == rows && (size.columns == lines / 2 || size.columns == (lines + 1) / 2)))
      return outline_of(grid);
  }
  return std::nullopt;
}

// The corners and the size say all, so nothing need be found.
FoundBoard divided_evenly(const Raster& raster, const BlobIndex& blobs, const Help& help, const Tiling* likeliest) {
  auto told = std::ranges::find(help.sizes, likeliest, &std::pair<const Tiling*, detail::Size>::first);
  if (told == help.sizes.end()) told = help.sizes.begin();
  Outline outline = outline_of(told->second, *told->first);
  Grid grid{.tiling = told->first, .tile_size = tuning::assumed_tile};
  for (const Offset site : outline.sites) grid.tiles[site] = nullptr;
  grid.projection = Projection::between(grid.box_of(grid.extent()), *help.corners);
  return {Survey(raster, blobs, std::move(grid)), std::move(outline)};
}

bool overlap(const Grid& a, const Grid& b) {
  const auto box = [](const Grid& grid) {
    const Extent extent = grid.extent();
    return std::pair(grid.centre(extent.low), grid.centre(extent.high));
  };
  const auto [a_low, a_high] = box(a);
  const auto [b_low, b_high] = box(b);
  return a_low.x < b_high.x && b_low.x < a_high.x && a_low.y < b_high.y && b_low.y < a_high.y;
}

Survey survey_of(const Raster& raster, const BlobIndex& blobs, const Grid& grid, const Help& help) {
  Survey survey(raster, blobs, grid);
  if (help.corners) survey.bounds = sites_within(grid, *help.corners);
  std::erase_if(survey.grid.tiles, [&](const auto& tile) { return !survey.may_have(tile.first); });
  survey.choose_examples();
  add_lookalikes(survey);
  if (!survey.grid.is_board_sized() || (help.corners && !reaches(survey.grid, *help.corners))) return survey;
  if (!help.corners) trim_furniture(survey);
  settle_holes(survey);
  if (!survey.grid.is_board_sized()) return survey;
  survey.choose_examples();
  add_lookalikes(survey);
  if (!help.corners) look_beyond(survey);
  return survey;
}

// The likeliest first.
std::vector<Survey> surveys_of(const Raster& raster, const BlobIndex& blobs, const Help& help) {
  std::vector<Survey> surveys;
  for (const Grid& grid : find_grids(blobs, help.tiling)) {
    const auto is_known = [&](const Survey& survey) { return survey.grid.covers(grid); };
    if (std::ranges::any_of(surveys, is_known)) continue;
    Survey survey = survey_of(raster, blobs, grid, help);
    if (survey.grid.is_board_sized() && (!help.corners || reaches(survey.grid, *help.corners)))
      surveys.push_back(std::move(survey));
  }
  detail::sort_by(surveys, [](const Survey& survey) { return -survey.merit(); });
  return surveys;
}

std::string doubt_of(const Survey& best, const std::vector<Survey>& surveys) {
  const Grid& grid = best.grid;
  const auto is_rival = [&](const Survey& other) {
    return !overlap(other.grid, grid) && other.merit() > tuning::rival_share * best.merit();
  };
  if (std::ranges::any_of(surveys, is_rival)) return std::string(several_grids);
  const Point cell = grid.cell_size({});
  if (std::max(cell.x, cell.y) > tuning::usual_oblong * std::min(cell.x, cell.y)) return "each cell may be two";
  return best.doubt;
}

}  // namespace

std::optional<FoundBoard> find_board(const Raster& raster, const BlobIndex& blobs, const Help& help) {
  const std::vector<Survey> surveys = surveys_of(raster, blobs, help);
  for (const Survey& survey : surveys)
    if (auto outline = outline_as_told(survey.grid, help)) return FoundBoard{survey, std::move(*outline)};
  if (help.corners && !help.sizes.empty())
    return divided_evenly(raster, blobs, help, surveys.empty() ? nullptr : surveys.front().grid.tiling);
  if (surveys.empty()) return std::nullopt;

  FoundBoard found{surveys.front(), outline_of(surveys.front().grid), doubt_of(surveys.front(), surveys)};
  if (!help.sizes.empty())
    found.doubt =
        fmt::format("the grid that was found is {}, and not of the size given", size_text(found.outline.size));
  return found;
}

}  // namespace minflip::vision
