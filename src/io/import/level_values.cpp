#include "io/import/level_values.hpp"

#include <fmt/format.h>

#include <limits>

#include "io/import/level_fields.hpp"
#include "io/import/steps.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// The number of "par 7" or "par: 7" at the start of the text, unless it goes on as 7.5, 7-9 or 7,000 do. Where it is
// not `set_off` from a name, a word after it shows that it is part of that name, as in "Under par 3 times".
std::optional<std::int64_t> leading_par(std::string_view text, bool set_off) {
  if (lower_case(text.substr(0, 3)) != "par") return std::nullopt;
  text.remove_prefix(3);
  set_off = set_off || text.find_first_of(":=") < text.find_first_not_of(" :=");
  text.remove_prefix(std::min(text.find_first_not_of(" :="), text.size()));
  const auto par = whole_number(take_digits(text));
  const bool ends =
      text.empty() || text.starts_with(", ") || std::string_view(" )];").find(text.front()) != std::string_view::npos;
  std::string_view next = trimmed(text);
  if (!par || *par > INT64_MAX || !ends || (!set_off && !next.empty() && is_letter(take_character(next))))
    return std::nullopt;
  return static_cast<std::int64_t>(*par);
}

}  // namespace

std::string plain_number(std::string_view text) {
  std::string_view rest = text;
  const bool is_spelt_out = text.ends_with(".0") || text.find_first_of("eE") != std::string_view::npos;
  const auto number = is_spelt_out ? take_whole_real(rest) : std::nullopt;
  if (!number || !rest.empty()) return std::string(text);
  return text.ends_with(".0") ? std::string(text.substr(0, text.size() - 2)) : std::to_string(*number);
}

// A spreadsheet may show a whole number as 7.0, 7,00 or 7.0E+00. But 7.000 may be seven thousand.
std::int64_t parse_par(std::string_view text) {
  if (std::string_view rest = text; text.find_first_of("eE") != std::string_view::npos)
    if (const auto par = take_whole_real(rest); par && rest.empty()) return static_cast<std::int64_t>(*par);
  const std::size_t point = std::min(text.find_first_of(".,"), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()));
  const auto par = whole_number(text.substr(0, point));
  if (!par || *par > INT64_MAX || decimals.size() == 3 || decimals.find_first_not_of('0') != std::string_view::npos)
    throw InputError(fmt::format("the par {} is not a whole number from 0, in plain digits", quote(text)));
  return static_cast<std::int64_t>(*par);
}

// One in brackets goes first.
std::optional<std::int64_t> take_par_from_title(std::string& title) {
  for (const std::string_view marks : {"([", " "})
    for (std::size_t at = title.find_first_of(marks); at != std::string_view::npos;
         at = title.find_first_of(marks, at + 1)) {
      const bool after_word = marks == " " && at != 0 && title.find_first_of("0123456789-,:;| ", at - 1) != at - 1;
      const auto par = leading_par(std::string_view(title).substr(at + 1), !after_word);
      if (!par) continue;
      title.resize(at);
      title.erase(title.find_last_not_of(marks == " " ? " \t-,:" : " \t") + 1);
      return par;
    }
  return std::nullopt;
}

template <typename Number>
bool parse_numbers(std::string_view text, std::vector<Number>& numbers) {
  constexpr std::uint64_t most = std::numeric_limits<std::make_signed_t<Number>>::max();
  numbers.resize(text.size() / 2 + 1);
  Number* next = numbers.data();
  while (!text.empty()) {
    if (text.size() > 1 && is_digit(text[0]) &&
        (text[1] == ',' || text[1] == ' ' || text[1] == ']')) {  // as nearly all are
      *next++ = text[0] - '0';
      text.remove_prefix(2);
    } else if (is_digit(text.front())) {
      const bool is_packed = text.size() > 1 && text.front() == '0' && is_digit(text[1]);
      const std::size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
      const bool is_plain = end == text.size() || std::string_view(".eE").find(text[end]) == std::string_view::npos;
      const std::optional<std::uint64_t> number = is_plain ? whole_number(take_digits(text)) : take_whole_real(text);
      if (!number || is_packed) return false;
      *next++ = static_cast<Number>(std::min(*number, most));
    } else if (const char32_t mark = take_character(text);
               mark != '[' && mark != ']' && mark != ',' && mark != ';' && !is_blank(mark)) {
      return false;
    }
  }
  numbers.resize(next - numbers.data());
  return true;
}
template bool parse_numbers(std::string_view, std::vector<std::uint32_t>&);
template bool parse_numbers(std::string_view, std::vector<std::int64_t>&);

std::string option_text(OptionInfo::Kind kind, std::string value) {
  using enum OptionInfo::Kind;
  if (kind == flag) return plain_number(value);
  if (kind == board)
    for (const auto& [word, digit] : {std::pair<std::string_view, std::string_view>("true", "1"), {"false", "0"}})
      for (std::size_t at = 0; (at = value.find(word, at)) != std::string::npos;) value.replace(at, word.size(), digit);
  if (kind != size && kind != count && kind != counts && kind != words)
    return kind == goal && value.ends_with(".0") ? plain_number(value) : value;
  if (!value.starts_with('[')) return kind == words ? value : plain_number(value);
  std::erase_if(value, [](char byte) { return byte == '[' || byte == ']' || byte == '"'; });
  if (kind == size) std::ranges::replace(value, ',', 'x');
  return value;
}

bool could_be_mangled(std::string_view text) {
  const std::vector<std::string_view> parts = words_of(text, "/-.,+");
  const auto is_month = [](std::string_view part) { return part.size() == 3 && std::ranges::all_of(part, is_letter); };
  return !parts.empty() && parts.size() <= 3 && std::ranges::any_of(text, is_digit) &&
         std::ranges::all_of(parts, [&](std::string_view part) {
           return whole_number(part.substr(0, part.size() - (part.ends_with('E') ? 1 : 0))) || is_month(part);
         });
}

bool names_a_file(std::string_view text) {
  return words_of(text).size() == 1 && text.find('.') != std::string_view::npos && !looks_like_steps(text);
}

bool means_something_else(std::string_view key, std::string_view value, std::string_view board) {
  if (key == "rows" || key == "columns") return !whole_number(plain_number(value));
  if (key == "size") return std::ranges::none_of(value, is_digit);
  if (key == "puzzle") return value == object_value || whole_number(plain_number(value));
  if (value == object_value)
    return key == "moves" || key == "rules" || key == "locked" || key == "symbols" || key == "ends" ||
           key == "reversible" || key == "pieces";
  const auto has = [&](std::string_view part) { return value.find(part) != std::string_view::npos; };
  if (key == "rules")
    return !has("[grid]") && !(has("=") && (has("grid") || has("cells") || has("moves") || has("\n")));
  if (key == "symbols")
    return value == "true" || value == "false" || value == "TRUE" || value == "FALSE" ||
           (value.size() == 1 && is_digit(value[0]));
  if (key == "pieces")  // also their number, or their names
    return (is_real(value) && value.find_first_not_of("01") != std::string_view::npos) ||
           std::ranges::any_of(value, is_letter) || value == "[]";
  if (key == "ends") return is_digit(value.front());
  if (key == "locked")  // also in another language, or as the numbers of cells
    return truth_of(plain_number(value)).has_value() || std::ranges::all_of(value, is_letter) || value == "[]" ||
           (value.starts_with('[') && value.find_first_of("23456789") != std::string_view::npos);
  if (key != "moves" || names_a_file(value)) return false;
  if (is_real(value)) return true;
  std::string_view first = value.substr(std::min(value.find_first_not_of("[\" "), value.size() - 1));
  if (!looks_like_steps(value) || is_letter(take_character(first))) return true;
  if (!value.starts_with('[')) return false;
  // Presses are listed by number or, on a grid, by row and column.
  const bool on_grid = board.find('/') != std::string_view::npos || board.find("],") != std::string_view::npos;
  return value.find_first_of("[\"", 1) == std::string_view::npos ||
         (on_grid && words_of(value.substr(0, value.find(']')), "[,").size() <= 3);
}

}  // namespace minflip::detail
