// Drawing for the tests of the reader. It shares nothing with it.
#pragma once

#include <functional>

#include "minflip/picture.hpp"

namespace minflip::test {

struct Xy {
  double x = 0, y = 0;
};
using Rgb = std::array<double, 3>;
Rgb mixed(const Rgb& a, const Rgb& b, double share_of_b);

/// How far a point is outside a shape that is centred on (0, 0), in pixels.
using Shape = std::function<double(Xy)>;
Shape box(Xy half, double corner = 0);
/// `half` is from the centre to a side.
Shape hexagon(double half, bool flat_top);

class Canvas {
 public:
  /// A colour for each point, from the centre of what is painted.
  using Paint = std::function<Rgb(Xy)>;

  Canvas(std::size_t width, std::size_t height, const Paint& background);

  void fill(Xy centre, double reach, const Shape& shape, const Paint& paint);
  void fill(Xy centre, double reach, const Shape& shape, const Rgb& colour);
  void glow(Xy centre, double reach, const Shape& shape, const Rgb& colour, double strength);
  /// Digits, centred.
  void write(Xy centre, double height, std::string_view digits, const Rgb& colour);

  /// As a camera would see it from aside, where `to` says where its corners then are.
  Canvas skewed(const std::array<Xy, 4>& to) const;

  Picture picture() const { return {width_, height_, 3, bytes_.data()}; }
  std::string png() const;
  std::string jpeg(int quality) const;

 private:
  void blend(Xy centre, double reach, const std::function<double(Xy)>& cover, const Paint& paint);

  std::size_t width_, height_;
  std::vector<std::uint8_t> bytes_;
};

/// Where a camera sees a point of the unit square, if it sees that square's corners at `to`.
Xy seen_at(const std::array<Xy, 4>& to, Xy point);

}  // namespace minflip::test
