// Levels as CSV, with the separator that the headings show.
#include <fmt/format.h>

#include <cstring>
#include <deque>
#include <utility>

#include "io/import/level_fields.hpp"
#include "io/text/csv_row.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// Less the apostrophe that keeps a spreadsheet from taking the field for a formula.
std::string_view unguarded(std::string_view field) {
  field = trimmed(field);
  const bool guarded = field.size() > 1 && field.front() == '\'' && std::strchr("=+-@", field[1]) != nullptr;
  return guarded ? field.substr(1) : field;
}

class CsvLevels final : public FieldReader {
 public:
  CsvLevels(LineReader& lines, LevelKeys& keys, char separator) : lines_(lines), keys_(keys), row_(separator) {
    std::string_view line;
    lines_.next(line);
    row_.start(line);
    take_headings();
  }

  bool next(LevelFields& level) override {
    for (std::string_view line; take_line(line);) {
      level.start(number_);
      if (!read_row(line, level)) return true;
      if (holds_headings()) {
        take_headings();
        continue;
      }
      bool blank = true;
      for (std::size_t column = 0; column < row_.size(); column++) {
        const std::string_view field = unguarded(row_[column]);
        blank = blank && field.empty();
        if (column < headings_.size()) {
          level.set(roles_[column], headings_[column], field);
        } else if (!field.empty()) {
          level.refuse(fmt::format("{} lies beyond the {}; put a field that holds the separator in double quotes",
                                   quote(field), counted(headings_.size(), "heading")));
        }
      }
      if (!blank) return true;
    }
    return false;
  }

 private:
  void take_headings() {
    headings_.clear();
    for (std::size_t column = 0; column < row_.size(); column++) headings_.emplace_back(trimmed(row_[column]));
    while (!headings_.empty() && headings_.back().empty()) headings_.pop_back();
    roles_.clear();
    for (const std::string& heading : headings_) roles_.push_back(keys_.meet(heading));
    board_column_ = std::ranges::find_if(roles_, &KeyRole::gives_board) - roles_.begin();
  }

  // Packs that are joined keep their own. A level may be named "board", but its board is no key.
  bool holds_headings() const {
    std::string_view field = board_column_ < row_.size() ? trimmed(row_[board_column_]) : "";
    if (field.empty() || !is_letter(take_character(field)) ||
        keys_.role_of(row_[board_column_]).kind == LevelKey::other)
      return false;
    for (std::size_t column = 0; column < row_.size(); column++)
      if (keys_.role_of(row_[column]).gives_board()) return true;
    return false;
  }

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
    CsvRow::State state = row_.start(line);
    if (state == CsvRow::State::whole) return true;
    const std::string first = quote(line);
    std::vector<std::string> swallowed;
    while (state == CsvRow::State::open && take_line(line)) state = row_.resume(swallowed.emplace_back(line));
    if (state == CsvRow::State::whole) return true;
    level.refuse(fmt::format("{} has a quote that is not closed at the end of its field", first));
    reread_ += swallowed.size();
    if (reread_ > 8 * lines_.number()) throw InputError("too many quotes are not closed", lines_.name(), level.line);
    again_.insert(again_.begin(), swallowed.begin(), swallowed.end());
    number_ = level.line;
    return false;
  }

  LineReader& lines_;
  LevelKeys& keys_;
  CsvRow row_;
  std::vector<std::string> headings_;
  std::vector<KeyRole> roles_;
  std::deque<std::string> again_;
  std::string held_;
  std::size_t board_column_ = 0, number_ = 0, reread_ = 0;
};

}  // namespace

std::vector<std::string> csv_headings(std::string_view line, char separator) {
  CsvRow row(separator);
  row.start(line);
  std::vector<std::string> headings;
  headings.reserve(row.size());
  for (std::size_t column = 0; column < row.size(); column++) headings.emplace_back(row[column]);
  return headings;
}

std::unique_ptr<FieldReader> csv_levels(LineReader& lines, LevelKeys& keys, char separator) {
  return std::make_unique<CsvLevels>(lines, keys, separator);
}

}  // namespace minflip::detail
