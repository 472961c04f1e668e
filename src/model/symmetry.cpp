#include "model/symmetry.hpp"

namespace minflip::detail {
namespace {

using MoveKey = std::vector<std::uint64_t>;

// All that the rules say of each move, with its cells turned. Moves that change nothing make no difference.
std::vector<MoveKey> turned_moves(const Rules& rules, const Symmetry& turn) {
  constexpr std::uint64_t change = 0, is_in = 1, is_not_in = 2;
  const auto item = [&](std::uint64_t kind, std::size_t cell, int value) {
    return kind << 48 | std::uint64_t{turn(cell)} << 16 | static_cast<std::uint16_t>(value);
  };
  std::vector<MoveKey> keys;
  for (std::size_t move = 0; move < rules.moves(); move++) {
    MoveKey key;
    for (const auto& [cell, step] : rules.changes(move)) key.push_back(item(change, cell, step));
    if (key.empty()) continue;
    for (const auto& [cell, state, negated] : rules.conditions(move))
      key.push_back(item(negated ? is_not_in : is_in, cell, state));
    std::ranges::sort(key);
    key.push_back(static_cast<std::uint64_t>(rules.cost(move)));
    keys.push_back(std::move(key));
  }
  std::ranges::sort(keys);
  return keys;
}

// Each named shape looks the same from every side, but for rows and columns, which a turn swaps.
bool plainly_symmetric(const Spec& spec) {
  return spec.moves.empty() && !spec.stencil &&
         std::ranges::count(spec.shapes, Shape::rows) == std::ranges::count(spec.shapes, Shape::columns);
}

bool keeps_goal(const Rules& rules, const Rules& image, const Symmetry& turn) {
  if (rules.spec().goal.kind != Goal::Kind::board) return true;
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    if (rules.counts(cell) != image.counts(turn(cell)) ||
        (rules.counts(cell) && rules.target(cell) != image.target(turn(cell))))
      return false;
  return true;
}

}  // namespace

Symmetry::Symmetry(int which, std::size_t rows, std::size_t columns)
    : rows_(rows), columns_(columns), old_columns_(columns), down_(columns), across_(1) {
  if ((which & 4) != 0) {
    std::swap(rows_, columns_);
    down_ = 1;
    across_ = rows;
  }
  if ((which & 2) != 0) {
    origin_ += (rows - 1) * down_;
    down_ = 0 - down_;
  }
  if ((which & 1) != 0) {
    origin_ += (columns - 1) * across_;
    across_ = 0 - across_;
  }
}

Values Symmetry::operator()(const Values& cells) const {
  Values image(cells.size(), std::uint64_t{1} << cells.bits_per_value());
  for (std::size_t cell = 0, row = 0; cell < cells.size(); row++)
    for (std::size_t column = 0; column < old_columns_; column++, cell++)
      if (const std::uint32_t state = cells[cell]) image.set((*this)(row, column), state);
  return image;
}

std::vector<Symmetry> symmetries_of(const Rules& rules) {
  const Spec& spec = rules.spec();
  std::vector<Symmetry> turns = {Symmetry(0, rules.rows(), rules.columns())};
  for (int which = 1; which < Symmetry::count; which++) {
    const Symmetry turn(which, rules.rows(), rules.columns());
    if (turn.rows() != rules.rows() && (spec.rows != 0 || spec.goal.kind == Goal::Kind::board)) continue;
    const Board shape{turn.rows(), turn.columns(), {}, turn(rules.holes())};
    bool goal_holes_kept = true;
    for (std::size_t cell = 0; cell < spec.goal.board.holes.size(); cell++)
      if (spec.goal.board.holes[cell] != 0 && (shape.holes.empty() || shape.holes[cell] == 0)) goal_holes_kept = false;
    if (!goal_holes_kept) continue;
    const Rules image(rules.shared_spec(), shape);
    if (image.holes() == shape.holes && keeps_goal(rules, image, turn) &&
        (plainly_symmetric(spec) ||
         turned_moves(rules, turn) == turned_moves(image, Symmetry(0, shape.rows, shape.columns))))
      turns.push_back(turn);
  }
  return turns;
}

}  // namespace minflip::detail
