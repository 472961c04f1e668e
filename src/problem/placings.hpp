// The places at which pieces can be laid. These are a puzzle's moves: each piece's in reading order, piece after piece.
#pragma once

#include "problem/problem.hpp"

namespace minflip::detail {

struct Placing {
  std::size_t piece = 0, top = 0, left = 0;
};

/// How many places a piece has on a board of this size, whatever its holes.
std::size_t count_placings(const Piece& piece, std::size_t rows, std::size_t columns);

class Placings final : public Columns {
 public:
  Placings(std::vector<Piece> pieces, std::size_t rows, std::size_t columns);

  const std::vector<Piece>& pieces() const { return pieces_; }
  std::size_t moves() const { return firsts_.back(); }
  Problem::Block of_piece(std::size_t piece) const { return {firsts_[piece], firsts_[piece + 1] - firsts_[piece]}; }
  Placing locate(std::size_t move) const;
  /// Nothing if the piece would not lie inside the board.
  std::optional<std::size_t> move_at(std::size_t piece, std::uint64_t top, std::uint64_t left) const;
  /// 1 on each move that would put a step on a hole; empty if there is no hole.
  Values on_holes(const Values& holes) const;

  void list_steps(std::size_t move, std::vector<Change>& steps) const override;
  std::vector<Condition> conditions(std::size_t /*move*/) const override { return {}; }

 private:
  std::vector<Piece> pieces_;
  std::size_t columns_;
  std::vector<std::size_t> firsts_{0};  // of each piece's moves, and then their number
};

}  // namespace minflip::detail
