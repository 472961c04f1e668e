// The one method whose work depends on the best word so far, so that the planner runs it a round at a time.
#pragma once

#include "search/coset_search.hpp"
#include "search/methods/information_sets/systematic.hpp"

namespace minflip::detail {

class InformationSets {
 public:
  explicit InformationSets(CosetSearch& search);

  /// What it would take from here to prove the search's best word the cheapest.
  double work() const { return work_until(INT64_MAX); }
  double round_work() const { return work_until(next_level_); }
  /// Tries the next level on every set, or until the search is finished.
  void round();

  /// Information-set decoding (Prange; Lee and Brickell): the lowest levels of random sets, for a good word.
  void scout(double effort);

 private:
  struct Set {
    std::uint64_t seed = 0;
    std::int64_t handicap = 0;  ///< the presses that may lie on pivots borrowed from earlier sets
    std::int64_t levels_done = 0;
  };

  void choose_sets();
  std::vector<Set> draw_sets(std::uint64_t seed, std::vector<std::uint16_t>& owners);
  Systematic form_of(std::size_t set, std::uint64_t seed, const std::vector<std::uint16_t>& owners);
  double work_until(std::int64_t last_level) const;

  CosetSearch& search_;
  const Code& code_;
  std::int64_t least_weight_;
  std::vector<Set> sets_;  // until they are chosen, as many full ones as could be
  bool chosen_ = false;
  std::vector<std::uint16_t> owners_;  // of each coordinate: the first set that has it
  std::int64_t next_level_ = 0, presses_proved_ = 0;
  double free_dimensions_, rest_size_ = 1;
  std::uint64_t scouted_ = 0;
};

}  // namespace minflip::detail
