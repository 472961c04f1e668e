// The lines of some boards, and the layouts that show only by looking ahead in them.
#pragma once

#include "io/text/board_builder.hpp"
#include "io/text/line_reader.hpp"

namespace minflip::detail {

class BoardLines {
 public:
  /// The builder gives the alphabet and the size. Both arguments must outlive this.
  BoardLines(LineReader& lines, const BoardBuilder& builder) : lines_(lines), builder_(builder) {}

  /// As LineReader's. Any other call that is not const ends the life of `line`.
  bool next(std::string_view& line) {
    if (!ahead_.empty()) return next_ahead(line);
    const bool more = lines_.next(line);
    number_ = lines_.number();
    return more;
  }
  std::size_t number() const { return number_; }
  const std::string& name() const { return lines_.name(); }
  /// The last line is given again.
  void put_back(std::string_view line);

  /// Whether it holds nothing but blanks and empty fields.
  bool is_empty(std::string_view line) const;
  /// Whether it is a spreadsheet's row whose first or last field is empty.
  static bool has_empty_edge(std::string_view line);

  /// After an empty line: if all but the first `done` rows of a board follow, each above one more, takes out those
  /// between them.
  bool join_spaced_rows(std::size_t done);
  /// After a row that stands alone: takes out the next paragraph, if that is one row which could lie below it. Returns
  /// its width, or else 0.
  std::size_t take_spaced_row(std::size_t width_above);
  /// Of the row that the next line starts with; 0 if it is empty, or there is none.
  std::size_t next_width();
  /// Puts back the last line. If it starts a range of just the board's size, in which no cell is 0 and a whole row or
  /// side is empty, the empty cells become 0.
  void fill_range(std::string_view line);

 private:
  struct Line {
    std::string text;
    std::size_t number = 0;
  };

  bool next_ahead(std::string_view& line);
  /// Null past the end.
  const std::string* peek(std::size_t index);
  bool is_one_row(std::string_view line) const;
  bool is_lone_row(std::string_view line, std::size_t width) const;

  LineReader& lines_;
  const BoardBuilder& builder_;
  std::vector<Line> ahead_;  // still to be given, from `first_` on
  std::string given_;
  std::size_t first_ = 0, number_ = 0;
};

}  // namespace minflip::detail
