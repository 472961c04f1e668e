#include "vision/blobs.hpp"

#include <climits>
#include <set>

#include "base/sorting.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

using Label = std::uint32_t;

struct Region {
  int left = INT_MAX, top = INT_MAX, right = 0, bottom = 0;
  std::uint32_t area = 0;
  float sum_x = 0, sum_y = 0;
  bool has_grown = true;

  void join(const Region& other) {
    left = std::min(left, other.left);
    top = std::min(top, other.top);
    right = std::max(right, other.right);
    bottom = std::max(bottom, other.bottom);
    area += other.area;
    sum_x += other.sum_x;
    sum_y += other.sum_y;
    has_grown = true;
  }
  Blob box() const {
    const Point size{1.0 * right - left, 1.0 * bottom - top};
    return {{(left + right) / 2.0, (top + bottom) / 2.0}, size, false, area > tuning::rectangle_fill * size.x * size.y};
  }

  /// Whether it fills much of its box, and evenly.
  bool is_compact() const {
    const Point centre = box().centre, size = box().size;
    return area >= tuning::least_fill * size.x * size.y &&
           std::abs(static_cast<double>(sum_x) / area - centre.x) <= tuning::most_lopsided * size.x &&
           std::abs(static_cast<double>(sum_y) / area - centre.y) <= tuning::most_lopsided * size.y;
  }
};

/// Disjoint sets of runs of pixels.
class Regions {
 public:
  Label add_run(int y, int left, int right) {
    const auto length = static_cast<float>(right - left);
    regions_.push_back({left, y, right, y + 1, static_cast<std::uint32_t>(right - left),
                        length * static_cast<float>(left + right) / 2, length * (static_cast<float>(y) + 0.5F)});
    return parents_.emplace_back(static_cast<Label>(parents_.size()));
  }

  void join(Label a, Label b) {
    a = root(a);
    b = root(b);
    if (a == b) return;
    if (b < a) std::swap(a, b);
    parents_[b] = a;
    regions_[a].join(regions_[b]);
  }

  /// Those that have grown since the last call.
  template <typename Visit>
  void for_each_new(const Visit& visit) {
    for (Label label = 0; label < parents_.size(); label++)
      if (parents_[label] == label && std::exchange(regions_[label].has_grown, false)) visit(regions_[label]);
  }

 private:
  Label root(Label label) {
    while (parents_[label] != label) label = parents_[label] = parents_[parents_[label]];
    return label;
  }

  std::vector<Label> parents_;
  std::vector<Region> regions_;
};

/// How much each pixel differs from the one to its left, and from the one above.
struct Steps {
  int width, height;
  std::vector<std::uint8_t> across, down;

  explicit Steps(const Raster& raster)
      : width(static_cast<int>(raster.width())),
        height(static_cast<int>(raster.height())),
        across(raster.pixels().size()),
        down(across.size()) {
    const std::vector<Raster::Pixel>& pixels = raster.pixels();
    const auto step = [](const Raster::Pixel& a, const Raster::Pixel& b) {
      return static_cast<std::uint8_t>(std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])}));
    };
    for (std::size_t at = 1; at < pixels.size(); at++) across[at] = step(pixels[at], pixels[at - 1]);
    for (std::size_t at = raster.width(); at < pixels.size(); at++) down[at] = step(pixels[at], pixels[at - width]);
    for (std::size_t at = 0; at < pixels.size(); at += raster.width()) across[at] = 0;
  }
};

bool could_be_tile(const Blob& blob, const Steps& steps, double least_side) {
  const auto [shorter, longer] = std::minmax(blob.size.x, blob.size.y);
  return shorter >= least_side && longer <= tuning::most_oblong * shorter && 2.5 * blob.size.x < steps.width &&
         2.5 * blob.size.y < steps.height;
}

// No one step of colour parts all tiles from their gaps and none from itself, so regions are joined across ever larger
// steps, and each is taken whenever it has a tile's shape.
void add_regions(const Steps& steps, std::vector<Blob>& blobs) {
  constexpr auto& levels = tuning::region_steps;
  std::array<std::size_t, 256> level_of{};
  for (std::size_t step = 0; step < level_of.size(); step++)
    level_of[step] = std::ranges::lower_bound(levels, step) - levels.begin();

  Regions regions;
  std::array<std::vector<std::pair<Label, Label>>, levels.size()> borders;
  const auto add_border = [&](std::uint8_t step, Label a, Label b) {
    if (level_of[step] == levels.size()) return;
    auto& pairs = borders[level_of[step]];
    if (pairs.empty() || pairs.back() != std::pair(a, b)) pairs.emplace_back(a, b);
  };
  std::vector<Label> labels(steps.width);  // of the last row
  for (int y = 0; y < steps.height; y++) {
    const std::uint8_t *across = &steps.across[y * steps.width], *down = &steps.down[y * steps.width];
    for (int left = 0, right = 1; left < steps.width; left = right++) {
      while (right < steps.width && across[right] <= levels.front()) right++;
      const Label run = regions.add_run(y, left, right);
      if (left > 0) add_border(across[left], run - 1, run);
      for (int x = left; x < right; x++) {
        if (y > 0) add_border(down[x], labels[x], run);
        labels[x] = run;
      }
    }
  }
  for (const auto& pairs : borders) {
    for (const auto& [a, b] : pairs) regions.join(a, b);
    regions.for_each_new([&](const Region& region) {
      if (region.area >= tuning::least_tile && could_be_tile(region.box(), steps, tuning::least_tile) &&
          region.is_compact())
        blobs.push_back(region.box());
    });
  }
}

// The pixels on sharp edges, joined where they touch.
void add_drawings(const Steps& steps, int sharp, std::vector<Blob>& blobs) {
  struct Run {
    int left, right;
    Label label;
  };
  Regions regions;
  std::vector<Run> above, runs;
  for (int y = 0; y < steps.height; y++) {
    const auto is_edge = [&, row = y * steps.width](int x) {
      return x < steps.width && std::max(steps.across[row + x], steps.down[row + x]) > sharp;
    };
    auto first = above.begin();
    for (int x = 0; x < steps.width; x++) {
      if (!is_edge(x)) continue;
      const int left = x;
      while (is_edge(x)) x++;
      runs.push_back({left, x, regions.add_run(y, left, x)});
      while (first != above.end() && first->right < left) ++first;
      for (auto other = first; other != above.end() && other->left <= x; ++other)
        regions.join(other->label, runs.back().label);
    }
    above.swap(runs);
    runs.clear();
  }
  regions.for_each_new([&](const Region& region) {
    // A step is marked on the pixel after it.
    const Point centre = region.box().centre, size = region.box().size;
    const Blob blob{{centre.x - 0.5, centre.y - 0.5}, {size.x - 1, size.y - 1}, true};
    if (could_be_tile(blob, steps, tuning::least_drawing)) blobs.push_back(blob);
  });
}

std::vector<Blob> blobs_at_one_scale(const Raster& raster) {
  const Steps steps(raster);
  std::vector<Blob> blobs;
  add_regions(steps, blobs);
  for (const int sharp : tuning::drawing_steps) add_drawings(steps, sharp, blobs);
  return blobs;
}

}  // namespace

std::vector<Blob> find_blobs(const Raster& raster) {
  std::vector<Blob> blobs = blobs_at_one_scale(raster);
  // From further away, noise and texture are gone and soft edges are sharp.
  constexpr double far = tuning::far_factor;
  for (const auto& [centre, size, is_drawing, is_rectangle] :
       blobs_at_one_scale(Raster(raster.picture(), tuning::far_factor)))
    blobs.push_back({{centre.x * far, centre.y * far}, {size.x * far, size.y * far}, is_drawing, is_rectangle});

  std::set<std::array<double, 4>> seen;
  std::erase_if(blobs, [&](const Blob& blob) {
    return !seen.insert({blob.centre.x, blob.centre.y, blob.size.x, blob.size.y}).second;
  });
  detail::sort_by(blobs, [](const Blob& blob) { return -blob.area(); });
  blobs.resize(std::min(blobs.size(), tuning::max_blobs));
  return blobs;
}

}  // namespace minflip::vision
