// Plays the unordered answers as they are: the optimum first, and then its nearest rivals.
//
// An attempt starts from a `FirstOrder` of one answer's presses. Then it gives new times to those that are barred, and
// to their neighbours, until none is barred. Where its patience runs out it adds a full circle of a move near by.
// Attempts prove nothing, but one that meets the bound ends the search. They keep no boards, so they serve any size.
#pragma once

#include "engine/search.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {

class Orderer {
 public:
  /// `optimum` is an answer with the order ignored: a count for each directed move, and a bound on what it costs in
  /// order.
  Orderer(const Start& start, const Result& optimum);

  /// Whether some rival might still be cheaper than the search's best.
  bool is_hopeful(const Search& search) const;
  /// Makes some attempts, more as time goes on, and offers the best.
  void advance(Search& search);
  double work() const { return work_; }

 private:
  struct Rival {
    std::int64_t bound = 0;
    Values presses;
  };

  void find_rivals(Search& search);
  /// Keeps it if it is among the best.
  void consider(const Values& counts, Budget& budget);

  const Start& start_;
  std::vector<Rival> rivals_;  // by their bounds
  bool has_all_rivals_ = false;
  std::uint64_t attempts_ = 0;
  double work_ = 0;
};

}  // namespace minflip::detail
