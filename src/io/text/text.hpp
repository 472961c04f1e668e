// Characters, and the ways to show a user's text so that it stays text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace minflip::detail {

inline constexpr char32_t replacement_character = 0xFFFD;

char32_t take_beyond_ascii(std::string_view& text);
/// Takes one character off the front of `text`, which is not empty. A byte that is not UTF-8 gives U+FFFD.
inline char32_t take_character(std::string_view& text) {
  return static_cast<unsigned char>(text.front()) < 0x80 ? std::exchange(text, text.substr(1)).front()
                                                         : take_beyond_ascii(text);
}
bool is_utf8(std::string_view text);
void append_character(std::string& text, char32_t character);
/// A surrogate that is not one of a pair gives U+FFFD.
void append_utf16(std::string& text, std::u16string_view units);

inline bool is_digit(char32_t character) { return character >= '0' && character <= '9'; }
bool is_letter(char32_t character);
inline bool is_quote(char32_t character) {
  return character == '"' || character == '\'' || (character >= 0x2018 && character <= 0x201E);
}
/// A space of any width, or a tab.
bool is_blank(char32_t character);
/// Marks that editors leave and nobody sees, such as a byte order mark or a zero-width space.
bool is_invisible(char32_t character);
/// With the marks that turn the direction of text, and the two characters that XML forbids.
bool is_control(char32_t character);
/// A letter in lower case.
char32_t folded(char32_t character);

/// Without blank or invisible characters at either end.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// In Unicode's form NFC, and with no invisible character. Text that is not UTF-8 stays as it is. With `loosely` the
/// form is NFKC, in which such as a full-width letter is the plain one.
std::string normal_form(std::string_view text, bool loosely = false);
/// The runs of characters between blanks and the ASCII characters of `separators`.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = {});
/// Nothing unless the text is digits alone. A number past 64 bits gives the largest that fits.
std::optional<std::uint64_t> whole_number(std::string_view text);
/// Of "true", "yes" or "1", and their opposites.
std::optional<bool> truth_of(std::string_view text);
/// These take what they read off the front of `text`. A real number is not negative, and is read alike in every locale.
std::string_view take_digits(std::string_view& text);
std::optional<double> take_real(std::string_view& text);
inline bool is_real(std::string_view text) { return take_real(text) && text.empty(); }
/// A whole number as NumPy or a spreadsheet prints it: "1.", "1.0" or "1.2e+01".
std::optional<std::uint64_t> take_whole_real(std::string_view& text);
/// The columns that the text takes on a terminal.
std::size_t display_width(std::string_view text);

/// Valid UTF-8 with no control character, safe on a terminal.
std::string printable(std::string_view text);
/// For an error message: printable, cut short if it is long, and in single quotes.
std::string quote(std::string_view text);
/// Whether it is printable ASCII that stands for itself in a JSON string.
inline bool is_plain_in_json(char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; }
inline bool is_plain_in_json(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return is_plain_in_json(byte); });
}
/// With its double quotes. It is a string of TOML too.
std::string json_string(std::string_view text);
std::string xml_text(std::string_view text);
/// Quoted where needed, and never a formula to a spreadsheet. Line breaks are blanks, unless they are kept.
std::string csv_field(std::string_view text, bool keep_lines = false);

/// "1 press", "2 presses". An empty `many` is `one` and an s.
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});
/// "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view last = " and ");
/// Lines of at most `width` columns, broken at spaces.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);
/// The candidate that is the fewest edits away, letter case aside.
std::string_view nearest(std::string_view name, const std::vector<std::string_view>& candidates);

}  // namespace minflip::detail
