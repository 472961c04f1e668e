#include "engine/pieces/piece_set.hpp"

#include <cassert>

#include "base/sorting.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail {
namespace {

laying::Shape shape_of(const Problem& problem, std::size_t number) {
  const Piece& piece = problem.pieces()[number];
  laying::Shape shape{piece.rows, piece.columns, piece.taps};
  shape.first_move = problem.placings(number).first;
  if (problem.placings(number).count != 0) {
    shape.down = problem.rows() - piece.rows + 1;
    shape.across = problem.columns() - piece.columns + 1;
  }
  for (std::size_t place = 0; place < shape.places(); place++)
    shape.usable += problem.exists(shape.first_move + place) ? 1 : 0;
  const std::size_t stride = piece.columns + 1;
  std::vector<std::uint8_t> touched((piece.rows + 1) * stride);
  for (const Tap& tap : piece.taps) {
    shape.steps.push_back({tap.row * problem.columns() + tap.column, tap.step});
    shape.total += tap.step;
    const std::size_t corner = tap.row * stride + tap.column;
    touched[corner] = touched[corner + 1] = touched[corner + stride] = touched[corner + stride + 1] = 1;
  }
  shape.outline = static_cast<std::size_t>(std::ranges::count(touched, 1));
  return shape;
}

}  // namespace

PieceSet::PieceSet(const Problem& posed, Budget& budget) : problem(posed), states(posed.states()) {
  budget.require(static_cast<double>(problem.places()));
  counted.resize(problem.places());
  for (std::size_t cell = 0; cell < counted.size(); cell++) counted[cell] = problem.counts(cell) ? 1 : 0;
  for (std::size_t number = 0; number < problem.pieces().size(); number++) {
    Shape& shape = shapes.emplace_back(shape_of(problem, number));
    while (!interchangeable(shapes[shape.kind], shape)) shape.kind++;
    total += shape.total;
    budget.spend(shape.places(), "pieces");
  }
}

bool PieceSet::interchangeable(const Shape& a, const Shape& b) const {
  if (a.down != b.down || a.across != b.across || a.steps != b.steps) return false;
  for (std::size_t place = 0; place < a.places(); place++)
    if (exists(a, place) != exists(b, place)) return false;
  return true;
}

Values PieceSet::word_of(const laying::Layout& layout) const {
  assert(layout.size() == shapes.size());
  Values word(problem.moves(), 2);
  for (const std::uint32_t move : layout) word.set(move, 1);
  return word;
}

Values PieceSet::refute(const Values& need, Budget& budget) {
  if (Values weights = refute_by_total(need); !weights.empty()) return weights;
  const auto cells = static_cast<double>(need.size());
  if (cells * cells * static_cast<double>(problem.moves()) > laying::tuning::max_shift_entries) return {};
  if (std::ranges::any_of(shapes, [](const Shape& shape) { return shape.usable == 0; })) return {};
  if (!shifts_) shifts_ = span_of_shifts(budget);
  Values gap = need;
  for (const Shape& shape : shapes) add_piece(gap, shape, first_place(shape), states - 1);
  const std::size_t stuck = shifts_->reduce(gap, gap.size());
  if (stuck == gap.size()) return {};
  return shifts_->separator(stuck, gap.size());
}

Values PieceSet::refute_by_total(const Values& need) const {
  if (problem.has_open_cells() || (static_cast<std::int64_t>(sum_of(need)) - total) % states == 0) return {};
  Values weights(need.size(), states);
  for (std::size_t cell = 0; cell < need.size(); cell++) weights.set(cell, counted[cell]);
  return weights;
}

void PieceSet::add_piece(Values& row, const Shape& shape, std::size_t place, int times) const {
  const std::size_t first = corner(shape, place);
  for (const auto& [offset, step] : shape.steps)
    if (counted[first + offset] != 0) row.set(first + offset, (row[first + offset] + times * step) % states);
}

std::size_t PieceSet::first_place(const Shape& shape) const {
  std::size_t place = 0;
  while (!exists(shape, place)) place++;
  return place;
}

// Most sets soon span all that keeps the total, and small pieces do so soonest.
Echelon PieceSet::span_of_shifts(Budget& budget) const {
  const auto cells = static_cast<std::size_t>(std::ranges::count(counted, 1));
  const std::size_t most = problem.has_open_cells() ? cells : cells - 1;
  Echelon span(states);
  const auto is_full = [&] {
    if (span.size() < most) return false;
    for (std::size_t row = 0; row < span.size(); row++)
      if (span.radix(row) != states) return false;
    return true;
  };
  std::vector<const Shape*> kinds;
  for (std::size_t piece = 0; piece < shapes.size(); piece++)
    if (shapes[piece].kind == piece) kinds.push_back(&shapes[piece]);
  sort_by(kinds, [](const Shape* shape) { return shape->steps.size(); });
  for (const Shape* shape : kinds)
    for (std::size_t last = first_place(*shape), place = last + 1; place < shape->places(); place++) {
      if (is_full()) return span;
      if (!exists(*shape, place)) continue;
      Values shift(counted.size(), states);
      add_piece(shift, *shape, place, 1);
      add_piece(shift, *shape, std::exchange(last, place), states - 1);
      span.insert(std::move(shift));
      budget.spend(counted.size() * span.size(), "pieces");
    }
  return span;
}

}  // namespace minflip::detail
