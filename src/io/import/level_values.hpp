// The values of a level's keys, as games and spreadsheets write them.
#pragma once

#include "minflip/options.hpp"

namespace minflip::detail {

/// A column with blanks in it is often saved with 7.0 or 7E+00 for 7.
std::string plain_number(std::string_view text);
/// Throws InputError.
std::int64_t parse_par(std::string_view text);
/// Takes it off the end of "Level 3 (par 7)", "Level 3 [Par: 7]" or "Level 3 - par 7", with anything after it.
std::optional<std::int64_t> take_par_from_title(std::string& title);
/// Whole numbers with anything of a list between them. False if the text holds something else.
template <typename Number>
bool parse_numbers(std::string_view text, std::vector<Number>& numbers);
/// A value of JSON or of a spreadsheet, as the option would have it.
std::string option_text(OptionInfo::Kind kind, std::string value);

/// What is left of a board that a spreadsheet has taken for a number or a date: 110, 1.01E+24, 10/11/2026 or 11-Oct.
bool could_be_mangled(std::string_view text);
bool names_a_file(std::string_view text);
/// Games use some of the names of rules for other things, such as a count of moves or the presses of a solution.
bool means_something_else(std::string_view key, std::string_view value, std::string_view board);

}  // namespace minflip::detail
