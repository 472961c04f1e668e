// Numbers the cosets of a code. Two words are in one coset just if each parity check sums them alike, so those sums,
// the syndrome, name it. The checks are made independent, and then each gives one digit of the number.
#pragma once

#include "algebra/code.hpp"

namespace minflip::detail {

using Counts = std::vector<std::uint8_t>;  ///< a number modulo K for each coordinate

class Syndromes {
 public:
  /// A check whose order is a prime power. Its entry at `pivot` is K / order, and it is 0 at the pivots of the earlier
  /// axes of its prime.
  struct Axis {
    int order = 1;
    std::size_t pivot = 0;
    Counts entries;
  };

  /// From any checks, each with `length` entries.
  Syndromes(const std::vector<Counts>& checks, std::size_t length, int states, Budget& budget);

  /// One for each digit, the lowest first.
  const std::vector<Axis>& axes() const { return axes_; }
  std::size_t size() const { return size_; }
  /// What a count of 1 at the coordinate adds to a digit.
  int digit(const Axis& axis, std::size_t coordinate) const {
    return axis.entries[coordinate] / (states_ / axis.order);
  }
  /// The number of the coset of that count alone.
  std::size_t number_of(std::size_t coordinate) const;
  /// Some word of the coset with this number.
  Counts member(std::size_t number) const;

 private:
  int states_;
  std::size_t length_, size_ = 1;
  std::vector<Axis> axes_;
};

/// Of a reduced code with two states.
std::vector<Counts> parity_checks(const Code& code);

}  // namespace minflip::detail
