// What a search is asked for, what it may use, and what it gives back.
#pragma once

#include "engine/tuning.hpp"
#include "runtime/local_runner.hpp"

namespace minflip::detail {

/// What is to be least: the cost of presses that reach the goal, or the cells that are left wrong.
enum class Aim : std::uint8_t { cost, misses };

struct Request {
  Aim aim = Aim::cost;
  std::size_t keep = 1;                    ///< how many of the cheapest words are wanted
  std::string method;                      ///< empty for the planner's choice
  double max_work = tuning::out_of_reach;  ///< a search of more work is not begun: a good word will do
  double scouting_work = 0;                ///< that is allowed even where `max_work` would allow less
  bool any = false;                        ///< the first word will do
  bool fewest_runs = false;                ///< of an answer with end stops
};

/// The moves of an answer in which order matters, by their directed numbers.
using Sequence = std::vector<std::uint32_t>;

/// One board's work, and who is told of it.
struct Job {
  Budget& budget;
  LocalRunner& runner;
  Request request;
  std::function<void(const Progress&)> report;  ///< its `answer` is not replayed; may be empty
  const Sequence* known = nullptr;              ///< a solution to start from, where order matters

  /// Side work within the same limits, of which nobody is told.
  Job aside(Request other) const { return {budget, runner, std::move(other)}; }
};

inline constexpr std::int64_t no_word = INT64_MAX;  ///< as a cost or a bound

struct Minimum {
  Values word;
  std::int64_t cost = no_word, lower_bound = 0;
  std::vector<Values> ties;  ///< if more than one word was asked for: up to so many, in ascending order
  Stop stopped = Stop::none;
  std::string_view method = "elimination";
  bool finished = false;  ///< otherwise a cheaper word, or a tie that is wanted, may be missing
  std::optional<Sequence> sequence;
};

/// Sees a search as it goes. `so_far` gives its best word and bound, if the progress has a `best`.
using Observer = std::function<void(Progress progress, const std::function<Minimum()>& so_far)>;

/// For stages that depend on a word, so that a checkpoint is not resumed with another.
inline std::uint64_t digest_of(const Values& word) { return digest(WireWriter().values(word).bytes); }

}  // namespace minflip::detail
