#include "io/read/picture_headers.hpp"

#include "minflip/minflip.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n", jpeg_signature = "\xFF\xD8\xFF";

std::string_view part_of(std::string_view file, std::size_t at, std::size_t length) {
  if (at > file.size() || length > file.size() - at) throw InputError("the picture is cut short; copy the file again");
  return file.substr(at, length);
}

std::uint32_t number_at(std::string_view file, std::size_t at, std::size_t length, bool little_endian = false) {
  const std::string_view bytes = part_of(file, at, length);
  std::uint32_t number = 0;
  for (std::size_t byte = 0; byte < length; byte++)
    number = number << 8 | static_cast<unsigned char>(bytes[little_endian ? length - 1 - byte : byte]);
  return number;
}

// A viewer passes over EXIF that it cannot read, and the player has seen what the viewer shows.
int exif_orientation(std::string_view exif) {
  constexpr std::uint32_t orientation_tag = 0x112, entry_bytes = 12;
  const bool little_endian = exif.starts_with("II");
  try {
    const std::size_t directory = number_at(exif, 4, 4, little_endian);
    for (std::size_t entry = 0; entry < number_at(exif, directory, 2, little_endian); entry++)
      if (const std::size_t at = directory + 2 + entry * entry_bytes;
          number_at(exif, at, 2, little_endian) == orientation_tag)
        return static_cast<int>(number_at(exif, at + 8, 2, little_endian));
  } catch (const InputError&) {
    return 1;
  }
  return 1;
}

std::uint32_t png_checksum(std::string_view bytes) {
  static const auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < remainders.size(); byte++) {
      std::uint32_t& remainder = remainders[byte] = byte;
      for (int bit = 0; bit < 8; bit++) remainder = remainder >> 1 ^ (remainder % 2 == 1 ? 0xEDB88320 : 0);
    }
    return remainders;
  }();
  std::uint32_t sum = UINT32_MAX;
  for (const char byte : bytes) sum = sum >> 8 ^ table[(sum ^ static_cast<unsigned char>(byte)) & 0xFF];
  return ~sum;
}

PictureHeaders png_headers(std::string_view file) {
  PictureHeaders headers{number_at(file, 16, 4), number_at(file, 20, 4)};
  for (std::size_t at = png_signature.size();;) {
    const std::string_view type = part_of(file, at + 4, 4), data = part_of(file, at + 8, number_at(file, at, 4));
    if (type == "IEND") return headers;
    const bool is_critical = type.front() < 'a';
    if (is_critical && png_checksum(file.substr(at + 4, 4 + data.size())) != number_at(file, at + 8 + data.size(), 4))
      throw InputError("the picture is damaged, as it fails its checksum; copy the file again");
    if (type == "eXIf") headers.orientation = exif_orientation(data);
    at += 12 + data.size();
  }
}

PictureHeaders jpeg_headers(std::string_view file) {
  constexpr std::uint32_t first_frame = 0xC0, progressive_frame = 0xC2, end = 0xD9, application_1 = 0xE1;
  constexpr std::string_view exif_mark("Exif\0\0", 6);
  PictureHeaders headers;
  for (std::size_t at = 2;;) {
    at = std::min(file.find('\xFF', at), file.size()) + 1;
    const std::uint32_t marker = number_at(file, at, 1);
    if (marker == end) return headers;
    if (marker < first_frame || marker == 0xFF || (marker >= 0xD0 && marker < end)) continue;  // these have no length
    const std::string_view segment = part_of(file, at + 1, std::max(number_at(file, at + 1, 2), 2U)).substr(2);
    if (marker <= progressive_frame && headers.width == 0) {
      headers.height = number_at(segment, 1, 2);
      headers.width = number_at(segment, 3, 2);
    }
    if (marker == application_1 && segment.starts_with(exif_mark))
      headers.orientation = exif_orientation(segment.substr(exif_mark.size()));
    at += 3 + segment.size();
  }
}

}  // namespace

void check_picture_signature(std::string_view file) {
  if (file.empty()) throw InputError("the file is empty");
  if (!file.starts_with(png_signature) && !file.starts_with(jpeg_signature))
    throw InputError("this is not a PNG or a JPEG; save the picture as one of those");
}

PictureHeaders read_picture_headers(std::string_view file) {
  check_picture_signature(file);
  return file.starts_with(png_signature) ? png_headers(file) : jpeg_headers(file);
}

}  // namespace minflip::detail
