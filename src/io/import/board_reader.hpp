// Boards as people type and save them, one after another, in the memory of one board.
#pragma once

#include "io/text/board_builder.hpp"
#include "io/text/line_reader.hpp"

namespace minflip::detail {

inline constexpr std::string_view spreadsheet_advice =
    "a spreadsheet drops leading zeros where it takes a board for a number or a date, so format the column as text";

/// What becomes of a board that has two likely readings: it is refused, or taken as it stands. One with a title is
/// always taken so.
enum class Reading { wary, literal };

struct BoardEntry {
  Board board;                   ///< with an error, only its name is meant
  Values open;                   ///< 1 on each `?` or negative step, if the alphabet has those; empty if there is none
  std::optional<Puzzle> puzzle;  ///< the rules that a game ID or a level brings; the same Spec while they stay the same
  std::string error;             ///< empty for a good board; otherwise "source, line N: cause"
  std::optional<InputError> fault;  ///< the same error, with its fields
  std::size_t line = 0;             ///< where the board starts
};

class BoardReader {
 public:
  /// For the boards of a puzzle: they must have its size, and they gain its holes. `lines` must outlive the reader.
  BoardReader(LineReader& lines, const Spec& spec, Reading reading = Reading::wary);
  /// For the parts of some rules, which are taken as they stand, and are no game IDs.
  BoardReader(LineReader& lines, const Alphabet& alphabet, const ShapeRule& shape);
  ~BoardReader();

  /// False at the end. A bad board gives an entry with an error, and the next call goes on after it.
  /// Throws InputError only if the input as a whole cannot be read.
  bool next(BoardEntry& entry);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

/// The one board of `text`, which may be a game ID. Throws InputError if it is bad, or there is none or several.
BoardEntry read_one_board(std::string_view text, const Spec& spec, Reading reading = Reading::wary);
/// Likewise for a goal, a mask or a stencil.
BoardEntry read_one_board(std::string_view text, const Alphabet& alphabet, const ShapeRule& shape = {},
                          const std::string& source = {});

}  // namespace minflip::detail
