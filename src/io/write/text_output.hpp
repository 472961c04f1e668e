// Boards and results for people to read.
#pragma once

#include "io/text/writer.hpp"
#include "io/write/marks.hpp"

namespace minflip::detail {

struct TextStyle {
  bool colour = false;      ///< ANSI colours
  std::size_t width = 100;  ///< sentences wrap here, and a wider board is drawn tighter
  /// If set, it is asked before each solution of `--all` but the first, with the cells and moves written so far.
  std::function<bool(std::uint64_t written)> goes_on;
};

/// The board with its row and column numbers, or its cells' names, and the marks.
void write_board(Writer& out, const Rules& rules, const Board& board, const Marks& marks, const TextStyle& style);
/// A paragraph, wrapped at the style's width.
void write_wrapped(Writer& out, std::string_view text, const TextStyle& style);
/// The same for an item of a list, which is set in.
void write_item(Writer& out, std::string_view text, const TextStyle& style);
/// All that `minflip solve` says of one board, but for its rules.
void write_text(Writer& out, const Rules& rules, const Board& board, const Result& result, const TextStyle& style);

}  // namespace minflip::detail
