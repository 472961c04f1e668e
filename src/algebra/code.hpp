// What every search solves: the cheapest word of a coset, base + span(generators), modulo K.
#pragma once

#include "algebra/rows.hpp"
#include "base/budget.hpp"
#include "model/costs.hpp"

namespace minflip::detail {

/// A linear code, such as a puzzle's kernel, with what its words cost.
struct Code {
  explicit Code(Costs priced) : states(priced.states()), length(priced.length()), costs(std::move(priced)) {}

  int states;
  std::size_t length;
  Costs costs;
  std::vector<Values> generators;
  std::vector<int> radices;  ///< each word is one sum of generators, with generator i taken under radices[i] times

  // Where the coordinates lie on a grid, if they do. Methods take this as a hint and rely on nothing.
  std::size_t grid_columns = 0;
  std::vector<std::uint32_t> places;  ///< empty where coordinate i is at place i

  std::uint32_t place(std::uint32_t coordinate) const { return places.empty() ? coordinate : places[coordinate]; }
  std::size_t dimension() const { return generators.size(); }
  /// Brings any generators to reduced Howell form, and sets the radices.
  void reduce(Budget& budget);
  /// The number of words; infinite when a double cannot hold it.
  double size() const;
  double bytes() const { return static_cast<double>(dimension()) * row_bytes(static_cast<double>(length), states); }
};

/// Generators that share no coordinate with the others. The cheapest word of a coset is the cheapest on each part.
struct Part {
  std::vector<std::uint32_t> coordinates, rows;  ///< their places in the whole code, in ascending order
  Code code;
};

/// The parts of a reduced code, seen on its first `length` coordinates. One that no generator changes is in none.
std::vector<Part> independent_parts(const Code& whole, std::size_t length, Budget& budget);

/// Adds to `word` the rows whose bits are set in `index`.
void add_selected(Values& word, const Values* rows, std::uint64_t index);

/// 2^exponent, as work estimates need it.
double power_of_two(std::size_t exponent);

}  // namespace minflip::detail
