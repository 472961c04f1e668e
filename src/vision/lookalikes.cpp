// Tiles that have no blob of their own.
#include "vision/survey.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

bool could_be_plain_tile(const Survey& survey, Offset site) {
  return survey.may_have(site) && survey.patch(site).visible() >= tuning::whole_cell && survey.patch(site).is_plain();
}

// Tiles with no seams make an area of one colour that ends where cells end. The background does not, and its sites go
// into `open`.
std::set<Offset> closed_area(const Survey& survey, Offset start, std::set<Offset>& open) {
  if (open.contains(start) || !could_be_plain_tile(survey, start)) return {};
  const Grid& grid = survey.grid;
  const Colour colour = survey.patch(start).colour();
  const auto goes_on = [&](Offset site, Offset next) {
    const Point from = grid.point(site), to = grid.point(next);
    const Point probe = grid.projection({std::lerp(from.x, to.x, 0.62), std::lerp(from.y, to.y, 0.62)});
    return survey.raster().contains(probe) && distance(survey.raster().colour_at(probe), colour) < tuning::even_colour;
  };
  std::set<Offset> area{start};
  for (std::vector<Offset> due{start}; !due.empty();) {
    const Offset site = due.back();
    due.pop_back();
    for (const Offset way : grid.tiling->neighbours) {
      const Offset next = site + way;
      if (area.contains(next) || grid.tiles.contains(next) || !goes_on(site, next)) continue;
      if (open.contains(next) || area.size() == tuning::largest_area || !could_be_plain_tile(survey, next) ||
          distance(survey.patch(next).colour(), colour) > tuning::even_colour) {
        if (survey.bounds && !survey.bounds->contains(next)) continue;
        open.merge(area);
        return {};
      }
      area.insert(next);
      due.push_back(next);
    }
  }
  return area;
}

}  // namespace

void add_lookalikes(Survey& survey) {
  Grid& grid = survey.grid;
  std::set<Offset> tried, open;
  for (std::size_t before = 0; before != grid.tiles.size() && grid.tiles.size() < tuning::max_sites;) {
    before = grid.tiles.size();
    for (const Offset site : grid.rim()) {
      if (!survey.may_have(site) || !tried.insert(site).second || grid.tiles.contains(site)) continue;
      if (grid.is_seamless) {
        for (const Offset merged : closed_area(survey, site, open)) grid.tiles.emplace(merged, nullptr);
      } else if (survey.patch(site).visible() >= tuning::whole_cell && survey.has_twin(survey.patch(site))) {
        grid.tiles.emplace(site, nullptr);
        survey.unsure.erase(site);
      }
    }
  }
}

}  // namespace minflip::vision
