// What the decoder does not tell of a PNG or a JPEG file: whether it is whole, and which way is up.
#pragma once

#include <cstdint>
#include <string_view>

namespace minflip::detail {

struct PictureHeaders {
  std::uint32_t width = 0, height = 0;
  int orientation = 1;  ///< as EXIF numbers them
};

/// Throws InputError unless the bytes begin as a PNG or a JPEG does.
void check_picture_signature(std::string_view file);
/// Throws InputError if the file is cut short or fails a checksum, where the decoder would make up the rest.
PictureHeaders read_picture_headers(std::string_view file);

}  // namespace minflip::detail
