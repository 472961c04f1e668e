// What a picture shows at one site of a grid, at one size whatever the cell's.
#pragma once

#include "vision/grid.hpp"

namespace minflip::vision {

class Patch {
 public:
  static constexpr std::size_t side = 16, samples = side * side;
  /// From the cell's centre.
  static Point point(std::size_t sample);

  Patch(const Raster& raster, const Grid& grid, Point own);

  /// That of most of the tile, and so not of what is drawn on it.
  Colour colour() const { return colour_; }
  Colour operator[](std::size_t sample) const { return colours_[sample]; }
  /// The steepest step to a next sample.
  float edge(std::size_t sample) const { return edges_[sample]; }
  /// The share of the cell that is in the picture.
  double visible() const { return visible_; }

  /// The share of the samples between two distances from the centre that have its colour.
  double evenness(double from, double to) const;
  /// Whether it has one colour, but for what is drawn in its middle.
  bool is_plain() const { return evenness(0.3, 0.44) > 0.85; }
  /// Whether nothing is drawn in its middle.
  bool is_bare() const { return evenness(0, 0.7 * core_) > 0.9; }
  /// The mean over its samples, in which a few that differ much count little.
  float difference(const Patch& other) const;
  /// The share of its tile that is just as in the other.
  double agreement(const Patch& other) const;
  bool is_like(const Patch& other, float most_difference) const;
  /// The share of the other's outline that it has too; 0 if the other has none.
  double outline_share(const Patch& other) const;

 private:
  void find_edges();

  std::array<Colour, samples> colours_;
  std::array<float, samples> edges_{};
  std::array<bool, samples> shown_{};  // whether each is in the cell, and in the picture
  Colour colour_;
  double visible_ = 0, core_;
  bool is_mere_mark_;
};

}  // namespace minflip::vision
