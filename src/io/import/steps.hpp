// Boards of signed steps: the rows of `--moves`, and the pictures of a puzzle file.
#pragma once

#include "io/import/board_reader.hpp"

namespace minflip::detail {

struct Steps {
  Size size;
  std::vector<std::pair<std::size_t, int>> changes;  ///< a place and its step, where that is not 0
};

/// Of a board that was read in an alphabet of steps.
Steps steps_of(const BoardEntry& entry);
/// Digits may be packed where each step has one; with `numbers`, only if they make no sense as longer numbers.
/// The size of each is under `limit`. Throws InputError.
Steps read_steps(std::string_view text, bool numbers, int limit = max_states, const Tiling& tiling = square_tiling(),
                 const std::string& source = {});

/// Whether it is lists that hold numbers, and no rows in quotes.
bool is_list_of_numbers(std::string_view text);
/// Whether the text is rows of steps, and so no file's name.
bool looks_like_steps(std::string_view text);

}  // namespace minflip::detail
