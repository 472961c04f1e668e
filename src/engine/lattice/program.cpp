#include "engine/lattice/program.hpp"

#include <algorithm>

#include "algebra/reduction.hpp"
#include "algebra/whole_equations.hpp"

namespace minflip::detail {

std::optional<Integer> cost_of_point(const Unknowns& unknowns, const Tuple& point) {
  Integer cost;
  for (std::size_t i = 0; i < point.size(); i++) {
    if (point[i].sign() < 0 && !unknowns[i].two_way) return std::nullopt;
    cost.add_product(unknowns[i].price, magnitude(point[i]));
  }
  return cost;
}

std::vector<Relaxation::Part> Relaxation::parts_of(const Unknowns& unknowns) {
  std::vector<Part> parts;
  parts.reserve(2 * unknowns.size());
  for (std::size_t i = 0; i < unknowns.size(); i++) {
    if (unknowns[i].is_idle()) continue;
    if (unknowns[i].two_way) parts.push_back({i, true});
    parts.push_back({i, false});
  }
  return parts;
}

// The columns are the backward parts, and then the numbers of a place.
Relaxation::Relaxation(const Unknowns& unknowns, const Flat& flat, Effort& effort)
    : unknowns_(unknowns.size()),
      dimension_(flat.dimension()),
      parts_(parts_of(unknowns)),
      table_(parts_.size(), place_row(dimension_), dimension_ + std::ranges::count_if(parts_, &Part::backward),
             effort) {
  const std::size_t first_vector = table_.columns() - dimension_;
  std::size_t column = 1;
  for (std::size_t row = 0; row < parts_.size(); row++) {
    const std::size_t i = parts_[row].unknown;
    const Integer& price = unknowns[i].price;
    if (parts_[row].backward) {
      table_.at(row, column) = table_.at(row + 1, column) = 1;
      table_.at(cost_row(), column++) = price * 2;
      continue;
    }
    table_.at(row, 0) = flat.origin[i];
    table_.at(cost_row(), 0).add_product(price, flat.origin[i]);
    for (std::size_t vector = 0; vector < dimension_; vector++) {
      table_.at(row, first_vector + vector) = flat.basis[vector][i];
      table_.at(cost_row(), first_vector + vector).add_product(price, flat.basis[vector][i]);
    }
  }
  for (std::size_t vector = 0; vector < dimension_; vector++) table_.at(place_row(vector), first_vector + vector) = 1;
  const Integer some_cost = table_.at(cost_row(), 0);
  for (std::size_t j = 1; j < table_.columns(); j++) grain_ = gcd(grain_, table_.at(cost_row(), j));

  feasible_ = table_.find_vertex();
  if (!feasible_) return;
  [[maybe_unused]] const bool has_least = table_.minimise(cost_row());
  assert(has_least);
  bound_ = least();
  if (!grain_.is_zero()) bound_ += residue_of(some_cost - bound_, grain_);
}

Tuple Relaxation::contradiction() const {
  const Tuple by_row = table_.contradiction();
  Tuple weights(unknowns_);
  for (std::size_t row = 0; row < parts_.size(); row++) weights[parts_[row].unknown] += by_row[row];
  return weights;
}

Integer Relaxation::least() const { return ceiling_quotient(table_.at(cost_row(), 0), table_.denominator()); }

Tuple Relaxation::place() const {
  Tuple place(dimension_);
  for (std::size_t i = 0; i < dimension_; i++)
    place[i] = floor_quotient(table_.at(place_row(i), 0), table_.denominator());
  return place;
}

bool Relaxation::is_whole() const {
  for (std::size_t i = 0; i < dimension_; i++)
    if (!residue_of(table_.at(place_row(i), 0), table_.denominator()).is_zero()) return false;
  return true;
}

std::vector<double> Relaxation::near_point(const Simplex& table) const {
  std::vector<double> point(unknowns_);
  for (std::size_t row = 0; row < parts_.size(); row++)
    point[parts_[row].unknown] +=
        (parts_[row].backward ? -1 : 1) * near_quotient(table.at(row, 0), table.denominator());
  return point;
}

std::optional<Integer> Relaxation::dearest() const {
  Simplex table = table_;
  if (!table.minimise(cost_row(), -1)) return std::nullopt;
  return floor_quotient(table.at(cost_row(), 0), table.denominator());
}

std::vector<Relaxation::Extent> Relaxation::extents(const Integer& limit) const {
  Simplex table = table_;
  table.limit_next_row(limit);
  std::vector<Extent> extents(unknowns_);
  for (std::size_t row = 0; row < parts_.size(); row++) {
    Extent& extent = extents[parts_[row].unknown];
    (parts_[row].backward ? extent.backward : extent.forward) =
        table.minimise(row, -1) ? floor_quotient(table.at(row, 0), table.denominator()) : -1;
    const std::vector<double> corner = near_point(table);
    for (std::size_t i = 0; i < unknowns_; i++) extents[i].middle += corner[i] / static_cast<double>(parts_.size());
  }
  return extents;
}

Tuple Relaxation::reach(const std::vector<Extent>& extents) const {
  Tuple reach(dimension_);
  for (std::size_t column = 1; column < table_.columns(); column++) {
    const Part& part = parts_[table_.tight_row(column)];
    const Integer& extent = part.backward ? extents[part.unknown].backward : extents[part.unknown].forward;
    assert(extent.sign() >= 0);
    for (std::size_t i = 0; i < dimension_; i++)
      reach[i].add_product(magnitude(table_.at(place_row(i), column)), extent);
  }
  for (Integer& far : reach) far = far / table_.denominator() + 1;
  return reach;
}

std::vector<Relaxation::Margin> Relaxation::margins() const {
  std::vector<Margin> margins(unknowns_);
  for (std::size_t column = 1; column < table_.columns(); column++) {
    const Part& part = parts_[table_.tight_row(column)];
    (part.backward ? margins[part.unknown].backward : margins[part.unknown].forward) =
        near_quotient(table_.at(cost_row(), column), table_.denominator());
  }
  return margins;
}

BoundedProgram::BoundedProgram(Unknowns unbounded, Flat points, Effort& effort)
    : unknowns(std::move(unbounded)), flat(std::move(points)) {
  if (std::ranges::none_of(unknowns, &Integer::is_zero, &Unknown::price)) return;
  const Relaxation relaxation(unknowns, flat, effort);
  assert(relaxation.is_feasible());
  const std::vector<Relaxation::Extent> extents = relaxation.extents(relaxation.least());
  std::vector<WholeEquations::Row> seen;
  for (std::size_t i = 0; i < unknowns.size(); i++) {
    if (extents[i].forward.sign() < 0) {
      freed_.push_back(i);
      unknowns[i].two_way = true;
    }
    if (!unknowns[i].is_idle()) seen.push_back({{i, 1}});
  }
  if (seen.size() == unknowns.size()) return;
  const WholeEquations split(std::move(seen), flat.basis, unknowns.size(), effort);
  idle_ = split.kernel();
  if (idle_.empty()) return;
  flat.basis = split.pivots();
  reduce_basis(idle_, effort);
}

// The fewest presses in fractions, where each freed count is kept high enough that rounding leaves it above 0.
Tuple BoundedProgram::restore(Tuple point, Effort& effort) const {
  if (idle_.empty()) return point;
  Unknowns presses(unknowns.size(), {1, true});
  Flat lowered{point, idle_};
  for (const std::size_t i : freed_) {
    presses[i].two_way = false;
    for (const Tuple& vector : idle_)
      if (vector[i].sign() > 0) lowered.origin[i] -= vector[i];
  }
  const Relaxation relaxation(presses, lowered, effort);
  assert(relaxation.is_feasible());
  lowered.origin = std::move(point);
  return lowered.at(relaxation.place());
}

}  // namespace minflip::detail
