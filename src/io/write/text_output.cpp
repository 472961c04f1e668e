#include "io/write/text_output.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"
#include "io/write/piece_text.hpp"
#include "io/write/wording.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_drawn_cells = 40'000;  // 200 x 200
constexpr std::size_t most_listed_presses = 10'000;
constexpr std::size_t most_single_lines = 25;  // past this, a row's presses share a line

bool is_drawn(const Rules& rules) { return rules.places() <= most_drawn_cells; }

void write_by_rows(Writer& out, const Rules& rules, const Values& presses, const TextStyle& style) {
  std::vector<std::string> columns;
  for (std::size_t move = 0; move < presses.size(); move++) {
    const MoveSite site = rules.site(move);
    const std::int64_t times = presses[move];
    if (site.kind != MoveSite::Kind::cell || site.family != 0 || rules.families().size() > 1) {
      if (times != 0) write_item(out, press_name(rules, move, times), style);
      continue;
    }
    const auto [row, column] = rules.topology().spot(site.index);
    if (times != 0)
      columns.push_back(times == 1 ? std::to_string(column + 1) : fmt::format("{} (x{})", column + 1, times));
    if (column + 1 != rules.topology().length(row) || columns.empty()) continue;
    write_item(out,
               fmt::format("row {}: {}{} {}", row + 1, column_word(rules), columns.size() == 1 ? "" : "s",
                           listed(columns, ", ")),
               style);
    columns.clear();
  }
}

void write_presses(Writer& out, const Rules& rules, const Result& result, const TextStyle& style) {
  if (rules.has_pieces()) return write_laid_pieces(out, rules, result, style);
  std::size_t pressed = 0;
  for (std::size_t move = 0; move < result.presses.size() && pressed <= most_listed_presses; move++)
    pressed += result.presses[move] != 0 ? 1 : 0;
  if (result.sequence) pressed = result.sequence->size();
  if (pressed == 0) return;
  if (pressed > most_listed_presses)
    return write_wrapped(out, "There are too many presses to list here: --json gives them all.", style);

  const Spec& spec = rules.spec();
  if (!spec.end_stops && (!spec.is_grid || (spec.shapes.empty() && !spec.stencil && !spec.moves.front().home))) {
    const std::string_view order = result.sequence ? " Keep to this order." : " Any order will do.";
    return write_wrapped(out, press_sentence(rules, result).append(pressed > 1 ? order : ""), style);
  }
  out << (spec.end_stops    ? "In this order:\n"
          : pressed == 1    ? "Press:\n"
          : result.sequence ? "Press, in this order:\n"
                            : "Press, in any order:\n");
  if (!result.sequence && pressed > most_single_lines && rules.directed_moves() == rules.moves())
    return write_by_rows(out, rules, result.presses, style);
  const std::vector<std::string> names = press_names(rules, result);
  const std::size_t digits = std::to_string(names.size()).size();
  for (std::size_t i = 0; i < names.size(); i++)
    out << "  " << (result.sequence ? fmt::format("{:>{}}. ", i + 1, digits) : "") << names[i] << '\n';
}

void write_verdict(Writer& out, const Rules& rules, const Result& result, const TextStyle& style) {
  for (const std::string& line : wrapped(verdict(rules, result), style.width))
    out << (style.colour ? "\x1b[1m" : "") << line << (style.colour ? "\x1b[0m\n" : "\n");
}

void write_all(Writer& out, const Rules& rules, const Board& board, const Result& result, const TextStyle& style) {
  write_verdict(out, rules, result, style);
  Result one;
  for (std::size_t i = 0; i < result.solutions.size(); i++) {
    if (i != 0 && style.goes_on && !style.goes_on(std::uint64_t{i} * (rules.places() + rules.moves()))) {
      out << fmt::format("\nThe other {} are left out, as the work must end: --json gives them all.\n",
                         result.solutions.size() - i);
      return;
    }
    one.presses = result.solutions[i];
    out << fmt::format("\nSolution {} of {}{}\n", i + 1, result.solutions.size(),
                       result.stopped == Stop::none ? "" : " or more");
    if (is_drawn(rules)) write_board(out, rules, board, press_marks(rules, one.presses), style);
    write_presses(out, rules, one, style);
  }
}

void write_refutation(Writer& out, const Rules& rules, const Board& board, const Result& result,
                      const TextStyle& style) {
  if (result.certificate.empty()) {
    write_wrapped(out, search_words(rules), style);
    if (rules.spec().end_stops && rules.directed_moves() == rules.moves())
      write_wrapped(out, "Each move goes one way only here. If it can go back too, make the moves reversible.", style);
  } else {
    write_wrapped(out, certificate_words(rules, board, result), style);
    if (!is_drawn(rules) && !rules.counters())
      write_wrapped(out, "The board is too large to draw: --json gives the marks.", style);
  }
  write_wrapped(out, slip_words(rules, result), style);
}

}  // namespace

void write_wrapped(Writer& out, std::string_view text, const TextStyle& style) {
  for (const std::string& line : wrapped(text, style.width)) out << line << '\n';
}

void write_item(Writer& out, std::string_view text, const TextStyle& style) {
  std::string_view indent = "  ";
  for (const std::string& line : wrapped(text, std::max<std::size_t>(style.width, 24) - 4)) {
    out << indent << line << '\n';
    indent = "    ";
  }
}

void write_text(Writer& out, const Rules& rules, const Board& board, const Result& result, const TextStyle& style) {
  if (!board.name.empty()) out << printable(board.name) << '\n';
  if (!result.solutions.empty()) return write_all(out, rules, board, result, style);
  if (is_drawn(rules)) {
    write_board(out, rules, board, result_marks(rules, result), style);
    out << '\n';
  }
  write_verdict(out, rules, result, style);
  if (result.has_answer()) write_presses(out, rules, result, style);
  if (result.solution_count && result.cost != 0) write_wrapped(out, count_words(rules, *result.solution_count), style);
  if (result.status == Status::unsolvable) write_refutation(out, rules, board, result, style);
}

}  // namespace minflip::detail
