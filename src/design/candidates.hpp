// Proposes boards of one par: at random while that works, and then by listing all of them, from the table of classes,
// the profiles or the backward search. Only a listing that has run to its end proves that there are no more.
#pragma once

#include "design/annealer.hpp"
#include "design/class_table.hpp"
#include "design/profiles.hpp"
#include "ordered/backward_search.hpp"

namespace minflip::detail {

/// What proposals go to. It proves each board's par itself.
class Collector {
 public:
  struct Reply {
    bool taken = false;
    std::vector<Values> rivals;  ///< if refused: solutions that are shorter than was meant, or that tie
  };
  virtual Reply offer(const Values& cells) = 0;
  virtual bool full() const = 0;

 protected:
  ~Collector() = default;
};

class CandidateSource {
 public:
  /// `rules` and `budget` must outlive this.
  CandidateSource(const Rules& rules, const GenerateOptions& options, Budget& budget);

  /// Offers boards until the collector is full. Failing that, returns whether it is proved that no other exists.
  bool seek(std::int64_t par, Collector& collector);

  /// Ascending pars in the range. Returns with them whether no other par in it can have a board.
  std::pair<std::vector<std::int64_t>, bool> pars(std::int64_t low, std::int64_t high);
  /// Bounds on the largest par that has a board; both -1 if none has.
  std::pair<std::int64_t, std::int64_t> largest_par();
  /// Whether a par with no board shows that no larger one has any.
  bool gapless() const { return rules_.unit_costs(); }

 private:
  /// The board that the combination takes to this goal board.
  Values board_of(const Counts& counts, Values goal) const;
  /// A board that is meant to have the par. Takes its steps off `work`.
  std::optional<Values> draw(std::int64_t par, double& work);
  /// Each of the solver's better answers differs from the annealer's by a word that it did not know.
  void learn_from(const std::vector<Values>& rivals);
  /// Returns whether it met any board of the par, new or not.
  bool sample(std::int64_t par, double patience, Collector& collector);
  void offer_class(const Counts& counts, bool every_board, Collector& collector);
  bool list_classes(std::int64_t par, Collector& collector);
  void list_table(std::int64_t par, Collector& collector);
  bool list_profiles(std::int64_t par, Collector& collector);
  void drain(std::vector<Profile>& batch, Collector& collector);
  bool list_boards(std::int64_t par, Collector& collector);
  BackwardSearch& layers();

  const Rules& rules_;
  Budget& budget_;
  bool unique_;
  Random random_;
  Transitions transitions_;
  GoalBoards goals_;
  Quotient whole_;
  Annealer annealer_;
  std::int64_t ceiling_ = INT64_MAX;   // no par is above this
  std::optional<std::int64_t> floor_;  // the largest par is at least this, once it has been sought
  std::optional<ClassTable> table_;
  std::optional<Profiles> profiles_;
  std::optional<BackwardSearch> layers_;
};

}  // namespace minflip::detail
