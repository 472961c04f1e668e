// What was read from a picture.
#pragma once

#include "minflip/picture.hpp"

namespace minflip::detail {

/// "0 is #3c405a, as at row 1 column 1; 1 is #fadc5a, as at row 1 column 2".
std::string look_words(const PictureReading& reading);
/// "row 2 column 3 and row 4 column 1 are in doubt".
std::string doubtful_words(const PictureReading& reading);
std::string reading_text(const PictureReading& reading);
std::string reading_json(const PictureReading& reading);

}  // namespace minflip::detail
