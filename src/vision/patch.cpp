#include "vision/patch.hpp"

#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

double radius_of(std::size_t sample) {
  static const auto radii = [] {
    std::array<double, Patch::samples> all{};
    for (std::size_t each = 0; each < all.size(); each++)
      all[each] = length_of(Patch::point(each).x, Patch::point(each).y);
    return all;
  }();
  return radii[sample];
}

double share_of(double part, double whole) { return whole == 0 ? 0 : part / whole; }

}  // namespace

Point Patch::point(std::size_t sample) {
  const auto along = [](std::size_t step) { return (static_cast<double>(step) + 0.5) / side - 0.5; };
  return {along(sample % side), along(sample / side)};
}

Patch::Patch(const Raster& raster, const Grid& grid, Point own)
    : core_(tuning::core_radius * (grid.tile_size < tuning::least_face ? 1 : std::min(grid.tile_size, 1.0))),
      is_mere_mark_(grid.tile_size < tuning::least_face) {
  // Within one cell there is no perspective to speak of.
  const Point centre = grid.projection(own), cell = grid.projection.scale_at(own);
  const Point right = grid.projection({own.x + 0.5, own.y}), below = grid.projection({own.x, own.y + 0.5});
  const auto in_picture = [&](double x, double y) {
    return Point{centre.x + 2 * (x * (right.x - centre.x) + y * (below.x - centre.x)),
                 centre.y + 2 * (x * (right.y - centre.y) + y * (below.y - centre.y))};
  };
  const double reach = std::min(cell.x, cell.y) / side / 2;

  std::vector<Colour> core;
  double inside = 0;
  for (std::size_t sample = 0; sample < samples; sample++) {
    const auto [x, y] = point(sample);
    colours_[sample] = raster.colour_round(in_picture(x, y), reach);
    if (grid.tiling->staggered && radius_of(sample) > tuning::hexagon_radius) continue;
    inside++;
    shown_[sample] = raster.contains(in_picture(x, y));
    visible_ += shown_[sample] ? 1 : 0;
    if (radius_of(sample) <= core_) core.push_back(colours_[sample]);
  }
  visible_ /= inside;
  colour_ = median_of(core);
  find_edges();
}

void Patch::find_edges() {
  const auto step = [&](std::size_t a, std::size_t b) {
    const float size = distance(colours_[a], colours_[b]);
    edges_[a] = std::max(edges_[a], size);
    edges_[b] = std::max(edges_[b], size);
  };
  for (std::size_t sample = 0; sample < samples; sample++) {
    if (sample % side != 0) step(sample, sample - 1);
    if (sample >= side) step(sample, sample - side);
  }
}

double Patch::evenness(double from, double to) const {
  double even = 0, all = 0;
  for (std::size_t sample = 0; sample < samples; sample++) {
    if (!shown_[sample] || radius_of(sample) < from || radius_of(sample) > to) continue;
    all++;
    even += distance(colours_[sample], colour_) < tuning::even_colour ? 1 : 0;
  }
  return share_of(even, all);
}

float Patch::difference(const Patch& other) const {
  float sum = 0, count = 0;
  for (std::size_t sample = 0; sample < samples; sample++) {
    if (!shown_[sample]) continue;
    count++;
    sum += std::min(distance(colours_[sample], other.colours_[sample]), tuning::wholly_different);
  }
  return count == 0 ? tuning::wholly_different : sum / count;
}

double Patch::agreement(const Patch& other) const {
  double alike = 0, all = 0;
  for (std::size_t sample = 0; sample < samples; sample++) {
    if (!shown_[sample] || radius_of(sample) > 1.15 * core_) continue;
    all++;
    alike += distance(colours_[sample], other.colours_[sample]) < tuning::twin_slack ? 1 : 0;
  }
  return share_of(alike, all);
}

bool Patch::is_like(const Patch& other, float most_difference) const {
  return distance(colour_, other.colour_) < 2 * most_difference && difference(other) < most_difference;
}

// Where tiles differ in their icons, only the outline is the same. A mere dot is its own outline.
double Patch::outline_share(const Patch& other) const {
  const auto strength = [](float edge) { return std::clamp(edge - tuning::noise_edge, 0.0F, tuning::full_edge); };
  double shared = 0, all = 0;
  for (std::size_t sample = 0; sample < samples; sample++) {
    if (!shown_[sample] || (radius_of(sample) < 0.75 * core_) != is_mere_mark_) continue;
    all += strength(is_mere_mark_ ? std::max(edges_[sample], other.edges_[sample]) : other.edges_[sample]);
    shared += std::min(strength(edges_[sample]), strength(other.edges_[sample]));
  }
  return all < tuning::least_outline ? 0 : shared / all;
}

}  // namespace minflip::vision
