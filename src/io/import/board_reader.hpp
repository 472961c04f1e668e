// Boards as people type and save them, one after another, in the memory of one board.
#pragma once

#include "io/text/alphabet.hpp"
#include "io/text/line_reader.hpp"
#include "model/tiling.hpp"

namespace minflip::detail {

inline constexpr std::string_view spreadsheet_advice =
    "a spreadsheet drops leading zeros where it takes a board for a number or a date, so format the column as text";

struct BoardEntry {
  Board board;                   ///< with an error, only its name is meant
  Values open;                   ///< 1 on each `?` or negative step, if the alphabet has those; empty if there is none
  std::optional<Puzzle> puzzle;  ///< the rules that a game ID or a level brings; the same Spec while they stay the same
  std::string error;             ///< empty for a good board; otherwise "source, line N: cause"
  std::optional<InputError> fault;  ///< the same error, with its fields
  std::size_t line = 0;             ///< where the board starts
  std::string note;                 ///< if it may not be what was meant, how it was read, unless that was just said
};

class BoardReader {
 public:
  /// For the boards of a puzzle: they must have its size, and they gain its holes. `lines` must outlive the reader.
  BoardReader(LineReader& lines, const Spec& spec);
  /// For boards of any size, with no game IDs.
  BoardReader(LineReader& lines, const Alphabet& alphabet, const Tiling& tiling);
  ~BoardReader();

  /// False at the end. A bad board gives an entry with an error, and the next call goes on after it.
  /// Throws InputError only if the input as a whole cannot be read.
  bool next(BoardEntry& entry);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

/// The one board of `text`, which may be a game ID. Throws InputError if it is bad, or there is none or several.
BoardEntry read_one_board(std::string_view text, const Spec& spec, const std::string& source = {});
/// Likewise for a goal, a mask or a stencil: any size, and no game ID.
BoardEntry read_one_board(std::string_view text, const Alphabet& alphabet, const Tiling& tiling = square_tiling(),
                          const std::string& source = {});

}  // namespace minflip::detail
