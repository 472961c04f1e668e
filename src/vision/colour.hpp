// Colours, in units in which a difference of 1 is about the least that shows.
#pragma once

#include <array>
#include <cmath>
#include <span>

namespace minflip::vision {

/// Lightness from 0 to 100, and two opposed pairs of hues. Each is a sum of a pixel's bytes, so means are exact.
struct Colour {
  float light = 0, red = 0, yellow = 0;

  static Colour of(float r, float g, float b) {
    return {(0.3F * r + 0.59F * g + 0.11F * b) / 2.55F, 0.3F * (r - g), 0.15F * (r + g) - 0.3F * b};
  }
  std::array<int, 3> bytes() const;

  Colour operator+(Colour other) const { return {light + other.light, red + other.red, yellow + other.yellow}; }
  Colour operator-(Colour other) const { return {light - other.light, red - other.red, yellow - other.yellow}; }
  Colour operator*(float factor) const { return {light * factor, red * factor, yellow * factor}; }
  float dot(Colour other) const { return light * other.light + red * other.red + yellow * other.yellow; }
  float length() const { return std::sqrt(dot(*this)); }
};

inline float distance(Colour a, Colour b) { return (a - b).length(); }
/// Of each component. There must be a colour.
Colour median_of(std::span<const Colour> colours);

}  // namespace minflip::vision
