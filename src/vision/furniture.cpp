// Where the board ends: buttons and captions are often lined up with it, and its last row may be faint or cut off.
#include "vision/survey.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

bool is_drawn_as_a_tile(const Grid& grid, Offset site, const std::set<Offset>& skipped) {
  const Blob* blob = grid.tiles.at(site);
  if (blob == nullptr) return false;
  const Point cell = grid.cell_size(site);
  const auto has_its_size = [&](const auto& tile) {
    if (tile.second == nullptr || skipped.contains(tile.first)) return false;
    const Point size = tile.second->size, around = grid.cell_size(tile.first);
    return std::abs(blob->size.x / cell.x - size.x / around.x) + std::abs(blob->size.y / cell.y - size.y / around.y) <
           tuning::same_size + 2 / cell.x;
  };
  return grid.distance_of(*blob, site) < tuning::tight_centring && std::ranges::any_of(grid.tiles, has_its_size);
}

// `side` is an outer row or column.
bool trim_side(Survey& survey, const Extent& side) {
  const std::vector<Offset> sites = survey.grid.sites_in(side);
  Grid rest = survey.grid;
  std::set<Offset> line;
  for (const Offset site : sites)
    if (rest.tiles.erase(site) > 0) line.insert(site);
  if (!rest.is_board_sized()) return false;

  std::size_t twins = 0, drawn = 0, touching = 0;
  for (const Offset site : line) {
    const auto has_tile = [&](Offset way) { return rest.tiles.contains(site + way); };
    twins += survey.has_twin(survey.patch(site), line) ? 1 : 0;
    drawn += is_drawn_as_a_tile(survey.grid, site, line) ? 1 : 0;
    touching += std::ranges::any_of(rest.tiling->neighbours, has_tile) ? 1 : 0;
  }
  const bool is_ragged = drawn == 0 || (2 * drawn <= line.size() && line.size() < sites.size());
  const bool is_foreign = twins == 0 && is_ragged && !rest.is_seamless;
  if (!is_foreign && touching > 0) {
    if (twins == 0 && !rest.tiling->staggered && 3 * line.size() <= sites.size()) survey.unsure.merge(line);
    return false;
  }
  if (twins == line.size() && drawn == line.size()) survey.doubt = "some tiles stand apart from the rest";
  survey.furniture.merge(line);
  survey.grid = std::move(rest);
  return true;
}

// Whether the line of sites beyond one side has the colours and the edges of tiles, and that beyond the others has not.
bool has_odd_side(const Survey& survey) {
  if (survey.grid.tiling->staggered) return false;
  const auto [low, high] = survey.grid.extent();
  const auto is_tile_like = [&](Offset site) {
    const Patch& patch = survey.patch(site);
    return patch.visible() >= tuning::whole_cell && survey.tile_colour_of(patch) &&
           survey.outline_share(site) > tuning::faint_outline;
  };
  const auto is_like_a_line = [&](const Extent& side) {
    const std::vector<Offset> sites = survey.grid.sites_in(side);
    return 4 * std::ranges::count_if(sites, is_tile_like) >= 3 * std::ssize(sites);
  };
  const std::array<Extent, 4> sides = {{{{low.down - 1, low.across}, {low.down - 1, high.across}},
                                        {{high.down + 1, low.across}, {high.down + 1, high.across}},
                                        {{low.down, low.across - 2}, {high.down, low.across - 2}},
                                        {{low.down, high.across + 2}, {high.down, high.across + 2}}}};
  return std::ranges::count_if(sides, is_like_a_line) == 1;
}

}  // namespace

void trim_furniture(Survey& survey) {
  for (bool goes_on = true; goes_on;) {
    const auto [low, high] = survey.grid.extent();
    goes_on = trim_side(survey, {{high.down, low.across}, high}) || trim_side(survey, {low, {low.down, high.across}}) ||
              trim_side(survey, {low, {high.down, low.across}}) || trim_side(survey, {{low.down, high.across}, high});
  }
  if (!survey.furniture.empty()) survey.refit();
}

void look_beyond(Survey& survey) {
  const Extent extent = survey.grid.extent();
  std::size_t cut = 0, faint = 0;
  std::vector<Colour> echoes;
  for (const Offset site : survey.grid.rim()) {
    const Patch& patch = survey.patch(site);
    if (extent.contains(site) || survey.furniture.contains(site) || patch.visible() < tuning::glimpse) continue;
    if (const auto colour = survey.tile_colour_of(patch)) echoes.push_back(*colour);
    if (patch.visible() < tuning::whole_cell) {
      cut += survey.has_twin(patch) ? 1 : 0;
    } else if (!survey.grid.is_seamless && patch.evenness(0, 0.2) > 0.9) {
      faint += survey.outline_share(site) > tuning::sure_outline ? 1 : 0;
    }
  }
  // The background may have the colour of one state, but hardly of two.
  const auto is_unusual = [usual = echoes.empty() ? Colour() : median_of(echoes)](Colour colour) {
    return distance(colour, usual) > tuning::most_shading;
  };
  if (std::ranges::count_if(echoes, is_unusual) >= 3) faint = 3;
  if (cut >= 2) survey.doubt = "the board seems to go on past the edge of the picture";
  if (faint >= 3 || has_odd_side(survey)) survey.doubt = "the board may have another row or column";
}

}  // namespace minflip::vision
