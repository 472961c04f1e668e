#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "io/read/rule_options.hpp"
#include "io/text/alphabet.hpp"
#include "io/text/text.hpp"
#include "io/write/toml_output.hpp"
#include "model/tiling.hpp"

namespace minflip::detail {
namespace {

// JSON's strings are a subset of TOML's.
std::string entry(std::string_view key, std::string_view text) {
  return fmt::format("{} = {}\n", key, json_string(text));
}

template <typename Items, typename Spell>
std::string list_entry(std::string_view key, const Items& items, Spell spell) {
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), spell);
  return fmt::format("{} = [{}]\n", key, listed(texts, ", "));
}

// With end stops, counters or mixed cells, steps that differ by K differ.
int plain_step(const Spec& spec, int step) {
  return spec.end_stops || spec.counters() || !spec.cell_states.empty() ? step : step % spec.states;
}

std::string goal_text(const Spec& spec) {
  const Alphabet alphabet(spec);
  const Goal& goal = spec.goal;
  if (goal.kind == Goal::Kind::state ||
      (goal.kind == Goal::Kind::on && alphabet.has_words() && spec.cell_states.empty()))
    return alphabet.spell(goal.kind == Goal::Kind::on ? spec.states - 1 : goal.state);  // a word may be "on"
  if (goal.kind != Goal::Kind::board) return goal.kind == Goal::Kind::on ? "on" : "uniform";
  const std::string text = inline_form(alphabet, goal.board, goal.open), word = lower_case(text);
  return word == "on" || word == "off" || word == "uniform" ? fmt::format("[{}]", text)
                                                            : text;  // symbols may spell a word
}

std::string stencil_text(const Spec& spec) {
  int height = 0, width = 0;
  std::map<std::pair<int, int>, int> steps;
  for (const Tap& tap : *spec.stencil) {
    height = std::max(height, std::abs(tap.row));
    width = std::max(width, std::abs(tap.column));
    steps[{tap.row, tap.column}] += tap.step;
  }
  const bool spaced = spec.states > 10 || spec.counters() ||
                      std::ranges::any_of(steps, [](const auto& each) { return each.second < 0; });
  std::string text;
  for (int row = -height; row <= height; row++)
    for (int column = -width; column <= width; column++) {
      const int step = plain_step(spec, steps[{row, column}]);
      if (!spec.counters() && std::abs(step) >= spec.states)
        throw InputError("a puzzle file cannot give a stencil a step beyond the last state");
      text += fmt::format("{}{}", column != -width ? (spaced ? " " : "") : row != -height ? "/" : "", step);
    }
  if (!spec.counters() || width != 0) return text;
  std::string list;  // a lone number in a row would pass for packed steps
  for (const std::string_view row : words_of(text, "/")) list += fmt::format("{}[{}]", list.empty() ? "" : ", ", row);
  return '[' + list + ']';
}

// Above ten states a run of digits could be one step, so there the rows are lists.
std::string piece_text(const Spec& spec, const Piece& piece) {
  std::vector<int> steps(piece.rows * piece.columns);
  for (const Tap& tap : piece.taps) steps[tap.row * piece.columns + tap.column] = tap.step;
  const bool is_packed = spec.states <= 10 && std::ranges::min(steps) >= 0;
  std::vector<std::string> rows(piece.rows);
  for (std::size_t place = 0; place < steps.size(); place++)
    rows[place / piece.columns] +=
        fmt::format("{}{}", is_packed || place % piece.columns == 0 ? "" : ", ", steps[place]);
  std::string text;
  for (const std::string& row : rows) text += (text.empty() ? "" : is_packed ? "/" : "], [") + row;
  return is_packed ? json_string(text) : "[[" + text + "]]";
}

std::string grid_table(const Spec& spec) {
  std::string text = "\n[grid]\n";
  const std::optional<std::size_t> side = tiling_of(spec).side_of(size_of(spec));
  if (side) text += fmt::format("size = {}\n", *side);
  if (spec.rows != 0 && spec.row_lengths.empty()) text += entry("size", size_text(size_of(spec)));
  if (!spec.holes.empty() || (!spec.row_lengths.empty() && !side))
    text += entry(
        "mask",
        inline_form(Alphabet(spec),
                    {spec.rows, spec.columns, Values(size_of(spec).places(), 2), spec.holes, {}, spec.row_lengths}));
  if (!spec.locked.cells.empty()) text += entry("locked", inline_form(Alphabet(2, {}), spec.locked));
  if (spec.wrap) text += "wrap = true\n";
  if (!spec.pieces.empty())
    return text + list_entry("pieces", spec.pieces, [&](const Piece& piece) { return piece_text(spec, piece); });
  if (spec.stencil) return text + entry("stencil", stencil_text(spec));
  return text + list_entry("press", spec.shapes, [](Shape shape) { return json_string(shape_name(shape)); });
}

std::string move_table(const Spec& spec, const Move& move, bool named) {
  const auto cell_text = [&](std::size_t cell) {
    return named ? json_string(spec.cell_names[cell]) : std::to_string(cell + 1);
  };
  const auto items = [&](const std::map<std::size_t, int>& values, const std::function<std::string(int)>& after_cell) {
    std::string all;
    for (const auto& [cell, value] : values) all += (all.empty() ? "" : ", ") + cell_text(cell) + after_cell(value);
    return all;
  };
  const auto number = [](int value) { return " = " + std::to_string(value); };
  const auto state = [&](int value) {
    return Alphabet(spec).digit_symbols() ? " = " + json_string(spec.symbols[value]) : number(value);
  };
  std::map<std::size_t, int> changes, when(move.when.begin(), move.when.end());
  for (const auto& [cell, step] : move.changes) changes[cell] = plain_step(spec, changes[cell] + step);
  // A file's moves belong to no cell, so what the mode asks of that cell is written as a condition.
  if (move.home && spec.mode != Mode::free) {
    const int needed = spec.mode == Mode::lit_only ? 1 : 0;
    if ((needed == 1 && spec.states != 2) || when.try_emplace(*move.home, needed).first->second != needed)
      throw InputError(
          fmt::format("a puzzle file cannot say that these moves need {} cell", needed == 1 ? "a lit" : "an unlit"));
  }
  if (move.home && !spec.holes.empty() && spec.holes[*move.home] != 0)
    throw InputError("a puzzle file cannot say that a listed move sits on a hole");
  if (move.home && !spec.locked.cells.empty() && spec.locked.cells[*move.home] != 0)
    throw InputError("a puzzle file cannot say that a listed move is locked");

  std::string text = "\n[[move]]\n";
  if (!move.name.empty()) text += entry("name", move.name);
  const bool all_ones = std::ranges::all_of(changes, [](const auto& change) { return change.second == 1; });
  text += all_ones ? "changes = [" + items(changes, [](int) { return ""; }) + "]\n"
                   : "changes = { " + items(changes, number) + " }\n";
  if (move.cost != 1) text += fmt::format("cost = {}\n", move.cost);
  if (move.reversible) text += fmt::format("reversible = {}\n", *move.reversible);
  if (!move.directions.empty()) text += list_entry("directions", move.directions, json_string);
  if (!when.empty()) text += "when = { " + items(when, state) + " }\n";
  return text;
}

}  // namespace

std::string to_toml(const Spec& spec) {
  if (!spec.is_grid && !spec.holes.empty()) throw InputError("a puzzle file cannot give holes to a list of cells");
  std::string text, symbols;
  if (!spec.title.empty()) text += entry("title", spec.title);
  if (!spec.cell_states.empty()) {
    text += list_entry("states", spec.cell_states, [](int count) { return std::to_string(count); });
  } else if (spec.states != 2 && !spec.counters()) {
    text += fmt::format("states = {}\n", spec.states);
  }
  for (const std::string& symbol : spec.symbols) symbols += symbol;
  if (!symbols.empty())
    text += Alphabet(spec).has_words() ? list_entry("symbols", spec.symbols, json_string) : entry("symbols", symbols);
  if (spec.goal.kind != Goal::Kind::off) text += entry("goal", goal_text(spec));
  if (spec.mode != Mode::free) text += entry("mode", mode_name(spec.mode));
  if (spec.end_stops || spec.counters()) text += entry("ends", spec.end_stops ? "stop" : "none");
  if (spec.reversible) text += "reversible = true\n";
  if (!spec.directions.empty()) text += list_entry("directions", spec.directions, json_string);
  if (spec.start) text += entry("start", inline_form(Alphabet(spec), *spec.start));

  // A graph's vertices may be named by numbers, which a file's cells may not.
  const auto is_name = [](const std::string& name) { return name.find_first_not_of("+-0123456789") != name.npos; };
  const bool named = !spec.cell_names.empty() && std::ranges::all_of(spec.cell_names, is_name);
  if (spec.is_grid) {
    text += grid_table(spec);
  } else {
    text += named ? list_entry("cells", spec.cell_names, json_string) : fmt::format("cells = {}\n", spec.columns);
  }
  for (const Move& move : spec.moves) text += move_table(spec, move, named);
  return text;
}

}  // namespace minflip::detail
