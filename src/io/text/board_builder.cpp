#include "io/text/board_builder.hpp"

#include <fmt/format.h>

#include <cassert>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr CellCode minus = 512;

// Takes a sign that stands before a digit. Returns whether it is a minus.
bool take_sign(std::string_view& text) {
  std::string_view rest = text;
  const char32_t sign = take_character(rest);
  const bool negative = sign == '-' || sign == 0x2212 || sign == 0x2013;  // as word processors set it
  if ((!negative && sign != '+') || rest.empty() || !is_digit(rest.front())) return false;
  text = rest;
  return negative;
}

void set_bit(std::vector<std::uint64_t>& words, std::size_t index) {
  if (words.size() <= index / 64) words.resize(index / 64 + 1);
  words[index / 64] |= std::uint64_t{1} << index % 64;
}

Values packed(const std::vector<std::uint64_t>& words, std::size_t size, int limit) {
  Values values(size, limit);
  std::copy_n(words.begin(), std::min(words.size(), values.word_count()), values.words());
  return values;
}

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

[[noreturn]] void refuse_row(std::string_view row, std::size_t line, std::string_view cause, std::string advice = {}) {
  throw BoardFault{fmt::format("the row {} {}", quote(trimmed(row)), cause), line, {std::move(advice)}};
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

}  // namespace

void BoardBuilder::clear() {
  rows_ = columns_ = places_ = 0;
  lengths_.clear();
  states_.clear();
  holes_.clear();
  opens_.clear();
}

std::size_t BoardBuilder::begin_row(std::size_t width, std::string_view row, std::size_t line) {
  if (rows_ == 0) {
    columns_ = width;
    first_line_ = line;
    margin_ = row_margin_;
  }
  if (row_margin_ != margin_)
    refuse_row(row, line, "does not start in the same column as the first", "write every cell, with _ for a hole");
  if (shape_.staggered()) {
    add_staggered_row(width, row, line);
  } else if (width != columns_ || (shape_.size.columns != 0 && width != shape_.size.columns)) {
    if (rows_ != 0 || width != shape_.size.places())
      refuse_width(width, row, line);  // else it is the whole board, flat
  }
  const std::uint64_t places = std::uint64_t{places_} + width;
  if (places > max_cells) throw BoardFault{fmt::format("the board is over the limit of {} cells", max_cells), line};
  const auto words = static_cast<std::size_t>(alphabet_.states() == 2 ? places / 64 : places / 8) + 1;
  while (states_.size() < words) states_.push_back(0);
  rows_++;
  return std::exchange(places_, places_ + width);
}

std::string BoardBuilder::row_name(std::string_view row) const {
  return row.empty() ? fmt::format("row {}", rows_ + 1) : "the row " + quote(trimmed(row));
}

void BoardBuilder::add_staggered_row(std::size_t width, std::string_view row, std::size_t line) {
  const std::size_t indent = std::min(row.find_first_not_of(' '), row.size());
  if (rows_ != 0) {
    const bool equal_so_far = rows_ == 1 || lengths_[0] == lengths_[1], centred = rows_ == 1 || !equal_so_far;
    if (!(equal_so_far && width == lengths_.back()) && !(centred && rows_interlock(lengths_.back(), width)))
      throw BoardFault{
          fmt::format("{} has {}, and the one above {}", row_name(row), counted(width, "cell"), lengths_.back()),
          line,
          {"a hex board's rows are all equally long, or each differs from the next by an odd number; fill them out "
           "with _"}};
    // Where numbers may be set flush right, an indent says nothing.
    const bool lies_right = width == lengths_.back() ? rows_ % 2 == 1 : width < lengths_.back();
    if (line != last_line_ && !alphabet_.digit_runs() && (lies_right ? indent < last_indent_ : indent > last_indent_))
      refuse_row(row, line,
                 "is indented the other way: unequal rows of a hex board are centred, and of equal ones the second, "
                 "fourth and so on lie half a cell to the right",
                 "for another layout, fill the rows out with _");
  }
  lengths_.push_back(width);
  last_line_ = line;
  last_indent_ = indent;
}

void BoardBuilder::refuse_width(std::size_t width, std::string_view row, std::size_t line) const {
  const bool is_number = whole_number(trimmed(row)).has_value();
  const std::string found = fmt::format("{} has {}", row_name(row), counted(width, "cell"));
  if (rows_ != 0 && shape_.size.columns != 0 && columns_ != shape_.size.columns && width != columns_)
    throw BoardFault{fmt::format("the first row has {}, but {} is {}", counted(columns_, "cell"), shape_.owner,
                                 size_text(shape_.size)),
                     first_line_};
  if (shape_.size.columns != 0)
    throw BoardFault{fmt::format("{}, but {} is {}", found, shape_.owner, size_text(shape_.size)),
                     line,
                     {width == shape_.size.places() && !row.empty() ? "a blank line goes between flat boards" : ""},
                     is_number && width < shape_.size.columns};
  const std::string first = line == first_line_ ? "the first row" : fmt::format("the row on line {}", first_line_);
  throw BoardFault{fmt::format("{}, but {} has {}", found, first, columns_), line, {}, is_number};
}

bool BoardBuilder::add_packed(std::string_view row, std::size_t line) {
  CellCode all = 0;
  std::uint64_t bits = 0;  // the first 64 cells, if there are two states
  for (auto byte = row.rbegin(); byte != row.rend(); byte++) {
    all |= alphabet_.ascii_code(*byte);
    bits = 2 * bits + alphabet_.ascii_code(*byte);
  }
  if (all >= hole_code || row.empty()) return false;
  row_margin_ = 0;
  std::size_t place = begin_row(row.size(), row, line);
  if (alphabet_.states() == 2) {
    states_[place / 64] |= bits << place % 64;
    const std::size_t done = std::min(row.size(), 64 - place % 64);
    row.remove_prefix(done);
    place += done;
  }
  for (const char byte : row) set_state(place++, alphabet_.ascii_code(byte));
  return true;
}

void BoardBuilder::add_row(std::string_view row, std::size_t line) {
  if (add_packed(row, line)) return;
  read_cells(row, line);
  set_cells(begin_row(codes_.size(), row, line), codes_);
}

void BoardBuilder::add_cells(std::span<const CellCode> cells, std::size_t line) {
  if (cells.empty()) throw BoardFault{row_name({}) + " has no cells", line};
  row_margin_ = 0;
  set_cells(begin_row(cells.size(), {}, line), cells);
}

void BoardBuilder::set_cells(std::size_t first, std::span<const CellCode> cells) {
  for (std::size_t place = first; const CellCode code : cells) {
    assert(code % minus >= hole_code || code % minus < alphabet_.states());
    if (code % minus < hole_code) set_state(place, code % minus);
    if (code >= hole_code) set_bit(code % minus == hole_code ? holes_ : opens_, place);
    place++;
  }
}

void BoardBuilder::read_cells(std::string_view row, std::size_t line) {
  codes_.clear();
  Spacing spacing;
  const bool may_hold_decimals = !alphabet_.digit_symbols() && row.find_first_of(".+") != std::string_view::npos &&
                                 words_of(row, ",;\"").size() > 1;
  for (std::string_view rest = row; !rest.empty();) {
    if (const CellCode state = spacing.run == 0 ? alphabet_.take_word(rest) : no_code; state != no_code) {
      spacing.add_cell(row, line);
      codes_.push_back(state);
      continue;
    }
    const std::string_view here = rest;
    const CellCode sign = alphabet_.has_signs() && take_sign(rest) ? minus : 0;
    std::string digits = may_hold_decimals && spacing.run == 0 ? take_decimal(rest) : std::string();
    if (digits.empty() && alphabet_.digit_runs()) digits = take_digits(rest);
    const char32_t character = digits.empty() ? take_character(rest) : U'0';
    if (const CellCode code = digits.empty() ? alphabet_.code(character) : state_of(digits, row, line);
        code != no_code) {
      spacing.add_cell(row, line);
      codes_.push_back(sign + code);
    } else if (!is_invisible(character) && !spacing.add_separator(character)) {
      refuse_cell(here, character, row, line);
    }
  }
  if (spacing.runs == 0) refuse_row(row, line, "has no cells");
  // A long list of cells is easier to type in equal groups, such as the faces of a cube.
  const bool grouped = shape_.one_row && codes_.size() == spacing.runs * spacing.longest_run && !alphabet_.digit_runs();
  if (spacing.runs > 1 && spacing.longest_run > 1 && !grouped)
    refuse_row(row, line,
               fmt::format("has both packed and separated cells; a cell is {}, and rows end with / or a new line",
                           alphabet_.describe()));
  row_margin_ = spacing.margin();
}

CellCode BoardBuilder::state_of(std::string_view digits, std::string_view row, std::size_t line) const {
  const std::uint64_t state = *whole_number(digits);
  if (state >= static_cast<std::uint64_t>(alphabet_.states()))
    throw BoardFault{
        fmt::format("{} in the row {} is not a {} from 0 to {}", quote(digits), quote(trimmed(row)),
                    alphabet_.has_signs() ? "step of a size" : "state", alphabet_.states() - 1),
        line,
        {alphabet_.digit_runs() && !alphabet_.has_signs() ? "above 10 states, put spaces between the cells" : ""}};
  if (digits.size() > 1 && digits.front() == '0' && alphabet_.has_signs())
    refuse_row(row, line, "has a step that starts with 0", "put / or a new line between rows");
  if (digits.size() > 1 && digits.front() == '0' && digits.size() == trimmed(row).size())
    refuse_row(row, line, "would be one cell", "above 10 states, put spaces between the cells");
  return static_cast<CellCode>(state);
}

void BoardBuilder::refuse_cell(std::string_view rest, char32_t character, std::string_view row,
                               std::size_t line) const {
  const std::string place = "the row " + quote(trimmed(row));
  if (character == replacement_character)
    throw BoardFault{place + " has a byte that is not UTF-8 or UTF-16", line, {"save the file in one of those"}};
  std::string found;
  append_character(found, character);
  if (alphabet_.has_words()) found = first_word(rest);
  std::string cause = fmt::format("{} in {} is not a cell: use {}", quote(found), place, alphabet_.describe());
  const char* advice = "";
  if (is_digit(character) && !alphabet_.digit_symbols() && !alphabet_.has_signs())
    advice = "{states} sets the number of states";
  if (character == '-' && !alphabet_.has_signs()) advice = "states count from 0, and {symbols} gives them other names";
  if (character == '?') advice = "? belongs in a goal";
  throw BoardFault{std::move(cause), line, {advice}};
}

Size BoardBuilder::checked_size(std::size_t line) const {
  if (rows_ == 0) throw BoardFault{"the board has no cells", line};
  if (rows_ == 1 && places_ == shape_.size.places()) return shape_.size;
  Size size = shape_.staggered() ? size_of_rows(lengths_) : Size{rows_, columns_};
  if (shape_.size.rows != 0 && size != shape_.size)
    throw BoardFault{
        fmt::format("the board is {}, but {} is {}", size_text(size), shape_.owner, size_text(shape_.size)),
        line,
        {rows_ > Topology(shape_.size).rows() ? "a blank line goes between boards" : ""}};
  return size;
}

void BoardBuilder::finish(Board& board, Values& open, std::size_t line) const {
  if (shape_.staggered() || rows_ == 0 || (shape_.size.rows != 0 && rows_ != shape_.size.rows)) {
    resize(board, checked_size(line));
  } else {  // the widths are checked already, and a stream of boards spends much of its time here
    board.rows = rows_;
    board.columns = columns_;
    board.row_lengths.clear();
  }
  const std::size_t places = places_;
  assert(shape_.holes.empty() || shape_.holes.size() == places);
  board.cells = packed(states_, places, alphabet_.states());
  if (!opens_.empty() || !open.empty()) open = opens_.empty() ? Values() : packed(opens_, places, 2);
  if (holes_.empty() && shape_.holes.empty()) {
    if (!board.holes.empty()) board.holes = {};
    return;
  }
  board.holes = packed(holes_, places, 2);
  for (std::size_t place = 0; place < shape_.holes.size(); place++)
    if (shape_.holes[place] != 0) {
      board.holes.set(place, 1);
      board.cells.set(place, 0);
    }
}

}  // namespace minflip::detail
