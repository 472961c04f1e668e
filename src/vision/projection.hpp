// How a flat board appears in a picture, from any angle.
#pragma once

#include <array>
#include <cmath>
#include <span>

#include "model/tiling.hpp"

namespace minflip::vision {

using detail::Offset;
using detail::Point;
using detail::Tiling;

inline double length_of(double x, double y) { return std::sqrt(x * x + y * y); }  // std::hypot is far slower

/// Clockwise from the top left.
using Corners = std::array<Point, 4>;
inline Corners corners_of(Point low, Point high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

class Projection {
 public:
  struct Sighting {
    Point from, to;
    double weight = 1;
  };

  Projection() = default;
  /// Takes (0, 0) to `origin`, and stretches each axis.
  Projection(Point origin, Point scale) : terms_{scale.x, 0, origin.x, 0, scale.y, origin.y, 0, 0} {}
  /// The nearest to the sightings. `stiffness` is what perspective costs, where a few of them would show some by
  /// chance.
  static Projection fitted(std::span<const Sighting> sightings, double stiffness);
  static Projection between(const Corners& from, const Corners& to);

  Point operator()(Point point) const {
    const auto& [a, b, c, d, e, f, g, h] = terms_;
    const double depth = g * point.x + h * point.y + 1;
    return {(a * point.x + b * point.y + c) / depth, (d * point.x + e * point.y + f) / depth};
  }
  /// How long a step of 1 along each axis appears there.
  Point scale_at(Point point) const;

 private:
  std::array<double, 8> terms_{1, 0, 0, 0, 1, 0, 0, 0};
};

}  // namespace minflip::vision
