// The fields of one row of CSV, as in RFC 4180. A quoted field may hold line breaks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace minflip::detail {

class CsvRow {
 public:
  enum class State { whole, open, broken };

  /// Any one of the characters separates two fields.
  explicit CsvRow(std::string_view separators) : separators_(separators) {}

  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t first = index == 0 ? 0 : ends_[index - 1];
    return std::string_view(text_).substr(first, ends_[index] - first);
  }

  State start(std::string_view line);
  /// For the next line of a row that is `open`.
  State resume(std::string_view line);

 private:
  State read(std::string_view line, bool quoted);
  bool read_quoted(std::string_view& line);

  std::string separators_, text_;
  std::vector<std::size_t> ends_;
};

}  // namespace minflip::detail
