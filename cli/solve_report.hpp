// Where the results of `minflip solve` go: text, JSON, a table of sizes or graphs, and a picture.
#pragma once

#include "commands.hpp"
#include "io/write/svg_output.hpp"

namespace minflip::cli {

class SolveReport {
 public:
  SolveReport(const Arguments& arguments, Session& session);

  /// The results from now on are for this graph of a stream, and bear its name.
  void set_graph(std::string name) { graph_ = std::move(name); }
  /// Writes a result, and records what it means for the exit status.
  void add(const Puzzle& puzzle, const Board& board, const Result& result);
  void add_invalid(std::string_view name, std::string_view error);
  /// Saves the picture, if one was asked for.
  void finish();

 private:
  const detail::Rules& rules_for(const Puzzle& puzzle, const Board& board);
  bool has_rules_for(const Puzzle& puzzle, const Board& board) const;
  /// Unless they are those of the board before.
  void tell_rules(const Puzzle& puzzle, const Board& board);
  void add_row(const Board& board, const Result& result);
  void draw(const Puzzle& puzzle, const Board& board, const Result& result);

  const Arguments& arguments_;
  Session& session_;
  detail::TextStyle style_;
  std::string graph_;
  std::optional<detail::Rules> rules_;
  std::string told_rules_;
  std::vector<detail::Drawing> drawings_;
  std::size_t written_ = 0, drawn_cells_ = 0;
  bool picture_full_ = false;
};

}  // namespace minflip::cli
