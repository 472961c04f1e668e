// Boards whose outline suggests that they were meant as another.
#pragma once

#include "io/text/board_builder.hpp"

namespace minflip::detail {

/// A square that may have lost its rows, or a hexagon that is regular only in another layout. Nothing if the outline is
/// sure, or the rules give it. The fault has no line.
std::optional<BoardFault> doubt_of_outline(const Board& board, const ShapeRule& shape);

}  // namespace minflip::detail
