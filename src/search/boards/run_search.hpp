// Of the cheapest sequences, one with the fewest runs of one move. It is A* backwards from the goal, where a step is a
// whole run, and each unknown that is still to be undone needs one more.
//
// It keeps to the boards that can lie on a cheapest sequence. The forward search has given its true cost to each board
// whose cost and bound come to less than the answer. Any other has its bound as the cost that is left, exactly.
#pragma once

#include "search/boards/board_search.hpp"

namespace minflip::detail {

class BoardSearch::RunSearch {
 public:
  RunSearch(const BoardSearch& forward, Budget& budget);

  std::vector<std::uint32_t> run();

 private:
  /// A board, and the run that leads on from it.
  struct Node {
    Key key = 0;
    std::int64_t left = 0;
    std::uint32_t runs = 0, next = 0, move = 0, times = 0;
  };

  /// Whether a cheapest sequence may pass the board, which owes `owed_`.
  bool admits(const Node& node);
  /// False if the board's own runs already serve as well as this one could.
  bool offer(const Node& node);
  void undo_run(std::uint32_t from, BoardGraph::Digits digits, const BoardGraph::Edge& edge);

  const BoardSearch& forward_;
  const IntegerSystem* system_ = forward_.guide_.system;
  Budget& budget_;
  std::size_t guesses_;  // how many more boards it may try that the forward search has not priced
  Labels numbers_;
  std::vector<Node> nodes_;
  IntegerSystem::Owed all_owed_, owed_, paid_;  // of each node in turn; and two for the board in hand
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>>
      open_;  // by the least runs in all: a node and its runs
};

}  // namespace minflip::detail
