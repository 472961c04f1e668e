// For picture_rows.py. For each seeded screenshot of a phone's shape, at the scale that is given, prints its pixels and
// the seconds to decode it and to read it: as PNG, and then as JPEG.
#include <chrono>
#include <iostream>

#include "vision/screenshot.hpp"

namespace {

template <typename Work>
double least_seconds(const Work& work) {
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int run = 0; run < 3; run++) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
  }
  return least.count();
}

}  // namespace

int main(int argc, char** argv) {
  using namespace minflip;
  if (argc != 3) return 2;
  const double scale = std::strtod(argv[1], nullptr);
  long left = std::strtol(argv[2], nullptr, 10);
  for (std::uint64_t seed = 0; left > 0; seed++) {
    if (const Picture small = test::screenshot_of(seed).canvas.picture(); small.width != 540) continue;
    left--;
    const test::Screenshot shot = test::screenshot_of(seed, scale);
    std::cout << shot.canvas.picture().width * shot.canvas.picture().height;
    for (const std::string& file : {shot.canvas.png(), shot.canvas.jpeg(85)}) {
      const Picture picture = decode_picture(file);
      std::cout << ' ' << least_seconds([&] { decode_picture(file); }) << ' '
                << least_seconds([&] { read_picture(picture); });
    }
    std::cout << '\n';
  }
}
