// Proposes boards of one par: at random while that works, and then by listing all of them. Only a listing that has run
// to its end proves that there are no more.
#pragma once

#include <numeric>

#include "design/annealer.hpp"
#include "problem/goal_boards.hpp"
#include "problem/transitions.hpp"

namespace minflip::detail {

class Motif;

/// Visits 0 to size - 1 in a scattered order, until told to stop.
template <typename Visit>
void scatter(std::size_t size, Random& random, Visit visit) {
  std::uint64_t at = random.below(size), stride = random.below(size) + 1;
  while (std::gcd<std::uint64_t, std::uint64_t>(stride, size) != 1) stride++;
  for (std::size_t i = 0; i < size && visit(static_cast<std::size_t>(at)); i++) at = (at + stride) % size;
}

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
  /// Ascending pars, and whether no other par in the range can have a board.
  using Pars = std::pair<std::vector<std::int64_t>, bool>;

  CandidateSource(const Problem& problem, const GenerateOptions& options, Budget& budget);
  virtual ~CandidateSource() = default;

  /// Offers boards until the collector is full. Failing that, returns whether it is proved that no other exists.
  virtual bool seek(std::int64_t par, Collector& collector) = 0;
  /// For `low` under `high`.
  virtual Pars pars(std::int64_t low, std::int64_t high) = 0;
  /// Bounds on the largest par that has a board; both -1 if none has.
  virtual std::pair<std::int64_t, std::int64_t> largest_par() = 0;
  /// Whether a par with no board shows that no larger one has any.
  virtual bool gapless() const { return problem_.unit_costs(); }

 protected:
  static constexpr std::string_view listing_stage = "listing boards";
  static constexpr std::size_t most_pars = 1 << 20;

  /// A board that is meant to have the par. Takes its steps off `work`.
  virtual std::optional<Values> draw(std::int64_t par, double& work) = 0;
  /// Learns from the solver's better answers to the last board that was drawn. Returns the work that they took.
  virtual double refused(const std::vector<Values>& rivals) = 0;

  /// Returns whether it met any board of the par, new or not.
  bool sample(std::int64_t par, double patience, Collector& collector);
  /// Each rival differs from the annealer's combination by a word that it did not know. Returns the solver's work.
  double teach(Annealer& annealer, const Quotient& whole, const std::vector<Values>& rivals) const;
  /// The multiples of what all costs share, evenly thinned if they are too many.
  Pars multiples_of_costs(std::int64_t low, std::int64_t high) const;

  const Problem& problem_;
  Budget& budget_;
  bool unique_;
  Random random_;
  Transitions transitions_;
  GoalBoards goals_;
};

/// From the table of classes or the profiles; and, where order matters or the cells are mixed, from the backward
/// search. `problem` and `budget` must outlive the source.
std::unique_ptr<CandidateSource> class_candidates(const Problem& problem, const GenerateOptions& options,
                                                  Budget& budget);
std::unique_ptr<CandidateSource> board_candidates(const Problem& problem, const GenerateOptions& options,
                                                  Budget& budget);
/// Under any rules but pieces. `motif` must outlive the source too.
std::unique_ptr<CandidateSource> motif_candidates(const Problem& problem, const Motif& motif,
                                                  const GenerateOptions& options, Budget& budget);

}  // namespace minflip::detail
