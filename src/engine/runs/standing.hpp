// What a search for the fewest runs has found, and what it has proved.
#pragma once

#include "engine/job.hpp"
#include "problem/problem.hpp"

namespace minflip::detail {

/// Less is better.
struct Score {
  std::int64_t runs = 0, cost = 0, presses = 0;

  friend auto operator<=>(const Score&, const Score&) = default;
  friend Score operator+(const Score& a, const Score& b) {
    return {a.runs + b.runs, a.cost + b.cost, a.presses + b.presses};
  }
  friend Score operator-(const Score& a, const Score& b) {
    return {a.runs - b.runs, a.cost - b.cost, a.presses - b.presses};
  }
};

/// Of an engine's answer, at this problem's prices.
Score score_of(const Problem& problem, const Result& answer);

class Standing {
 public:
  /// The arguments must outlive this.
  Standing(const Problem& problem, const Job& job) : problem_(problem), job_(job) {}

  const Score& best() const { return best_; }
  /// Keeps its answer, if it has one and that is the best so far.
  void offer(const Result& found);
  std::int64_t covered() const { return covered_; }
  /// Records that no answer has fewer runs.
  void cover(std::int64_t runs) { covered_ = std::max(covered_, runs); }
  /// Whether no answer with as few runs could cost less, since each run is one of the cheapest presses.
  bool is_settled() const;
  Result result(Stop stopped = Stop::none) const;

  /// Reports when that is due, and throws Stopped.
  void poll(std::string_view stage);
  /// For another search, whose progress is told as this one's. If it `counts_runs`, so do its costs and bounds.
  Job job_for_search(bool counts_runs);

 private:
  void report(Progress progress) const;

  const Problem& problem_;
  const Job& job_;
  Result answer_;
  Score best_{no_word};
  std::int64_t covered_ = 0;
  double next_report_ = Budget::report_interval;
};

}  // namespace minflip::detail
