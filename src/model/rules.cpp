#include "model/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/budget.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t default_side = 5;

int reduced(std::int64_t step, int states) { return static_cast<int>((step % states + states) % states); }

std::vector<Tap> taps_of(Shape shape) {
  std::vector<Tap> taps;
  for (int row = -2; row <= 2; row++)
    for (int column = -2; column <= 2; column++) {
      const int distance = row * row + column * column;
      const bool covered = distance == 0 || (shape == Shape::cross && distance == 1) ||
                           (shape == Shape::x && distance == 2) || (shape == Shape::square && distance <= 2) ||
                           (shape == Shape::knight && distance == 5);
      if (covered) taps.push_back({row, column, 1});
    }
  return taps;
}

// On a small torus two taps may reach one cell: a stencil's steps add up there, and a shape changes it once.
std::vector<Tap> distinct_taps(const std::vector<Tap>& taps, bool add_up, const Rules& rules) {
  const auto rows = static_cast<int>(rules.rows()), columns = static_cast<int>(rules.columns());
  std::map<std::pair<int, int>, Tap> by_cell;
  for (const Tap& tap : taps) {
    const std::pair cell = rules.spec().wrap ? std::pair(reduced(tap.row, rows), reduced(tap.column, columns))
                                             : std::pair(tap.row, tap.column);
    const auto [found, fresh] = by_cell.try_emplace(cell, tap);
    if (!fresh && add_up) found->second.step += tap.step;
  }
  std::vector<Tap> distinct;
  for (const auto& [cell, tap] : by_cell)
    if (const int step = reduced(tap.step, rules.states())) distinct.push_back({tap.row, tap.column, step});
  return distinct;
}

Board own_shape(const Spec& spec) {
  const Board* sized = spec.goal.kind == Goal::Kind::board ? &spec.goal.board : spec.start ? &*spec.start : nullptr;
  Board board;
  board.rows = spec.rows != 0 ? spec.rows : sized != nullptr ? sized->rows : default_side;
  board.columns = spec.rows != 0 ? spec.columns : sized != nullptr ? sized->columns : default_side;
  if (sized != nullptr && sized->rows == board.rows && sized->columns == board.columns) board.holes = sized->holes;
  return board;
}

Values either(const Values& a, const Values& b) {
  Values joined = a.empty() ? b : a;
  if (!a.empty() && !b.empty())
    for (std::size_t i = 0; i < joined.word_count(); i++) joined.words()[i] |= b.words()[i];
  const bool none = std::all_of(joined.words(), joined.words() + joined.word_count(), std::logical_not<>());
  return none ? Values() : joined;
}

}  // namespace

bool board_fits(std::size_t places, int states, const Limits& limits) {
  const double bytes = row_bytes(static_cast<double>(places), states);
  return bytes <= 1 << 20 || Budget(limits).fits(bytes);
}

MoveSite::Kind kind_of(Shape shape) {
  using enum MoveSite::Kind;
  return shape == Shape::rows ? row : shape == Shape::columns ? column : shape == Shape::diagonals ? diagonal : cell;
}

Rules::Rules(const std::shared_ptr<const Spec>& spec) : Rules(spec, own_shape(*spec)) {}

Rules::Rules(std::shared_ptr<const Spec> spec, const Board& board)
    : spec_(std::move(spec)), rows_(board.rows), columns_(board.columns), own_holes_(board.holes) {
  check_shape(board);
  holes_ = either(spec_->holes, board.holes);
  const Values& goal_holes = spec_->goal.board.holes;
  for (std::size_t cell = 0; cell < goal_holes.size(); cell++)
    if (goal_holes[cell] != 0 && !is_hole(cell))
      throw InputError(
          fmt::format("the goal has a hole at row {}, column {}, where the board has a cell; "
                      "write _ in the board too, or ? in the goal",
                      cell / columns_ + 1, cell % columns_ + 1));

  using Kind = MoveSite::Kind;
  if (spec_->stencil) add_family({Kind::cell, 0, places(), std::nullopt, distinct_taps(*spec_->stencil, true, *this)});
  for (const Shape shape : spec_->shapes) {
    const Kind kind = kind_of(shape);
    Family family{kind, 0,
                  kind == Kind::row        ? rows_
                  : kind == Kind::column   ? columns_
                  : kind == Kind::diagonal ? 2
                                           : places(),
                  shape};
    if (family.local()) family.taps = distinct_taps(taps_of(shape), false, *this);
    add_family(std::move(family));
  }
  if (!spec_->moves.empty()) add_family({Kind::listed, 0, spec_->moves.size(), std::nullopt, {}});
  unit_costs_ = std::ranges::all_of(spec_->moves, [](const Move& move) { return move.cost == 1; });
  order_matters_ = spec_->order_matters();
}

void check_diagonals(const Spec& spec, std::size_t rows, std::size_t columns) {
  if (rows != columns && std::ranges::count(spec.shapes, Shape::diagonals) != 0)
    throw InputError(fmt::format("diagonals need a square board, not {}x{}", rows, columns));
}

void Rules::check_shape(const Board& board) const {
  const auto require_size = [&](std::size_t rows, std::size_t columns, std::string_view owner) {
    if (rows != rows_ || columns != columns_)
      throw InputError(fmt::format("the board is {}x{}, but {} is {}x{}", rows_, columns_, owner, rows, columns));
  };
  if (rows_ == 0 || columns_ == 0) throw InputError("the board has no cells");
  if (rows_ > max_cells / columns_)
    throw InputError(fmt::format("a board of {}x{} is over the limit of {} cells", rows_, columns_, max_cells));
  if (spec_->rows != 0) require_size(spec_->rows, spec_->columns, "the puzzle");
  if (spec_->goal.kind == Goal::Kind::board)
    require_size(spec_->goal.board.rows, spec_->goal.board.columns, "the goal");
  if (!board.holes.empty() && (board.holes.size() != places() || board.holes.bits_per_value() != 1))
    throw InputError("a board's holes need one bit for each place");
  check_diagonals(*spec_, rows_, columns_);
  for (const Move& move : spec_->moves) {
    std::size_t last = move.home.value_or(0);
    for (const auto& [cell, step] : move.changes) last = std::max(last, cell);
    for (const auto& [cell, state] : move.when) last = std::max(last, cell);
    if (last >= places())
      throw InputError(
          fmt::format("a move names cell {}, but a board of {}x{} has {}", last + 1, rows_, columns_, places()));
  }
}

void Rules::add_family(Family family) {
  family.first = moves_;
  if (family.count > 2 * max_cells - moves_)
    throw InputError(fmt::format("the puzzle has more than the limit of {} moves", 2 * max_cells));
  moves_ += family.count;
  families_.push_back(std::move(family));
}

bool Rules::fits(const Board& board) const {
  return board.rows == rows_ && board.columns == columns_ && (board.holes == own_holes_ || board.holes == holes_);
}

Board Rules::blank() const { return {rows_, columns_, Values(places(), states()), holes_, {}}; }

std::optional<Values> Rules::checked(const Values& cells) const {
  if (cells.size() != places())
    throw InputError(fmt::format("a board of {}x{} has {} cells, not {}", rows(), columns(), places(), cells.size()));
  for (std::size_t cell = 0; cells.bits_per_value() > 1 && cell < cells.size(); cell++)
    if (cells[cell] >= static_cast<std::uint32_t>(states()))
      throw InputError(
          fmt::format("cell {} is in state {}, but the states are 0 to {}", cell + 1, cells[cell], states() - 1));
  if (cells.bits_per_value() == (states() == 2 ? 1 : 8)) return std::nullopt;
  return repacked(cells, states());
}

int Rules::target(std::size_t cell) const {
  const Goal& goal = spec_->goal;
  if (goal.kind == Goal::Kind::board) return static_cast<int>(goal.board.cells[cell]);
  return goal.kind == Goal::Kind::on ? states() - 1 : 0;
}

int Rules::nearest_goal(const Values& cells) const {
  if (!uniform()) return 0;
  std::vector<std::size_t> in_state(states());
  for (std::size_t cell = 0; cell < cells.size(); cell++) in_state[cells[cell]] += counts(cell) ? 1 : 0;
  return static_cast<int>(std::ranges::max_element(in_state) - in_state.begin());
}

std::int64_t Rules::misses(const Values& cells) const {
  std::int64_t wrong = 0;
  const int goal = nearest_goal(cells);
  for (std::size_t cell = 0; cell < cells.size(); cell++) wrong += is_wrong(cells, cell, goal) ? 1 : 0;
  return wrong;
}

MoveSite Rules::site(std::size_t move) const {
  assert(move < moves_);
  std::size_t family = 0;
  while (move >= families_[family].first + families_[family].count) family++;
  return {families_[family].kind, move - families_[family].first, family};
}

std::optional<std::size_t> Rules::home(std::size_t move) const {
  const MoveSite where = site(move);
  if (where.kind == MoveSite::Kind::listed) return spec_->moves[where.index].home;
  return where.kind == MoveSite::Kind::cell ? std::optional(where.index) : std::nullopt;
}

bool Rules::exists(std::size_t move) const {
  if (holes_.empty()) return true;
  const auto cell = home(move);
  return !cell || !is_hole(*cell);
}

std::int64_t Rules::cost(std::size_t move) const {
  if (unit_costs_) return 1;
  const MoveSite where = site(move);
  return where.kind == MoveSite::Kind::listed ? spec_->moves[where.index].cost : 1;
}

Costs Rules::costs() const {
  std::vector<std::int64_t> weights(unit_costs_ ? 0 : moves_);
  for (std::size_t move = 0; move < weights.size(); move++) weights[move] = cost(move);
  return {states(), moves_, Metric::presses, std::move(weights)};
}

void Rules::add_taps(const Family& family, std::size_t cell, std::vector<Change>& all) const {
  all.reserve(family.taps.size());
  const auto rows = static_cast<int>(rows_), columns = static_cast<int>(columns_);
  for (const Tap& tap : family.taps) {
    int row = static_cast<int>(cell / columns_) + tap.row, column = static_cast<int>(cell % columns_) + tap.column;
    if (spec_->wrap) {
      row = reduced(row, rows);
      column = reduced(column, columns);
    }
    if (row >= 0 && row < rows && column >= 0 && column < columns)
      all.push_back({static_cast<std::size_t>(row) * columns_ + column, tap.step});
  }
}

std::vector<Change> Rules::changes(std::size_t move) const {
  if (!exists(move)) return {};
  const auto [kind, index, family] = site(move);
  std::vector<Change> all;
  const auto add_line = [&](std::size_t first, std::size_t stride, std::size_t length, std::size_t except) {
    for (std::size_t i = 0; i < length; i++)
      if (first + i * stride != except) all.push_back({first + i * stride, 1});
  };
  if (kind == MoveSite::Kind::listed) {
    for (const auto& [cell, step] : spec_->moves[index].changes) all.push_back({cell, reduced(step, states())});
  } else if (kind == MoveSite::Kind::row) {
    add_line(index * columns_, 1, columns_, places());
  } else if (kind == MoveSite::Kind::column) {
    add_line(index, columns_, rows_, places());
  } else if (kind == MoveSite::Kind::diagonal) {
    add_line(index == 0 ? 0 : columns_ - 1, index == 0 ? columns_ + 1 : columns_ - 1, rows_, places());
  } else if (!families_[family].local()) {
    add_line(index - index % columns_, 1, columns_, places());
    add_line(index % columns_, columns_, rows_, index);
  } else {
    add_taps(families_[family], index, all);
  }

  std::ranges::sort(all);
  for (std::size_t i = 1; i < all.size(); i++)
    if (all[i].cell == all[i - 1].cell) all[i].step = (all[i].step + std::exchange(all[i - 1].step, 0)) % states();
  std::erase_if(all, [&](const Change& change) { return change.step == 0 || is_hole(change.cell); });
  return all;
}

std::vector<Condition> Rules::conditions(std::size_t move) const {
  std::vector<Condition> all;
  if (const auto cell = home(move); cell && spec_->lit_only) all.push_back({*cell, 0, true});
  if (const MoveSite where = site(move); where.kind == MoveSite::Kind::listed)
    for (const auto& [cell, state] : spec_->moves[where.index].when) all.push_back({cell, state});
  return all;
}

std::vector<std::size_t> Rules::namesake_cells() const {
  if (spec_->moves.size() != places() || spec_->moves.front().home) return {};
  std::map<std::string, std::size_t> by_name;
  for (std::size_t cell = 0; cell < places(); cell++) by_name[spec_->cell_name(cell)] = cell;
  std::vector<std::size_t> cells;
  for (const Move& move : spec_->moves) {
    const auto found = by_name.extract(move.name.empty() ? std::to_string(cells.size() + 1) : move.name);
    if (found.empty()) return {};
    cells.push_back(found.mapped());
  }
  return cells;
}

}  // namespace minflip::detail
