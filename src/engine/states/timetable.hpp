// Presses, each with a time, and what each finds in the cells that it tests. A press is *barred* if it may not be made
// at its time. To give one another time touches only the presses that share a cell with it, so the work is local.
#pragma once

#include "base/random.hpp"
#include "engine/job.hpp"
#include "problem/transitions.hpp"

namespace minflip::detail {

/// What every timetable of a problem reads, on any thread.
struct MoveTable {
  const Problem& problem;
  const Transitions& transitions;                    ///< tabulated
  std::vector<std::vector<std::uint32_t>> ways;      ///< to make each directed move that is the first of its twins
  std::vector<std::vector<std::uint32_t>> changers;  ///< of each place, among those
};

class Timetable {
 public:
  Timetable(const MoveTable& moves, Random& random) : moves_(moves), random_(random), cells_(moves.problem.places()) {}

  /// Makes the presses in this order, whether or not they are allowed.
  void start(const Values& board, const Sequence& presses);
  /// Adds a press just before or just after another.
  void insert(std::uint32_t move, std::uint32_t beside, bool after);
  /// Gives a press one of the times at which the fewest are barred; or if it is `careless`, any time.
  void retime(std::uint32_t press, bool careless);

  std::size_t size() const { return presses_.size(); }
  std::uint32_t move(std::uint32_t press) const { return presses_[press].move; }
  /// The latest to become so is near the end.
  const std::vector<std::uint32_t>& barred() const { return barred_; }
  /// One of those that it tests, and one that fails if there is any. Nothing if it tests none.
  std::optional<std::size_t> random_tested_cell(std::uint32_t press);
  /// One of the presses that change the cell.
  std::optional<std::uint32_t> random_changer(std::size_t cell);
  /// Whether the move could be made just before the press.
  bool allows_before(std::uint32_t move, std::uint32_t press);
  /// Once none is barred.
  Sequence sequence() const;

  double work = 0;

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Press {
    double time = 0;
    std::uint32_t move = 0, first_finding = 0, place_in_barred = none;
  };
  /// Lists that are threaded through `uses_`.
  struct Cell {
    std::uint32_t first_test = none, first_change = none;
  };
  /// A press tests a cell, into a finding, or changes it by a step.
  struct Use {
    std::uint32_t press = 0, finding_or_step = 0, next = none;
  };
  /// What happens to a finding when the press in hand goes from before another to after it.
  struct Crossing {
    double time = 0;
    std::uint32_t other = 0, finding = 0;
    int step = 0, states = 0;
  };

  std::uint32_t add(std::uint32_t move, double time, const Values& board);
  std::optional<std::uint32_t> allowed_way(std::uint32_t press) const;
  bool is_barred(std::uint32_t press) const { return !allowed_way(press); }
  void update_barred(std::uint32_t press);
  void list_crossings(std::uint32_t press);
  void cross(std::size_t first, std::size_t last, bool forwards);
  /// Of the crossings, those that come before the best time.
  std::size_t best_gap(std::uint32_t press, bool careless);
  /// Moves a press that has crossed all the others back to just after so many crossings.
  void settle(std::uint32_t press, std::size_t gap);
  void renumber();
  std::vector<std::uint32_t> by_time() const;

  const MoveTable& moves_;
  Random& random_;
  Values board_;  // before any press
  std::vector<Press> presses_;
  std::vector<int> findings_;
  std::vector<Cell> cells_;
  std::vector<Use> uses_;
  std::vector<std::uint32_t> barred_;
  std::vector<Crossing> crossings_;
};

}  // namespace minflip::detail
