#include "io/import/move_table.hpp"

#include <fmt/format.h>

#include "io/import/move_lists.hpp"
#include "io/import/steps.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// A step is held as it is read, and again in its move; and a vector may have twice the room that it needs.
std::uint64_t bytes_to_read(std::string_view text) {
  std::uint64_t bytes = 2 * text.size();
  for (const char byte : text) {
    if (byte == '\n' || byte == '/' || byte == '[') bytes += sizeof(Move) + 16;
    if ((byte > '0' && byte <= '9') || byte == '#') bytes += 56;
  }
  return bytes;
}

Wiring read_table(std::string_view text, int step_limit, const std::string& source) {
  const Steps steps = read_steps(text, is_list_of_numbers(text), step_limit, square_tiling(), source);
  const auto [rows, columns, lengths] = steps.size;
  if (rows > max_listed_moves || columns > max_listed_cells)
    throw InputError(fmt::format("there are over {} moves or {} cells", max_listed_moves, max_listed_cells), source);
  std::string headings = "0";  // as pandas numbers its columns
  for (std::size_t column = 1; column < columns && !source.empty(); column++) headings += fmt::format(",{}", column);
  if (columns > 2 && text.starts_with(headings + '\n'))
    throw InputError(quote(headings) + " could be headings; remove them, or for a move write its 1 as +1", source, 1);
  Wiring wiring{.columns = columns, .moves = std::vector<Move>(rows)};
  for (const auto& [place, step] : steps.changes)
    wiring.moves[place / columns].changes.emplace_back(place % columns, step);
  return wiring;
}

Wiring transposed(const Wiring& table) {
  Wiring wiring{.columns = table.moves.size(), .moves = std::vector<Move>(table.columns)};
  for (std::size_t cell = 0; cell < table.moves.size(); cell++)
    for (const auto& [move, step] : table.moves[cell].changes) wiring.moves[move].changes.emplace_back(cell, step);
  return wiring;
}

void add_own_steps(Wiring& links) {
  if (links.moves.size() != links.columns)
    throw InputError(fmt::format("links have a row and a column for each cell, but these have {} and {}",
                                 counted(links.moves.size(), "row"), counted(links.columns, "column")));
  for (std::size_t cell = 0; cell < links.columns; cell++) {
    auto& changes = links.moves[cell].changes;
    const auto own = std::ranges::find_if(changes, [&](const auto& change) { return change.first >= cell; });
    if (own == changes.end() || own->first != cell) {
      changes.emplace(own, cell, 1);
    } else if (own->second != 1) {
      throw InputError(
          fmt::format("row {0}, column {0} is {1}, but the diagonal of links holds 0 or 1", cell + 1, own->second),
          Advice{"if the rows hold each move's own step, give {moves-format=rows}"});
    }
  }
}

bool has_empty_diagonal(const Wiring& wiring) {
  if (wiring.moves.size() != wiring.columns) return false;
  for (std::size_t cell = 0; cell < wiring.columns; cell++)
    for (const auto& change : wiring.moves[cell].changes)
      if (change.first == cell) return false;
  return true;
}

}  // namespace

std::optional<MovesFormat> parse_moves_format(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const std::ptrdiff_t index =
      std::ranges::find(moves_format_names, lower_case(trimmed(text))) - moves_format_names.begin();
  if (index == std::ssize(moves_format_names)) throw InputError(quote(text) + " is not rows, columns, lists or links");
  return static_cast<MovesFormat>(index);
}

Wiring read_moves(std::string_view text, std::optional<MovesFormat> format, int step_limit, Allowance& allowance,
                  const std::string& source) {
  allowance.take_at_once(bytes_to_read(text));
  if (format == MovesFormat::lists) return read_move_lists(text, source);
  if (format) {
    Wiring table = read_table(text, step_limit, source);
    return placing(source, 0, [&] { return wiring_of_table(std::move(table), *format); });
  }
  try {
    return read_table(text, step_limit, source);
  } catch (InputError& error) {
    if (std::ranges::none_of(text, is_letter))
      error.set_advice({(error.advice().text.empty() ? "give each move a step for every cell" : error.advice().text) +
                        "; or if a row lists the cells that its move turns, give {moves-format=lists}"});
    throw;
  }
}

Wiring wiring_of_table(Wiring table, MovesFormat format) {
  if (format == MovesFormat::columns) return transposed(table);
  if (format == MovesFormat::links) add_own_steps(table);
  return table;
}

void add_move_of_list(Wiring& wiring, const std::vector<std::int64_t>& cells) {
  if (wiring.moves.size() == max_listed_moves)
    throw InputError(fmt::format("there are over {} moves", max_listed_moves));
  auto& changes = wiring.moves.emplace_back().changes;
  constexpr auto most = static_cast<std::int64_t>(max_listed_cells);
  for (const std::int64_t cell : cells) {
    if (cell == 0)
      throw InputError(fmt::format("move {} names cell 0, but cells count from 1", wiring.moves.size()),
                       Advice{"add 1 to each number, or for a step on every cell give {moves-format=rows}"});
    if (cell < -most || cell > most) throw InputError(fmt::format("a puzzle has at most {} cells", most));
    changes.emplace_back(std::abs(cell) - 1, cell < 0 ? -1 : 1);
    wiring.columns = std::max(wiring.columns, changes.back().first + 1);
  }
  std::ranges::sort(changes);
  const auto twice = std::ranges::adjacent_find(changes, {}, &std::pair<std::size_t, int>::first);
  if (twice != changes.end())
    throw InputError(fmt::format("move {} names cell {} twice", wiring.moves.size(), twice->first + 1),
                     Advice{"for larger steps, write one for every cell and give {moves-format=rows}"});
}

void refuse_other_notation(const Wiring& wiring, const Spec& spec, const std::string& source) {
  int largest = 0;
  bool has_idle_move = false;
  for (const Move& move : wiring.moves) {
    has_idle_move = has_idle_move || move.changes.empty();
    for (const auto& [cell, step] : move.changes) largest = std::max(largest, std::abs(step));
  }
  if (!spec.end_stops && !spec.counters() && largest >= spec.states)
    throw InputError(
        fmt::format("a step of {} would go all the way round {} states, so each row could be a step for every cell, "
                    "or a list of the cells that a move turns",
                    largest, spec.states),
        Advice{"give {moves-format=rows} or {moves-format=lists}, or else more {states}"}, source);
  if ((spec.end_stops || has_idle_move) && has_empty_diagonal(wiring))
    throw InputError(
        "no move turns its own cell, so each row could be all the steps of a move, or just its links to the others",
        Advice{"give {moves-format=rows}, or {moves-format=links} if each move also takes its own cell forwards"},
        source);
}

}  // namespace minflip::detail
