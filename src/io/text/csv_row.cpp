#include "io/text/csv_row.hpp"

#include "io/text/line_reader.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_columns = 1 << 16;

}  // namespace

CsvRow::State CsvRow::start(std::string_view line) {
  text_.clear();
  ends_.clear();
  return read(line, false);
}

CsvRow::State CsvRow::resume(std::string_view line) {
  text_ += '\n';
  return text_.size() > max_line_bytes ? State::broken : read(line, true);
}

CsvRow::State CsvRow::read(std::string_view line, bool quoted) {
  for (;; quoted = false) {
    if (const std::size_t first = line.find_first_not_of(' '); !quoted && first < line.size() && line[first] == '"') {
      quoted = true;
      line.remove_prefix(first + 1);
    }
    if (quoted && !read_quoted(line)) return State::open;
    const std::size_t end =
        std::min(separators_.size() == 1 ? line.find(separators_[0]) : line.find_first_of(separators_), line.size());
    if ((quoted && !trimmed(line.substr(0, end)).empty()) || ends_.size() == max_columns) return State::broken;
    if (!quoted) text_ += line.substr(0, end);
    ends_.push_back(text_.size());
    if (end == line.size()) return State::whole;
    line.remove_prefix(end + 1);
  }
}

// Returns whether the closing quote is on this line.
bool CsvRow::read_quoted(std::string_view& line) {
  for (;;) {
    const std::size_t mark = line.find('"');
    text_ += line.substr(0, mark);
    if (mark == std::string_view::npos) return false;
    line.remove_prefix(mark + 1);
    if (!line.starts_with('"')) return true;
    text_ += '"';
    line.remove_prefix(1);
  }
}

}  // namespace minflip::detail
