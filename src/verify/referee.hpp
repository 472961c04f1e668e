// Replays answers and checks certificates. It reads the Spec alone and has its own geometry, so that a fault in the
// rules, the algebra or a search cannot hide itself.
#pragma once

#include "model/spec.hpp"

namespace minflip::detail {

struct Outcome {
  std::int64_t cost = 0;
  std::int64_t misses = 0;  ///< cells left wrong

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

class Referee {
 public:
  /// For boards with the size and holes of `shape`.
  Referee(std::shared_ptr<const Spec> spec, const Board& shape);

  /// The cells after the presses, made in no order and with no condition checked. Not for counters or pieces.
  Values after(const Values& cells, const Values& presses) const;
  /// Nothing if the presses are not one count for each move, with 0 on those that cannot be made; or if they do
  /// not lay each piece once.
  std::optional<Outcome> replay(const Values& cells, const Values& presses) const;
  /// Nothing if a press is not allowed when its turn comes.
  std::optional<Outcome> replay(const Values& cells, const std::vector<std::uint32_t>& sequence) const;
  /// Whether no move changes the weighted sum of the cells, yet it differs between the board and every goal.
  /// The modulus is given where the cells differ in their states, and for counters. For those it may also be left out:
  /// then no move raises the sum, yet the goal's is higher. Each piece may change it, by the same wherever it lies.
  bool refutes(const Values& cells, const Values& weights, std::int64_t modulus = 0) const;

  using Corners = std::vector<std::pair<std::size_t, std::size_t>>;
  /// The row and column at which the presses lay each piece. Nothing unless they lay each once, clear of the holes.
  std::optional<Corners> corners(const Values& presses) const;

 private:
  /// Moves that are stamped on each cell, or else that sweep lines or hexagons.
  struct Group {
    std::size_t first = 0, count = 0;
    std::optional<Shape> line;
    std::vector<Tap> stamp;
  };
  /// Presses act on cells; a certificate's weights act, by the transposed map, on moves.
  enum class Way { to_cells, to_moves };

  void count_states();
  void add_group(std::optional<Shape> shape);
  void pack_into_words();
  void carry(Way way, const Values& from, Values& into) const;
  void carry_stamp(const Group& group, Way way, const Values& from, Values& into) const;
  void carry_rows_and_columns(const Group& group, Way way, const Values& from, Values& into) const;
  Values forward_counts(const Values& presses) const;
  bool refutes_mixed(const Values& cells, const Values& weights, std::int64_t modulus) const;
  void press(Values& cells, std::size_t move, std::int64_t times = 1) const;
  /// Calls `visit(place, step)` for all that the move does. Several steps may fall on one place, and some on holes.
  template <typename Visit>
  void touch(std::size_t move, Visit visit) const;
  template <typename Visit>
  void touch_hexagons(std::size_t place, Visit visit) const;
  template <typename Visit>
  void touch_line(Shape line, std::size_t index, Visit visit) const;

  /// Replaces the list with what `touch` visits, less the holes.
  void list_steps(std::size_t move, std::vector<std::pair<std::size_t, int>>& steps) const;

  // In referee_counters.cpp and referee_pieces.cpp.
  std::optional<Outcome> replay_counters(const Values& cells, const Values& presses) const;
  bool refutes_counters(const Values& cells, const Values& weights, std::int64_t modulus) const;
  std::optional<Outcome> replay_pieces(const Values& cells, const Values& presses) const;
  bool refutes_pieces(const Values& cells, const Values& weights) const;
  /// In reading order, with those that put a step on a hole.
  Corners corners_of(const Piece& piece) const;
  std::size_t cell_under(std::pair<std::size_t, std::size_t> corner, const Tap& tap) const;
  bool avoids_holes(const Piece& piece, std::pair<std::size_t, std::size_t> corner) const;

  std::optional<std::size_t> home(std::size_t move) const;
  bool hole(std::size_t cell) const { return !holes_.empty() && holes_[cell] != 0; }
  bool mixed() const { return shared_states_ != states_; }
  int states(std::size_t cell) const { return mixed() && !hole(cell) ? spec_->cell_states[cell] : states_; }
  std::size_t unreversed(std::size_t move) const { return move < forward_ ? move : move - forward_; }
  bool absent(std::size_t move) const;
  bool allowed(const Values& cells, std::size_t move) const;
  bool judged(std::size_t cell) const;
  std::int64_t wanted(std::size_t cell) const;
  std::int64_t misses(const Values& cells) const;
  std::int64_t cost(const Values& presses) const;

  std::shared_ptr<const Spec> spec_;
  std::size_t rows_, columns_, first_listed_ = 0, forward_ = 0, moves_ = 0;
  std::vector<std::int64_t> row_ends_;  // of a hex board: the places up to the end of each row, after a 0
  bool centred_ = false;                // otherwise every other row is shifted
  int states_ = 2, shared_states_ = 2;  // the most and the fewest that a cell has; a hole is no cell
  bool any_absent_ = false;
  Values holes_;
  std::vector<Group> groups_;

  // Two-state puzzles of up to 64 cells and moves are replayed a word at a time.
  bool one_word_ = false;
  std::vector<std::uint64_t> move_words_;
  std::uint64_t judged_word_ = 0, wanted_word_ = 0, absent_word_ = 0;
};

}  // namespace minflip::detail
