#include "io/import/edge_rows.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

bool has_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

// Where a comment or NetworkX's table of attributes could start: after a blank or a separator, and outside quotes.
std::size_t next_remark(std::string_view line, std::size_t from) {
  bool quoted = false, starts_word = true;
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t at = line.size() - rest.size();
    const char32_t character = take_character(rest);
    if (character == '"' && (quoted || starts_word || line[at - 1] == '"')) quoted = !quoted;
    if (!quoted && starts_word && at >= from && (character == '#' || character == '%' || character == '{')) return at;
    starts_word = is_blank(character) || character == ',' || character == ';';
  }
  return line.size();
}

// As in "Room #1", "Room # 1" or "Top 10 % club". Nothing goes on from a number, or from a name that is closed.
bool could_be_in_name(std::string_view before, std::string_view remark) {
  const std::vector<std::string_view> words = words_of(before, ",;\"");
  const bool has_marks = has_any(before, ",;\t"), is_edge = words.size() > 1;
  if (std::ranges::all_of(words, is_real) || (is_edge && (!has_marks || before.ends_with('"')))) return false;
  const std::string_view after = remark.substr(1), tag = trimmed(after);
  const bool reads_as_prose = after.empty() || has_any(after.substr(0, 1), " \t#%");
  const bool is_tag = is_real(tag) || (tag.size() == 1 && tag[0] >= 'A' && tag[0] <= 'Z');
  if (!reads_as_prose || is_tag) return true;
  return is_edge ? remark.front() == '%' && is_real(words.back()) : has_any(after, ",;");
}

}  // namespace

Advice EdgeRows::advice_on_names() const {
  const std::string quotes = "put such a name in double quotes";
  return {has_any(text_.text(), ",;\t") ? quotes + ", or give {graph-format=csv}" : quotes};
}

std::string_view EdgeRows::without_remark(std::string_view line) {
  if (is_csv_ || !has_any(line, "#%{")) return line;
  for (std::size_t at = next_remark(line, 0); at < line.size(); at = next_remark(line, at + 1)) {
    const std::string_view before = trimmed(line.substr(0, at));
    const bool is_edge = words_of(before, ",;").size() > 1;
    has_attributes_ = line[at] == '{' && is_edge && has_any(line.substr(at), "}");
    if (line[at] == '{' && !has_attributes_) continue;
    const bool has_own_column = is_edge && has_any({before.data() + before.size() - 1, line.data() + at}, ",;\t");
    if (!has_attributes_ && !has_own_column && could_be_in_name(before, line.substr(at)))
      throw text_.error(fmt::format("the {} in {} could start a comment, or be part of a name", line[at], quote(line)),
                        advice_on_names());
    return before;
  }
  return line;
}

void EdgeRows::split(std::string_view line) {
  fields_.clear();
  if (separator_ == blanks && !has_any(line, "\"")) {
    for (const std::string_view word : words_of(line)) fields_.push_back({word});
    return;
  }
  std::string spaced(line);
  if (separator_ == blanks) std::ranges::replace(spaced, '\t', ' ');
  CsvRow::State state = row_.start(spaced);
  while (state == CsvRow::State::open && separator_ != blanks && text_.next_raw()) state = row_.resume(text_.text());
  if (state != CsvRow::State::whole)
    throw first_line_.error(quote(line) + " has a quote that is not closed at the end of its name");
  for (std::size_t column = 0; column < row_.size(); column++)
    fields_.push_back({trimmed(row_[column]), row_.is_quoted(column)});
}

bool EdgeRows::next() {
  if (std::exchange(has_started_, true) && !text_.next()) return false;
  first_line_ = text_;
  has_attributes_ = false;
  split(without_remark(separator_ == '\t' ? text_.untrimmed() : text_.text()));
  return true;
}

}  // namespace minflip::detail
