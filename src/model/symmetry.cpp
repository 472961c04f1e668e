#include "model/symmetry.hpp"

#include <map>
#include <numeric>

#include "base/budget.hpp"
#include "base/sorting.hpp"

namespace minflip::detail {
namespace {

// Up to this many changes, a grid's moves are compared one by one. That also finds the symmetries which only a small
// board has, as where part of a stencil never lands on it.
constexpr std::uint64_t most_compared_changes = 1 << 16;

// Sets are compared by the sum of a hash of their members, which needs no memory.
std::uint64_t hash_of(std::uint64_t value) {
  for (int round = 0; round < 3; round++) value = ((value ^ value >> 31) + 1) * 0x9e3779b97f4a7c15;
  return value ^ value >> 31;
}

// All that the rules say of the moves from `first` on, with their cells turned. Those that change nothing do not count.
std::uint64_t turned_moves(const Rules& rules, const Symmetry& turn, std::size_t first) {
  constexpr std::uint64_t change = 0, condition = 1;
  const auto item = [&](std::uint64_t kind, std::size_t cell, int value) {
    return hash_of(kind << 63 | std::uint64_t{turn(cell)} << 32 | static_cast<std::uint32_t>(value));
  };
  std::uint64_t all = 0;
  for (std::size_t forward = first; forward < rules.moves(); forward++)
    for (std::size_t move = forward; move == forward || (move == rules.opposite(forward) && rules.two_way(forward));
         move += rules.moves()) {
      const std::vector<Change> changes = rules.changes(move);
      if (changes.empty()) continue;
      auto sum = static_cast<std::uint64_t>(rules.cost(move));
      for (const auto& [cell, step] : changes) sum += item(change, cell, step);
      for (const auto& [cell, low, high] : rules.conditions(move)) sum += item(condition, cell, 256 * low + high);
      all += hash_of(sum);
    }
  return all;
}

std::uint64_t turned_stencil(const Spec& spec, const Symmetry& turn) {
  std::uint64_t sum = 0;
  for (const Tap& tap : spec.stencil.value_or(std::vector<Tap>())) {
    const auto [row, column, step] = turn(tap);
    sum += hash_of(hash_of(hash_of(row) + column) + step);
  }
  return sum;
}

// A picture is turned about its middle, which doubled offsets put on whole numbers.
std::uint64_t turned_pieces(const Rules& rules, const Symmetry& turn) {
  std::uint64_t all = 0;
  for (const Piece& piece : rules.pieces()) {
    const Tap span{static_cast<int>(piece.rows) - 1, static_cast<int>(piece.columns) - 1};
    std::uint64_t sum = hash_of(hash_of(std::abs(turn(span).row)) + std::abs(turn(span).column));
    for (const Tap& tap : piece.taps) {
      const auto [row, column, step] = turn(Tap{2 * tap.row - span.row, 2 * tap.column - span.column, tap.step});
      sum += hash_of(hash_of(hash_of(row) + column) + step);
    }
    all += hash_of(sum);
  }
  return all;
}

// Each named shape looks the same from every side, but for rows and columns, which a turn swaps.
bool plainly_symmetric(const Spec& spec) {
  return spec.moves.empty() && spec.pieces.empty() && !spec.stencil && spec.locked.cells.empty() &&
         std::ranges::count(spec.shapes, Shape::rows) == std::ranges::count(spec.shapes, Shape::columns);
}

bool cells_are_alike(const Spec& spec) {
  return spec.goal.kind != Goal::Kind::board && !state_range(spec, spec.holes).mixed();
}

// Its states, and what the goal asks of it.
std::int64_t role_of(const Rules& rules, std::size_t cell) {
  if (rules.is_hole(cell)) return 0;
  const std::int64_t asked = rules.counts(cell) ? 2 * rules.target(cell) + 1 : 0;
  return 512 * asked + rules.states(cell) + 1;
}

template <typename Role>
std::uint64_t turned_cells(const Rules& rules, const Symmetry& turn, Role role) {
  std::uint64_t sum = 0;
  for (std::size_t cell = 0; cell < rules.places(); cell++)
    sum += hash_of(hash_of(turn(cell)) + static_cast<std::uint64_t>(role(rules, cell)));
  return sum;
}

bool keeps_moves(const Rules& rules, const Symmetry& turn, const Rules& image, const Symmetry& unturned) {
  const Spec& spec = rules.spec();
  if (rules.has_pieces()) return turned_pieces(rules, turn) == turned_pieces(image, unturned);
  std::uint64_t changes = 0;
  for (const Family& family : rules.families())
    if (family.kind != MoveSite::Kind::listed)
      changes += std::uint64_t{family.count} * (family.reach() != 0 ? family.reach() : rules.rows() + rules.columns());
  if (changes <= most_compared_changes) return turned_moves(rules, turn, 0) == turned_moves(image, unturned, 0);
  const auto listed = [&](const Rules& each) { return each.moves() - spec.moves.size(); };
  const auto pressable = [](const Rules& each, std::size_t cell) { return each.pressable(cell) ? 1 : 0; };
  const bool keeps_lines = turn(Tap{1, 0}).row != 0 || std::ranges::count(spec.shapes, Shape::rows) ==
                                                           std::ranges::count(spec.shapes, Shape::columns);
  return keeps_lines && turned_stencil(spec, turn) == turned_stencil(spec, unturned) &&
         (spec.locked.cells.empty() ||
          turned_cells(rules, turn, pressable) == turned_cells(image, unturned, pressable)) &&
         turned_moves(rules, turn, listed(rules)) == turned_moves(image, unturned, listed(image));
}

bool keeps_rules(const Rules& rules, const Symmetry& turn, const Rules& image) {
  const Symmetry unturned(0, image);
  return turn.outline() == unturned.outline() &&
         (cells_are_alike(rules.spec()) ||
          turned_cells(rules, turn, role_of) == turned_cells(image, unturned, role_of)) &&
         (plainly_symmetric(rules.spec()) || keeps_moves(rules, turn, image, unturned));
}

bool is_symmetry(const Rules& rules, const Symmetry& turn) {
  const Spec& spec = rules.spec();
  if (rules.topology().staggered())
    return (plainly_symmetric(spec) && cells_are_alike(spec)) || keeps_rules(rules, turn, rules);
  if (turn.rows() != rules.rows() && (spec.rows != 0 || spec.goal.kind == Goal::Kind::board)) return false;
  if (spec.holes.empty() && plainly_symmetric(spec) && cells_are_alike(spec)) return true;
  const Board shape{turn.rows(), turn.columns(), {}, turn(rules.holes())};
  if (rules.fits(shape)) return keeps_rules(rules, turn, rules);
  try {
    return keeps_rules(rules, turn, Rules(rules.shared_spec(), shape));
  } catch (const InputError&) {
    return false;  // the goal needs a hole where the turned board has a cell
  }
}

}  // namespace

Symmetry::Symmetry(int which, const Rules& rules)
    : which_(which), rows_(rules.rows()), columns_(rules.columns()), old_columns_(columns_), down_(columns_) {
  rules.topology().staggered() ? turn_places(which, rules) : turn_rectangle(which, rules);
}

// The image of a rectangle is a rectangle, which needs no memory for each place.
void Symmetry::turn_rectangle(int which, const Rules& rules) {
  if ((which & 4) != 0) {
    std::swap(rows_, columns_);
    down_ = 1;
    across_ = rules.rows();
  }
  if ((which & 2) != 0) {
    origin_ += (rules.rows() - 1) * down_;
    down_ = 0 - down_;
  }
  if ((which & 1) != 0) {
    origin_ += (rules.columns() - 1) * across_;
    across_ = 0 - across_;
  }
  const Values holes = (*this)(rules.holes());
  outline_ = {rows_, columns_};
  outline_.insert(outline_.end(), holes.words(), holes.words() + holes.word_count());
}

// A turn of staggered rows has other rows, so its cells are listed in reading order, and the outline says where they
// lie.
void Symmetry::turn_places(int which, const Rules& rules) {
  const Topology& topology = rules.topology();
  std::vector<Offset> spots(rules.places());
  for (std::size_t cell = 0; cell < spots.size(); cell++) spots[cell] = topology.turned(which, cell);
  std::vector<std::uint32_t> order(spots.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](std::uint32_t cell) { return std::pair(rules.is_hole(cell), spots[cell]); });
  rows_ = 1;
  columns_ = spots.size();
  places_.resize(spots.size());
  // Where the rules tell cells apart, so does the place of a shape among its holes.
  outline_ = {spots.size(), plainly_symmetric(rules.spec()) && cells_are_alike(rules.spec()) ? 0 : topology.rows()};
  if (outline_.back() != 0)
    outline_.insert(outline_.end(), rules.holes().words(), rules.holes().words() + rules.holes().word_count());
  const auto [top, left] = spots[order.front()];
  for (std::uint32_t place = 0; place < order.size(); place++) {
    const auto [down, across] = spots[order[place]];
    places_[order[place]] = place;
    if (!rules.is_hole(order[place]))
      outline_.push_back(static_cast<std::uint64_t>(((down - top) << 32) + across - left));
  }
}

Values Symmetry::operator()(const Values& cells) const {
  Values image(cells.size(), cells.limit());
  for (std::size_t cell = 0, row = 0; cell < cells.size(); row++)
    for (std::size_t column = 0; column < old_columns_; column++, cell++)
      if (const std::int64_t state = cells[cell]) image.set(places_.empty() ? at(row, column) : places_[cell], state);
  return image;
}

Tap Symmetry::operator()(Tap tap) const {
  if ((which_ & 2) != 0) tap.row = -tap.row;
  if ((which_ & 1) != 0) tap.column = -tap.column;
  if ((which_ & 4) != 0) std::swap(tap.row, tap.column);
  return tap;
}

Values Symmetry::original(const Values& image) const {
  Values cells = image;
  for (std::size_t cell = 0; cell < cells.size(); cell++) cells.set(cell, image[(*this)(cell)]);
  return cells;
}

std::vector<Symmetry> symmetries_of(const Rules& rules) {
  std::vector<Symmetry> turns;
  for (int which = 0; which < rules.topology().turns(); which++)
    if (Symmetry turn(which, rules); which == 0 || is_symmetry(rules, turn)) turns.push_back(std::move(turn));
  return turns;
}

Stop limit_on_symmetries(const Spec& spec, std::size_t places, const Limits& limits) {
  constexpr double bytes_a_place = 240, seconds_a_place = 2.5e-6;
  if (!tiling_of(spec).staggered || places < most_compared_changes) return Stop::none;
  if (!Budget(limits).fits(bytes_a_place * static_cast<double>(places))) return Stop::memory;
  return limits.seconds > 0 && seconds_a_place * static_cast<double>(places) > limits.seconds ? Stop::time : Stop::none;
}

Values Shift::operator()(const Values& cells, std::size_t columns) const {
  Values image = cells;
  for (std::size_t first = 0; first < cells.size(); first += columns)
    for (std::size_t column = 0; column < columns; column++)
      image.set(first + column, cells[(first + down * columns) % cells.size() + (column + across) % columns]);
  return image;
}

std::vector<Shift> shifts_of(const Rules& rules) {
  const Spec& spec = rules.spec();
  if (!spec.wrap || !spec.moves.empty() || std::ranges::count(spec.shapes, Shape::diagonals) != 0) return {{}};
  const bool alike = cells_are_alike(spec) && rules.all_pressable();
  const auto role = [&](std::size_t row, std::size_t column) {
    const std::size_t cell = row % rules.rows() * rules.columns() + column % rules.columns();
    return std::pair(role_of(rules, cell), rules.pressable(cell));
  };
  const auto keeps_roles = [&](const Shift& shift) {
    for (std::size_t row = 0; row < rules.rows(); row++)
      for (std::size_t column = 0; column < rules.columns(); column++)
        if (role(row, column) != role(row + shift.down, column + shift.across)) return false;
    return true;
  };
  // A shift must take the rarest kind of cell to another, which rules out most at a glance.
  std::map<std::pair<std::int64_t, bool>, std::pair<std::size_t, std::size_t>> kinds;  // how many, and the last
  for (std::size_t cell = 0; !alike && cell < rules.places(); cell++) {
    auto& [count, last] = kinds[role(cell / rules.columns(), cell)];
    count++;
    last = cell;
  }
  const auto rarest = std::ranges::min_element(kinds, {}, [](const auto& kind) { return kind.second; });
  const std::size_t rare = alike ? 0 : rarest->second.second, row = rare / rules.columns();
  std::vector<Shift> shifts;
  for (std::size_t down = 0; down < rules.rows(); down++)
    for (std::size_t across = 0; across < rules.columns(); across++)
      if (alike || (role(row, rare) == role(row + down, rare + across) && keeps_roles({down, across})))
        shifts.push_back({down, across});
  return shifts;
}

}  // namespace minflip::detail
