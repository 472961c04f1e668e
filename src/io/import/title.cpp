#include "io/import/title.hpp"

#include <fmt/format.h>

#include "io/import/nested_list.hpp"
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

constexpr std::string_view list_marks = ",;\"'[](){}";

// Its words, if each is cells or stands for a value; else none.
std::vector<std::string_view> values_in(std::string_view text, std::string_view separators, const Alphabet& alphabet) {
  const auto is_value = [&](std::string_view word) {
    const CharacterCounts found = count_characters(word, alphabet);
    return found.cells == found.marks || alphabet.state_of(word) != no_code || stands_for_a_value(word);
  };
  if (!is_value(first_word(text)) && !text.starts_with('#') && lower_case(text.substr(0, 3)) != "n/a")
    return {};  // as most titles show at once
  const std::vector<std::string_view> words = words_of(text, separators);
  return std::ranges::all_of(words, is_value) ? words : std::vector<std::string_view>();
}

// If the text reads as a row of this width but for some value, such as NaN: that value.
std::string stray_in(std::string_view text, std::size_t width, const Alphabet& alphabet) {
  if (const std::vector<std::string_view> words = values_in(text, list_marks, alphabet); !words.empty()) {
    const auto stray = std::ranges::find_if(words, stands_for_a_value);
    return words.size() == width && stray != words.end() ? std::string(*stray) : "";
  }
  if (std::cmp_not_equal(
          std::ranges::count_if(text, [](char byte) { return byte == ',' || byte == ';' || byte == '\t'; }) + 1, width))
    return {};
  CsvRow row(first_separator(text));
  row.start(text);
  std::string stray;
  bool has_cell = false;
  for (std::size_t column = 0; column < row.size(); column++) {
    const std::string_view field = trimmed(row[column]);
    if (field.empty()) return {};
    const bool is_cell = alphabet.state_of(field) != no_code;
    if (!is_cell && stray.empty()) stray = field;
    has_cell = has_cell || is_cell;
  }
  return has_cell && row.size() == width ? stray : "";
}

}  // namespace

bool stands_for_a_value(std::string_view word) {
  constexpr auto words =
      std::to_array<std::string_view>({"nan", "np.nan", "na", "<na>", "n/a", "#n/a", "none", "null", "nil", "undefined",
                                       "missing", "inf", "true", "false", "\\n"});
  return std::ranges::count(words, lower_case(word)) != 0 || (word.starts_with('#') && word.ends_with('!'));
}

std::string_view assigned_list(std::string_view line, const Alphabet& alphabet) {
  const std::size_t mark = line.find('=');
  if (mark == std::string_view::npos || alphabet.uses('=')) return {};
  const std::string_view list = trimmed(line.substr(mark + 1));
  const bool is_named = is_letter(take_character(line)) && !list.empty() && opens_list(list.front());
  return is_named && (words_of(list, list_marks).empty() || !values_in(list, list_marks, alphabet).empty())
             ? list
             : std::string_view();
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
  if (headings == width && width != 0)
    return fmt::format(
        "the headings {} leave out the first column, which may hold row numbers; remove that column, or "
        "the headings",
        quote(text));
  if (const std::string stray = label == 0 ? stray_in(text, width, alphabet) : ""; !stray.empty())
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
  if (line.find_first_of("/,;\t") != std::string_view::npos) {
    const std::vector<std::string_view> values = values_in(text, ",;\"'[](){}/", alphabet);
    if (values.size() > 1 || (values.size() == 1 && stands_for_a_value(values[0]))) return std::nullopt;
  }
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
  if (const auto commas = line.starts_with(',') ? std::ranges::count(line, ',') : 0;
      commas > 1 && std::cmp_equal(words_of(title.text, ",").size(), commas) && line.find(",,") == line.npos &&
      !line.ends_with(','))
    title.headings = static_cast<std::size_t>(commas) + 1;
  return title;
}

}  // namespace minflip::detail
