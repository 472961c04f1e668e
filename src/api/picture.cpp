#include "minflip/picture.hpp"

#include "io/read/picture_file.hpp"
#include "io/read/picture_help.hpp"
#include "io/text/text.hpp"
#include "io/write/reading_output.hpp"
#include "vision/reader.hpp"

namespace minflip {

using namespace detail;

Picture decode_picture(std::string_view bytes) { return read_picture_file(memory_source(bytes), {}); }
Picture load_picture(const std::string& path) { return read_picture_file(file_source(path), printable(path)); }

PictureReading read_picture(const Picture& picture, const ReadOptions& options) {
  if (picture.pixels == nullptr || picture.width == 0 || picture.height == 0) throw InputError("the picture is empty");
  if (picture.channels < 1 || picture.channels > 4) throw InputError("a pixel has from 1 to 4 channels");
  check_picture_size(picture.width, picture.height);
  PictureReading reading = vision::read(picture, parse_help(options, picture));
  if (!reading.doubtful.empty()) reading.doubt += (reading.doubt.empty() ? "" : "; ") + doubtful_words(reading);
  return reading;
}

std::string to_json(const PictureReading& reading) { return reading_json(reading); }
std::string to_text(const PictureReading& reading) { return reading_text(reading); }

}  // namespace minflip
