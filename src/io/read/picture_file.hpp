// PNG and JPEG files.
#pragma once

#include "io/text/line_reader.hpp"
#include "minflip/picture.hpp"

namespace minflip::detail {

inline constexpr std::size_t max_picture_bytes = std::size_t{1} << 29;

/// `name` stands for the source in errors. Throws InputError.
Picture read_picture_file(const ByteSource& source, const std::string& name);
/// Throws InputError if there are more than `max_picture_pixels`.
void check_picture_size(std::uint64_t width, std::uint64_t height);

}  // namespace minflip::detail
