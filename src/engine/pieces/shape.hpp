// What all the searches for pieces work with.
#pragma once

#include "problem/problem.hpp"

namespace minflip::detail::laying {

/// A piece on this board. Its places are numbered from 0, in reading order.
struct Shape {
  std::size_t rows = 0, columns = 0;  ///< of its picture
  std::vector<Tap> taps;
  std::vector<Change> steps;  ///< the same, by the cells that they fall on at place 0
  std::size_t down = 0, across = 0, first_move = 0;
  std::size_t usable = 0;   ///< how many of its places exist
  std::int64_t total = 0;   ///< of its steps
  std::size_t outline = 0;  ///< how many corners of cells its steps touch
  std::size_t kind = 0;     ///< the first piece that could stand in for it

  std::size_t places() const { return down * across; }
};

/// A move for each piece.
using Layout = std::vector<std::uint32_t>;

/// A hash of a number, after SplitMix64.
inline std::uint64_t scrambled(std::uint64_t number) {
  number = (number + 1) * 0x9e3779b97f4a7c15;
  number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
  return number ^ number >> 31;
}

}  // namespace minflip::detail::laying
