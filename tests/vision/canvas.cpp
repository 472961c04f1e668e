#include "vision/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#ifndef __clang_analyzer__  // the library's own code is not ours to lint
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace minflip::test {
namespace {

void append_to_string(void* file, void* bytes, int count) {
  static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

}  // namespace

Rgb mixed(const Rgb& a, const Rgb& b, double share_of_b) {
  return {a[0] + (b[0] - a[0]) * share_of_b, a[1] + (b[1] - a[1]) * share_of_b, a[2] + (b[2] - a[2]) * share_of_b};
}

Shape box(Xy half, double corner) {
  return [=](Xy point) {
    const double x = std::abs(point.x) - half.x + corner, y = std::abs(point.y) - half.y + corner;
    return (x > 0 && y > 0 ? std::sqrt(x * x + y * y) : std::max(x, y)) - corner;
  };
}

Shape hexagon(double half, bool flat_top) {
  return [=](Xy point) {
    const double flat = std::abs(flat_top ? point.y : point.x), pointed = std::abs(flat_top ? point.x : point.y);
    return std::max(flat, flat / 2 + pointed * std::numbers::sqrt3 / 2) - half;
  };
}

Canvas::Canvas(std::size_t width, std::size_t height, const Paint& background) : width_(width), height_(height) {
  bytes_.reserve(3 * width * height);
  for (std::size_t y = 0; y < height; y++)
    for (std::size_t x = 0; x < width; x++)
      for (const double value : background({x + 0.5, y + 0.5}))
        bytes_.push_back(static_cast<std::uint8_t>(std::clamp(value + 0.5, 0.0, 255.0)));
}

void Canvas::blend(Xy centre, double reach, const std::function<double(Xy)>& cover, const Paint& paint) {
  const auto inside = [](double at, std::size_t size) {
    return static_cast<std::size_t>(std::clamp(at, 0.0, 1.0 * size));
  };
  for (std::size_t y = inside(centre.y - reach - 1, height_); y < inside(centre.y + reach + 2, height_); y++)
    for (std::size_t x = inside(centre.x - reach - 1, width_); x < inside(centre.x + reach + 2, width_); x++) {
      const Xy point{x + 0.5 - centre.x, y + 0.5 - centre.y};
      const double share = std::min(cover(point), 1.0);
      if (share <= 0) continue;
      std::uint8_t* byte = &bytes_[3 * (y * width_ + x)];
      for (const double value : paint(point)) {
        *byte = static_cast<std::uint8_t>(std::clamp(*byte + (value - *byte) * share + 0.5, 0.0, 255.0));
        byte++;
      }
    }
}

void Canvas::fill(Xy centre, double reach, const Shape& shape, const Paint& paint) {
  blend(centre, reach, [&](Xy point) { return 0.5 - shape(point); }, paint);
}

void Canvas::fill(Xy centre, double reach, const Shape& shape, const Rgb& colour) {
  fill(centre, reach, shape, [&](Xy) { return colour; });
}

void Canvas::glow(Xy centre, double reach, const Shape& shape, const Rgb& colour, double strength) {
  const double width = reach + shape({});
  const auto cover = [&](Xy point) {
    const double left = std::max(0.0, 1 - shape(point) / width);
    return left > 1 ? 0 : strength * left * left;
  };
  blend(centre, reach, cover, [&](Xy) { return colour; });
}

void Canvas::write(Xy centre, double height, std::string_view digits, const Rgb& colour) {
  // The lit segments of each digit: top, upper left, upper right, middle, lower left, lower right and bottom.
  constexpr std::array<std::string_view, 10> segments = {"1110111", "0010010", "1011101", "1011011", "0111010",
                                                         "1101011", "1101111", "1010010", "1111111", "1111011"};
  constexpr std::array<Xy, 7> places = {{{0, -2}, {-1, -1}, {1, -1}, {0, 0}, {-1, 1}, {1, 1}, {0, 2}}};
  const double unit = height / 4.7, stroke = 0.35 * unit;
  double x = centre.x - 1.8 * unit * static_cast<double>(digits.size() - 1);
  for (const char digit : digits) {
    for (std::size_t segment = 0; segment < places.size(); segment++) {
      const Xy place = places[segment], half = place.x == 0 ? Xy{unit + stroke, stroke} : Xy{stroke, unit + stroke};
      if (segments[digit - '0'][segment] == '1')
        fill({x + unit * place.x, centre.y + unit * place.y}, 2 * unit, box(half, stroke), colour);
    }
    x += 3.6 * unit;
  }
}

Xy seen_at(const std::array<Xy, 4>& to, Xy point) {
  const auto& [a, b, c, d] = to;
  const Xy bend{a.x - b.x + c.x - d.x, a.y - b.y + c.y - d.y}, up{b.x - c.x, b.y - c.y}, left{d.x - c.x, d.y - c.y};
  const auto cross = [](Xy p, Xy q) { return p.x * q.y - p.y * q.x; };
  const double g = cross(bend, left) / cross(up, left), h = cross(up, bend) / cross(up, left);
  const double of_b = point.x * (1 + g), of_d = point.y * (1 + h), of_a = 1 - point.x - point.y,
               all = of_a + of_b + of_d;
  return {(of_a * a.x + of_b * b.x + of_d * d.x) / all, (of_a * a.y + of_b * b.y + of_d * d.y) / all};
}

// The corners draw together, so each new pixel is the mean of the old ones that land on it.
Canvas Canvas::skewed(const std::array<Xy, 4>& to) const {
  std::vector<std::array<double, 4>> sums(width_ * height_);
  for (std::size_t y = 0; y < 2 * height_; y++)
    for (std::size_t x = 0; x < 2 * width_; x++) {
      const Xy seen = seen_at(to, {(x + 0.5) / (2.0 * width_), (y + 0.5) / (2.0 * height_)});
      auto& sum = sums[static_cast<std::size_t>(seen.y) * width_ + static_cast<std::size_t>(seen.x)];
      for (std::size_t channel = 0; channel < 3; channel++)
        sum[channel] += bytes_[3 * (y / 2 * width_ + x / 2) + channel];
      sum[3]++;
    }
  return {width_, height_, [&](Xy point) {
            const auto [red, green, blue, count] =
                sums[static_cast<std::size_t>(point.y) * width_ + static_cast<std::size_t>(point.x)];
            const Rgb lit = count == 0 ? Rgb{90, 70, 50} : Rgb{red / count, green / count, blue / count};
            return mixed(lit, {}, 0.25 * point.x / static_cast<double>(width_));
          }};
}

std::string Canvas::png() const {
  std::string file;
  stbi_write_png_to_func(append_to_string, &file, static_cast<int>(width_), static_cast<int>(height_), 3, bytes_.data(),
                         0);
  return file;
}

std::string Canvas::jpeg(int quality) const {
  std::string file;
  stbi_write_jpg_to_func(append_to_string, &file, static_cast<int>(width_), static_cast<int>(height_), 3, bytes_.data(),
                         quality);
  return file;
}

}  // namespace minflip::test
