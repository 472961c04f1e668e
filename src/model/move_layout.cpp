#include "model/move_layout.hpp"

#include <fmt/format.h>

#include <map>

#include "problem/placings.hpp"

namespace minflip::detail {
namespace {

std::vector<Tap> taps_of(Shape shape) {
  std::vector<Tap> taps;
  for (int row = -2; row <= 2; row++)
    for (int column = -2; column <= 2; column++) {
      const int distance = row * row + column * column;
      const bool covered = (distance == 0 && shape != Shape::neighbours) ||
                           ((shape == Shape::cross || shape == Shape::neighbours) && distance == 1) ||
                           (shape == Shape::x && distance == 2) || (shape == Shape::square && distance <= 2) ||
                           (shape == Shape::knight && distance == 5);
      if (covered) taps.push_back({row, column, 1});
    }
  return taps;
}

Values either(const Values& a, const Values& b) {
  Values joined = a.empty() ? b : a;
  if (!a.empty() && !b.empty())
    for (std::size_t i = 0; i < joined.word_count(); i++) joined.words()[i] |= b.words()[i];
  const bool none = std::all_of(joined.words(), joined.words() + joined.word_count(), std::logical_not<>());
  return none ? Values() : joined;
}

}  // namespace

MoveSite::Kind kind_of(Shape shape) {
  using enum MoveSite::Kind;
  return shape == Shape::rows ? row : shape == Shape::columns ? column : shape == Shape::diagonals ? diagonal : cell;
}

MoveLayout::MoveLayout(std::shared_ptr<const Spec> spec, const Board& board)
    : spec_(std::move(spec)), size_(size_of(board)) {
  check_shape(board);
  topology_ = Topology(size_, tiling_of(*spec_));
  holes_ = either(spec_->holes, board.holes);
  states_ = state_range(*spec_, holes_);
  add_families();
}

StateRange state_range(const Spec& spec, const Values& holes) {
  assert(holes.empty() || spec.cell_states.empty() || holes.size() == spec.cell_states.size());
  StateRange range{max_states, 0};
  for (std::size_t cell = 0; cell < spec.cell_states.size(); cell++)
    if (holes.empty() || holes[cell] == 0)
      range = {std::min(range.fewest, spec.cell_states[cell]), std::max(range.most, spec.cell_states[cell])};
  return range.most != 0 ? range : StateRange{spec.states, spec.states};
}

void check_diagonals(const Spec& spec, std::size_t rows, std::size_t columns) {
  if (rows != columns && std::ranges::count(spec.shapes, Shape::diagonals) != 0)
    throw InputError(fmt::format("diagonals need a square board, not {}x{}", rows, columns));
}

void MoveLayout::check_shape(const Board& board) const {
  const auto require_size = [&](const Size& size, std::string_view owner) {
    if (size != size_)
      throw InputError(fmt::format("the board is {}, but {} is {}", size_text(size_), owner, size_text(size)));
  };
  if (rows() == 0 || columns() == 0) throw InputError("the board has no cells");
  if (rows() > max_cells / columns())
    throw InputError(fmt::format("a board of {}x{} is over the limit of {} cells", rows(), columns(), max_cells));
  if (spec_->counters() && places() > max_counters)
    throw InputError(fmt::format("a board of {}x{} is over the limit of {} counters", rows(), columns(), max_counters));
  if (const auto& lengths = size_.row_lengths; !lengths.empty()) {
    if (!tiling_of(*spec_).staggered) throw InputError("only a hex board has rows of unequal length");
    if (size_of_rows(lengths) != size_ || std::ranges::min(lengths) == 0 || std::ranges::max(lengths) > places() ||
        std::ranges::adjacent_find(lengths, std::not_fn(rows_interlock)) != lengths.end())
      throw InputError("a hex board is held as one row, and the lengths of neighbouring rows differ by an odd number");
  }
  if (spec_->rows != 0) require_size(size_of(*spec_), "the puzzle");
  if (spec_->goal.kind == Goal::Kind::board) require_size(size_of(spec_->goal.board), "the goal");
  if (!spec_->cell_states.empty() && spec_->cell_states.size() != places())
    throw InputError(
        fmt::format("the board has {} places, but states are given for {}", places(), spec_->cell_states.size()));
  if (!board.holes.empty() && (board.holes.size() != places() || board.holes.bits_per_value() != 1))
    throw InputError("a board's holes need one bit for each place");
  check_diagonals(*spec_, rows(), columns());
  for (const Move& move : spec_->moves) {
    std::size_t last = move.home.value_or(0);
    for (const auto& [cell, step] : move.changes) last = std::max(last, cell);
    for (const auto& [cell, state] : move.when) last = std::max(last, cell);
    if (last >= places())
      throw InputError(
          fmt::format("a move names cell {}, but a board of {}x{} has {}", last + 1, rows(), columns(), places()));
  }
}

// On a small torus two taps may reach one cell: a stencil's steps add up there, and a shape changes it once.
std::vector<Tap> MoveLayout::distinct_taps(const std::vector<Tap>& taps, bool add_up) const {
  const auto rows = static_cast<int>(size_.rows), columns = static_cast<int>(size_.columns);
  std::map<std::pair<int, int>, Tap> by_cell;
  for (const Tap& tap : taps) {
    const std::pair cell =
        spec_->wrap ? std::pair(reduced(tap.row, rows), reduced(tap.column, columns)) : std::pair(tap.row, tap.column);
    const auto [found, fresh] = by_cell.try_emplace(cell, tap);
    if (!fresh && add_up) found->second.step += tap.step;
  }
  std::vector<Tap> distinct;
  const bool literal = spec_->end_stops || spec_->counters() || states_.mixed();
  for (const auto& [cell, tap] : by_cell)
    if (const int step = literal ? tap.step : reduced(tap.step, states_.most))
      distinct.push_back({tap.row, tap.column, step});
  return distinct;
}

void MoveLayout::add_families() {
  using Kind = MoveSite::Kind;
  if (spec_->stencil) add_family({Kind::cell, 0, places(), std::nullopt, distinct_taps(*spec_->stencil, true)});
  for (const Shape shape : spec_->shapes) {
    const Kind kind = kind_of(shape);
    Family family{kind, 0,
                  kind == Kind::row        ? rows()
                  : kind == Kind::column   ? columns()
                  : kind == Kind::diagonal ? 2
                                           : places(),
                  shape};
    if (shape == topology_.tiling().press) family.neighbours = topology_.tiling().neighbours.size();
    if (family.local()) family.taps = distinct_taps(taps_of(shape), false);
    add_family(std::move(family));
  }
  if (!spec_->moves.empty()) add_family({Kind::listed, 0, spec_->moves.size(), std::nullopt, {}});
  add_pieces();
}

void MoveLayout::add_pieces() {
  for (const Piece& piece : spec_->pieces) {
    add_family({MoveSite::Kind::piece, 0, count_placings(piece, rows(), columns())});
    if (moves_ > max_placings)
      throw InputError(fmt::format("on a board of {}x{} the pieces have over the limit of {} places in all", rows(),
                                   columns(), max_placings));
  }
}

void MoveLayout::add_family(Family family) {
  family.first = moves_;
  if (family.count > 2 * max_cells - moves_)
    throw InputError(fmt::format("the puzzle has more than the limit of {} moves", 2 * max_cells));
  moves_ += family.count;
  families_.push_back(std::move(family));
}

MoveSite MoveLayout::site(std::size_t move) const {
  assert(move < moves_);
  std::size_t family = 0;
  while (move >= families_[family].first + families_[family].count) family++;
  return {families_[family].kind, move - families_[family].first, family};
}

std::optional<std::size_t> MoveLayout::home(std::size_t move) const {
  const MoveSite where = site(move);
  if (where.kind == MoveSite::Kind::listed) return spec_->moves[where.index].home;
  return where.kind == MoveSite::Kind::cell ? std::optional(where.index) : std::nullopt;
}

void MoveLayout::add_taps(const Family& family, std::size_t cell, std::vector<Change>& all) const {
  all.reserve(family.taps.size());
  const auto rows = static_cast<int>(size_.rows), columns = static_cast<int>(size_.columns);
  for (const Tap& tap : family.taps) {
    int row = static_cast<int>(cell / size_.columns) + tap.row,
        column = static_cast<int>(cell % size_.columns) + tap.column;
    if (spec_->wrap) {
      row = reduced(row, rows);
      column = reduced(column, columns);
    }
    if (row >= 0 && row < rows && column >= 0 && column < columns)
      all.push_back({static_cast<std::size_t>(row) * size_.columns + column, tap.step});
  }
}

void MoveLayout::list_steps(std::size_t move, std::vector<Change>& all) const {
  const auto [kind, index, family] = site(move);
  assert(kind != MoveSite::Kind::piece);
  const auto add_line = [&](std::size_t first, std::size_t stride, std::size_t length, std::size_t except) {
    for (std::size_t i = 0; i < length; i++)
      if (first + i * stride != except) all.push_back({first + i * stride, 1});
  };
  if (kind == MoveSite::Kind::listed) {
    all.reserve(spec_->moves[index].changes.size());
    for (const auto& [cell, step] : spec_->moves[index].changes) all.push_back({cell, step});
  } else if (kind == MoveSite::Kind::row) {
    add_line(index * columns(), 1, columns(), places());
  } else if (kind == MoveSite::Kind::column) {
    add_line(index, columns(), rows(), places());
  } else if (kind == MoveSite::Kind::diagonal) {
    add_line(index == 0 ? 0 : columns() - 1, index == 0 ? columns() + 1 : columns() - 1, rows(), places());
  } else if (families_[family].neighbours != 0) {
    all.reserve(families_[family].reach());
    all.push_back({index, 1});
    for (const std::size_t cell : topology_.neighbours(index)) all.push_back({cell, 1});
  } else if (!families_[family].local()) {
    add_line(index - index % columns(), 1, columns(), places());
    add_line(index % columns(), columns(), rows(), index);
  } else {
    add_taps(families_[family], index, all);
  }
}

std::vector<Condition> MoveLayout::conditions(std::size_t move) const {
  std::vector<Condition> all;
  if (const auto cell = home(move); cell && spec_->mode != Mode::free)
    all.push_back(spec_->mode == Mode::lit_only ? Condition{*cell, 1, max_states - 1} : Condition{*cell, 0, 0});
  if (const MoveSite where = site(move); where.kind == MoveSite::Kind::listed)
    for (const auto& [cell, state] : spec_->moves[where.index].when) all.push_back({cell, state, state});
  return all;
}

}  // namespace minflip::detail
