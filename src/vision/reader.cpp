#include "vision/reader.hpp"

#include <fmt/format.h>

#include "base/sorting.hpp"
#include "vision/looks.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

double length_between(Point a, Point b) { return length_of(a.x - b.x, a.y - b.y); }

std::size_t factor_for(double pixels) {
  return static_cast<std::size_t>(std::max(1.0, std::ceil(std::sqrt(pixels / tuning::working_pixels))));
}

/// The picture as it is looked at: smaller, and upright if its corners are known.
struct View {
  Raster raster;
  Projection to_picture;
  std::optional<Corners> corners;

  bool is_large_enough() const { return std::min(raster.width(), raster.height()) >= tuning::least_picture; }
};

View view_of(const Picture& picture, const Window& window) {
  const std::size_t factor = factor_for(static_cast<double>(window.width * window.height));
  const auto scale = static_cast<double>(factor);
  return {Raster(picture, window, factor),
          Projection({static_cast<double>(window.left), static_cast<double>(window.top)}, {scale, scale})};
}

// The part of the picture that has these points, and a margin of this share of their span.
Window window_round(const Picture& picture, const Corners& corners, double margin) {
  const auto along = [&](double Point::* axis, std::size_t size) {
    const auto [low, high] = std::ranges::minmax(corners, {}, axis);
    const auto inside = [&](double at) {
      return static_cast<std::size_t>(std::clamp(at, 0.0, static_cast<double>(size)));
    };
    const double more = margin * (high.*axis - low.*axis);
    return std::pair(inside(low.*axis - more), inside(high.*axis + more + 1));
  };
  const auto [left, right] = along(&Point::x, picture.width);
  const auto [top, bottom] = along(&Point::y, picture.height);
  return {left, top, right - left, bottom - top};
}

View upright_view_of(const Picture& picture, const Corners& corners) {
  const Window window = window_round(picture, corners, tuning::view_margin);
  View near = view_of(picture, window);
  if (!near.is_large_enough()) return near;
  const Point origin = near.to_picture({}), scale = near.to_picture.scale_at({});
  Corners seen = corners;
  for (Point& corner : seen) corner = {(corner.x - origin.x) / scale.x, (corner.y - origin.y) / scale.y};
  const auto& [a, b, c, d] = seen;
  const Point size{(length_between(a, b) + length_between(d, c)) / 2,
                   (length_between(a, d) + length_between(b, c)) / 2};
  const Point margin{tuning::view_margin * size.x, tuning::view_margin * size.y};
  const Corners upright = corners_of(margin, {margin.x + size.x, margin.y + size.y});
  return {Raster(near.raster, Projection::between(upright, seen), static_cast<std::size_t>(size.x + 2 * margin.x),
                 static_cast<std::size_t>(size.y + 2 * margin.y)),
          Projection::between(upright, corners), upright};
}

struct Sorted {
  std::vector<Cell> cells;
  Looks looks;
};

Sorted sorted_by_look(const Survey& survey, std::size_t states) {
  const Grid& grid = survey.grid;
  Sorted sorted;
  const bool has_blobs = grid.seen_tiles() > 0;
  for (const auto& [site, blob] : grid.tiles) {
    const double size = blob != nullptr ? grid.size_of(*blob, site) / grid.tile_size : 0;
    const bool is_plain = (!has_blobs || grid.is_seamless) && survey.patch(site).is_plain();
    sorted.cells.push_back(
        {site, &survey.patch(site), is_plain || (size < tuning::like_tile && size > 1 / tuning::like_tile)});
  }
  sorted.looks = looks_by_colour(grid, sorted.cells, states);
  part_by_markings(grid, sorted.cells, states, sorted.looks);
  return sorted;
}

// Of its markings too, as looks may differ in nothing else.
double lightness_of(const Sorted& sorted, const Group& group) {
  double sum = 0;
  for (const std::size_t cell : group)
    for (std::size_t sample = 0; sample < Patch::samples; sample++) sum += (*sorted.cells[cell].patch)[sample].light;
  const double overall = sum / static_cast<double>(group.size() * Patch::samples);
  return std::lerp(colour_of(sorted.cells, group).light, overall, 0.25);
}

// A state that is drawn as nothing looks just like a hole. Only the number of states can tell them apart for sure.
Sorted settled(FoundBoard& found, const Help& help) {
  Survey& survey = found.survey;
  Grid& grid = survey.grid;
  const std::size_t places = found.outline.sites.size(), holes = places - grid.tiles.size();
  const std::set<Offset> blanks = survey.has_clear_tiles ? std::set<Offset>() : blank_tiles(survey);
  const bool has_seams = !grid.is_seamless && grid.seen_tiles() > 0;
  const bool are_blanks_sure = blanks.empty() || blanks.size() == grid.tiles.size() || (has_seams && holes == 0);
  if (!are_blanks_sure && help.states != 0) {
    Survey without = survey;
    for (const Offset site : blanks) without.grid.tiles.erase(site);
    if (sorted_by_look(without, 0).looks.groups.size() == help.states) grid = without.grid;
  }

  Sorted sorted = sorted_by_look(survey, help.states);
  const std::size_t looks = sorted.looks.groups.size();
  if (looks == 1 && holes > 0) {
    for (const Offset site : found.outline.sites) grid.tiles.emplace(site, nullptr);
    survey.unsure.clear();
    if (found.doubt.empty() && help.sizes.empty())
      found.doubt = "one state looks like the background, so the board's edges cannot be seen";
    return sorted_by_look(survey, help.states);
  }
  const bool are_holes_odd = holes > 0 && !is_symmetric(grid) && (10 * holes > 4 * places || !has_seams);
  if (found.doubt.empty() && looks != help.states && (are_holes_odd || (!are_blanks_sure && (looks > 2 || holes > 0))))
    found.doubt = "what looks like the background may be holes, or cells of another state";
  return sorted;
}

// A bar of buttons, or of the score, may be lined up with the board and drawn much as its tiles are.
void doubt_strange_rows(const Grid& grid, Sorted& sorted) {
  if (sorted.looks.groups.size() < 3) return;
  const Extent whole = grid.extent();
  for (const std::int64_t row : {whole.low.down, whole.high.down}) {
    const auto is_in_row = [&](const Cell& cell) { return cell.site.down == row; };
    const auto length = std::ranges::count_if(sorted.cells, is_in_row);
    for (const Group& group : sorted.looks.groups)
      if (length > 1 && std::ssize(group) == length &&
          std::ranges::all_of(group, [&](std::size_t cell) { return is_in_row(sorted.cells[cell]); }))
        sorted.looks.doubtful.insert(group.begin(), group.end());
  }
}

PictureReading reading_of(const FoundBoard& found, Sorted sorted, const View& view) {
  const Grid& grid = found.survey.grid;
  auto& [groups, doubtful, cursor, doubt] = sorted.looks;
  detail::sort_by(groups, [&](const Group& group) { return lightness_of(sorted, group); });

  PictureReading reading{.doubt = found.doubt.empty() ? doubt : found.doubt};
  std::map<Offset, std::size_t> states;
  std::set<Offset> unsure = found.survey.unsure;
  for (const Group& group : groups) {
    for (const std::size_t cell : group) states[sorted.cells[cell].site] = reading.colours.size();
    const auto [red, green, blue] = colour_of(sorted.cells, group).bytes();
    reading.colours.push_back(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
  }
  for (const std::size_t cell : doubtful) unsure.insert(sorted.cells[cell].site);

  const std::vector<Offset>& sites = found.outline.sites;
  const auto in_picture = [&](Point on_board) {
    const auto [x, y] = view.to_picture(grid.projection(on_board));
    return PictureReading::Point{x, y};
  };
  resize(reading.board, found.outline.size);
  reading.board.cells = Values(sites.size(), static_cast<int>(std::max(groups.size(), std::size_t{2})));
  if (states.size() < sites.size()) reading.board.holes = Values(sites.size(), 2);
  Extent extent;
  for (std::size_t place = 0; place < sites.size(); place++) {
    if (const auto state = states.find(sites[place]); state != states.end()) {
      reading.board.cells.set(place, static_cast<std::int64_t>(state->second));
    } else {
      reading.board.holes.set(place, 1);
    }
    if (unsure.contains(sites[place])) reading.doubtful.push_back(place);
    reading.centres.push_back(in_picture(grid.point(sites[place])));
    extent.add(sites[place]);
  }
  std::ranges::transform(grid.box_of(extent), reading.corners.begin(), in_picture);
  if (grid.tiling->staggered) reading.press = grid.tiling->name;
  return reading;
}

PictureReading read_view(const View& view, Help help) {
  if (!view.is_large_enough()) return {.doubt = "no board was found, as the picture is too small"};
  const BlobIndex blobs(view.raster);
  help.corners = view.corners;
  std::optional<FoundBoard> found = find_board(view.raster, blobs, help);
  if (!found) return {.doubt = "no board was found"};

  Sorted sorted = settled(*found, help);
  if (help.sizes.empty() && !help.corners) doubt_strange_rows(found->survey.grid, sorted);
  return reading_of(*found, std::move(sorted), view);
}

}  // namespace

PictureReading read(const Picture& picture, const Help& help) {
  if (help.corners) return read_view(upright_view_of(picture, *help.corners), help);
  const View whole = view_of(picture, {0, 0, picture.width, picture.height});
  PictureReading reading = read_view(whole, help);
  if (reading.centres.empty() || reading.doubt == several_grids) return reading;

  Corners corners;
  std::ranges::transform(reading.corners, corners.begin(), [](auto point) { return Point{point[0], point[1]}; });
  const double area = length_between(corners[0], corners[1]) * length_between(corners[0], corners[3]);
  const double cell = std::sqrt(area / static_cast<double>(reading.centres.size()));
  const Window window = window_round(picture, corners, std::max(0.15, 2 * cell / std::sqrt(area)));
  const double scale = whole.to_picture.scale_at({}).x;
  const auto closer = static_cast<double>(factor_for(static_cast<double>(window.width * window.height)));
  if (cell >= tuning::close_cell * scale || closer == scale) return reading;
  PictureReading close = read_view(view_of(picture, window), help);
  if (close.doubt.empty() && reading.doubt.empty() && close.centres.size() != reading.centres.size())
    close.doubt = "the grid is not clear";
  return close;
}

}  // namespace minflip::vision
