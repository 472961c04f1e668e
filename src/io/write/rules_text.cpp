#include "io/write/rules_text.hpp"

#include <fmt/format.h>

#include "io/text/alphabet.hpp"
#include "io/text/text.hpp"
#include "io/write/wording.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_listed = 12;      // moves, states, or cells that a move turns
constexpr std::size_t moves_as_sample = 3;   // where there are more than that
constexpr std::size_t most_goal_cells = 36;  // of a goal that is written out

std::string size_words(const Rules& rules) {
  const Spec& spec = rules.spec();
  const Topology& topology = rules.topology();
  std::string text = spec.is_grid ? size_text(rules.size()) : counted(rules.places(), "cell");
  if (!rules.size().row_lengths.empty() && !topology.tiling().side_of(rules.size()))
    text = fmt::format("{} in {} lines", counted(rules.places(), "cell"), topology.rows());
  if (const std::size_t holes = support_size(rules.holes()); holes != 0) text += " with " + counted(holes, "hole");
  return spec.wrap ? text + ", edges joined" : text;
}

bool counts_up(const Alphabet& alphabet) {
  const std::uint64_t first = whole_number(alphabet.spell(0)).value_or(0);
  for (int state = 0; state < alphabet.states(); state++)
    if (whole_number(alphabet.spell(state)) != first + state) return false;
  return true;
}

std::string cycle_words(const Rules& rules) {
  const Spec& spec = rules.spec();
  if (spec.counters()) return "counters that never go round";
  const Alphabet alphabet(spec);
  const auto states = static_cast<std::size_t>(rules.states());
  std::vector<std::string> names;
  std::string text;
  if (rules.mixed()) {
    for (std::size_t cell = 0; cell < rules.places() && rules.places() <= most_listed; cell++)
      if (!rules.is_hole(cell)) names.push_back(std::to_string(rules.states(cell)));
    text = fmt::format("with {} from {}", names.empty() ? states_words(rules) : listed(names) + " states",
                       alphabet.spell(0));
  } else if (states == 2 || (!counts_up(alphabet) && states <= most_listed)) {
    for (std::size_t state = 0; state < states; state++) names.push_back(alphabet.spell(state));
    text = "states " + listed(names);
  } else {
    text = fmt::format("states {} to {}", alphabet.spell(0), alphabet.spell(states - 1));
  }
  if (spec.end_stops) return text + ", which stop at the ends";
  return states == 2 ? text : text + ", which go round";
}

std::string goal_words(const Rules& rules) {
  const Goal& goal = rules.spec().goal;
  const Alphabet alphabet(rules.spec());
  if (goal.kind == Goal::Kind::uniform) return "all cells alike";
  if (goal.kind == Goal::Kind::board)
    return rules.places() <= most_goal_cells ? inline_form(alphabet, goal.board, goal.open) : "the given pattern";
  if (goal.kind == Goal::Kind::on && rules.mixed()) return "each cell at its last state";
  return "every cell " + alphabet.spell(goal.kind == Goal::Kind::on ? rules.states() - 1 : goal.state);
}

std::string stencil_words(const std::vector<Tap>& taps) {
  constexpr int most_reach = 3;
  int height = 0, width = 0;
  for (const Tap& tap : taps) {
    height = std::max(height, std::abs(tap.row));
    width = std::max(width, std::abs(tap.column));
  }
  if (std::max(height, width) > most_reach)
    return fmt::format(" A press turns up to {}.", counted(taps.size(), "cell"));
  std::string steps;
  for (int row = -height; row <= height; row++)
    for (int column = -width; column <= width; column++) {
      const auto tap =
          std::ranges::find_if(taps, [&](const Tap& other) { return other.row == row && other.column == column; });
      if (!steps.empty()) steps += column == -width ? '/' : ' ';
      steps += std::to_string(tap == taps.end() ? 0 : tap->step);
    }
  return fmt::format(" A press adds {}, centred on its cell.", steps);
}

std::string press_words(const Rules& rules) {
  static constexpr auto turned = std::to_array<std::string_view>(
      {"a cell and the 4 beside it", "a cell and the 4 at its corners", "a cell and the 8 around it",
       "a cell and those a knight's move away", "a cell's row and column", "a row", "a column", "a long diagonal",
       "the 4 cells beside one, but not that one", "a hexagon and the 6 around it; they lie in rows",
       "a hexagon and the 6 around it; they stand in columns"});
  static_assert(turned.size() == static_cast<std::size_t>(Shape::hex_columns) + 1);
  const Spec& spec = rules.spec();
  if (spec.from_game_id) return " A press turns the cells that the game ID gives.";
  if (rules.has_pieces())
    return spec.pieces.size() == 1
               ? " The piece is laid once, as it is drawn."
               : fmt::format(" Each of the {} pieces is laid once, as it is drawn.", spec.pieces.size());
  if (spec.edges) {
    const auto& changes = spec.moves.front().changes;
    const bool turns_own = !changes.empty() && changes.front().first == 0;
    return turns_own ? " A press turns a vertex and its neighbours." : " A press turns just a vertex's neighbours.";
  }
  if (spec.stencil) return stencil_words(*spec.stencil);
  std::string text;
  for (const Shape shape : spec.shapes)
    text.append(text.empty() ? " A press turns " : ", or ").append(turned[static_cast<std::size_t>(shape)]);
  return text.empty() ? text : text + '.';
}

std::string limits_words(const Rules& rules) {
  const Spec& spec = rules.spec();
  std::string text;
  if (spec.has_backward_moves() && (rules.states() != 2 || spec.end_stops)) {
    const bool all =
        spec.reversible && std::ranges::none_of(spec.moves, [](const Move& move) { return move.reversible == false; });
    text += all ? " Each move can also be made backwards." : " Some moves can also be made backwards.";
  }
  if (spec.mode == Mode::lit_only && has_moves_on_cells(spec))
    text += fmt::format(" A cell at {} cannot be pressed.", Alphabet(spec).spell(0));
  if (spec.mode == Mode::unlit_only && has_moves_on_cells(spec))
    text += fmt::format(" Only a cell at {} can be pressed.", Alphabet(spec).spell(0));
  if (const std::size_t locked = support_size(spec.locked.cells); locked != 0)
    text += fmt::format(" {} locked.", counted(locked, "cell is", "cells are"));
  return text;
}

// "cells 1 and 2", "A and B", or on a grid "r1c1 and r1c2".
std::string cells_words(const Rules& rules, const std::vector<std::size_t>& cells) {
  const Spec& spec = rules.spec();
  std::vector<std::string> names;
  for (const std::size_t cell : cells) {
    const auto [row, column] = rules.topology().spot(cell);
    names.push_back(spec.is_grid ? fmt::format("r{}c{}", row + 1, column + 1) : printable(spec.cell_name(cell)));
  }
  return (!whole_number(names.front()) ? "" : cells.size() == 1 ? "cell " : "cells ") + listed(names);
}

// In the order of the cells, to be held against a row of steps.
std::string turns_words(const Rules& rules, std::size_t move) {
  std::vector<Change> changes = rules.steps(move);
  if (!rules.end_stops() && !rules.counters())
    std::erase_if(changes, [&](const Change& change) { return change.step % rules.states(change.cell) == 0; });
  if (changes.empty()) return "nothing";
  if (changes.size() > most_listed) return counted(changes.size(), "cell");
  const bool only_flips = rules.states() == 2 && !rules.end_stops();
  std::vector<std::string> turns;
  std::vector<std::size_t> alike;
  for (std::size_t index = 0; index < changes.size(); index++) {
    const auto [cell, step] = changes[index];
    alike.push_back(cell);
    if (index + 1 < changes.size() && (only_flips || changes[index + 1].step == step)) continue;
    turns.push_back(cells_words(rules, std::exchange(alike, {})));
    if (!only_flips) turns.back() += fmt::format(" {} {}", step > 0 ? "up" : "down", std::abs(step));
  }
  return listed(turns, ", and ");
}

std::string move_words(const Rules& rules, std::size_t move, const Move& entry) {
  std::string text = fmt::format("{} turns {}", move_name(rules, move), turns_words(rules, move));
  std::vector<std::string> needs;
  for (const auto& [cell, state] : entry.when)
    if (needs.size() < most_listed)
      needs.push_back(fmt::format("{} is {}", cells_words(rules, {cell}), Alphabet(rules.spec()).spell(state)));
  if (needs.size() < entry.when.size()) needs.emplace_back("so on");
  if (!needs.empty()) text += ", only while " + listed(needs);
  return entry.cost == 1 ? text : fmt::format("{}, at a cost of {}", text, entry.cost);
}

void write_moves(Writer& out, const Rules& rules, const TextStyle& style) {
  const std::vector<Move>& moves = rules.spec().moves;
  const std::size_t shown = moves.size() <= most_listed ? moves.size() : moves_as_sample;
  const std::size_t first = rules.moves() - moves.size();
  for (std::size_t index = 0; index < shown; index++)
    if (rules.exists(first + index)) write_item(out, move_words(rules, first + index, moves[index]), style);
  if (shown < moves.size()) write_item(out, fmt::format("and {} more moves", moves.size() - shown), style);
}

}  // namespace

std::string rules_text(const Rules& rules, const TextStyle& style) {
  const Spec& spec = rules.spec();
  return written([&](Writer& out) {
    if (spec.edges) out << printable(spec.title) << ": " << graph_words(spec) << '\n';
    write_wrapped(out,
                  fmt::format("Rules: {}, {}. Goal: {}.{}{}", size_words(rules), cycle_words(rules), goal_words(rules),
                              press_words(rules), limits_words(rules)),
                  style);
    if (!spec.edges && !spec.from_game_id) write_moves(out, rules, style);
  });
}

}  // namespace minflip::detail
