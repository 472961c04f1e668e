#include "vision/raster.hpp"

#include <cassert>

namespace minflip::vision {
namespace {

void add_row(const Picture& picture, std::size_t row, std::size_t left, std::vector<std::uint32_t>& sums) {
  constexpr unsigned opaque = 255, grey = 128;
  const std::size_t channels = picture.channels;
  const std::uint8_t* bytes = picture.pixels + (row * picture.width + left) * channels;
  if (channels == 3) {
    for (std::size_t at = 0; at < sums.size(); at++) sums[at] += bytes[at];
    return;
  }
  for (std::size_t column = 0; 3 * column < sums.size(); column++, bytes += channels) {
    const unsigned alpha = channels == 1 ? opaque : bytes[channels - 1];
    for (std::size_t channel = 0; channel < 3; channel++) {
      const unsigned byte = bytes[channels < 3 ? 0 : channel];
      sums[3 * column + channel] += alpha == opaque ? byte : (byte * alpha + grey * (opaque - alpha)) / opaque;
    }
  }
}

}  // namespace

Raster::Raster(const Picture& picture, const Window& window, std::size_t factor)
    : width_(window.width / factor), height_(window.height / factor), pixels_(width_ * height_) {
  if (pixels_.empty()) return;
  const double share = 1 / static_cast<double>(factor * factor), half = 0.5 / share;
  std::vector<std::uint32_t> sums(3 * window.width);
  for (std::size_t y = 0; y < height_; y++) {
    std::ranges::fill(sums, 0);
    for (std::size_t row = y * factor; row < (y + 1) * factor; row++)
      add_row(picture, window.top + row, window.left, sums);
    for (std::size_t x = 0; x < width_; x++) {
      std::array<std::uint32_t, 3> sum{};
      for (std::size_t column = x * factor; column < (x + 1) * factor; column++)
        for (std::size_t channel = 0; channel < 3; channel++) sum[channel] += sums[3 * column + channel];
      for (std::size_t channel = 0; channel < 3; channel++)
        pixels_[y * width_ + x][channel] = static_cast<std::uint8_t>((sum[channel] + half) * share);
    }
  }
}

Raster::Raster(const Raster& source, const Projection& projection, std::size_t width, std::size_t height)
    : width_(width), height_(height), pixels_(width * height) {
  for (std::size_t y = 0; y < height; y++)
    for (std::size_t x = 0; x < width; x++) {
      const auto bytes = source.bytes_at(projection({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5}));
      for (std::size_t channel = 0; channel < 3; channel++)
        pixels_[y * width + x][channel] = static_cast<std::uint8_t>(std::lrint(bytes[channel]));
    }
}

Picture Raster::picture() const {
  static_assert(sizeof(Pixel) == 3);
  return {width_, height_, 3, reinterpret_cast<const std::uint8_t*>(pixels_.data())};
}

bool Raster::contains(Point point) const {
  return point.x >= 0 && point.y >= 0 && point.x <= static_cast<double>(width_) &&
         point.y <= static_cast<double>(height_);
}

std::array<float, 3> Raster::bytes_at(Point point) const {
  assert(width_ >= 2 && height_ >= 2);
  // The first of two pixels, and the share of the second. A point past the horizon may be no number.
  const auto between = [](double place, std::size_t size) {
    const double inside = place > 0.5 ? std::min(place - 0.5, static_cast<double>(size - 1)) : 0;
    const auto first = std::min(static_cast<int>(inside), static_cast<int>(size) - 2);
    return std::pair(static_cast<std::size_t>(first), static_cast<float>(inside - first));
  };
  const auto [x, right] = between(point.x, width_);
  const auto [y, lower] = between(point.y, height_);
  const Pixel *top = &pixels_[y * width_ + x], *bottom = top + width_;
  std::array<float, 3> bytes{};
  for (std::size_t channel = 0; channel < 3; channel++)
    bytes[channel] = (top[0][channel] * (1 - right) + top[1][channel] * right) * (1 - lower) +
                     (bottom[0][channel] * (1 - right) + bottom[1][channel] * right) * lower;
  return bytes;
}

Colour Raster::colour_at(Point point) const {
  const auto [red, green, blue] = bytes_at(point);
  return Colour::of(red, green, blue);
}

Colour Raster::colour_round(Point point, double reach) const {
  const Point low{point.x - reach, point.y - reach}, high{point.x + reach, point.y + reach};
  if (reach < 0.6 || !contains(low) || !contains(high)) return colour_at(point);
  const auto cover = [](int pixel, double from, double to) {
    return static_cast<float>(std::min(to, pixel + 1.0) - std::max(from, 1.0 * pixel));
  };
  std::array<float, 3> sum{};
  for (int y = static_cast<int>(low.y); y < high.y; y++) {
    const float height = cover(y, low.y, high.y);
    for (int x = static_cast<int>(low.x); x < high.x; x++) {
      const float area = height * cover(x, low.x, high.x);
      for (std::size_t channel = 0; channel < 3; channel++) sum[channel] += area * pixels_[y * width_ + x][channel];
    }
  }
  return Colour::of(sum[0], sum[1], sum[2]) * static_cast<float>(1 / (4 * reach * reach));
}

}  // namespace minflip::vision
