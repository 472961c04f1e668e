#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/read/board_reader.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/text/text.hpp"

namespace minflip::web {
namespace {

using detail::Rules;
using detail::Spec;

// Each cell and move is a button, and a browser slows down with more.
constexpr std::size_t max_page_cells = std::size_t{128} * 128;

void check_size(std::size_t count, std::string_view what) {
  if (count > max_page_cells)
    throw InputError(fmt::format("this page takes up to {} {}, not {}; the minflip program takes more", max_page_cells,
                                 what, count));
}

// The command line's message for an unknown name gives a command to run, which is no help here.
std::string_view built_in_rules(std::string_view name) {
  if (const auto* puzzle = detail::find_built_in(name)) return puzzle->toml;
  std::vector<std::string_view> names;
  for (const auto& puzzle : detail::built_in_puzzles()) names.push_back(puzzle.name);
  throw InputError(
      fmt::format("there is no puzzle {}; the nearest name is {}", detail::quote(name), detail::nearest(name, names)));
}

bool named_after_cells(const Rules& rules) {
  const Spec& spec = rules.spec();
  if (spec.moves.size() != rules.places() || rules.moves() != rules.places()) return false;
  for (std::size_t i = 0; i < spec.moves.size(); i++) {
    const std::string name = spec.cell_names.empty() ? std::to_string(i + 1) : spec.cell_names[i];
    const bool by_number = spec.moves[i].name.empty() && spec.cell_names.empty();  // as a game ID's moves are
    if ((spec.moves[i].name != name && !by_number) || rules.is_hole(i)) return false;
  }
  return true;
}

}  // namespace

Spec read_rules(const Address& address) {
  if (!address.rules.empty() && !address.puzzle.empty()) throw InputError("give puzzle or rules, not both");
  const std::string name = address.puzzle.empty() ? "lights-out" : address.puzzle;
  Spec spec = address.rules.empty() ? detail::read_puzzle_file(built_in_rules(name), name, address.options)
                                    : detail::read_puzzle_file(address.rules, "rules", address.options);
  check_size(spec.rows * spec.columns, "cells");
  check_size(spec.moves.size(), "moves");
  return spec;
}

std::string write_cells(const Spec& spec, std::size_t columns, const std::vector<int>& cells) {
  const std::size_t places = cells.size();
  if (columns == 0 || places % columns != 0) throw InputError("the cells do not fill their rows");
  Board board{places / columns, columns, Values(places, spec.states), Values(places, 2)};
  Values open(places, 2);
  for (std::size_t i = 0; i < places; i++) {
    if (cells[i] == hole)
      board.holes.set(i, 1);
    else if (cells[i] == any)
      open.set(i, 1);
    else
      board.cells.set(i, cells[i] % spec.states);
  }
  return detail::inline_form(detail::Alphabet(spec), board, open);
}

Table::Laid Table::lay(const Address& address) {
  const auto spec = std::make_shared<const Spec>(read_rules(address));
  if (address.board.empty()) return {spec, spec->start ? *spec->start : Rules(spec).blank(), spec->start.has_value()};
  detail::BoardEntry entry = detail::read_one_board(address.board, *spec, "board");
  check_size(entry.board.cells.size(), "cells");
  return {entry.puzzle ? entry.puzzle->spec() : spec, std::move(entry.board), true, entry.puzzle.has_value()};
}

Table::Table(Laid laid)
    : laid_(std::move(laid)), rules_(laid_.spec, laid_.board), moves_are_cells_(named_after_cells(rules_)) {}

Spec Table::fitted() const {
  Spec spec = rules_.spec();
  spec.rows = rules_.rows();
  spec.columns = rules_.columns();
  spec.holes = rules_.holes();
  spec.start.reset();
  return spec;
}

std::vector<int> Table::goal() const {
  std::vector<int> cells(rules_.places());
  for (std::size_t i = 0; i < cells.size(); i++)
    cells[i] = rules_.is_hole(i) ? hole : rules_.counts(i) ? rules_.target(i) : any;
  return cells;
}

std::optional<std::size_t> Table::home(std::size_t move) const { return moves_are_cells_ ? move : rules_.home(move); }

Position Table::after(const std::vector<std::size_t>& moves) const {
  Position position;
  Values cells = board().cells;
  for (const std::size_t move : moves) {
    if (move >= rules_.moves() || !rules_.exists(move) || !rules_.allows(cells, move))
      throw InputError(fmt::format("move {} cannot be pressed on this board", move + 1));
    for (const auto [cell, step] : rules_.changes(move)) cells.set(cell, (cells[cell] + step) % rules_.states());
    position.cost += rules_.cost(move);
  }

  // Where any one state will do, the cells are judged against the commonest.
  std::vector<std::size_t> census(rules_.states());
  for (std::size_t i = 0; i < cells.size(); i++) census[cells[i]] += rules_.counts(i) ? 1 : 0;
  const auto commonest = static_cast<int>(std::max_element(census.begin(), census.end()) - census.begin());

  for (std::size_t i = 0; i < cells.size(); i++) {
    position.cells.push_back(rules_.is_hole(i) ? hole : static_cast<int>(cells[i]));
    if (rules_.counts(i) && position.cells[i] != (rules_.uniform() ? commonest : rules_.target(i)))
      position.wrong.push_back(i);
  }
  for (std::size_t move = 0; rules_.order_matters() && move < rules_.moves(); move++)
    if (rules_.exists(move) && !rules_.allows(cells, move)) position.barred.push_back(move);
  return position;
}

}  // namespace minflip::web
