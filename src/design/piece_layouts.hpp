// The boards that given pieces clear: each is the goal, less one way to lay them.
#pragma once

#include "problem/board_set.hpp"
#include "problem/goal_boards.hpp"
#include "problem/transitions.hpp"

namespace minflip::detail {

class PieceLayouts {
 public:
  /// Is given a board and presses that clear it, and returns whether it wants another.
  using Visit = std::function<bool(const Values& cells, const Values& presses)>;

  /// `problem` and `budget` must outlive this.
  PieceLayouts(const Problem& problem, Budget& budget);

  /// False if some piece has no place.
  bool exist() const;
  /// The moves of one piece that exist.
  const std::vector<std::uint32_t>& places(std::size_t piece) const { return moves_[piece]; }
  /// From a layout at random, in which each piece is as likely to lie at one of its places as at another.
  bool draw(Random& random, const Visit& visit) const;
  /// Every board, once. Throws Stopped.
  void list(const Visit& visit) const;

 private:
  /// The boards that the first so many pieces clear, each with one way to come to it.
  struct Layer {
    BoardSet boards;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> steps;  // a board of the layer before, and a move
  };

  Values presses_for(const std::vector<Layer>& layers, std::size_t board) const;

  const Problem& problem_;
  Budget& budget_;
  Transitions transitions_{problem_};
  GoalBoards goals_{problem_};
  std::vector<std::vector<std::uint32_t>> moves_;  // of each piece: those that exist
};

}  // namespace minflip::detail
