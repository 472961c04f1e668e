#include "io/import/steps.hpp"

#include "base/packed.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// The first alphabet in which it is a board. With two, . and # are steps too. The last makes the best error, unless it
// is drawn with those, or the digits are packed.
BoardEntry steps_in(std::string_view text, std::initializer_list<int> limits, const Tiling& tiling,
                    const std::string& source) {
  for (const int limit : limits) {
    try {
      return read_one_board(text, Alphabet::of_steps(limit), {&tiling}, source);
    } catch (const InputError&) {
      continue;
    }
  }
  if (text.find('#') != std::string_view::npos && text.find_first_not_of("01.#/ \n") == std::string_view::npos)
    return read_one_board(text, Alphabet::of_steps(2), {&tiling}, source);
  const bool separated = trimmed(text).find_first_of(" ,;\t") != std::string_view::npos;
  return read_one_board(text, Alphabet::of_steps(separated ? std::ranges::max(limits) : 10), {&tiling}, source);
}

}  // namespace

Steps steps_of(const BoardEntry& entry) {
  Steps steps{size_of(entry.board)};
  for_each_nonzero(entry.board.cells, [&](std::size_t place, int step) {
    steps.changes.emplace_back(place, !entry.open.empty() && entry.open[place] != 0 ? -step : step);
  });
  return steps;
}

Steps read_steps(std::string_view text, bool numbers, int limit, const Tiling& tiling, const std::string& source) {
  const BoardEntry entry =
      numbers ? steps_in(text, {limit, 2, 10}, tiling, source) : steps_in(text, {2, 10, limit}, tiling, source);
  if (!entry.board.name.empty())
    throw InputError(quote(entry.board.name) + " is not a row of steps; leave out any title or headings", source,
                     source.empty() ? 0 : entry.line);
  return steps_of(entry);
}

bool is_list_of_numbers(std::string_view text) {
  return text.find('[') != std::string_view::npos && text.find_first_of("\"'") == std::string_view::npos;
}

bool looks_like_steps(std::string_view text) {
  bool has_digit = false;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t character = take_character(rest);
    // With a slip in them, rows still have several lines, a bracket or several words, and no dot before an extension.
    if (is_letter(character))
      return text.find_first_of("\n[") != std::string_view::npos ||
             (words_of(text).size() > 2 && text.find('.') == std::string_view::npos);
    has_digit = has_digit || is_digit(character);
  }
  return has_digit;
}

}  // namespace minflip::detail
