#include "io/import/edge_line.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view field_marks = ",;\t";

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

}  // namespace

EdgeLine::EdgeLine(GraphText text, bool csv) : csv_(csv) {
  do {
    if (!has_any(text.text(), csv ? field_marks : ",;\t\"")) continue;
    for (const char mark : std::string_view(csv ? "\t,;" : "")) {
      by_marks_ = CsvRow({&mark, 1});
      if (take_fields(by_marks_, text.text()) && names_.size() == 2) return;
    }
    // Tabs and blanks may be mixed at will, unless a name has a blank in it.
    separated_ = !csv && split(text.text()) && has_fields_ && names_.size() == 2 &&
                 (has_marks_ || words_of(names_[0]).size() + words_of(names_[1]).size() > 2);
  } while (!separated_ && text.next());
  if (csv) by_marks_ = CsvRow(",");
}

bool EdgeLine::refuse(std::string cause, Advice advice) {
  advice_ = std::move(advice);
  fault_ = std::move(cause);
  return false;
}

bool EdgeLine::take_fields(CsvRow& row, std::string_view line) {
  names_.clear();
  if (row.start(line) != CsvRow::State::whole) return false;
  for (std::size_t column = 0; column < row.size(); column++)
    if (const std::string_view field = trimmed(row[column]); !field.empty()) names_.push_back(field);
  return true;
}

bool EdgeLine::cut_remarks(std::string_view& line) {
  if (!has_any(line, "#%{")) return true;
  for (std::size_t at = next_remark(line, 0); at < line.size(); at = next_remark(line, at + 1)) {
    const std::string_view before = trimmed(line.substr(0, at)), after = line.substr(at + 1);
    const bool is_edge = split_freely(before) && names_.size() >= 2;
    if (line[at] == '{' && !is_edge) continue;
    // "Room #1" is a name, as is "Room # 1". Nothing goes on from a number, or from a name that is closed.
    const bool closed = is_edge && (!has_fields_ || is_real(names_.back()) || before.ends_with('"') ||
                                    has_any(line.substr(before.size() - 1, at + 1 - before.size()), field_marks));
    const bool reads_as_prose = after.empty() || has_any(after.substr(0, 1), " \t#%");
    const std::string_view remark = trimmed(after);
    const bool is_tag = is_real(remark) || (remark.size() == 1 && remark[0] >= 'A' && remark[0] <= 'Z');
    const bool could_go_on = !reads_as_prose || is_tag ||
                             (is_edge ? line[at] == '%' && words_of(names_.back()).size() > 1 : has_any(after, ",;"));
    if (line[at] != '{' && !closed && could_go_on && !(names_.size() == 1 && before == names_[0] && is_real(before)))
      return refuse(fmt::format("the {} in {} could start a comment, or be part of a name", line[at], quote(line)),
                    {"put such names in double quotes, or give {graph-format=csv}, which has no comments"});
    has_attributes_ = line[at] == '{';
    line = before;
    break;
  }
  return true;
}

bool EdgeLine::split_freely(std::string_view line) {
  quoted_ = has_any(line, "\"");
  has_marks_ = has_any(line, ",;");
  has_fields_ = false;
  if (!quoted_ && !has_any(line, field_marks)) {
    names_ = words_of(line);
    return true;
  }
  const bool whole = take_fields(by_marks_, line);
  has_fields_ = whole && names_.size() > 1;
  if (has_fields_ || (whole && names_.empty())) return true;
  if (whole && line.substr(line.find_first_not_of(",; \t")).starts_with('"')) {
    // A spreadsheet puts each line in quotes, if it has had them all in one column.
    has_fields_ = separated_;
    if (!separated_) names_ = words_of(names_[0], ",;\"");
    return true;
  }
  if (whole && !quoted_) {
    names_ = words_of(names_[0]);
    return true;
  }
  has_fields_ = take_fields(by_blanks_, line);
  return has_fields_ || refuse(quote(line) + " has a quote that is not closed at the end of its name");
}

bool EdgeLine::split(std::string_view line) {
  const std::string_view whole = line;
  has_attributes_ = false;
  if (csv_ && !take_fields(by_marks_, line))
    return refuse(quote(line) + " has a quote that is not closed at the end of its name");
  if (!csv_ && !(cut_remarks(line) && split_freely(line))) return false;
  if (names_.size() > 2)
    return refuse(
        fmt::format("{} is not an edge: give two vertices a line, with no weight; a name with a blank needs "
                    "commas between the names, and one with a comma needs double quotes",
                    quote(whole)));
  if (names_.empty() || (!csv_ && names_.size() == 1 && has_marks_ && !has_any(names_[0], ",;")))
    return refuse(quote(whole) + " lacks a vertex",
                  {"one with no edge stands alone on its line, or give {graph-format=csv}"});
  return true;
}

}  // namespace minflip::detail
