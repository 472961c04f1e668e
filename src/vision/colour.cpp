#include "vision/colour.hpp"

#include <algorithm>

#include "vision/median.hpp"

namespace minflip::vision {

std::array<int, 3> Colour::bytes() const {
  const float red_over_green = red / 0.3F, blue_over_green = red_over_green / 2 - yellow / 0.3F;
  const float green = 2.55F * light - 0.3F * red_over_green - 0.11F * blue_over_green;
  const auto byte = [](float value) { return std::clamp(static_cast<int>(std::lround(value)), 0, 255); };
  return {byte(green + red_over_green), byte(green), byte(green + blue_over_green)};
}

Colour median_of(std::span<const Colour> colours) {
  const auto of = [&](float Colour::* component) {
    return static_cast<float>(median_by(colours, [&](const Colour& colour) { return colour.*component; }));
  };
  return {of(&Colour::light), of(&Colour::red), of(&Colour::yellow)};
}

}  // namespace minflip::vision
