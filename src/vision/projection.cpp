#include "vision/projection.hpp"

#include <cmath>

#include "vision/least_squares.hpp"

namespace minflip::vision {

Projection Projection::fitted(std::span<const Sighting> sightings, double stiffness) {
  LeastSquares fit(8);
  for (const auto& [from, to, weight] : sightings) {
    fit.observe({from.x, from.y, 1, 0, 0, 0, -from.x * to.x, -from.y * to.x}, to.x, weight);
    fit.observe({0, 0, 0, from.x, from.y, 1, -from.x * to.y, -from.y * to.y}, to.y, weight);
  }
  fit.observe({0, 0, 0, 0, 0, 0, 1, 0}, 0, stiffness);
  fit.observe({0, 0, 0, 0, 0, 0, 0, 1}, 0, stiffness);
  Projection projection;
  std::ranges::copy(fit.weights(), projection.terms_.begin());
  return projection;
}

Projection Projection::between(const Corners& from, const Corners& to) {
  std::array<Sighting, 4> sightings;
  for (std::size_t corner = 0; corner < sightings.size(); corner++) sightings[corner] = {from[corner], to[corner]};
  return fitted(sightings, 0);
}

Point Projection::scale_at(Point point) const {
  const auto& [a, b, c, d, e, f, g, h] = terms_;
  const auto [x, y] = (*this)(point);
  const double depth = std::abs(g * point.x + h * point.y + 1);
  return {length_of(a - g * x, d - g * y) / depth, length_of(b - h * x, e - h * y) / depth};
}

}  // namespace minflip::vision
