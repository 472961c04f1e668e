// Where it can, this asks the other searches, at prices under which a run costs 1.
#include "engine/runs/fewest_runs.hpp"

#include "engine/runs/searches.hpp"
#include "engine/solve.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_compared_ties = 10'000;

class FewestRuns {
 public:
  FewestRuns(Prepared& prepared, const Values& cells, const Job& job) : prepared_(prepared), cells_(cells), job_(job) {}

  Result solve() {
    const Stop stopped = until_stopped([&] {
      if (problem_.has_pieces() || problem_.states() == 2) return press_each_once();
      if (!problem_.order_matters() && !problem_.mixed() && !problem_.counters()) return weigh_supports();
      search();
    });
    return verdict_ ? *verdict_ : standing_.result(stopped);
  }

 private:
  // Returns whether there is more to do.
  bool take(Result found, bool counts_runs) {
    standing_.offer(found);
    if (counts_runs && found.status != Status::unsolvable) standing_.cover(found.lower_bound);
    if (found.stopped != Stop::none) throw Stopped{found.stopped};
    if (found.has_answer()) return !standing_.is_settled();
    if (standing_.best().runs == no_word) verdict_ = std::move(found);
    return false;
  }

  // No run is longer than one press. Any saving of those is then made worth more than all the costs.
  void press_each_once() {
    Prepared& counting = problem_.unit_costs() ? prepared_ : prepared_.repriced({.scale = 0});
    if (!take(cheapest(counting, cells_, standing_.job_for_search(true)), true)) return;
    const std::int64_t base = standing_.best().cost + 1;
    const std::int64_t rounded = std::int64_t{1} << std::bit_width<std::uint64_t>(base);  // so that boards share it
    const auto presses = static_cast<double>(std::max<std::int64_t>(problem_.moves(), standing_.best().presses));
    if (2 * presses * static_cast<double>(rounded) > max_total_price) return search();
    Job job = standing_.job_for_search(false);
    const Result so_far = standing_.result();
    if (so_far.sequence) job.known = &*so_far.sequence;
    take(cheapest(prepared_.repriced({.dearest = rounded, .base = rounded}), cells_, job), false);
  }

  // The Hamming weight counts the runs, and its ties are compared by their costs.
  void weigh_supports() {
    Prepared& counting = prepared_.by_support();
    const Result fewest = cheapest(counting, cells_, standing_.job_for_search(true));
    if (!take(fewest, true) || fewest.solution_count == 1) return;
    Job listing = standing_.job_for_search(false);
    listing.request = {.keep = max_compared_ties};
    const Result all = cheapest(counting, cells_, listing);
    for (const Values& tie : all.solutions)
      standing_.offer({.status = Status::feasible, .presses = tie, .method = all.method});
    if (!take(all, false) || all.solutions.size() < max_compared_ties) return;
    const Result cheapest_of_all = shortest(prepared_, cells_, standing_.job_for_search(false));
    if (take(cheapest_of_all, false) && score_of(problem_, cheapest_of_all).cost != standing_.best().cost) search();
  }

  // For a search that may be stopped long before it has a bound of its own.
  void cover_by_relaxing() {
    const auto reach = static_cast<std::int64_t>(problem_.matrix().reach);
    standing_.cover((problem_.misses(cells_) + reach - 1) / reach);
    if (!problem_.order_matters() || problem_.mixed() || count_boards(problem_) <= tuning::few_boards) return;
    const Job brief = job_.aside({.max_work = tuning::comparison_work});
    const Result relaxed = cheapest(prepared_.unordered().by_support(), cells_, brief);
    if (relaxed.has_answer()) standing_.cover(relaxed.lower_bound);
  }

  void search() {
    cover_by_relaxing();
    if (standing_.best().runs == no_word) {
      Job job = standing_.job_for_search(false);
      job.request.fewest_runs = false;  // among the shortest, which would only take time from the search below
      const Result first = any(prepared_, cells_, job);
      if (!take(first, false)) return;
      if (first.solution_count == 1) return standing_.cover(standing_.best().runs);
    }
    if (standing_.is_settled()) return;
    (problem_.order_matters() ? search_by_runs : search_supports)(prepared_, cells_, job_, standing_);
  }

  Prepared& prepared_;
  const Problem& problem_ = prepared_.problem();
  const Values& cells_;
  const Job& job_;
  Standing standing_{problem_, job_};
  std::optional<Result> verdict_;  // where there is no answer to give
};

}  // namespace

Result fewest_runs(Prepared& prepared, const Values& cells, const Job& job) {
  return FewestRuns(prepared, cells, job).solve();
}

}  // namespace minflip::detail
