#include "model/symmetry.hpp"

#include <bit>

namespace minflip::detail {
namespace {

using MoveKey = std::vector<std::uint64_t>;

// All that the rules say of each move, with its cells turned. Moves that change nothing make no difference.
std::vector<MoveKey> turned_moves(const Rules& rules, const Symmetry& turn) {
  constexpr std::uint64_t change = 0, condition = 1, lit = 2;
  const auto item = [&](std::uint64_t kind, std::size_t cell, int value) {
    return kind << 48 | std::uint64_t{turn(cell)} << 16 | static_cast<std::uint16_t>(value);
  };
  std::vector<MoveKey> keys;
  for (std::size_t move = 0; move < rules.moves(); move++) {
    MoveKey key;
    for (const auto& [cell, step] : rules.changes(move)) key.push_back(item(change, cell, step));
    if (key.empty()) continue;
    if (const MoveSite site = rules.site(move); site.kind == MoveSite::Kind::listed)
      for (const auto& [cell, state] : rules.spec().moves[site.index].when) key.push_back(item(condition, cell, state));
    if (const auto home = rules.home(move); home && rules.spec().lit_only) key.push_back(item(lit, *home, 0));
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

std::vector<std::uint64_t> shape_key(std::size_t rows, std::size_t columns, const Values& holes) {
  std::vector<std::uint64_t> key = {rows, columns};
  key.insert(key.end(), holes.words(), holes.words() + holes.word_count());
  return key;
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

const OrbitSet::Route& OrbitSet::route(const Board& board) {
  if (last_ != nullptr && last_->shape.rows == board.rows && last_->shape.columns == board.columns &&
      last_->shape.holes == board.holes)
    return *last_;
  Shape key = shape_key(board.rows, board.columns, board.holes);
  if (const auto known = routes_.find(key); known != routes_.end()) return *(last_ = &known->second);

  const Rules rules(spec_, board);
  Route route{{board.rows, board.columns, {}, board.holes}};
  Shape least;
  for (const Symmetry& turn : symmetries_of(rules)) {
    const Shape shape = shape_key(turn.rows(), turn.columns(), turn(rules.holes()));
    if (least.empty() || shape < least) {
      least = shape;
      route.turns.clear();
    }
    if (shape == least) route.turns.push_back(turn);
  }
  route.drawer = &drawers_.try_emplace(least, Drawer{BoardSet(rules.blank().cells.word_count())}).first->second;
  if (rules.states() == 2 && rules.places() <= 64)
    for (std::size_t i = 0; i < rules.places() * Symmetry::count; i++)
      route.images.push_back(route.turns[i % Symmetry::count % route.turns.size()](i / Symmetry::count));
  return *(last_ = &routes_.emplace(std::move(key), std::move(route)).first->second);
}

Values OrbitSet::least_image(const Route& route, const Values& cells) const {
  Values least(cells.size(), spec_->states);
  if (!route.images.empty() && cells.bits_per_value() == 1) {
    std::array<std::uint64_t, Symmetry::count> images{};
    for (std::uint64_t lit = cells.words()[0]; lit != 0; lit &= lit - 1) {
      const std::uint8_t* places = &route.images[std::countr_zero(lit) * Symmetry::count];
      for (int i = 0; i < Symmetry::count; i++) images[i] |= std::uint64_t{1} << places[i];
    }
    least.words()[0] = std::ranges::min(images);
    return least;
  }
  for (std::size_t cell = 0; cell < cells.size(); cell++) least.set(cell, cells[cell]);
  const Values packed = least;  // a caller's cells may take more bits than they need
  for (std::size_t i = 0; i < route.turns.size(); i++) {
    Values image = route.turns[i](packed);
    if (i == 0 || std::lexicographical_compare(image.words(), image.words() + image.word_count(), least.words(),
                                               least.words() + least.word_count()))
      least = std::move(image);
  }
  return least;
}

std::optional<std::size_t> OrbitSet::file(const Board& board, std::size_t label) {
  const Route& way = route(board);
  const auto [number, fresh] = way.drawer->boards.insert(least_image(way, board.cells).words());
  if (!fresh) return way.drawer->labels[number];
  way.drawer->labels.push_back(label);
  return std::nullopt;
}

bool OrbitSet::has(const Board& board) {
  const Route& way = route(board);
  return way.drawer->boards.find(least_image(way, board.cells).words()).has_value();
}

}  // namespace minflip::detail
