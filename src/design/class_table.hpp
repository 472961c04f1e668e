// The par of every class, found by letting in one move at a time. It wins when the classes are few.
#pragma once

#include "design/quotient.hpp"

namespace minflip::detail {

class ClassTable {
 public:
  /// Infinite if the table cannot be made.
  static double work(const Rules& rules, const Part& part);
  static double bytes(const Part& part);

  /// `part` must outlive the table.
  ClassTable(const Rules& rules, const Part& part, Budget& budget);

  std::size_t size() const { return size_; }
  std::int64_t par(std::size_t index) const { return entry(index) / 2; }
  bool unique(std::size_t index) const { return entry(index) % 2 == 0; }
  /// Some combination in the class, which need not be a leader.
  Counts member(std::size_t index) const;

 private:
  std::int64_t entry(std::size_t index) const { return wide_.empty() ? narrow_[index] : wide_[index]; }
  int digit(const Cycle& axis, std::size_t move) const { return axis.entries[move] / (part_.states / axis.order); }
  std::vector<std::uint32_t> sources(std::size_t first, std::size_t last, std::size_t move, int times) const;
  template <typename Entry>
  void fill(std::vector<Entry>& table, Budget& budget) const;

  const Part& part_;
  std::vector<Cycle> axes_;  // a class is numbered by a digit for each, the first being the lowest
  std::size_t size_ = 1;
  // Twice the par, plus 1 if there are several leaders.
  std::vector<std::int16_t> narrow_;
  std::vector<std::int64_t> wide_;
};

}  // namespace minflip::detail
