// Scores all the places of one piece on a board at once.
//
// Each window adds a row of numbers: how much its score changes with the piece at each place nearby. A row depends on
// the window's state alone, and the boards of a beam have most states in common, so each is made when first met.
#pragma once

#include "engine/pieces/windows.hpp"
#include "simd/buffer.hpp"

namespace minflip::detail::laying {

class PlaceScores {
 public:
  PlaceScores(const PieceSet& pieces, const Windows& windows);
  /// At most.
  static double bytes(const PieceSet& pieces, const Windows& windows);

  /// Turns to a piece, with the scores for those that are laid after it. The overlaps must last until the next turn.
  void turn_to(const Shape& shape, const Overlaps& overlaps, const std::int16_t* table);
  /// The score of a board as it is. It may be read `simd::group_lanes` bytes past its end.
  int score(const std::uint8_t* board);
  /// After that: what laying the piece at a place adds, and the places where that is over `floor`.
  int gain(std::size_t place) const { return gains_[place]; }
  std::span<const std::uint32_t> places_over(int floor);

 private:
  std::uint32_t make_row(std::size_t window);
  void forget_rows();

  const Windows& windows_;
  const simd::PieceKernels& kernels_ = simd::kernels().pieces;
  std::size_t columns_, places_ = 0;
  const Overlaps* overlaps_ = nullptr;
  std::vector<std::int16_t> table_;       // by window and state
  std::vector<simd::RowBundle> bundles_;  // one for each line of windows
  std::size_t board_lanes_ = 0;           // in the rows of all windows

  std::vector<std::uint32_t> slots_;  // by window and state: where the row is, and the score; or 0
  std::vector<std::uint32_t> filled_;
  simd::Buffer<std::int16_t> pool_;
  std::size_t pool_used_ = 0;

  // For the board that is being scored.
  std::vector<std::uint16_t> states_;
  std::vector<std::uint32_t> found_;  // the slot of each window
  std::vector<const std::int16_t*> rows_;
  std::vector<std::int16_t> gains_;
  std::vector<std::uint32_t> passed_;
};

}  // namespace minflip::detail::laying
