// The vertices on one line of an edge list.
#pragma once

#include "io/import/graph_formats.hpp"
#include "io/text/csv_row.hpp"

namespace minflip::detail {

class EdgeLine {
 public:
  /// Looks at the lines of `text`, from the one in hand, to see how they are written.
  EdgeLine(GraphText text, bool csv);

  /// False if it has more than one reading; `fault` then says why.
  bool split(std::string_view line);
  /// Valid until the next line.
  const std::vector<std::string_view>& names() const { return names_; }
  const std::string& fault() const { return fault_; }
  const Advice& advice() const { return advice_; }
  /// Whether only blanks part its names, in a list whose other lines have separators or quotes.
  bool is_odd() const { return separated_ && !has_fields_; }
  /// Whether NetworkX's table of attributes follows, which makes it an edge for certain.
  bool has_attributes() const { return has_attributes_; }
  /// Whether its names may be anything: they are in quotes, or the format is stated.
  bool is_literal() const { return csv_ || (quoted_ && has_fields_); }

 private:
  bool take_fields(CsvRow& row, std::string_view line);
  bool cut_remarks(std::string_view& line);
  bool split_freely(std::string_view line);
  bool refuse(std::string cause, Advice advice = {});

  bool csv_, separated_ = false, has_fields_ = false, has_marks_ = false, has_attributes_ = false, quoted_ = false;
  CsvRow by_marks_{",;\t"}, by_blanks_{" \t"};
  std::vector<std::string_view> names_;
  std::string fault_;
  Advice advice_;
};

}  // namespace minflip::detail
