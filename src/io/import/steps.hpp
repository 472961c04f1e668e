// Boards of signed steps: the rows of `--moves`, and the pictures of a puzzle file.
#pragma once

#include "model/tiling.hpp"

namespace minflip::detail {

struct Steps {
  Size size;
  std::vector<std::pair<std::size_t, int>> changes;  ///< a place and its step, where that is not 0
};

/// Digits may be packed where each step has one; with `numbers`, only if they make no sense as longer numbers.
/// Throws InputError.
Steps read_steps(std::string_view text, bool numbers, const Tiling& tiling = square_tiling(),
                 const std::string& source = {});

/// Whether the text is rows of steps, and so no file's name.
bool looks_like_steps(std::string_view text);

}  // namespace minflip::detail
