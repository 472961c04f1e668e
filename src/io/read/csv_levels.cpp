// CSV as in RFC 4180, with the separator that the headings show. A quoted field may hold line breaks.
#include <fmt/format.h>

#include <cstring>
#include <deque>
#include <utility>

#include "io/read/level_fields.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_columns = 1 << 16;

class Row {
 public:
  enum class State { whole, open, broken };

  explicit Row(char separator) : separator_(separator) {}

  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t first = index == 0 ? 0 : ends_[index - 1];
    return std::string_view(text_).substr(first, ends_[index] - first);
  }

  State start(std::string_view line) {
    text_.clear();
    ends_.clear();
    return read(line, false);
  }

  /// For the next line of a row that is `open`.
  State resume(std::string_view line) {
    text_ += '\n';
    return text_.size() > max_line_bytes ? State::broken : read(line, true);
  }

 private:
  State read(std::string_view line, bool quoted) {
    for (;; quoted = false) {
      if (const std::size_t first = line.find_first_not_of(' '); !quoted && first < line.size() && line[first] == '"') {
        quoted = true;
        line.remove_prefix(first + 1);
      }
      if (quoted && !read_quoted(line)) return State::open;
      const std::size_t end = std::min(line.find(separator_), line.size());
      if ((quoted && !trimmed(line.substr(0, end)).empty()) || ends_.size() == max_columns) return State::broken;
      if (!quoted) text_ += line.substr(0, end);
      ends_.push_back(text_.size());
      if (end == line.size()) return State::whole;
      line.remove_prefix(end + 1);
    }
  }

  // Returns whether the closing quote is on this line.
  bool read_quoted(std::string_view& line) {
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

  char separator_;
  std::string text_;
  std::vector<std::size_t> ends_;
};

// Less the apostrophe that keeps a spreadsheet from taking the field for a formula.
std::string_view unguarded(std::string_view field) {
  field = trimmed(field);
  const bool guarded = field.size() > 1 && field.front() == '\'' && std::strchr("=+-@", field[1]) != nullptr;
  return guarded ? field.substr(1) : field;
}

class CsvLevels final : public FieldReader {
 public:
  CsvLevels(LineReader& lines, char separator) : lines_(lines), row_(separator) {
    std::string_view line;
    lines_.next(line);
    headings_ = csv_headings(line, separator);
    while (!headings_.empty() && trimmed(headings_.back()).empty()) headings_.pop_back();
    for (const std::string& heading : headings_) roles_.push_back(level_key(heading));
  }

  bool next(LevelFields& level) override {
    for (std::string_view line; take_line(line);) {
      level.start(number_);
      if (!read_row(line, level)) return true;
      bool blank = true, repeats_headings = row_.size() >= headings_.size();
      for (std::size_t column = 0; column < row_.size(); column++) {
        const std::string_view field = unguarded(row_[column]);
        blank = blank && field.empty();
        if (column < headings_.size()) {
          repeats_headings = repeats_headings && field == trimmed(headings_[column]);
          level.set(roles_[column], headings_[column], field);
        } else if (!field.empty()) {
          level.refuse(fmt::format("{} lies beyond the {}; put a field that holds the separator in double quotes",
                                   quote(field), counted(headings_.size(), "heading")));
        }
      }
      if (!blank && !repeats_headings) return true;
    }
    return false;
  }

 private:
  bool take_line(std::string_view& line) {
    if (again_.empty()) {
      const bool more = lines_.next(line);
      number_ = lines_.number();
      return more;
    }
    line = held_ = std::move(again_.front());
    again_.pop_front();
    number_++;
    return true;
  }

  // A stray quote swallows the lines after it, so those are read again.
  bool read_row(std::string_view line, LevelFields& level) {
    Row::State state = row_.start(line);
    if (state == Row::State::whole) return true;
    const std::string first = quote(line);
    std::vector<std::string> swallowed;
    while (state == Row::State::open && take_line(line)) state = row_.resume(swallowed.emplace_back(line));
    if (state == Row::State::whole) return true;
    level.refuse(fmt::format("{} has a quote that is not closed at the end of its field", first));
    reread_ += swallowed.size();
    if (reread_ > 8 * lines_.number()) throw InputError("too many quotes are not closed", lines_.name(), level.line);
    again_.insert(again_.begin(), swallowed.begin(), swallowed.end());
    number_ = level.line;
    return false;
  }

  LineReader& lines_;
  Row row_;
  std::vector<std::string> headings_;
  std::vector<LevelKey> roles_;
  std::deque<std::string> again_;
  std::string held_;
  std::size_t number_ = 0, reread_ = 0;
};

}  // namespace

std::vector<std::string> csv_headings(std::string_view line, char separator) {
  Row row(separator);
  row.start(line);
  std::vector<std::string> headings;
  headings.reserve(row.size());
  for (std::size_t column = 0; column < row.size(); column++) headings.emplace_back(row[column]);
  return headings;
}

std::unique_ptr<FieldReader> csv_levels(LineReader& lines, char separator) {
  return std::make_unique<CsvLevels>(lines, separator);
}

}  // namespace minflip::detail
