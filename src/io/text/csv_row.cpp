// The library's own reader wants the number of columns at compile time, so this calls its policies for one field.
#include "io/text/csv_row.hpp"

#include <libfccp/csv.h>

#include "io/text/line_reader.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_columns = 1 << 16;

}  // namespace

CsvRow::State CsvRow::start(std::string_view line) {
  lines_ = line;
  return split();
}

CsvRow::State CsvRow::resume(std::string_view line) {
  lines_.append(1, '\n').append(line);
  if (lines_.size() > max_line_bytes) return State::broken;
  const bool may_close = std::ranges::count(line, '"') % 2 == 1;
  return may_close ? split() : State::open;
}

template <char separator>
CsvRow::State CsvRow::split_at() {
  using Plain = io::no_quote_escape<separator>;
  using Quoted = io::double_quote_escape<separator, '"'>;
  for (char* first = unescaped_.data(); fields_.size() < max_columns;) {
    first += std::strspn(first, separator == '\t' ? " " : " \t");
    // A quote within a field that has none around it, as in 5" nail, stands for itself.
    const bool is_quoted = *first == '"';
    char* last =
        first + ((is_quoted ? Quoted::find_next_column_end(first) : Plain::find_next_column_end(first)) - first);
    char* const next = *last == separator ? last + 1 : nullptr;
    if (is_quoted) {
      const std::ptrdiff_t quotes = std::count(first, last, '"');
      io::trim_chars<' ', '\t'>::trim(first, last);
      Quoted::unescape(first, last);
      if (quotes != 2 + 2 * std::count(first, last, '"')) return State::broken;
    }
    fields_.push_back({{first, last}, is_quoted});
    if (next == nullptr) return State::whole;
    first = next;
  }
  return State::broken;
}

CsvRow::State CsvRow::split() {
  unescaped_ = lines_;
  fields_.clear();
  try {
    switch (separator_) {
      case ';':
        return split_at<';'>();
      case '\t':
        return split_at<'\t'>();
      case '|':
        return split_at<'|'>();
      case ' ':
        return split_at<' '>();
      default:
        assert(separator_ == ',');
        return split_at<','>();
    }
  } catch (const io::error::escaped_string_not_closed&) {
    return State::open;
  }
}

char first_separator(std::string_view line) {
  const std::size_t first = line.find_first_of(",;\t");
  return first == std::string_view::npos ? ',' : line[first];
}

}  // namespace minflip::detail
