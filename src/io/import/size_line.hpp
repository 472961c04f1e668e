// The line above a board that gives its size, as in the input of a contest.
#pragma once

#include "io/text/board_builder.hpp"

namespace minflip::detail {

inline constexpr std::size_t max_size_line_bytes = 40;

/// Of a line with a side, or with rows and columns, and nothing else.
std::optional<Size> size_in_line(std::string_view line, const ShapeRule& shape);

}  // namespace minflip::detail
