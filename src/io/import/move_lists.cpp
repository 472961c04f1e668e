#include "io/import/move_lists.hpp"

#include <fmt/format.h>

#include "io/import/move_table.hpp"
#include "io/import/nested_list.hpp"
#include "io/import/typed_row.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// As in "1 2; 2 3". Where each stands between two lone numbers, they are a spreadsheet's separators.
bool semicolons_end_rows(std::string_view text) {
  for (std::size_t first = 0, last = 0; first < text.size(); first = last + 1) {
    last = std::min(text.find_first_of(";/\n", first), text.size());
    if (words_of(text.substr(first, last - first), ",[]\"").size() > 1) return true;
  }
  return false;
}

std::u32string row_ends(std::string_view text) {
  const std::ptrdiff_t lists = std::ranges::count_if(text, opens_list);
  if (lists > 1) return U"[](){}";
  std::u32string ends = lists == 1 ? U"/\n\"'" : U"/\n";
  return semicolons_end_rows(text) ? ends + U';' : ends;
}

class ListsReader {
 public:
  explicit ListsReader(std::string_view text)
      : rest_(text), ends_(row_ends(text)), has_lists_(std::ranges::any_of(text, opens_list)) {}

  std::size_t line() const { return line_; }

  Wiring read() {
    if (rest_.starts_with("sep=")) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    while (!rest_.empty())
      if (!take_cell()) take_mark();
    end_row();
    if (depth_ != 0) throw InputError("a list is not closed");
    if (wiring_.columns == 0) throw InputError("no move names a cell");
    return std::move(wiring_);
  }

 private:
  bool take_cell() {
    std::string_view rest = rest_;
    const bool is_backward = take_sign(rest);
    const std::optional<std::uint64_t> cell = take_whole_real(rest);
    if (!cell || !trimmed(first_word(rest)).empty()) return false;
    if (has_lists_ && depth_ == 0) throw InputError(quote(first_word(rest_)) + " stands outside the brackets");
    cells_.push_back(static_cast<std::int64_t>(*cell) * (is_backward ? -1 : 1));
    rest_ = rest;
    just_opened_ = false;
    return true;
  }

  void take_mark() {
    const std::string_view here = rest_;
    const char32_t mark = take_character(rest_);
    const bool opens = opens_list(here.front()), closes = closes_list(here.front());
    if (!first_word(here).empty() && !is_invisible(mark))
      throw InputError(quote(first_word(here)) + " is not the number of a cell",
                       Advice{"leave out any title, headings or labels"});
    if (mark == '/' && cells_.empty())
      throw InputError("a row is empty", Advice{"write [[1, 2], []] where a move turns nothing"});
    depth_ += (opens ? 1 : 0) - (closes ? 1 : 0);
    if (depth_ < 0 || depth_ > 2) throw InputError("its brackets are not one list of rows");
    if (closes && just_opened_) add_move_of_list(wiring_, {});
    if (opens || closes) just_opened_ = opens;
    if (ends_.find(mark) != std::u32string::npos) end_row();
    if (mark == '\n' && !rest_.empty()) line_++;
  }

  void end_row() {
    if (!cells_.empty()) add_move_of_list(wiring_, cells_);
    cells_.clear();
  }

  std::string_view rest_;
  std::u32string ends_;
  bool has_lists_;
  Wiring wiring_;
  std::vector<std::int64_t> cells_;  // of the row in hand
  std::size_t line_ = 1;
  int depth_ = 0;
  bool just_opened_ = false;  // no number has come since the last bracket, which opened a list
};

}  // namespace

Wiring read_move_lists(std::string_view text, const std::string& source) {
  ListsReader reader(text);
  try {
    return reader.read();
  } catch (InputError& error) {
    error.set_place(source, source.empty() ? 0 : reader.line());
    throw;
  }
}

}  // namespace minflip::detail
