// For picture_rows.py, on the seeded screenshots of the tests.
//   pictures time SCALE COUNT  prints, for each that has a phone's shape, its pixels and the seconds to decode it and
//   to
//                              read it: as PNG, and then as JPEG
//   pictures tally FIRST COUNT prints how many are right, doubted and misread
#include <chrono>
#include <iostream>

#include "vision/screenshot.hpp"

namespace {

using namespace minflip;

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

void print_times(double scale, std::uint64_t count) {
  constexpr std::size_t phone_width = 540;
  for (std::uint64_t seed = 0; count > 0; seed++) {
    if (test::screenshot_of(seed).canvas.picture().width != phone_width) continue;
    count--;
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

void print_tally(std::uint64_t first, std::uint64_t count) {
  std::uint64_t right = 0, doubted = 0;
  for (std::uint64_t seed = first; seed < first + count; seed++) {
    const test::Screenshot shot = test::screenshot_of(seed);
    const PictureReading reading = read_picture(shot.picture());
    doubted += reading.doubt.empty() ? 0 : 1;
    right += reading.doubt.empty() && shot.is_read_in(reading) ? 1 : 0;
  }
  std::cout << right << ' ' << doubted << ' ' << count - right - doubted << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const std::uint64_t count = std::strtoull(argv[3], nullptr, 10);
  if (std::string_view(argv[1]) == "time") {
    print_times(std::strtod(argv[2], nullptr), count);
  } else {
    print_tally(std::strtoull(argv[2], nullptr, 10), count);
  }
}
