// Boards and results as SVG.
#pragma once

#include "io/write/marks.hpp"

namespace minflip::detail {

inline constexpr std::size_t max_drawn_cells = std::size_t{1} << 18;  // 512 x 512

/// SVG elements, with their top left corner at the origin.
struct Drawing {
  std::size_t width = 0, height = 0;
  std::string body;
};

/// Of an answer, with the small boards that its pieces lie on, unless those would be too large.
std::size_t drawn_cells(const Rules& rules);
/// The board and its marks between a title and captions, in plain text. Any may be empty.
/// Throws InputError past `max_drawn_cells`.
Drawing draw_board(const Rules& rules, const Board& board, const Marks& marks, std::string_view title,
                   const std::vector<std::string>& captions);
/// The board with its presses or its certificate, and the verdict.
Drawing draw_result(const Rules& rules, const Board& board, const Result& result);
/// A whole file, with `across` drawings in each row.
std::string svg_document(const std::vector<Drawing>& drawings, std::size_t across = 1);

}  // namespace minflip::detail
