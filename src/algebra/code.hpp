// What every search solves: the cheapest word of a coset, base + span(generators), modulo K.
#pragma once

#include "algebra/rows.hpp"

namespace minflip::detail {

struct Code {
  int states = 2;
  std::size_t length = 0;
  std::vector<std::int64_t> weights;  ///< of each coordinate; empty where all are 1
  bool flat = false;                  ///< a coordinate costs its weight once unless it is 0, not once for each press
  std::vector<Values> generators;
  std::vector<int> radices;  ///< each word is one sum of generators, with generator i taken under radices[i] times

  // Where the coordinates lie on a grid, if they do. Methods take this as a hint and rely on nothing.
  std::size_t grid_columns = 0;
  std::vector<std::uint32_t> places;  ///< empty where coordinate i is at place i

  std::size_t dimension() const { return generators.size(); }
  bool counts_bits() const { return states == 2 && weights.empty(); }
  std::int64_t weight(std::size_t coordinate) const { return weights.empty() ? 1 : weights[coordinate]; }
  int dearest_digit() const { return flat ? 1 : states - 1; }

  std::int64_t cost(const Values& word) const;
  std::int64_t highest_cost() const;
  /// The number of words; infinite when a double cannot hold it.
  double size() const;
  /// The work of adding one generator to a word, or of weighing one.
  double row_work() const;
  double bytes() const { return static_cast<double>(dimension()) * row_bytes(static_cast<double>(length), states); }
};

/// Adds to `word` the rows whose bits are set in `index`.
void add_selected(Values& word, const Values* rows, std::uint64_t index);

/// 2^exponent, as work estimates need it.
double power_of_two(std::size_t exponent);

}  // namespace minflip::detail
