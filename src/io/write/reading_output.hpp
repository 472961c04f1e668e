// What was read from a picture.
#pragma once

#include "minflip/picture.hpp"

namespace minflip::detail {

/// "row 2, column 3 and row 4, column 1 are in doubt".
std::string doubtful_words(const PictureReading& reading);
std::string reading_text(const PictureReading& reading);
std::string reading_json(const PictureReading& reading);

}  // namespace minflip::detail
