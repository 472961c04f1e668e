#include "design/par_probe.hpp"

#include "engine/solve.hpp"

namespace minflip::detail {
namespace {

double work_of_easy_board(const Problem& problem, bool in_one_word) {
  if (in_one_word) return 500;
  const bool searches = problem.order_matters() || problem.mixed() || problem.has_pieces();
  return (searches ? 30000 : 1000) + 100 * static_cast<double>(problem.moves());
}

}  // namespace

ParProbe::ParProbe(const Problem& problem, Budget& budget)
    : budget_(budget),
      prepared_(std::make_shared<const Problem>(problem)),
      least_work_(work_of_easy_board(problem, prepared_.word_solver().has_value())) {}

// The engine does not tell what work it did, so it is given more each time, and charged by the try that was enough.
ParProbe::Known ParProbe::measure(const Values& cells, std::int64_t par, double most, double& work) {
  constexpr double growth = 8;
  budget_.spend(static_cast<std::size_t>(least_work_), "searching for boards");
  work -= least_work_;
  for (double allowed = tuning::first_turn / 2;; allowed *= growth) {
    LocalRunner runner(budget_, nullptr);
    Result result = cheapest(prepared_, cells, {budget_, runner, {.max_work = allowed}});
    if (result.stopped != Stop::none && result.stopped != Stop::count) throw Stopped{result.stopped};
    if (result.status == Status::unsolvable) return {Known::unsolvable, true};
    const bool exact = result.status == Status::optimal;
    const Known known{exact ? result.cost : result.lower_bound, exact};
    if (exact) presses_ = std::move(result.presses);
    if (known.settles(par) || growth * allowed > most) return known;
    work -= growth * allowed;
  }
}

}  // namespace minflip::detail
