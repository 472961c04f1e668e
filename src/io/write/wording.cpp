#include "io/write/wording.hpp"

#include <fmt/format.h>

#include "io/read/rule_options.hpp"
#include "io/read/rule_words.hpp"
#include "io/text/text.hpp"
#include "io/write/counter_words.hpp"
#include "io/write/marks.hpp"
#include "problem/placings.hpp"

namespace minflip::detail {
namespace {

std::string stop_words(const Result& result) {
  static constexpr std::array sentences = {"", " The time limit ended the search.",
                                           " The memory limit ended the search.",
                                           " The search was too large to finish.", " The search was interrupted."};
  if (result.stopped != Stop::count || result.solutions.empty())
    return sentences[static_cast<std::size_t>(result.stopped)];
  return fmt::format(" There are more shortest solutions than the limit of {}.", result.solutions.size());
}

std::string runs_words(const Result& result, std::string_view presses) {
  const std::string runs = fmt::format("{} of one move", counted(*result.runs, "run"));
  if (result.status == Status::optimal) return fmt::format("{}, proved fewest: {} in all.", runs, presses);
  const std::string bound = fmt::format(" No solution has under {} runs.", result.lower_bound);
  return fmt::format("{}, not proved fewest: {} in all.{}", runs, presses, result.lower_bound > 1 ? bound : "");
}

std::string answer_words(const Rules& rules, const Result& result) {
  const std::uint64_t total = sum_of(result.presses);
  if (rules.has_pieces())
    return counted(total, "piece") + (total == 1 ? " is laid" : " are laid") + ", and the goal is reached.";
  const bool proved = result.status == Status::optimal;
  std::string presses = counted(total, "press", "presses");
  if (rules.spec().end_stops) presses = counted(total, "move");
  const bool priced = !rules.unit_costs() || std::cmp_not_equal(total, result.cost);
  if (priced) presses += fmt::format(" at a cost of {}", result.cost);
  if (result.misses.value_or(0) != 0) {
    const std::string proof =
        proved ? "proved fewest" : fmt::format("not proved fewest: at least {} must", result.lower_bound);
    return fmt::format("After {}, {} wrong, {}.", presses, counted(*result.misses, "cell stays", "cells stay"), proof);
  }
  if (total == 0)
    return counted(0, rules.spec().end_stops ? "move" : "press", rules.spec().end_stops ? "" : "presses") +
           ": the board is at its goal already.";
  if (result.runs) return runs_words(result, presses);
  const std::string_view least = priced ? "cheapest" : "shortest";
  if (result.misses) return fmt::format("{}, not proved {}. No cell stays wrong.", presses, least);
  if (proved) return fmt::format("{}, proved {}.", presses, least);
  if (result.lower_bound <= 1) return fmt::format("{}, not proved {}.", presses, least);
  return fmt::format("{}, not proved {}: no solution is under {}.", presses, least, result.lower_bound);
}

std::string range_words(StateRange range) {
  if (range.most == 0) return "counters";
  return range.mixed() ? fmt::format("{} to {} states", range.fewest, range.most) : counted(range.most, "state");
}

// To a weighted sum of the cells, to which each adds the same wherever it lies.
std::uint64_t added_by_pieces(const Rules& rules, const Values& weights) {
  std::uint64_t sum = 0;
  for (std::size_t piece = 0; piece < rules.pieces().size(); piece++)
    for (const auto& [cell, step] : rules.changes(rules.first_place(piece).value())) sum += weights[cell] * step;
  return sum;
}

std::string site_name(const Rules& rules, std::size_t move) {
  const MoveSite site = rules.site(move);
  switch (site.kind) {
    case MoveSite::Kind::row:
      return fmt::format("row {}", site.index + 1);
    case MoveSite::Kind::column:
      return fmt::format("column {}", site.index + 1);
    case MoveSite::Kind::diagonal:
      return site.index == 0 ? "the \\ diagonal" : "the / diagonal";
    case MoveSite::Kind::cell:
      if (rules.families_on_cells() == 1) return cell_name(rules, site.index);
      return fmt::format("{} ({})", cell_name(rules, site.index), shape_name(*rules.families()[site.family].shape));
    case MoveSite::Kind::piece: {
      const auto [piece, top, left] = rules.matrix().placings->locate(move);
      return fmt::format("piece {} at {}", piece + 1, corner_words({top, left}));
    }
    case MoveSite::Kind::listed:
      break;
  }
  const Move& entry = rules.spec().moves[site.index];
  if (entry.name.empty()) return entry.home ? cell_name(rules, *entry.home) : fmt::format("move {}", site.index + 1);
  return whole_number(entry.name) ? "move " + entry.name : printable(entry.name);
}

}  // namespace

std::string_view column_word(const Rules& rules) { return rules.topology().staggered() ? "cell" : "column"; }

std::string cell_name(const Rules& rules, std::size_t cell) {
  const Spec& spec = rules.spec();
  if (const auto [row, column] = rules.topology().spot(cell); spec.is_grid)
    return fmt::format("row {}, {} {}", row + 1, column_word(rules), column + 1);
  const std::string name = printable(spec.cell_name(cell));
  const bool is_graph = !spec.moves.empty() && spec.moves.front().home;
  return whole_number(name) ? fmt::format("{} {}", is_graph ? "vertex" : "cell", name) : name;
}

std::string corner_words(std::pair<std::size_t, std::size_t> corner) {
  return fmt::format("row {}, column {}", corner.first + 1, corner.second + 1);
}

std::string direction_word(const Rules& rules, std::size_t move) {
  const MoveSite site = rules.site(move);
  const Spec& spec = rules.spec();
  const bool has_own = site.kind == MoveSite::Kind::listed && !spec.moves[site.index].directions.empty();
  const std::vector<std::string>& words = has_own ? spec.moves[site.index].directions : spec.directions;
  if (words.empty()) return rules.is_backward(move) ? "backwards" : "forwards";
  return printable(words[rules.is_backward(move) ? 1 : 0]);
}

std::string direction_of(const Rules& rules, std::size_t move) {
  return rules.two_way(move) || rules.is_backward(move) ? ' ' + direction_word(rules, move) : "";
}

std::string move_name(const Rules& rules, std::size_t move) {
  return site_name(rules, move) + direction_of(rules, move);
}

std::string press_name(const Rules& rules, std::size_t move, std::uint64_t times) {
  std::string name = move_name(rules, move);
  if (times <= 1) return name;
  if (rules.spec().end_stops) return fmt::format("{} ×{}", name, times);
  if (is_digit(name.back())) name += ',';  // "column 2, 3 times"
  return name + (times == 2 ? " twice" : fmt::format(" {} times", times));
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> runs_of(const std::vector<std::uint32_t>& sequence) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> runs;
  for (const std::uint32_t move : sequence) {
    if (runs.empty() || runs.back().first != move) runs.emplace_back(move, 0);
    runs.back().second++;
  }
  return runs;
}

std::vector<std::string> press_names(const Rules& rules, const Result& result) {
  std::vector<std::string> names;
  if (!result.sequence) {
    for (std::size_t forward = 0; forward < rules.moves(); forward++)
      for (std::size_t move = forward; move < result.presses.size(); move += rules.moves())
        if (result.presses[move] != 0) names.push_back(press_name(rules, move, result.presses[move]));
    return names;
  }
  for (const auto& [move, times] : runs_of(*result.sequence)) names.push_back(press_name(rules, move, times));
  return names;
}

std::string press_sentence(const Rules& rules, const Result& result) {
  const std::vector<std::string> names = press_names(rules, result);
  const bool commas = std::ranges::any_of(names, [](const std::string& name) { return name.find(',') != name.npos; });
  std::string text;
  for (const std::string& name : names)
    text.append(text.empty() ? "Press " : commas ? "; then " : ", then ").append(name);
  return text.empty() ? text : text + '.';
}

std::string verdict(const Rules& rules, const Result& result) {
  if (result.status == Status::unsolvable) return "Proved: there is no solution.";
  if (result.status != Status::unknown) return answer_words(rules, result) + stop_words(result);
  const std::string bound = fmt::format(" Any answer takes at least {}.", result.lower_bound);
  return fmt::format("No answer was found, and none is ruled out.{}{}",
                     result.lower_bound > 0 && !rules.has_pieces() ? bound : "", stop_words(result));
}

std::string certificate_words(const Rules& rules, const Board& board, const Result& result) {
  if (rules.counters()) return counter_certificate_words(rules, board, result);
  const auto [least, modulus] = lowest_terms(rules, result);
  std::uint64_t here = 0, wanted = 0, marked = 0, heaviest = 0, weight_sum = 0;
  for (std::size_t cell = 0; cell < least.size(); cell++) {
    const std::uint64_t weight = least[cell];
    if (weight == 0) continue;
    here += weight * board.cells[cell];
    wanted += weight * static_cast<std::uint64_t>(rules.target(cell));
    heaviest = std::max(heaviest, weight);
    weight_sum += weight;
    marked++;
  }
  const std::string_view whichever = rules.uniform() ? ", whichever state they all end in" : "";
  const bool counts_changes = rules.states() == 2 && !rules.has_pieces();
  if (counts_changes && marked == 1) return "No press changes the marked cell, and it must change.";
  if (counts_changes)
    return fmt::format(
        "Every press changes an even number of the {} marked cells, and an odd number of them must change{}.", marked,
        whichever);

  std::vector<std::string> values;
  for (const std::string& symbol : rules.spec().symbols)
    values.push_back(fmt::format("{} is {}", symbol, values.size()));
  const std::string key = values.empty() ? "" : fmt::format(" ({})", listed(values));
  const std::string goal = rules.uniform() && weight_sum % modulus != 0
                               ? "is that in no state that all cells can share"
                               : fmt::format("must become {}{}", wanted % modulus, whichever);
  const std::string course =
      rules.has_pieces() ? fmt::format("Each piece adds the same wherever it lies, so the remainder ends as {}, but",
                                       (here + added_by_pieces(rules, least)) % modulus)
                         : fmt::format("No press changes the remainder. It is {} on this board, and", here % modulus);
  return fmt::format("Add up the states of the marked cells{}{}, and divide by {}. {} {}.", key,
                     heaviest > 1 ? ", each as many times as its mark shows" : "", modulus, course, goal);
}

std::string search_words(const Rules& rules) {
  if (rules.counters()) return "A search has ruled out every number of presses.";
  if (rules.spec().mode == Mode::unlit_only && rules.spec().goal.kind == Goal::Kind::off)
    return "No sequence of allowed presses reaches the goal, in which every cell is 0. Should they all be lit?";
  if (!rules.has_pieces()) return "No sequence of allowed presses reaches the goal.";
  for (std::size_t piece = 0; piece < rules.pieces().size(); piece++)
    if (!rules.first_place(piece)) return fmt::format("Piece {} fits nowhere on this board.", piece + 1);
  return "No way to lay the pieces reaches the goal.";
}

std::string slip_words(const Rules& rules, const Result& result) {
  constexpr std::size_t most_named = 8;
  const Alphabet alphabet(rules.spec());
  std::string text;
  for (std::size_t i = 0; i < std::min(result.slips.size(), most_named); i++) {
    const auto [cell, state] = result.slips[i];
    text += fmt::format("{}{} at {}", i == 0 ? "" : "; ", alphabet.spell(state), cell_name(rules, cell));
  }
  if (text.empty()) return rules.has_pieces() ? "Was a cell or a piece copied wrongly?" : "";
  if (result.slips.size() > most_named) text += "; or others";
  return fmt::format("Was a cell copied wrongly? The board would be solvable with {}{}.",
                     result.slips.size() == 1 ? "" : "any one of these: ", text);
}

std::string count_words(const Rules& rules, std::uint64_t solutions) {
  const std::string_view least = rules.unit_costs() ? "shortest" : "cheapest";
  return solutions == 1 ? fmt::format("There is no other {} solution.", least)
                        : fmt::format("There are {} {} solutions.", solutions, least);
}

std::string graph_words(const Spec& spec) {
  return counted(spec.columns, "vertex", "vertices") + ", " + counted(spec.edges.value_or(0), "edge");
}

std::string states_words(const Spec& spec) { return range_words(state_range(spec, spec.holes)); }

std::string states_words(const Rules& rules) { return range_words(state_range(rules.spec(), rules.holes())); }

std::string summary(const Spec& spec) {
  std::vector<std::string> parts, moves;
  if (!spec.is_grid) {
    parts.push_back(counted(spec.columns, "cell"));
  } else {
    parts.push_back(spec.rows == 0 ? "any size" : size_text(size_of(spec)));
  }
  if (spec.wrap) parts.emplace_back("edges joined");
  if (state_range(spec, spec.holes).most != 2) parts.push_back(states_words(spec));
  if (!spec.pieces.empty()) moves.push_back(counted(spec.pieces.size(), "piece"));
  if (spec.stencil) moves.emplace_back("stencil");
  for (const Shape shape : spec.shapes) moves.emplace_back(shape_name(shape));
  if (!spec.moves.empty() || moves.empty()) moves.push_back(counted(spec.moves.size(), "move"));
  parts.push_back(listed(moves));
  if (spec.has_backward_moves()) parts.emplace_back("both ways");
  if (spec.end_stops) parts.emplace_back("end stops");
  if (!spec.locked.cells.empty()) parts.push_back(counted(support_size(spec.locked.cells), "locked cell"));
  if (spec.mode != Mode::free) parts.emplace_back(mode_name(spec.mode));
  constexpr std::array<std::string_view, 4> goals = {"goal off", "goal on", "goal uniform", "goal a pattern"};
  parts.emplace_back(spec.goal.kind == Goal::Kind::state
                         ? "goal " + Alphabet(spec).spell(spec.goal.state)
                         : std::string(goals[static_cast<std::size_t>(spec.goal.kind)]));
  return listed(parts, ", ");
}

}  // namespace minflip::detail
