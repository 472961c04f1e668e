#include "io/text/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <numeric>

namespace minflip::detail {
namespace {

bool within(char32_t character, std::initializer_list<std::pair<char32_t, char32_t>> ranges) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](const auto& range) { return character >= range.first && character <= range.second; });
}

// With the marks that turn the direction of text, and the two characters that XML forbids.
bool is_control(char32_t character) {
  return within(character, {{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFFFE, 0xFFFF}});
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

// Beyond ASCII this goes by whole blocks of scripts, which is enough to tell a title from a row of cells.
bool is_letter(char32_t character) {
  return within(character, {{'a', 'z'},
                            {'A', 'Z'},
                            {0xC0, 0xD6},
                            {0xD8, 0xF6},
                            {0xF8, 0x1FFF},
                            {0x2C00, 0x2DFF},
                            {0x3040, 0xD7FF},
                            {0xF900, 0xFDFF},
                            {0xFF21, 0xFF3A},
                            {0xFF41, 0xFF5A},
                            {0xFF66, 0xFFDC},
                            {0x20000, 0x3FFFF}});
}

bool is_blank(char32_t character) {
  if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
  return within(character, {{0xA0, 0xA0}, {0x2000, 0x200A}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}});
}

bool is_invisible(char32_t character) {
  if (character < 0x80) return character == 0x1A;  // the end of a DOS file
  return within(
      character,
      {{0xAD, 0xAD}, {0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x2060}, {0xFE0E, 0xFE0F}, {0xFEFF, 0xFEFF}});
}

char32_t folded(char32_t character) {
  if (within(character, {{'A', 'Z'}, {0xC0, 0xD6}, {0xD8, 0xDE}, {0x391, 0x3AB}, {0x410, 0x42F}}))
    return character + 32;
  if (within(character, {{0x400, 0x40F}})) return character + 80;
  if (within(character, {{0x100, 0x12F}, {0x132, 0x137}, {0x14A, 0x177}})) return character | 1;
  if (within(character, {{0x139, 0x148}, {0x179, 0x17E}})) return character + (character & 1);
  return character;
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
    if (is_invisible(character) || within(character, {{0x300, 0x36F}})) continue;
    const bool wide = within(character, {{0x1100, 0x115F},
                                         {0x26AA, 0x26AB},
                                         {0x2B1B, 0x2B1C},
                                         {0x2E80, 0xD7A3},
                                         {0xF900, 0xFAFF},
                                         {0xFF01, 0xFF60},
                                         {0x1F300, 0x3FFFF}});
    width += wide ? 2 : 1;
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

std::string json_string(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '"' || character == '\\') json += '\\';
    if (is_control(character)) {
      json += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
    } else {
      append_character(json, character);
    }
  }
  return json + '"';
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
