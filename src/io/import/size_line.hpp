// The line above a board that gives its size, as in the input of a contest. A line of numbers is a row if it can be
// one, so it is tried as the size only once it, or the line below it, has failed as a row.
#pragma once

#include "io/import/board_lines.hpp"

namespace minflip::detail {

class SizeLine {
 public:
  /// Both must outlive it.
  SizeLine(BoardBuilder& builder, BoardLines& lines) : builder_(builder), lines_(lines) {}

  /// Takes back the size that the board before was given.
  void start_board();
  /// The line in hand, which is the first below any title.
  void keep(std::string_view line) {
    top_ = line.size() <= most_bytes ? line : "";
    top_number_ = lines_.number();
  }
  /// After a fault on `line`, which is in hand. If the kept line is the size, gives that to the builder, and the board
  /// is to be read again from the next line. Otherwise it may add to the fault's advice.
  bool pass(BoardFault& fault, std::string_view line);
  /// Whether the line is another size, below a whole board that had one. A contest has no empty line between its cases.
  bool starts_next_case(std::string_view line) const { return is_passed_ && is_next_size(line); }

 private:
  static constexpr std::size_t most_bytes = 40;

  bool is_next_size(std::string_view line) const;

  BoardBuilder& builder_;
  BoardLines& lines_;
  std::string top_;
  std::size_t top_number_ = 0;
  bool is_passed_ = false;
  bool has_set_size_ = false;  // as the rules give none
};

}  // namespace minflip::detail
