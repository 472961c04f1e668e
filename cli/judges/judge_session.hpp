// What the judges share: strict reading of counts and boards, and a solver that gives proved answers or nothing.
#pragma once

#include "io/text/line_reader.hpp"
#include "io/text/writer.hpp"

namespace minflip::detail {

class JudgeSession {
 public:
  JudgeSession(LineReader& lines, Writer& out, const Limits& limits, std::function<void(const Result&)> on_result)
      : lines_(lines), out_(out), limits_(limits), on_result_(std::move(on_result)) {}

  Writer& out() { return out_; }
  InputError error(const std::string& cause) const { return lines_.error(cause); }

  /// The next line that is not blank, trimmed; empty at the end.
  std::string_view next_line();
  /// Likewise, but the end is an error that says what is missing.
  std::string_view line(std::string_view wanted);
  /// A line of `count` whole numbers, each from `least` to `most`.
  std::vector<std::size_t> numbers(std::size_t count, std::string_view wanted, std::size_t least, std::size_t most);
  /// Appends the states of a line's cells, packed or spaced, and returns how many there were.
  std::size_t add_cells(std::string_view text, std::string_view symbols, std::vector<std::uint8_t>& cells) const;
  /// One row a line. `symbols` has a character for each state.
  Board board(std::size_t rows, std::size_t columns, std::string_view symbols);
  void expect_end();

  /// An optimal or an unsolvable result. Throws Stopped for any other.
  Result solve(Solver& solver, const Board& board, const SolveOptions& options = {});
  /// Writes the fewest presses, or `impossible`, and ends the line.
  void write_count(const Result& result, std::string_view impossible = "-1");
  /// Writes press counts in spaced rows.
  void write_grid(const Values& presses, std::size_t columns);

 private:
  LineReader& lines_;
  Writer& out_;
  const Limits& limits_;
  std::function<void(const Result&)> on_result_;
};

Board board_of(std::size_t rows, const std::vector<std::uint8_t>& cells, std::size_t states);

}  // namespace minflip::detail
