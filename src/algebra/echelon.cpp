#include "algebra/echelon.hpp"

#include <cassert>
#include <numeric>

namespace minflip::detail {
namespace {

// A unit whose product with `value` is gcd(value, states).
int normaliser(int value, int states) {
  const int divisor = std::gcd(value, states);
  int unit = 1;
  while (unit * value % states != divisor || std::gcd(unit, states) != 1) unit++;
  return unit;
}

}  // namespace

std::size_t Echelon::first_pivot_from(std::size_t column, std::size_t hint) const {
  for (int tries = 0; tries < 8; tries++, hint++)  // in a dense matrix it is among the next few
    if (hint == pivots_.size() || pivots_[hint].column >= column) return hint;
  return std::ranges::lower_bound(pivots_, column, {}, &Pivot::column) - pivots_.begin();
}

// Short rows of bits are added in less time than it takes to call a vector loop.
std::size_t Echelon::reduce_bits(Values& row, std::size_t limit) const {
  std::uint64_t* const words = row.words();
  const std::size_t count = row.word_count();
  std::size_t index = 0;
  for (std::size_t at = 0; at < count; at++)
    while (words[at] != 0) {
      const std::size_t column = at * 64 + std::countr_zero(words[at]);
      if (column >= limit) return limit;
      index = column < size() && pivot(column) == column ? column : first_pivot_from(column, index);
      if (index == size() || pivot(index) != column) return column;
      const std::uint64_t* const source = this->row(index).words();
      for (std::size_t i = at; i < count; i++) words[i] ^= source[i];
    }
  return limit;
}

std::size_t Echelon::reduce(Values& row, std::size_t limit) const {
  if (states_ == 2 && row.word_count() <= 16) return reduce_bits(row, limit);
  std::size_t index = 0;
  for (std::size_t column = next_nonzero(row, 0); column < limit; column = next_nonzero(row, column + 1)) {
    index = first_pivot_from(column, index);
    if (index == size() || pivot(index) != column) return column;
    int times = 1;
    if (states_ > 2) {
      const int value = static_cast<int>(row[column]), lead = static_cast<int>(this->row(index)[column]);
      if (value % lead != 0) return column;
      times = states_ - value / lead;
    }
    add_multiple(row, this->row(index), times, states_, column);
  }
  return limit;
}

void Echelon::insert(Values row) {
  std::vector<Values> waiting;
  waiting.push_back(std::move(row));
  while (!waiting.empty()) {
    Values next = std::move(waiting.back());
    waiting.pop_back();
    const std::size_t column = reduce(next, next.size());
    if (column == next.size()) continue;

    const std::size_t index = first_pivot_from(column, 0);
    if (index == size() || pivot(index) != column) {
      pivots_.insert(pivots_.begin() + index, {static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(size())});
      rows_.emplace_back();
    } else {
      // Mix the two rows into one that starts with the gcd; the old one then reduces against it.
      const Values& old = this->row(index);
      const int value = static_cast<int>(next[column]), lead = static_cast<int>(old[column]);
      int times = 0;
      while (std::gcd(value + times * lead, states_) != std::gcd(value, lead)) times++;
      add_multiple(next, old, times, states_);
      waiting.push_back(old);
    }
    if (const int unit = normaliser(static_cast<int>(next[column]), states_); unit != 1)
      next = multiple(next, unit, states_);
    if (const int lead = static_cast<int>(next[column]); lead != 1)
      waiting.push_back(multiple(next, states_ / lead, states_));
    assert(next_nonzero(next, 0) == column && states_ % next[column] == 0);
    rows_[pivots_[index].row] = std::move(next);
  }
}

void Echelon::clear_above_pivots(Budget& budget) {
  for (std::size_t upper = size(); upper-- > 0;) {
    budget.pulse("preparing");
    Values& target = rows_[pivots_[upper].row];
    for (std::size_t index = upper + 1; index < size(); index++)
      if (const std::uint32_t value = target[pivot(index)])
        add_multiple(target, row(index), negated(static_cast<int>(value / row(index)[pivot(index)]), states_), states_,
                     pivot(index));
  }
}

std::vector<Values> Echelon::release() && {
  std::vector<Values> rows;
  rows.reserve(size());
  for (const Pivot& each : pivots_) rows.push_back(std::move(rows_[each.row]));
  return rows;
}

// Back-substitution. Each division is exact: the multiple of a row that is 0 at its pivot is a sum of later rows,
// which already sum to 0.
Values Echelon::separator(std::size_t column, std::size_t limit) const {
  Values weights(limit, states_);
  std::size_t index = first_pivot_from(column, 0);
  weights.set(column, index < size() && pivot(index) == column ? radix(index) : 1);
  std::vector<std::size_t> weighted = {column};
  while (index-- > 0) {
    std::uint64_t sum = 0;
    for (const std::size_t each : weighted) sum += row(index)[each] * weights[each];
    if (const int rest = negated(static_cast<int>(sum % states_), states_)) {
      assert(rest % row(index)[pivot(index)] == 0);
      weights.set(pivot(index), rest / row(index)[pivot(index)]);
      weighted.push_back(pivot(index));
    }
  }
  return weights;
}

}  // namespace minflip::detail
