// What the searches of the boards keep from one board to the next. Each part is made when it is first needed.
#pragma once

#include "engine/job.hpp"
#include "engine/states/backward_search.hpp"
#include "engine/states/board_search.hpp"
#include "engine/states/parity_bound.hpp"
#include "engine/states/timetable.hpp"

namespace minflip::detail {

class Prepared;
class Search;

class StateSpace {
 public:
  explicit StateSpace(Prepared& owner);

  Prepared& prepared;
  const Problem& problem;

  const Transitions& transitions(Budget& budget);
  /// The distinct ones, once there are transitions.
  const std::vector<std::uint32_t>& moves() const { return moves_; }
  /// The directed moves that leave the same board as this one, and test the same cells: itself, its twins, and with end
  /// stops their opposites if two presses make a full circle.
  std::vector<std::uint32_t> ways_to_make(std::uint32_t move) const;
  const MoveTable& move_table(Budget& budget);
  bool has_graph() const { return graph_.has_value(); }
  const BoardGraph& graph(Budget& budget) { return graph_ ? *graph_ : graph_.emplace(problem, budget); }

  /// With end stops, sets what the board owes of each move, where that can be told. False if that shows it unsolvable.
  bool guide(const Values& cells, BoardSearch::Guide& guide, Budget& budget);
  /// Null where it does not apply.
  ParityBound* parity_bound(Budget& budget);
  /// Some goals can be reached from very few boards (with lit cells only, none leads to all on). Listing those proves
  /// at once what a search from the board would prove only by visiting everything. False if they are too many to list.
  bool cut_off_from_goal(const Values& cells, Budget& budget);

 private:
  Transitions transitions_;
  std::vector<std::uint32_t> moves_;
  std::optional<MoveTable> move_table_;
  std::optional<BoardGraph> graph_;
  std::optional<std::optional<IntegerSystem>> integer_system_;
  std::optional<std::optional<ParityBound>> parity_bound_;
  std::optional<BackwardSearch> near_goal_;
};

/// One board, from which a method searches.
struct Start {
  Start(StateSpace& boards, Values board, const Job& work);

  StateSpace& space;
  Values cells;  ///< with 0 on each hole
  const Job& job;
  BoardSearch::Guide guide;
  std::string bounding_method;  ///< forced on the searches that ignore the order
};

/// How often a sequence presses each directed move, and what that costs.
Values presses_of(const Problem& problem, const Sequence& sequence);
std::int64_t cost_of(const Problem& problem, const Sequence& sequence);
/// Offers it at its cost.
void offer_sequence(const Problem& problem, Sequence sequence, Search& search);

}  // namespace minflip::detail
