#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "io/read/rule_options.hpp"
#include "io/text/alphabet.hpp"
#include "io/text/text.hpp"
#include "io/write/toml_output.hpp"

namespace minflip::detail {
namespace {

// JSON's strings are a subset of TOML's.
std::string entry(std::string_view key, std::string_view text) {
  return fmt::format("{} = {}\n", key, json_string(text));
}

std::string goal_text(const Spec& spec) {
  const Goal& goal = spec.goal;
  if (goal.kind != Goal::Kind::board) return goal.kind == Goal::Kind::on ? "on" : "uniform";
  const std::string text = inline_form(Alphabet(spec), goal.board, goal.open), word = lower_case(text);
  return word == "on" || word == "off" || word == "uniform" ? fmt::format("[{}]", text)
                                                            : text;  // symbols may spell a word
}

std::string stencil_text(const std::vector<Tap>& taps, int states) {
  int height = 0, width = 0;
  for (const Tap& tap : taps) {
    height = std::max(height, std::abs(tap.row));
    width = std::max(width, std::abs(tap.column));
  }
  Board stencil{static_cast<std::size_t>(2 * height + 1), static_cast<std::size_t>(2 * width + 1)};
  stencil.cells = Values(stencil.rows * stencil.columns, states);
  for (const Tap& tap : taps) {
    const std::size_t cell = (tap.row + height) * stencil.columns + tap.column + width;
    stencil.cells.set(cell, (stencil.cells[cell] + tap.step % states + states) % states);
  }
  return inline_form(Alphabet(states, {}), stencil);
}

std::string grid_table(const Spec& spec) {
  std::string text = "\n[grid]\n";
  if (spec.rows != 0) text += entry("size", fmt::format("{}x{}", spec.rows, spec.columns));
  if (!spec.holes.empty())
    text +=
        entry("mask", inline_form(Alphabet(spec), {spec.rows, spec.columns, Values(spec.holes.size(), 2), spec.holes}));
  if (spec.wrap) text += "wrap = true\n";
  if (spec.stencil) return text + entry("stencil", stencil_text(*spec.stencil, spec.states));
  std::vector<std::string> names;
  names.reserve(spec.shapes.size());
  for (const Shape shape : spec.shapes) names.push_back(json_string(shape_name(shape)));
  return text + fmt::format("press = [{}]\n", listed(names, ", "));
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
  for (const auto& [cell, step] : move.changes) changes[cell] = (changes[cell] + step) % spec.states;
  // A file's moves belong to no cell, so what the mode asks of that cell is written as a condition.
  if (move.home && spec.lit_only && (spec.states != 2 || when.try_emplace(*move.home, 1).first->second != 1))
    throw InputError("a puzzle file cannot say that these moves need a lit cell");
  if (move.home && !spec.holes.empty() && spec.holes[*move.home] != 0)
    throw InputError("a puzzle file cannot say that a listed move sits on a hole");

  std::string text = "\n[[move]]\n";
  if (!move.name.empty()) text += entry("name", move.name);
  const bool all_ones = std::ranges::all_of(changes, [](const auto& change) { return change.second == 1; });
  text += all_ones ? "changes = [" + items(changes, [](int) { return ""; }) + "]\n"
                   : "changes = { " + items(changes, number) + " }\n";
  if (move.cost != 1) text += fmt::format("cost = {}\n", move.cost);
  if (!when.empty()) text += "when = { " + items(when, state) + " }\n";
  return text;
}

}  // namespace

std::string to_toml(const Spec& spec) {
  if (!spec.is_grid && !spec.holes.empty()) throw InputError("a puzzle file cannot give holes to a list of cells");
  std::string text, symbols;
  if (!spec.title.empty()) text += entry("title", spec.title);
  if (spec.states != 2) text += fmt::format("states = {}\n", spec.states);
  for (const std::string& symbol : spec.symbols) symbols += symbol;
  if (!symbols.empty()) text += entry("symbols", symbols);
  if (spec.goal.kind != Goal::Kind::off) text += entry("goal", goal_text(spec));
  if (spec.lit_only) text += entry("mode", "lit-only");
  if (spec.start) text += entry("start", inline_form(Alphabet(spec), *spec.start));

  // A graph's vertices may be named by numbers, which a file's cells may not.
  const auto is_name = [](const std::string& name) { return name.find_first_not_of("+-0123456789") != name.npos; };
  const bool named = !spec.cell_names.empty() && std::ranges::all_of(spec.cell_names, is_name);
  std::vector<std::string> names;
  for (std::size_t cell = 0; named && cell < spec.columns; cell++) names.push_back(json_string(spec.cell_names[cell]));
  if (spec.is_grid) {
    text += grid_table(spec);
  } else {
    text += named ? fmt::format("cells = [{}]\n", listed(names, ", ")) : fmt::format("cells = {}\n", spec.columns);
  }
  for (const Move& move : spec.moves) text += move_table(spec, move, named);
  return text;
}

}  // namespace minflip::detail
