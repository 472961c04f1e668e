// Three ways to list every board that has a motif and a par: from all the boards with the motif, from all the boards of
// that par, and from all the words of the motif's code that cost so much. One that runs to its end proves that there
// are no more.
#pragma once

#include <set>

#include "design/candidates.hpp"
#include "design/cost_trellis.hpp"
#include "design/motif_boards.hpp"
#include "design/par_probe.hpp"
#include "engine/states/backward_search.hpp"

namespace minflip::detail {

class MotifLists {
 public:
  /// `code` is null if there is none, and must otherwise have a base. The arguments must outlive this.
  MotifLists(const Problem& problem, const Motif& motif, const MotifCode* code, const MotifWords& words, bool unique,
             Random& random, Budget& budget);

  /// Offers boards until the collector is full, and gives each way so much work. Returns whether one ran to its end.
  bool list(std::int64_t par, double work, Collector& collector);
  /// The same by one way.
  bool list_boards(std::int64_t par, double work, Collector& collector);
  bool list_layer(std::int64_t par, double work, Collector& collector);
  bool list_words(std::int64_t par, double work, Collector& collector);

  /// Ascending pars up to `high`, among which are all that have a board; nothing if that takes more work.
  std::optional<std::vector<std::int64_t>> pars_up_to(std::int64_t high, double work);
  /// Whether what the calls so far have learnt proves that no board has this par.
  bool rules_out(std::int64_t par) const;

  /// These two are made when they are first needed.
  const MotifBoards& boards();
  ParProbe& probe();

 private:
  /// The solver cannot say whether an ordered solution is unique, so only those that are may be offered.
  bool proves_unique() const { return unique_ && problem_.order_matters(); }
  /// Of a board with the par. Nothing if it could not tell whether it may be offered.
  std::optional<Collector::Reply> offer(const Values& cells, std::int64_t par, double& work, Collector& collector);
  /// Whether a board that a word of this cost solves, with the order ignored, may have this par.
  bool may_stand_for(std::int64_t cost, std::int64_t par) const;
  bool can_count_boards(double work);
  ParProbe::Known known_par(std::size_t number, std::int64_t par, double& work);
  bool grow_layers(std::int64_t par, double work);
  bool grow_trellis(std::int64_t most, double work);

  /// Each board that the word solves. Returns false if it could not tell of one.
  bool offer_word(const MotifCode::Word& word, std::int64_t par, double most, double& work, Collector& collector);

  const Problem& problem_;
  const Motif& motif_;
  const MotifCode* code_;
  const MotifWords& words_;
  bool unique_;
  Random& random_;
  Budget& budget_;
  std::int64_t detour_unit_;
  std::optional<MotifBoards> boards_;
  std::optional<ParProbe> probe_;
  std::vector<ParProbe::Known> known_;  // by the number of a board
  std::size_t exact_ = 0;               // of those
  std::set<std::int64_t> pars_;         // that those have
  std::optional<BackwardSearch> layers_;
  double layers_work_ = 0;
  std::optional<CostTrellis> trellis_;
  std::pair<std::int64_t, double> too_wide_ = {INT64_MAX, 0};  // the cost and the work of the last trellis that failed
};

}  // namespace minflip::detail
