#include "engine/states/relaxation.hpp"

#include "base/threads.hpp"
#include "engine/solve.hpp"

namespace minflip::detail {
namespace {

constexpr double worker_bytes = 1 << 25;  // far above what a small problem takes

}  // namespace

Result relaxed_optimum(StateSpace& space, const Values& cells, const Job& job) {
  Result relaxed = cheapest(space.prepared.unordered(), cells, job);
  if (relaxed.stopped != Stop::none) throw Stopped{relaxed.stopped};
  if (!relaxed.has_answer()) return relaxed;
  if (ParityBound* bound = space.parity_bound(job.budget); bound != nullptr && bound->weighs_all()) {
    relaxed.cost = relaxed.lower_bound = bound->least_presses(cells, relaxed.presses);
    relaxed.status = relaxed.cost == ParityBound::never ? Status::unsolvable : Status::optimal;
  }
  if (space.problem.directed_moves() != space.problem.moves())
    relaxed.presses = space.problem.directed(relaxed.presses);
  return relaxed;
}

struct BoundPool::Worker {
  explicit Worker(const Start& start)
      : prepared(start.space.prepared.shared_problem()),
        limits{.memory = start.job.budget.memory(), .threads = 1},
        job{budget, runner, {.method = start.bounding_method}} {}

  Prepared prepared;
  Limits limits;
  Budget budget{limits};
  LocalRunner runner{budget, nullptr};
  Job job;
};

BoundPool::BoundPool(const Start& start) : start_(start) {}

BoundPool::~BoundPool() = default;

std::vector<Result> BoundPool::optima(const std::vector<Values>& boards, double work_of_each) {
  const Budget& budget = start_.job.budget;
  const double useful = std::min(static_cast<double>(boards.size()) * work_of_each / tuning::batch_work,
                                 static_cast<double>(budget.memory()) / (4 * worker_bytes));
  const auto threads = static_cast<unsigned>(std::clamp<double>(useful, 1, budget.threads()));
  while (workers_.size() < threads) workers_.push_back(std::make_unique<Worker>(start_));
  std::vector<Result> found(boards.size());
  std::atomic<std::size_t> next = 0;
  const auto at_a_time = static_cast<std::size_t>(1 + tuning::trivial_work / work_of_each);
  ThreadGroup::run(threads, [&](unsigned thread) {
    Worker& worker = *workers_[thread];
    for (std::size_t first = next.fetch_add(at_a_time); first < boards.size(); first = next.fetch_add(at_a_time)) {
      budget.check();
      for (std::size_t i = first; i < std::min(first + at_a_time, boards.size()); i++) {
        const Result relaxed = relaxed_optimum(worker.prepared.states(), boards[i], worker.job);
        found[i] = {.status = relaxed.status, .cost = relaxed.cost};
      }
    }
  });
  return found;
}

}  // namespace minflip::detail
