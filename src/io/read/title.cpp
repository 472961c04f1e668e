#include "io/read/title.hpp"

#include <fmt/format.h>

#include "io/read/nested_list.hpp"
#include "io/text/csv_row.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

struct CharacterCounts {
  std::size_t characters = 0, marks = 0, cells = 0, runs = 0;  // a mark is a character that separates nothing
  bool has_letter = false;
};

CharacterCounts count_characters(std::string_view text, const Alphabet& alphabet) {
  CharacterCounts found;
  for (bool in_run = false; !text.empty();) {
    const std::string_view here = text;
    if (!in_run && alphabet.take_word(text) != no_code) {
      const std::size_t letters = display_width(here.substr(0, here.size() - text.size()));
      found = {found.characters + letters, found.marks + letters, found.cells + letters, found.runs + 1, true};
      continue;
    }
    const char byte = text.front();
    const char32_t character = take_character(text);
    if (is_invisible(character)) continue;
    const bool is_cell = alphabet.code(character) != no_code || (alphabet.digit_runs() && is_digit(character));
    const bool separates = !is_cell && (is_blank(character) || is_quote(character) || opens_list(byte) ||
                                        closes_list(byte) || byte == ',' || byte == ';' || byte == '/');
    found.characters += is_blank(character) ? 0 : 1;
    found.marks += separates ? 0 : 1;
    found.cells += is_cell ? 1 : 0;
    found.runs += separates || in_run ? 0 : 1;
    found.has_letter = found.has_letter || is_letter(character);
    in_run = !separates;
  }
  return found;
}

// Such as "Level 3: 010" or "board = [[0, 1, 0],".
void find_label(Title& title, const Alphabet& alphabet) {
  const std::size_t mark = title.text.find_last_of(":=");
  if (mark == std::string::npos) return;
  const std::string_view rest = std::string_view(title.text).substr(mark + 1);
  const CharacterCounts after = count_characters(rest, alphabet);
  if (after.cells != after.marks) return;
  title.label = mark + 1;
  title.cells_after_label =
      alphabet.has_words() || (alphabet.digit_runs() && after.runs > 1) ? after.runs : after.cells;
  title.opens_a_list = std::ranges::count_if(rest, opens_list) > std::ranges::count_if(rest, closes_list);
}

// What programs and spreadsheets write where a value is missing, or is not a number.
bool stands_for_a_value(std::string_view word) {
  constexpr auto words =
      std::to_array<std::string_view>({"nan", "np.nan", "na", "<na>", "n/a", "#n/a", "none", "null", "nil", "undefined",
                                       "missing", "inf", "true", "false", "\\n"});
  return std::ranges::count(words, lower_case(word)) != 0 || (word.starts_with('#') && word.ends_with('!'));
}

bool holds_only_values(const std::vector<std::string_view>& words, const Alphabet& alphabet) {
  return std::ranges::all_of(words, [&](std::string_view word) {
    const CharacterCounts found = count_characters(word, alphabet);
    return found.cells == found.marks || alphabet.state_of(word) != no_code || stands_for_a_value(word);
  });
}

constexpr std::string_view list_marks = ",;\"'[](){}";

void find_stray(Title& title, const Alphabet& alphabet) {
  const auto is_cell = [&](std::string_view field) { return alphabet.state_of(field) != no_code; };
  std::vector<std::string_view> fields = words_of(title.text, list_marks);
  if (!holds_only_values(fields, alphabet)) {
    CsvRow row(",;\t");
    row.start(title.text);
    fields.clear();
    for (std::size_t column = 0; column < row.size(); column++) fields.push_back(trimmed(row[column]));
    if (std::ranges::none_of(fields, is_cell) || std::ranges::count(fields, "") != 0) return;
    if (const auto stray = std::ranges::find_if_not(fields, is_cell); stray != fields.end()) title.stray = *stray;
  } else if (const auto stray = std::ranges::find_if(fields, stands_for_a_value); stray != fields.end()) {
    title.stray = *stray;
  }
  if (!title.stray.empty()) title.fields = fields.size();
}

}  // namespace

std::string_view assigned_list(std::string_view line, const Alphabet& alphabet) {
  const std::size_t mark = line.find('=');
  if (mark == std::string_view::npos || alphabet.uses('=')) return {};
  const std::string_view list = trimmed(line.substr(mark + 1));
  const bool is_named = is_letter(take_character(line)) && !list.empty() && opens_list(list.front());
  return is_named && holds_only_values(words_of(list, list_marks), alphabet) ? list : std::string_view();
}

bool has_slashed_value(std::string_view line, const Alphabet& alphabet) {
  if (line.find_first_of("aA!") == std::string_view::npos || alphabet.has_words() || alphabet.code('n') != no_code)
    return false;
  return std::ranges::any_of(words_of(line, list_marks), [](std::string_view word) {
    return word.find('/') != std::string_view::npos && stands_for_a_value(word);
  });
}

std::size_t count_places(std::string_view line, const Alphabet& alphabet) {
  const CharacterCounts found = count_characters(line, alphabet);
  return found.runs > 1 || alphabet.has_words() || alphabet.digit_runs() ? found.runs : found.marks;
}

std::string Title::label_advice() const {
  return fmt::format("put {} on a line of its own, or remove it", quote(std::string_view(text).substr(0, label)));
}

std::string Title::doubt(std::size_t width, bool rows_are_counted, const Alphabet& alphabet) const {
  if (alphabet.has_signs()) return {};  // rows of steps have no title, as their reader says
  if (fields == width && width != 0)
    return fmt::format("{} in the row {} is not a cell: use {}", quote(stray), quote(text), alphabet.describe());
  const bool words = alphabet.has_words();
  if ((characters == width && !words) || lone_marks == width)
    return fmt::format(
        "{} could be a title or a mistyped row, as it has {} {} and so could a row; "
        "make a title longer or shorter, or write the row with {}",
        quote(text), width, words ? "words" : "characters", alphabet.describe());
  if (cells_after_label != width || width == 0 || rows_are_counted) return {};
  return fmt::format("{} could be a title, or a label and the first row; for a row, {}; for a title, drop the '{}'",
                     quote(text), label_advice(), text[label - 1]);
}

std::optional<Title> as_title(std::string_view line, std::string text, const Alphabet& alphabet) {
  const CharacterCounts found = count_characters(line, alphabet);
  // Separators are not counted, or "1,O,1" would pass for a title.
  if (!found.has_letter || 2 * found.cells >= found.marks) return std::nullopt;
  const bool is_separated = text.find_first_of("/,;\t") != std::string::npos;
  if (const auto words = words_of(text, ",;\"'[](){}/");
      is_separated && words.size() > 1 && holds_only_values(words, alphabet))
    return std::nullopt;
  Title title{std::move(text), found.characters};
  // Rows joined by slashes are all as long as the first.
  if (const std::size_t row = title.text.find('/'); alphabet.has_words() && row != std::string::npos) {
    title.lone_marks = count_characters(std::string_view(title.text).substr(0, row), alphabet).runs;
  } else if (found.runs == found.marks || alphabet.has_words()) {
    title.lone_marks = found.runs;
  } else if (row != std::string::npos && found.marks == row * words_of(title.text, "/").size()) {
    title.lone_marks = row;
  }
  find_label(title, alphabet);
  if (title.label == 0) find_stray(title, alphabet);
  return title;
}

}  // namespace minflip::detail
