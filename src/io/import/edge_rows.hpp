// The rows of an edge list, under one separator, and with no remarks.
#pragma once

#include "io/import/graph_formats.hpp"
#include "io/text/csv_row.hpp"

namespace minflip::detail {

/// As a separator: any run of spaces and tabs.
inline constexpr char blanks = ' ';

class EdgeRows {
 public:
  struct Field {
    std::string_view text;  ///< trimmed
    bool is_quoted = false;
  };

  /// `text` is on the first row. With `is_csv` there are no remarks.
  EdgeRows(const GraphText& text, char separator, bool is_csv)
      : text_(text), first_line_(text), row_(separator), separator_(separator), is_csv_(is_csv) {}
  EdgeRows(const EdgeRows&) = delete;

  /// False at the end. Throws InputError if a quote is not closed, or a remark could be part of a name.
  bool next();
  /// Valid until the next row. Under any separator but blanks, they may be empty.
  const std::vector<Field>& fields() const { return fields_; }
  /// Where the row starts.
  const GraphText& line() const { return first_line_; }
  /// Whether NetworkX's table of attributes follows, which makes it an edge for certain.
  bool has_attributes() const { return has_attributes_; }
  /// How to have a name read that could be something else.
  Advice advice_on_names() const;

 private:
  std::string_view without_remark(std::string_view line);
  void split(std::string_view line);

  GraphText text_, first_line_;
  CsvRow row_;
  char separator_;
  bool is_csv_, has_started_ = false, has_attributes_ = false;
  std::vector<Field> fields_;
};

}  // namespace minflip::detail
