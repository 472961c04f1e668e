#include "io/import/pack_layout.hpp"

#include <fmt/format.h>

#include "io/import/flip_id.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_leading_lines = 1000;  // of titles and notes, above the first level or the headings
constexpr std::size_t max_heading_bytes = 1 << 20;

// Braces also make nested lists, but those have no colon.
bool starts_json(std::string_view text, bool in_brackets) {
  if (in_brackets && (text == "]" || (text.starts_with('"') && text.find(':') != std::string_view::npos))) return true;
  if (text.starts_with('[') && trimmed(text.substr(1)) == "]") return true;
  return (text.starts_with('[') || text.starts_with('{')) && text.find('{') != std::string_view::npos &&
         text.find(':') != std::string_view::npos;
}

bool is_row(std::string_view text, const Alphabet& alphabet) {
  bool has_cell = false;
  while (!text.empty()) {
    const char32_t character = alphabet.take_word(text) != no_code ? U'0' : take_character(text);
    const bool is_cell = alphabet.code(character) != no_code || is_digit(character);
    if (!is_cell && is_letter(character)) return false;
    has_cell = has_cell || is_cell;
  }
  return has_cell;
}

// The separator with which the line holds several headings, one of them among these; or 0.
char separator_of(std::string_view line, const LevelKeys& keys, std::initializer_list<LevelKey> wanted) {
  const auto level_key = [&](const std::string& heading) { return keys.role_of(heading).kind; };
  for (const char separator : {',', ';', '\t', '|'})
    if (const auto headings = csv_headings(line, separator);
        headings.size() > 1 && std::ranges::find_first_of(headings, wanted, {}, level_key) != headings.end())
      return separator;
  return 0;
}

// The word "board" alone is one column's heading, unless it is the title of a board with a row on each line.
PackLayout layout_below_board(LineReader& lines, const Spec& spec) {
  const std::size_t number = lines.number();
  std::string_view line;
  while (lines.next(line) && trimmed(line).empty()) continue;
  return spec.rows == 1 || line.find_first_of("/\":") != std::string_view::npos
             ? PackLayout{PackLayout::Kind::csv, '\t', number}
             : PackLayout{};
}

}  // namespace

PackLayout find_pack_layout(LineReader& lines, const Spec& spec, const Alphabet& alphabet, const LevelKeys& keys) {
  bool in_brackets = false;
  std::optional<InputError> lacks_board;
  for (std::string_view line; lines.number() < max_leading_lines && lines.next(line);) {
    const std::string_view text = trimmed(line);
    if (starts_json(text, in_brackets)) return {PackLayout::Kind::json};
    in_brackets = text.find_first_not_of("[{ ") == std::string_view::npos && (in_brackets || !text.empty());
    if (text.size() > max_heading_bytes || looks_like_flip_id(text)) break;
    if (const char separator = separator_of(line, keys, {LevelKey::board, LevelKey::lit, LevelKey::bits}))
      return {PackLayout::Kind::csv, separator, lines.number()};
    if (!lacks_board && separator_of(line, keys, {LevelKey::name, LevelKey::par}) != 0)
      lacks_board.emplace(fmt::format("the headings {} have no column named board", quote(text)),
                          Advice{"give its name as {key=board=NAME}"}, lines.name(), lines.number());
    if (const auto sole = csv_headings(line, ','); sole.size() == 1 && keys.role_of(sole[0]).kind == LevelKey::board)
      return layout_below_board(lines, spec);
    if (is_row(text, alphabet) && !text.starts_with("# ")) break;
  }
  if (lacks_board) throw InputError(*lacks_board);
  return {};
}

}  // namespace minflip::detail
