// The one place that says what a row of a board may look like.
#pragma once

#include "io/text/board_builder.hpp"

namespace minflip::detail {

/// Throws BoardFault.
void add_typed_row(BoardBuilder& builder, std::string_view row, std::size_t line);

/// Takes a sign that stands before a digit. Returns whether it is a minus.
bool take_sign(std::string_view& text);

}  // namespace minflip::detail
