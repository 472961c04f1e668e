#include <gtest/gtest.h>

#include "vision/canvas.hpp"

namespace minflip::test {
namespace {

// 48 wide and 32 high, and white in just its top left corner.
Canvas marked_canvas() {
  return {48, 32, [](Xy point) { return point.x < 16 && point.y < 16 ? Rgb{255, 255, 255} : Rgb{}; }};
}

std::string refusal_of(std::string_view file) {
  try {
    decode_picture(file);
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

TEST(PictureFiles, EveryCutIsRefused) {
  for (const std::string& file : {marked_canvas().png(), marked_canvas().jpeg(80)}) {
    EXPECT_EQ(refusal_of(file), "");
    EXPECT_EQ(refusal_of(file + "a trailer"), "");
    // The last four bytes of a PNG check no pixel.
    for (std::size_t length = 8; length < file.size() - 4; length++)
      EXPECT_EQ(refusal_of(file.substr(0, length)), "the picture is cut short; copy the file again") << length;
  }
}

TEST(PictureFiles, EveryChangedByteOfAPngIsRefused) {
  const std::string file = marked_canvas().png();
  for (std::size_t at = 0; at < file.size() - 12; at++) {
    std::string damaged = file;
    damaged[at] ^= 1;
    EXPECT_NE(refusal_of(damaged), "") << at;
  }
}

TEST(PictureFiles, TooManyPixelsAreRefusedByTheHeader) {
  std::string file = marked_canvas().jpeg(80);
  file.replace(file.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");
  EXPECT_EQ(refusal_of(file), "the picture is 60000x60000, over the limit of 268 million pixels; crop it or shrink it");
}

TEST(PictureFiles, APhotoIsTurnedAsItsCameraSays) {
  using namespace std::string_literals;
  // For each orientation: whether the top left corner goes to the right, and to the bottom.
  constexpr std::array<std::pair<int, int>, 8> corners = {
      {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  for (char orientation = 1; orientation <= 8; orientation++) {
    const std::string exif =
        "\xFF\xE1\0\x1E"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0"s;
    const Picture picture = decode_picture(marked_canvas().jpeg(90).insert(2, exif));
    EXPECT_EQ(picture.width, orientation < 5 ? 48U : 32U);
    const auto [right, bottom] = corners[orientation - 1];
    const std::size_t pixel = bottom * (picture.height - 1) * picture.width + right * (picture.width - 1);
    EXPECT_GT(picture.pixels[pixel * picture.channels], 200) << int{orientation};
  }
}

}  // namespace
}  // namespace minflip::test
