// The few terms that a puzzle's description and its problem share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace minflip::detail {

inline constexpr int max_states = 256;
inline constexpr std::int64_t max_order = INT32_MAX;  // presses after which a move has turned all its cells full circle
inline constexpr std::int64_t max_counter = 1'000'000'000'000;    // on either side of 0
inline constexpr std::int64_t max_exact = std::int64_t{1} << 53;  // of a cost, count or weight: JSON's readers hold it
inline constexpr double max_total_price = 0x1p58;  // of all the presses of the dearest puzzle that can be read

/// One entry of a stencil: a press adds `step` to the cell at this offset from it.
struct Tap {
  int row = 0, column = 0, step = 1;
};

/// A picture of steps that is laid on the board exactly once.
struct Piece {
  std::size_t rows = 0, columns = 0;
  std::vector<Tap> taps;  ///< from its top left corner, in reading order; no step is 0
};

}  // namespace minflip::detail
