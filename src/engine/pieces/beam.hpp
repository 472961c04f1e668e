// One beam search. It lays the pieces in a set order, and after each keeps the boards that the others are likeliest to
// finish. It proves nothing when it fails.
#pragma once

#include <functional>

#include "engine/pieces/windows.hpp"

namespace minflip::detail::laying {

struct Beam {
  std::size_t width = 1;  ///< how many boards are kept
  std::size_t window_rows = 1, window_columns = 1;
  std::vector<std::size_t> order;
  /// A beam that is too wide for the memory is dealt out, to searches that each follow one share of it.
  std::uint64_t share = 0, shares = 1;
  bool one_slip = false;  ///< one cell may be left wrong
};

/// What a beam of some width takes with some windows.
struct BeamCost {
  BeamCost(const PieceSet& pieces, const Windows& windows);

  double table_work = 0, table_bytes = 0;
  double work_a_board = 0, bytes_a_board = 0;  ///< for each that it is wide
};

struct Ending {
  Layout layout;
  std::vector<std::uint8_t> left;  ///< what each cell still needs
};

/// The ways that it finds to meet the need, or to meet it but for a slip: likeliest first, and each with another board.
/// `odds` has a weight for each move, by which the pieces yet to be laid are taken to lie; if it is empty, all are
/// alike. `go_on` is asked now and then.
std::vector<Ending> run_beam(const PieceSet& pieces, const Values& need, const Beam& beam, std::span<const float> odds,
                             const std::function<bool()>& go_on);

}  // namespace minflip::detail::laying
