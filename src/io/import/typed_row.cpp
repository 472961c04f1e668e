#include "io/import/typed_row.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// Takes a field that is a whole number with a point or an exponent, and gives its digits. Any other is left as it is.
std::string take_decimal(std::string_view& text) {
  std::string_view rest = text, plain = text;
  const auto number = take_whole_real(rest);
  take_digits(plain);
  const bool ends_field = rest.empty() || std::string_view(" \t\n,;\"").find(rest.front()) != std::string_view::npos;
  if (!number || rest.size() == plain.size() || !ends_field) return {};
  text = rest;
  return std::to_string(*number);
}

// A row is packed, or each of its cells stands alone with one kind of separator throughout. Anything between the two
// has several readings ("10 1", "0 1;1 0", "1,,0"), so it is refused.
struct Spacing {
  struct Gap {  // what stands between two runs of cells
    std::size_t commas = 0, semicolons = 0, tabs = 0;
    std::size_t marks() const { return commas + semicolons; }
  };
  Gap gap, lead, first_gap;
  std::size_t runs = 0, run = 0, longest_run = 0;

  // False if the character separates nothing.
  bool add_separator(char32_t character) {
    gap.commas += character == ',' ? 1 : 0;
    gap.semicolons += character == ';' ? 1 : 0;
    gap.tabs += character == '\t' ? 1 : 0;
    run = 0;
    return character == ',' || character == ';' || is_blank(character) || is_quote(character);
  }

  void add_cell(std::string_view row, std::size_t line) {
    longest_run = std::max(longest_run, ++run);
    if (run > 1) return;
    const Gap before = std::exchange(gap, {});
    if (++runs <= 2) (runs == 1 ? lead : first_gap) = before;
    if (runs == 1) return;
    if ((before.marks() != 0 ? before.marks() : before.tabs) > 1)
      refuse_row(row, line, "has an empty cell", "write a state, or _ for a hole");
    if (before.commas != first_gap.commas || before.semicolons != first_gap.semicolons)
      refuse_row(row, line, "mixes its separators", "put one kind between cells, and / or a new line between rows");
  }

  // The empty fields before the first cell.
  std::size_t margin() const { return lead.marks() + (first_gap.tabs != 0 && first_gap.marks() == 0 ? lead.tabs : 0); }
};

CellCode state_of_digits(std::string_view digits, const Alphabet& alphabet, std::string_view row, std::size_t line) {
  const std::uint64_t state = *whole_number(digits);
  if (alphabet.counters() && state > alphabet.largest())
    refuse_row(row, line, "has a number past the limit of a counter, which is from -10^12 to 10^12");
  if (alphabet.counters() && digits.size() > 1 && digits.front() == '0')
    refuse_row(row, line, "has a number that starts with 0",
               "put spaces between counters, and no mark between thousands");
  if (state > alphabet.largest())
    throw BoardFault{
        fmt::format("{} in the row {} is not a {} from 0 to {}", quote(digits), quote(trimmed(row)),
                    alphabet.has_signs() ? "step of a size" : "state", alphabet.states() - 1),
        line,
        {alphabet.digit_runs() && !alphabet.has_signs() ? "above 10 states, put spaces between the cells" : ""}};
  if (digits.size() > 1 && digits.front() == '0' && alphabet.has_signs())
    refuse_row(row, line, "has a step that starts with 0", "put / or a new line between rows");
  if (digits.size() > 1 && digits.front() == '0' && digits.size() == trimmed(row).size())
    refuse_row(row, line, "would be one cell", "above 10 states, put spaces between the cells");
  return static_cast<CellCode>(state);
}

bool has_long_numbers(std::string_view row) {
  const std::vector<std::string_view> words = words_of(row, ",;");
  return words.size() > 1 && std::ranges::any_of(words, [](std::string_view word) { return whole_number(word) > 9U; });
}

// `rest` is the row from this character on.
[[noreturn]] void refuse_cell(std::string_view rest, char32_t character, const Alphabet& alphabet, std::string_view row,
                              std::size_t line) {
  const std::string place = "the row " + quote(trimmed(row));
  if (character == replacement_character)
    throw BoardFault{place + " has a byte that is not UTF-8 or UTF-16", line, {"save the file in one of those"}};
  std::string found;
  append_character(found, character);
  if (alphabet.has_words()) found = first_word(rest);
  std::string cause = fmt::format("{} in {} is not a cell: use {}", quote(found), place, alphabet.describe());
  const char* advice = "";
  if (is_digit(character) && !alphabet.digit_symbols() && !alphabet.has_signs())
    advice = has_long_numbers(row)
                 ? "{states} sets the number of states, and {ends=none} makes counters with no last one"
                 : "{states} sets the number of states";
  if (character == '-' && !alphabet.has_signs()) advice = "states count from 0, and {symbols} gives them other names";
  if (character == '-' && alphabet.counters()) advice = "a minus stands directly before its number";
  if (character == '?') advice = "? belongs in a goal";
  throw BoardFault{std::move(cause), line, {advice}};
}

}  // namespace

bool take_sign(std::string_view& text) {
  std::string_view rest = text;
  const char32_t sign = take_character(rest);
  const bool negative = sign == '-' || sign == 0x2212 || sign == 0x2013;  // as word processors set it
  if ((!negative && sign != '+') || rest.empty() || !is_digit(rest.front())) return false;
  text = rest;
  return negative;
}

void add_typed_row(BoardBuilder& builder, std::string_view row, std::size_t line) {
  if (builder.add_packed(row, line)) return;
  const Alphabet& alphabet = builder.alphabet();
  const bool takes_signs = builder.takes_signs();
  const bool may_hold_decimals = !alphabet.digit_symbols() && row.find_first_of(".+") != std::string_view::npos &&
                                 words_of(row, ",;\"").size() > 1;
  std::vector<CellCode> codes;
  codes.reserve(row.size() / 2 + 1);
  Spacing spacing;
  bool has_sign = false;
  for (std::string_view rest = row; !rest.empty();) {
    if (const CellCode state = spacing.run == 0 ? alphabet.take_word(rest) : no_code; state != no_code) {
      spacing.add_cell(row, line);
      codes.push_back(state);
      continue;
    }
    const std::string_view here = rest;
    const CellCode sign = takes_signs && take_sign(rest) ? minus_code : 0;
    has_sign = has_sign || rest.size() != here.size();
    std::string digits = may_hold_decimals && spacing.run == 0 ? take_decimal(rest) : std::string();
    if (!digits.empty() && alphabet.counters() && here.substr(0, here.size() - rest.size()).ends_with(".000"))
      refuse_row(row, line, "has a point that could mark thousands", "write each counter in plain digits");
    if (digits.empty() && alphabet.digit_runs()) digits = take_digits(rest);
    const char32_t character = digits.empty() ? take_character(rest) : U'0';
    if (const CellCode code = digits.empty() ? alphabet.code(character) : state_of_digits(digits, alphabet, row, line);
        code != no_code) {
      spacing.add_cell(row, line);
      codes.push_back(sign + code);
    } else if (!is_invisible(character) && !spacing.add_separator(character)) {
      refuse_cell(here, character, alphabet, row, line);
    }
  }
  if (spacing.runs == 0) refuse_row(row, line, "has no cells");
  if (has_sign && spacing.longest_run > 1 && !alphabet.has_signs())
    refuse_row(row, line, "has a dash or a sign among packed cells", "put spaces between the cells, and no dashes");
  // A long list of cells is easier to type in equal groups, such as the faces of a cube.
  const bool grouped =
      builder.shape().one_row && codes.size() == spacing.runs * spacing.longest_run && !alphabet.digit_runs();
  if (spacing.runs > 1 && spacing.longest_run > 1 && !grouped)
    refuse_row(row, line,
               fmt::format("has both packed and separated cells; a cell is {}, and rows end with / or a new line",
                           alphabet.describe()));
  builder.set_margin(spacing.margin(), row, line);
  builder.add_cells(codes, line, row);
}

}  // namespace minflip::detail
