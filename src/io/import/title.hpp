// Tells the title above a board from a row of it.
#pragma once

#include "io/text/alphabet.hpp"

namespace minflip::detail {

struct Title {
  std::string text;
  std::size_t characters = 0;  ///< those that are not blank
  std::size_t lone_marks = 0;  ///< the width that it would have as separated cells or as slashed rows; else 0
  std::size_t label = 0;       ///< the length of `text` to its last `:` or `=`, if only a row or a list follows; else 0
  std::size_t cells_after_label = 0;
  std::size_t headings = 0;  ///< if it is fields of which only the first is empty, as above pandas' row numbers; else 0
  bool opens_a_list = false;  ///< after its label, and does not close it

  /// Why it could be the first row of a board of this width, and what to do. Empty if it could not.
  std::string doubt(std::size_t width, bool rows_are_counted, const Alphabet& alphabet) const;
  std::string label_advice() const;
};

/// `text` is the line as it is to be shown. Nothing if the line cannot be a title.
std::optional<Title> as_title(std::string_view line, std::string text, const Alphabet& alphabet);

/// The list in a line such as "board = [[0, 1],", or nothing.
std::string_view assigned_list(std::string_view line, const Alphabet& alphabet);
/// What programs and spreadsheets write where a value is missing, or is not a number.
bool stands_for_a_value(std::string_view word);
/// Whether its slash is that of a value such as N/A or #DIV/0!, and so ends no row.
bool has_slashed_value(std::string_view line, const Alphabet& alphabet);
/// How many cells the line would have as a row, with any slips.
std::size_t count_places(std::string_view line, const Alphabet& alphabet);

}  // namespace minflip::detail
