#include "io/import/nested_list.hpp"

#include <fmt/format.h>

#include "io/import/typed_row.hpp"
#include "io/text/line_reader.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

bool only_separators(std::string_view text) { return words_of(trimmed(text), ",;").empty(); }

// Those that are not blank, trimmed.
std::vector<std::string_view> pieces_of(std::string_view text, std::string_view ends) {
  std::vector<std::string_view> pieces;
  for (std::size_t first = 0, last = 0; first < text.size(); first = last + 1) {
    last = std::min(text.find_first_of(ends, first), text.size());
    if (const std::string_view piece = trimmed(text.substr(first, last - first)); !piece.empty())
      pieces.push_back(piece);
  }
  return pieces;
}

}  // namespace

void NestedList::clear() {
  closers_.clear();
  pending_.clear();
  held_rows_ = false;
}

void NestedList::add_line(std::string_view text, std::size_t line) {
  for (std::size_t at = 0; at < text.size(); at++) {
    const char byte = text[at];
    if (opens_list(byte)) {
      open(byte, text, line);
    } else if (!closes_list(byte)) {
      pending_ += byte;
    } else if (close(byte, text, line); !is_open()) {
      if (only_separators(text.substr(at + 1))) return;
      throw BoardFault{fmt::format("{} follows the end of a list; put one pair of brackets around all the rows",
                                   quote(trimmed(text.substr(at + 1)))),
                       line};
    }
  }
  pending_ += '\n';
  if (pending_.size() > max_line_bytes)
    throw BoardFault{fmt::format("a list's row is over the limit of {} MiB", max_line_bytes >> 20), line};
}

void NestedList::open(char bracket, std::string_view text, std::size_t line) {
  if (closers_.size() == 2)
    throw BoardFault{fmt::format("lists are nested three deep in {}; a board is a list of rows, and a blank line "
                                 "goes between boards",
                                 quote(text)),
                     line};
  refuse_loose_cells(line);
  held_rows_ = is_open();
  closers_ += bracket == '[' ? ']' : bracket == '(' ? ')' : '}';
  pending_.clear();
  pending_line_ = line;
}

void NestedList::close(char bracket, std::string_view text, std::size_t line) {
  if (!is_open() || closers_.back() != bracket)
    throw BoardFault{fmt::format("the {} in {} closes no list", bracket, quote(text)), line};
  closers_.pop_back();
  if (is_open()) {
    add_typed_row(builder_, trimmed(pending_), pending_line_);
  } else if (held_rows_) {
    refuse_loose_cells(line);
  } else {
    close_flat();
  }
  pending_.clear();
}

void NestedList::refuse_loose_cells(std::size_t line) const {
  if (!only_separators(pending_))
    throw BoardFault{fmt::format("{} stands outside the rows of the list", quote(trimmed(pending_))), line};
}

// ["010", "110"] holds rows, while [0, 1, 0] and ["0", "1", "0"] are one row each.
bool NestedList::close_strings() {
  const std::string_view text = pending_;
  const Alphabet& alphabet = builder_.alphabet();
  std::vector<std::pair<std::string_view, std::size_t>> strings;
  bool all_strings = true, some_row = false;
  std::size_t line = pending_line_;
  for (std::size_t at = 0; at < text.size() && all_strings; at++) {
    const char byte = text[at];
    if (is_quote(byte) && alphabet.ascii_code(byte) == no_code) {
      const std::size_t end = text.find(byte, at + 1);
      all_strings = end != std::string_view::npos;
      std::string_view inside = text.substr(at + 1, end - at - 1);
      strings.emplace_back(inside, line);
      const bool is_one_word =
          alphabet.has_words() && first_word(inside) == inside && (alphabet.digit_symbols() || !whole_number(inside));
      const bool is_one_number = (alphabet.digit_runs() && whole_number(inside)) ||
                                 (alphabet.counters() && alphabet.state_of(inside) != no_code);
      if (!inside.empty() && !is_one_word && !is_one_number) {
        take_character(inside);
        some_row = some_row || !trimmed(inside).empty();
      }
      at = end;
    } else {
      line += byte == '\n' ? 1 : 0;
      all_strings = byte == ',' || is_blank(byte);
    }
  }
  if (!all_strings || !some_row) return false;
  for (const auto& [row, row_line] : strings) {
    if (row.find('/') != std::string_view::npos)
      throw BoardFault{fmt::format("{} is a whole board, but a list holds the rows of one; put each board on a line "
                                   "of its own, with no list around them",
                                   quote(row)),
                       row_line};
    add_typed_row(builder_, row, row_line);
  }
  return true;
}

// As in MATLAB, a new line ends a row, and so does a semicolon unless that is all that parts the cells. But a line that
// ends in a comma only goes on.
void NestedList::close_flat() {
  held_rows_ = close_strings();
  if (held_rows_) return;
  const std::string_view text = pending_;
  const bool has_semicolon = text.find(';') != std::string_view::npos;
  const std::string_view ends =
      has_semicolon && words_of(text, ",;").size() == pieces_of(text, ";\n").size() ? "\n" : ";\n";
  const std::vector<std::string_view> rows = pieces_of(text, ends);
  constexpr std::size_t full_line = 60;  // NumPy wraps a flat array at 75 characters, with no commas
  const bool wrapped = !has_semicolon && rows.size() > 1 &&
                       (builder_.shape().one_row || rows[0].ends_with(',') || rows[1].starts_with(',') ||
                        (!builder_.shape().staggered() && rows[0].size() >= full_line &&
                         words_of(rows.back()).size() < words_of(rows[0]).size()));
  if (wrapped && builder_.shape().size.rows == 0)
    throw BoardFault{
        "a flat list runs over several lines", pending_line_, {"give each row its own brackets, or give {size}"}};
  if (wrapped || rows.size() < 2) return add_typed_row(builder_, trimmed(text), pending_line_);
  held_rows_ = true;
  std::size_t line = pending_line_, counted = 0;
  for (const std::string_view row : rows) {
    const auto start = static_cast<std::size_t>(row.data() - text.data());
    line += std::ranges::count(text.substr(counted, start - counted), '\n');
    counted = start;
    add_typed_row(builder_, row, line);
  }
}

}  // namespace minflip::detail
