#include "io/read/typed_input.hpp"

#include <fmt/format.h>

#include "io/import/level_fields.hpp"
#include "io/import/typed_row.hpp"
#include "io/read/rule_words.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

std::optional<std::int64_t> number_of(const Input& value) {
  if (value.truth() != nullptr) return *value.truth() ? 1 : 0;
  return value.whole() != nullptr ? std::optional(*value.whole()) : std::nullopt;
}

bool is_one_character(std::string_view text) {
  if (text.empty()) return false;
  take_character(text);
  return text.empty();
}

// Whether text in a list is meant as one cell, and not as a row. A mistyped word is still meant as one.
bool is_meant_as_cell(std::string_view text, const Alphabet& alphabet) {
  if (is_one_character(text)) return true;
  if (alphabet.counters()) return alphabet.state_of(text) != no_code && (text.front() != '0' || !whole_number(text));
  if (whole_number(text))
    return (alphabet.digit_runs() && text.front() != '0') || (alphabet.has_words() && alphabet.digit_symbols());
  return alphabet.has_words() && first_word(text) == text;
}

// As in text, where a symbol is a digit only symbols are read.
CellCode code_of(const Input& cell, const Alphabet& alphabet) {
  if (cell.is_nothing()) return alphabet.ascii_code('?') == open_code ? open_code : hole_code;
  if (const std::string* text = cell.text())
    return is_meant_as_cell(*text, alphabet) ? alphabet.state_of(*text) : no_code;
  const std::optional<std::int64_t> number = number_of(cell);
  if (!number || *number < 0) return no_code;
  if (alphabet.digit_symbols()) return alphabet.state_of(std::to_string(*number));
  return std::cmp_less_equal(*number, alphabet.largest()) ? static_cast<CellCode>(*number) : no_code;
}

CellCode signed_code_of(const Input& cell, const BoardBuilder& builder) {
  const std::int64_t* const number = cell.whole();
  const std::int64_t least = builder.alphabet().counters() ? -max_counter : 1 - max_states;
  const bool is_signed = number != nullptr && *number < 0 && *number >= least && builder.takes_signs();
  return is_signed ? static_cast<CellCode>(minus_code - *number) : code_of(cell, builder.alphabet());
}

// The symbols are the user's text, so what they are is part of the cause.
InputError no_cell(const std::string& cause, const Input& cell, const Alphabet& alphabet) {
  if (cell.text() != nullptr || alphabet.digit_symbols() || alphabet.counters())
    return InputError(cause + "; use " + alphabet.describe_states());
  return {cause, Advice{fmt::format("a state is a whole number from 0 to {}", alphabet.states() - 1)}};
}

void add_listed_row(const Input& row, BoardBuilder& builder) {
  const std::size_t number = builder.rows() + 1;
  if (const std::string* text = row.text()) return add_typed_row(builder, *text, 0);
  if (row.list() == nullptr || row.list()->empty())
    throw InputError(fmt::format("row {} is {}, which is not a row of cells", number, shown(row)));
  std::vector<CellCode> codes;
  codes.reserve(row.list()->size());
  for (const Input& cell : *row.list())
    if (codes.emplace_back(signed_code_of(cell, builder)) == no_code)
      throw no_cell(fmt::format("row {}, column {} is {}", number, codes.size(), shown(cell)), cell,
                    builder.alphabet());
  builder.add_cells(codes, 0);
}

// A part of the rules, which brings a size of its own.
BoardEntry read_listed_part(const Input& board, Alphabet alphabet, const Spec& spec) {
  BoardBuilder builder(std::move(alphabet), any_size(spec));
  BoardEntry entry;
  read_listed_board(board, builder, entry);
  return entry;
}

Goal goal_of_state(std::int64_t state) {
  return {.kind = state == 0 ? Goal::Kind::off : Goal::Kind::state, .state = state};
}

std::int64_t read_counter(const Input& counter) {
  const Alphabet alphabet(0, {});
  const CellCode code = alphabet.state_of(trimmed(spelt(counter)));
  if (code >= hole_code && code < minus_code) throw no_cell(shown(counter) + " is not a counter", counter, alphabet);
  return code < minus_code ? static_cast<std::int64_t>(code) : -static_cast<std::int64_t>(code - minus_code);
}

// Each is a whole number whose size is under the limit.
std::vector<std::int64_t> numbers_of_row(const Input& row, std::size_t number, std::string_view noun,
                                         std::int64_t limit) {
  if (row.list() == nullptr)
    throw InputError(fmt::format("row {} is {}", number, shown(row)),
                     Advice{fmt::format("give a list of {}s for each move", noun)});
  std::vector<std::int64_t> numbers;
  for (const Input& item : *row.list()) {
    const std::optional<std::int64_t> value = number_of(item);
    if (!value || *value <= -limit || *value >= limit)
      throw InputError(fmt::format("row {}, column {} is {}", number, numbers.size() + 1, shown(item)),
                       Advice{fmt::format("a {0} is a whole number from -{1} to {1}", noun, limit - 1)});
    numbers.push_back(*value);
  }
  return numbers;
}

}  // namespace

std::string shown(const Input& value) {
  if (value.text() != nullptr) return quote(*value.text());
  if (value.list() != nullptr) return value.list()->empty() ? "an empty list" : "a list";
  if (value.record() != nullptr) return "an object";
  return value.is_nothing() ? "nothing" : printable(spelt(value));
}

std::string spelt(const Input& value, char nothing) {
  if (value.text() != nullptr) return *value.text();
  if (value.truth() != nullptr) return *value.truth() ? "true" : "false";
  if (value.whole() != nullptr) return std::to_string(*value.whole());
  if (value.real() != nullptr) return fmt::format("{}", *value.real());
  if (value.foreign() != nullptr) return value.foreign()->name;
  if (value.record() != nullptr) return std::string(object_value);
  if (value.is_nothing()) return {};
  std::string text = "[";
  for (const Input& item : *value.list()) {
    if (text.size() > 1) text += ',';
    if (item.is_nothing()) {
      text += nothing;
    } else if (item.text() != nullptr) {
      text += '"' + *item.text() + '"';
    } else {
      text += spelt(item.truth() != nullptr ? Input(*number_of(item)) : item, nothing);
    }
  }
  return text + ']';
}

void read_listed_board(const Input& board, BoardBuilder& builder, BoardEntry& entry) {
  if (board.list() == nullptr) throw InputError("a board is text or a list, not " + shown(board));
  const auto is_row = [&](const Input& item) {
    return item.list() != nullptr || (item.text() != nullptr && !is_meant_as_cell(*item.text(), builder.alphabet()));
  };
  try {
    builder.clear();
    if (std::ranges::any_of(*board.list(), is_row)) {
      for (const Input& row : *board.list()) add_listed_row(row, builder);
    } else {
      add_listed_row(board, builder);
    }
    builder.finish(entry.board, entry.open, 0);
  } catch (const BoardFault& fault) {
    throw InputError(fault.cause, fault.advice);
  }
}

BoardEntry read_board(const Input& board, const Spec& spec, Reading reading) {
  if (board.text() != nullptr) return read_one_board(*board.text(), spec, reading);
  BoardBuilder builder(Alphabet(spec), shape_rule(spec));
  BoardEntry entry;
  read_listed_board(board, builder, entry);
  return entry;
}

std::int64_t read_state(const Input& state, const Spec& spec) {
  if (spec.counters()) return read_counter(state);
  if (state.text() != nullptr) return parse_state(*state.text(), spec);
  const Alphabet alphabet(spec);
  const CellCode code = code_of(state, alphabet);
  if (code >= hole_code) throw no_cell(shown(state) + " is not a state", state, alphabet);
  return static_cast<std::int64_t>(code);
}

Goal read_goal(const Input& goal, const Spec& spec) {
  if (goal.text() != nullptr) return parse_goal(*goal.text(), spec);
  if (goal.whole() != nullptr && *goal.whole() < 0) return parse_goal(spelt(goal), spec);
  if (goal.list() == nullptr) return goal_of_state(read_state(goal, spec));
  BoardEntry entry = read_open_board(goal, spec);
  if (entry.board.cells.size() == 1 && entry.open.empty() && entry.board.holes.empty())
    return goal_of_state(entry.board.cells[0]);
  return {Goal::Kind::board, std::move(entry.board), std::move(entry.open)};
}

BoardEntry read_open_board(const Input& board, const Spec& spec) {
  Alphabet alphabet(spec.states, spec.symbols, true);
  if (board.text() != nullptr) return read_one_board(*board.text(), alphabet, any_size(spec));
  return read_listed_part(board, std::move(alphabet), spec);
}

Board read_mask(const Input& mask, const Spec& spec) {
  if (mask.text() != nullptr) return parse_mask(*mask.text(), spec);
  Board board;
  try {
    board = read_listed_part(mask, Alphabet(spec), spec).board;
  } catch (const InputError&) {  // 0 and 1 are plain enough, even where they are not among the symbols
    board = read_listed_part(mask, Alphabet(2, {}), spec).board;
  }
  if (board.holes.empty()) throw InputError("it has no hole", Advice{"0 is a cell too, so write null or None on each"});
  return board;
}

Board read_locked(const Input& locked, const Spec& spec) {
  if (locked.text() != nullptr) return parse_locked(*locked.text(), spec);
  return read_listed_part(locked, Alphabet(2, {}), spec).board;
}

Wiring read_listed_moves(const Input::List& rows, MovesFormat format, int step_limit) {
  Wiring wiring;
  if (format == MovesFormat::lists) {
    for (const Input& row : rows)
      add_move_of_list(wiring, numbers_of_row(row, wiring.moves.size() + 1, "cell", max_listed_cells + 1));
    return wiring;
  }
  for (const Input& row : rows) {
    Move& move = wiring.moves.emplace_back();
    const std::size_t number = wiring.moves.size();
    const std::vector<std::int64_t> steps = numbers_of_row(row, number, "step", step_limit);
    if (number == 1) wiring.columns = steps.size();
    if (steps.size() != wiring.columns)
      throw InputError(
          fmt::format("row {} has {}, but row 1 has {}", number, counted(steps.size(), "step"), wiring.columns),
          Advice{"if a row lists the cells that its move turns, give {moves-format=lists}"});
    for (std::size_t cell = 0; cell < steps.size(); cell++)
      if (steps[cell] != 0) move.changes.emplace_back(cell, steps[cell]);
  }
  return wiring_of_table(std::move(wiring), format);
}

}  // namespace minflip::detail
