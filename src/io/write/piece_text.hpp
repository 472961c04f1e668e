// Pieces drawn in text, each on a board of its own.
#pragma once

#include "io/write/text_output.hpp"

namespace minflip::detail {

/// Each piece in its place, with as many side by side as the width allows. Where that would be too much, a line each.
void write_laid_pieces(Writer& out, const Rules& rules, const Result& result, const TextStyle& style);

}  // namespace minflip::detail
