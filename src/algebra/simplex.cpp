#include "algebra/simplex.hpp"

namespace minflip::detail {
namespace {

// After so many pivots that gain nothing, the first row or column that will do is taken, which cannot cycle (Bland).
constexpr int max_stalls = 20;
constexpr double copies = 6;  // of a table, or of the basis that it is made from, that a search holds at once

}  // namespace

Simplex::Simplex(std::size_t constraints, std::size_t rows, std::size_t unknowns, Effort& effort)
    : effort_(effort), constraints_(constraints), height_(rows + 1) {
  effort.require(copies * static_cast<double>(height_) * static_cast<double>(unknowns + 1), 0);
  entries_.resize(height_ * (unknowns + 1));
  tight_.assign(unknowns + 1, no_row);
  effort.spend(entries_.size() + 50, 0);
}

void Simplex::pivot(std::size_t row, std::size_t column) {
  Integer* const leaving = &at(0, column);
  if (leaving[row].sign() < 0)
    for (std::size_t i = 0; i < height_; i++) leaving[i] = -leaving[i];
  const Integer& lead = leaving[row];
  const int bits = lead.bits();
  if (!lead.is_small()) effort_.require(copies * static_cast<double>(entries_.size()), bits);
  for (std::size_t j = 0; j < columns(); j++) {
    Integer* const other = &at(0, j);
    if (j == column || (other[row].is_zero() && lead == denominator_)) continue;
    const Integer factor = other[row];
    for (std::size_t i = 0; i < height_; i++) other[i].eliminate(lead, leaving[i], factor, denominator_);
    effort_.spend(height_, bits);
  }
  denominator_ = lead;
  tight_[column] = row;
}

bool Simplex::find_vertex() {
  for (std::size_t column = 1; column < columns(); column++) {
    std::size_t best = no_row;
    for (std::size_t row = 0; row < constraints_; row++)
      if (!at(row, column).is_zero() && (best == no_row || magnitude(at(row, column)) < magnitude(at(best, column))))
        best = row;
    if (best != no_row) pivot(best, column);
  }
  return restore_constraints();
}

// The dual method, for the sum of the constraints that are tight at its start.
bool Simplex::restore_constraints() {
  const std::size_t objective = height_ - 1;
  for (std::size_t column = 1; column < columns(); column++) at(objective, column) = denominator_;
  for (int stalls = 0;;) {
    std::size_t row = no_row;
    for (std::size_t i = 0; i < constraints_; i++)
      if (at(i, 0).sign() < 0 && (row == no_row || (stalls < max_stalls && at(i, 0) < at(row, 0)))) row = i;
    if (row == no_row) return true;
    std::size_t column = 0;
    for (std::size_t j = 1; j < columns(); j++) {
      if (at(row, j).sign() <= 0) continue;
      const auto order = column == 0
                             ? std::strong_ordering::less
                             : compare_products(at(objective, j), at(row, column), at(objective, column), at(row, j));
      if (std::is_lt(order) || (std::is_eq(order) && tight_[j] < tight_[column])) column = j;
    }
    if (column == 0) {
      unmet_ = row;
      return false;
    }
    stalls = at(objective, column).is_zero() ? stalls + 1 : 0;
    pivot(row, column);
  }
}

Tuple Simplex::contradiction() const {
  Tuple weights(constraints_);
  weights[unmet_] = denominator_;
  for (std::size_t column = 1; column < columns(); column++)
    if (tight_[column] != no_row) weights[tight_[column]] = -at(unmet_, column);
  return weights;
}

bool Simplex::minimise(std::size_t objective, int sign) {
  for (int stalls = 0;;) {
    std::size_t column = 0;
    for (std::size_t j = 1; j < columns(); j++) {
      if (at(objective, j).sign() != -sign) continue;
      if (column == 0 || (stalls < max_stalls ? magnitude(at(objective, j)) > magnitude(at(objective, column))
                                              : tight_[j] < tight_[column]))
        column = j;
    }
    if (column == 0) return true;
    std::size_t row = no_row;
    for (std::size_t i = 0; i < constraints_; i++)
      if (at(i, column).sign() < 0 &&
          (row == no_row || std::is_gt(compare_products(at(i, 0), at(row, column), at(row, 0), at(i, column)))))
        row = i;
    if (row == no_row) return false;
    stalls = at(row, 0).is_zero() ? stalls + 1 : 0;
    pivot(row, column);
  }
}

void Simplex::limit_next_row(const Integer& limit) {
  const std::size_t row = constraints_++;
  for (std::size_t column = 0; column < columns(); column++) at(row, column) = -at(row, column);
  at(row, 0).add_product(limit, denominator_);
  assert(at(row, 0).sign() >= 0);
}

}  // namespace minflip::detail
