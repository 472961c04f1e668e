#include "io/read/picture_file.hpp"

#include <fmt/format.h>

#include "io/read/picture_headers.hpp"

#ifndef __clang_analyzer__  // the library's own code is not ours to lint
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

namespace minflip::detail {
namespace {

// EXIF's orientations from 2 to 8 mirror the picture, turn it, or both.
Picture upright(const Picture& stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool swaps = orientation >= 5, flips_x = orientation % 4 == 2 || orientation % 4 == 3;
  const bool flips_y = orientation % 4 == 3 || orientation % 4 == 0;
  const auto [width, height] = swaps ? std::pair(stored.height, stored.width) : std::pair(stored.width, stored.height);
  const auto pixels = std::make_shared<std::vector<std::uint8_t>>(width * height * stored.channels);
  std::uint8_t* to = pixels->data();
  for (std::size_t y = 0; y < height; y++)
    for (std::size_t x = 0; x < width; x++) {
      const std::size_t across = flips_x ? width - 1 - x : x, down = flips_y ? height - 1 - y : y;
      const std::size_t from = swaps ? across * stored.width + down : down * stored.width + across;
      to = std::copy_n(stored.pixels + from * stored.channels, stored.channels, to);
    }
  return {width, height, stored.channels, pixels->data(), pixels};
}

Picture decoded(std::string_view file) {
  const PictureHeaders headers = read_picture_headers(file);
  check_picture_size(headers.width, headers.height);
  int width = 0, height = 0, channels = 0;
  stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()),
                                          &width, &height, &channels, 0);
  if (pixels == nullptr) {
    const char* reason = stbi_failure_reason();
    if (reason != nullptr && std::string_view(reason) == "outofmem") throw std::bad_alloc();
    throw InputError("the picture is damaged, or of a rare kind; save it again as PNG or JPEG");
  }
  const auto size = [](int value) { return static_cast<std::size_t>(value); };
  return upright({size(width), size(height), size(channels), pixels, std::shared_ptr<void>(pixels, stbi_image_free)},
                 headers.orientation);
}

}  // namespace

Picture read_picture_file(const ByteSource& source, const std::string& name) {
  constexpr std::size_t chunk = std::size_t{1} << 18;
  try {
    std::string file;
    for (std::size_t count = 1; count != 0;) {
      const std::size_t kept = file.size();
      if (kept > max_picture_bytes)
        throw InputError(fmt::format("the file is over the limit of {} MiB", max_picture_bytes >> 20));
      file.resize(kept + chunk);
      count = source(file.data() + kept, chunk);
      file.resize(kept + count);
      if (file.size() >= chunk) check_picture_signature(file);
    }
    return decoded(file);
  } catch (InputError& error) {
    if (error.source().empty() && !name.empty()) error.set_place(name);
    throw;
  }
}

void check_picture_size(std::uint64_t width, std::uint64_t height) {
  if (height != 0 && width > max_picture_pixels / height)
    throw InputError(fmt::format("the picture is {}x{}, over the limit of {} million pixels; crop it or shrink it",
                                 width, height, max_picture_pixels / 1'000'000));
}

}  // namespace minflip::detail
