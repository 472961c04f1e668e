#include "judges/judge_session.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "io/text/text.hpp"
#include "model/spec.hpp"

namespace minflip::detail {

std::string_view JudgeSession::next_line() {
  for (std::string_view text; lines_.next(text);)
    if (!trimmed(text).empty()) return trimmed(text);
  return {};
}

std::string_view JudgeSession::line(std::string_view wanted) {
  const std::string_view text = next_line();
  if (text.empty())
    throw InputError(fmt::format("the input ends where {} should be", wanted), lines_.name(), lines_.number() + 1);
  return text;
}

std::vector<std::size_t> JudgeSession::numbers(std::size_t count, std::string_view wanted, std::size_t least,
                                               std::size_t most) {
  const std::string_view text = line(wanted);
  const std::vector<std::string_view> words = words_of(text);
  std::vector<std::size_t> values;
  for (const std::string_view word : words) {
    const auto value = whole_number(word);
    if (!value || words.size() != count) throw error(fmt::format("{} stands where {} should be", quote(text), wanted));
    if (*value < least || *value > most)
      throw error(fmt::format("{} is not from {} to {}, in {}", quote(word), least, most, wanted));
    values.push_back(static_cast<std::size_t>(*value));
  }
  return values;
}

std::size_t JudgeSession::add_cells(std::string_view text, std::string_view symbols,
                                    std::vector<std::uint8_t>& cells) const {
  const std::size_t before = cells.size(), words = words_of(text).size();
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view here = rest;
    const char32_t character = folded(take_character(rest));
    if (is_blank(character)) continue;
    const auto found = std::ranges::find(symbols, character, [](char symbol) { return folded(symbol); });
    if (found == symbols.end())
      throw error(fmt::format("{} in the row {} is not a cell: use the characters of {}",
                              quote(here.substr(0, here.size() - rest.size())), quote(text), quote(symbols)));
    cells.push_back(static_cast<std::uint8_t>(found - symbols.begin()));
  }
  if (words != 1 && words != cells.size() - before)
    throw error(fmt::format("the row {} has both packed and spaced cells", quote(text)));
  return cells.size() - before;
}

Board JudgeSession::board(std::size_t rows, std::size_t columns, std::string_view symbols) {
  if (rows > max_cells / columns)
    throw error(fmt::format("a board of {}x{} is over the limit of {} cells", rows, columns, max_cells));
  const std::string wanted = fmt::format("a row of a {}x{} board", rows, columns);
  std::vector<std::uint8_t> cells;
  for (std::size_t row = 0; row < rows; row++) {
    const std::string_view text = line(wanted);
    if (const std::size_t width = add_cells(text, symbols, cells); width != columns)
      throw error(
          fmt::format("the row {} has {}, but the board is {}x{}", quote(text), counted(width, "cell"), rows, columns));
  }
  return board_of(rows, cells, symbols.size());
}

void JudgeSession::expect_end() {
  if (const std::string_view text = next_line(); !text.empty()) throw error(quote(text) + " follows the last case");
}

Result JudgeSession::solve(Solver& solver, const Board& board, const SolveOptions& options) {
  if (limits_.stop != nullptr && limits_.stop->load()) throw Stopped{Stop::signal};
  Result result = solver.solve(board, options, limits_);
  if (on_result_) on_result_(result);
  const bool proved = result.status == Status::optimal || result.status == Status::unsolvable;
  if (result.stopped != Stop::none || !proved)
    throw Stopped{result.stopped == Stop::none ? Stop::count : result.stopped};
  return result;
}

void JudgeSession::write_count(const Result& result, std::string_view impossible) {
  (result.status == Status::unsolvable ? out_ << impossible : out_ << result.cost) << '\n';
}

void JudgeSession::write_grid(const Values& presses, std::size_t columns) {
  for (std::size_t cell = 0; cell < presses.size(); cell++)
    out_ << presses[cell] << ((cell + 1) % columns == 0 ? '\n' : ' ');
}

Board board_of(std::size_t rows, const std::vector<std::uint8_t>& cells, std::size_t states) {
  Board board{rows, cells.size() / rows, Values(cells.size(), states)};
  for (std::size_t cell = 0; cell < cells.size(); cell++) board.cells.set(cell, cells[cell]);
  return board;
}

}  // namespace minflip::detail
