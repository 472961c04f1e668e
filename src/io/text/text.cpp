#include "io/text/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <memory>
#include <numeric>

namespace minflip::detail {
namespace {

const utf8proc_property_t& property_of(char32_t character) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
}

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); j++) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

}  // namespace

char32_t take_beyond_ascii(std::string_view& text) {
  assert(!text.empty());
  const char* next = text.data();
  const bool valid = utf8::find_invalid(next, next + std::min<std::size_t>(text.size(), 4)) != next;
  const char32_t character = valid ? utf8::unchecked::next(next) : replacement_character;
  text.remove_prefix(valid ? next - text.data() : 1);
  return character;
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

void append_character(std::string& text, char32_t character) {
  utf8::unchecked::append(character, std::back_inserter(text));
}

void append_utf16(std::string& text, std::u16string_view units) {
  while (!units.empty()) {
    std::string piece;
    try {
      utf8::utf16to8(units.begin(), units.end(), std::back_inserter(piece));
    } catch (const utf8::invalid_utf16&) {
      append_character(piece, replacement_character);
    }
    units.remove_prefix(utf8::utf8to16(piece).size());
    text += piece;
  }
}

// The vowels of many scripts are marks.
bool is_letter(char32_t character) {
  if (character < 0x80) return folded(character) >= 'a' && folded(character) <= 'z';
  const utf8proc_property_t& property = property_of(character);
  return property.category >= UTF8PROC_CATEGORY_LU && property.category <= UTF8PROC_CATEGORY_MC && !property.ignorable;
}

bool is_blank(char32_t character) {
  if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
  return property_of(character).category == UTF8PROC_CATEGORY_ZS;
}

bool is_invisible(char32_t character) {
  if (character < 0x80) return character == 0x1A;  // the end of a DOS file
  return property_of(character).ignorable;
}

bool is_control(char32_t character) {
  if (character < 0x80) return character < ' ' || character == 0x7F;
  switch (property_of(character).bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
      return true;
    default:
      const int category = property_of(character).category;
      const bool breaks_line = category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
      const bool is_forbidden_in_xml = character == 0xFFFE || character == 0xFFFF;
      return category == UTF8PROC_CATEGORY_CC || breaks_line || is_forbidden_in_xml;
  }
}

char32_t folded(char32_t character) {
  if (character < 0x80) return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
  if (!is_letter(character)) return character;  // such signs as Ⓐ and ⓐ may be two symbols
  const auto lower = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
  return lower < 0x80 ? character : lower;  // or Turkish İ would be the same symbol as I
}

std::string_view trimmed(std::string_view text) {
  if (!text.empty() && static_cast<signed char>(text.front()) > ' ' && static_cast<signed char>(text.back()) > ' ')
    return text;
  const auto is_space = [](char32_t character) { return is_blank(character) || is_invisible(character); };
  for (std::string_view rest = text; !rest.empty() && is_space(take_character(rest));) text = rest;
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && text.size() - last < 4 && is_continuation(text[last])) last--;
    std::string_view tail = text.substr(last);
    if (!is_space(take_character(tail)) || !tail.empty()) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  while (!text.empty()) append_character(lower, folded(take_character(text)));
  return lower;
}

std::string normal_form(std::string_view text, bool loosely) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return std::string(text);
  const int flags = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_IGNORE | (loosely ? UTF8PROC_COMPAT : 0);
  const auto options = static_cast<utf8proc_option_t>(flags);  // NOLINT(*EnumCastOutOfRange): its values are bits
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  return size < 0 ? std::string(text) : std::string(mapped, mapped + size);
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  bool in_word = false;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t character = take_character(text);
    const bool was_in_word = in_word;
    in_word = !is_blank(character) && separators.find(before.front()) == std::string_view::npos;
    if (!in_word) continue;
    const char* first = was_in_word ? words.back().data() : before.data();
    if (!was_in_word) words.emplace_back();
    words.back() = {first, static_cast<std::size_t>(text.data() - first)};
  }
  return words;
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  if (text.empty() || !std::all_of(text.begin(), text.end(), is_digit)) return std::nullopt;
  std::uint64_t value = std::numeric_limits<std::uint64_t>::max();
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::optional<bool> truth_of(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return std::nullopt;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<double> take_real(std::string_view& text) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || text.front() == '-' || !std::isfinite(value)) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

std::optional<std::uint64_t> take_whole_real(std::string_view& text) {
  const double value = !text.empty() && is_digit(text.front()) ? take_real(text).value_or(-1) : -1;
  return value >= 0 && value < 1e15 && value == std::floor(value) ? std::optional(static_cast<std::uint64_t>(value))
                                                                  : std::nullopt;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (!is_invisible(character)) width += property_of(character).charwidth;
  }
  return width;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '\t' || character == '\n') {
      shown += ' ';
    } else if (is_control(character)) {
      shown += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(character));
    } else {
      append_character(shown, character);
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr int longest = 60;
  std::string_view rest = text;
  for (int i = 0; i < longest && !rest.empty(); i++) take_character(rest);
  return fmt::format("'{}{}'", printable(text.substr(0, text.size() - rest.size())), rest.empty() ? "" : "...");
}

std::string xml_text(std::string_view text) {
  std::string xml;
  for (const char byte : printable(text)) {
    if (std::string_view("&<>\"'").find(byte) == std::string_view::npos) {
      xml += byte;
    } else {
      xml += fmt::format("&#{};", static_cast<int>(byte));
    }
  }
  return xml;
}

std::string csv_field(std::string_view text, bool keep_lines) {
  std::string field;
  for (std::size_t end = 0; keep_lines && (end = text.find('\n')) != std::string_view::npos;
       text.remove_prefix(end + 1))
    field += printable(text.substr(0, end)) + '\n';
  field += printable(text);
  const std::string_view start = trimmed(field);
  if (!start.empty() && std::string_view("=+-@").find(start.front()) != std::string_view::npos)
    field.insert(0, 1, '\'');
  if (field.find_first_of(",;\"\n") == std::string::npos) return field;
  std::string enclosed = "\"";
  for (const char byte : field) enclosed.append(byte == '"' ? 2 : 1, byte);
  return enclosed + '"';
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::string listed(const std::vector<std::string>& items, std::string_view last) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); i++) {
    if (i != 0) text += i + 1 == items.size() ? last : ", ";
    text += items[i];
  }
  return text;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  std::size_t used = 0;
  for (const std::string_view word : words_of(text)) {
    const std::size_t size = display_width(word);
    if (lines.empty() || used + 1 + size > width) {
      lines.emplace_back(word);
      used = size;
    } else {
      lines.back().append(1, ' ').append(word);
      used += 1 + size;
    }
  }
  return lines;
}

std::string_view nearest(std::string_view name, const std::vector<std::string_view>& candidates) {
  constexpr std::size_t compared = 64;
  const std::string wanted = lower_case(name.substr(0, compared));
  std::string_view best;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const std::string_view candidate : candidates) {
    const std::string lower = lower_case(candidate.substr(0, compared));
    // A part of a name, such as "cube", is nearer to that name than to any short one.
    const bool is_part = wanted.size() >= 3 && lower.find(wanted) != std::string::npos;
    const std::size_t edits = edit_distance(wanted, lower), distance = is_part ? edits : edits * compared;
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace minflip::detail
