#include "engine/runs/standing.hpp"

namespace minflip::detail {

Score score_of(const Problem& problem, const Result& answer) {
  Score score;
  if (const std::optional<Sequence>& sequence = answer.sequence) {
    for (std::size_t i = 0; i < sequence->size(); i++)
      score = score + Score{i == 0 || (*sequence)[i] != (*sequence)[i - 1] ? 1 : 0, problem.cost((*sequence)[i]), 1};
    return score;
  }
  for_each_nonzero(problem.directed(answer.presses), [&](std::size_t move, std::int64_t times) {
    score = score + Score{1, times * problem.cost(move), times};
    score.presses = std::min(score.presses, Costs::beyond_count);  // of free counters' moves
  });
  return score;
}

void Standing::offer(const Result& found) {
  if (!found.has_answer()) return;
  const Score score = score_of(problem_, found);
  if (score >= best_) return;
  best_ = score;
  answer_ = {.presses = found.presses, .sequence = found.sequence, .method = found.method};
}

bool Standing::is_settled() const { return best_ == Score{covered_, covered_ * problem_.least_cost(), covered_}; }

Result Standing::result(Stop stopped) const {
  Result result = answer_;
  result.stopped = stopped;
  result.lower_bound = std::min(covered_, best_.runs);
  if (best_.runs == no_word) return result;
  result.status = result.lower_bound == best_.runs ? Status::optimal : Status::feasible;
  result.cost = best_.cost;
  result.runs = best_.runs;
  return result;
}

void Standing::report(Progress progress) const {
  progress.lower_bound = std::max(progress.lower_bound, std::min(covered_, best_.runs));
  if (best_.runs != no_word) progress.best = std::min(progress.best.value_or(no_word), best_.runs);
  if (progress.best && !progress.answer) progress.answer = [this] { return result(); };
  job_.report(progress);
}

// It keeps its own time, since eliminations take most of the budget's turns to report, and tell of no answer.
void Standing::poll(std::string_view stage) {
  if (job_.report && job_.budget.elapsed() >= next_report_) {
    next_report_ = job_.budget.elapsed() + Budget::report_interval;
    report({.stage = stage});
  }
  job_.budget.check();
}

Job Standing::job_for_search(bool counts_runs) {
  Job job = job_;
  if (job_.report)
    job.report = [this, counts_runs](const Progress& theirs) {
      Progress progress = counts_runs ? theirs : Progress{theirs.stage, theirs.fraction, theirs.seconds_left};
      if (progress.answer)
        progress.answer = [&] {
          Standing with_theirs = *this;
          with_theirs.offer(theirs.answer());
          with_theirs.cover(theirs.lower_bound);
          return with_theirs.result();
        };
      report(progress);
    };
  return job;
}

}  // namespace minflip::detail
