// The fields of one row of CSV, as in RFC 4180. A quoted field may hold line breaks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace minflip::detail {

class CsvRow {
 public:
  enum class State { whole, open, broken };

  /// The separator is a comma, a semicolon, a tab, a bar or a space.
  explicit CsvRow(char separator) : separator_(separator) {}

  std::size_t size() const { return fields_.size(); }
  /// Valid until the next line.
  std::string_view operator[](std::size_t index) const { return fields_[index].text; }
  bool is_quoted(std::size_t index) const { return fields_[index].is_quoted; }

  State start(std::string_view line);
  /// For the next line of a row that is `open`.
  State resume(std::string_view line);

 private:
  struct Field {
    std::string_view text;
    bool is_quoted = false;
  };

  State split();
  template <char separator>
  State split_at();

  char separator_;
  std::string lines_, unescaped_;  // the row as it came, and the copy that the parser writes in
  std::vector<Field> fields_;
};

/// The first comma, semicolon or tab of a line; a comma if it has none.
char first_separator(std::string_view line);

}  // namespace minflip::detail
