// How likely some pieces, laid at random, are to add just what a board needs.
//
// The chance of each state of one window is exact. That of the board is Kikuchi's estimate from them: the product over
// the windows, over that of the strips which two neighbours share, times that of the blocks which four share.
#pragma once

#include "engine/pieces/windows.hpp"
#include "simd/buffer.hpp"

namespace minflip::detail::laying {

class Likelihood {
 public:
  /// With no piece yet. If `one_slip`, any one cell may be left wrong.
  Likelihood(const PieceSet& pieces, const Windows& windows, bool one_slip);

  /// Adds a piece, which lies at each place with these chances.
  void add(const Overlaps& overlaps, std::span<const float> chances);
  /// Writes the table of what each state of each window adds to the score of a board.
  void write_scores(std::int16_t* table);

 private:
  // The chances of the states of a part of the window.
  struct Margin {
    std::vector<std::uint16_t> state_of;  // for each state of the whole
    simd::Buffer<float> chances;
  };
  Margin margin(std::size_t rows, std::size_t columns) const;
  void add_up(Margin& margin, bool shared_above, bool shared_beside);

  const Windows& windows_;
  simd::Buffer<float> chances_, next_;
  Margin above_, beside_, corner_;  // what a window shares with the one above, the one to its left, and both
};

}  // namespace minflip::detail::laying
