// A board as a list of lists, or of strings, on one line or over several.
#pragma once

#include "io/text/board_builder.hpp"

namespace minflip::detail {

inline bool opens_list(char byte) { return byte == '[' || byte == '(' || byte == '{'; }
inline bool closes_list(char byte) { return byte == ']' || byte == ')' || byte == '}'; }

class NestedList {
 public:
  explicit NestedList(BoardBuilder& builder) : builder_(builder) {}

  void clear();
  bool is_open() const { return !closers_.empty(); }
  /// Takes a line of the list, and hands each finished row to the builder. Throws BoardFault.
  void add_line(std::string_view text, std::size_t line);
  /// Of a list that has closed: whether it held rows, and so was a whole board, rather than one row's cells.
  bool held_rows() const { return held_rows_; }

 private:
  void open(char bracket, std::string_view text, std::size_t line);
  void close(char bracket, std::string_view text, std::size_t line);
  void close_flat();
  bool close_strings();
  void refuse_loose_cells(std::size_t line) const;

  BoardBuilder& builder_;
  std::string closers_;  // the brackets that are owed
  std::string pending_;  // the text since the last bracket
  std::size_t pending_line_ = 0;
  bool held_rows_ = false;
};

}  // namespace minflip::detail
