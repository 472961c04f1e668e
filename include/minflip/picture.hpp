// Reading a board from a screenshot or a photo.
#pragma once

#include <array>

#include "minflip/minflip.hpp"

namespace minflip {

inline constexpr std::uint64_t max_picture_pixels = std::uint64_t{1} << 28;

/// Rows of pixels from the top, with nothing between them.
struct Picture {
  std::size_t width = 0, height = 0;
  std::size_t channels = 3;  ///< bytes for each pixel: grey, or red, green and blue; and then perhaps alpha
  const std::uint8_t* pixels = nullptr;
  std::shared_ptr<const void> owner;  ///< of the pixels, unless the caller keeps them
};

/// The contents of a PNG or a JPEG file, turned as its camera says. Throws InputError.
Picture decode_picture(std::string_view bytes);
/// The same for the file at a path.
Picture load_picture(const std::string& path);

/// Help for the reader, as the options of `minflip read` give it. Each may be empty.
struct ReadOptions {
  std::string size;
  StateCounts states;
  std::string press;    ///< "cross" for squares, "hex" or "hex-columns"
  std::string corners;  ///< "X,Y X,Y X,Y X,Y", clockwise from the top left
};

struct PictureReading {
  using Point = std::array<double, 2>;  ///< x and y, in pixels from the top left

  /// Why there is no sure board; empty if there is one.
  std::string doubt;
  /// States are numbered from the darkest look. In doubt it is a guess, and has no cells if there is none.
  Board board;
  std::string press;                  ///< "hex" or "hex-columns"; empty on a square grid
  std::vector<std::string> colours;   ///< #rrggbb for each state
  std::vector<std::size_t> doubtful;  ///< places, in reading order
  std::array<Point, 4> corners{};     ///< of the box round the board's places, as `ReadOptions` takes them
  std::vector<Point> centres;         ///< of each place
};

/// Throws InputError for bad options, and says in `doubt` what is wrong with the picture.
PictureReading read_picture(const Picture& picture, const ReadOptions& options = {});

/// The line of `minflip read --json`.
std::string to_json(const PictureReading& reading);
/// The board as it looks, which `solve` reads.
std::string to_text(const PictureReading& reading);

}  // namespace minflip
