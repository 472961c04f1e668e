#include "engine/solve.hpp"

#include <fmt/format.h>

#include <numeric>

#include "engine/counters/counter_system.hpp"
#include "engine/lineups.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {
namespace {

constexpr double max_certificate_work = 1e7;  // for one that only explains what the boards have proved

// The same board may also be unsolvable with the order ignored, and then it has a certificate.
Result refutation(Prepared& unordered, const Values& cells, std::string_view method, Budget& budget) {
  Result result;
  if (unordered.preparing_work() <= max_certificate_work)
    until_stopped([&] { result = unordered.eliminate(cells, budget); });
  return result.status == Status::unsolvable ? result : Result{.status = Status::unsolvable, .method = method};
}

Result cheapest_in_order(Prepared& prepared, const Values& cells, const Job& job) {
  Minimum start;
  if (job.known != nullptr)
    start = {.word = presses_of(prepared.problem(), *job.known),
             .cost = cost_of(prepared.problem(), *job.known),
             .sequence = *job.known};
  Minimum found = minimise(prepared, cells, std::move(start), job, observer_of(job, result_of));
  if (found.finished && !found.sequence) return refutation(prepared.unordered(), cells, found.method, job.budget);
  return result_of(std::move(found));
}

// For counters and pieces, elimination may find no solution and still not rule one out.
Result cheapest_by_search(Prepared& prepared, const Values& cells, const Job& job) {
  const Request& request = job.request;
  Result first = prepared.eliminate(cells, job.budget);
  const bool wants_search = request.keep > 1 || !request.method.empty();
  const bool will_do = first.status == Status::optimal || (request.any && first.has_answer());
  if (first.status == Status::unsolvable || (will_do && !wants_search)) return first;
  if (static_cast<double>(first.lower_bound) > max_total_price) return first;  // far past what is ever given

  Minimum start{.lower_bound = first.lower_bound, .method = first.method};
  if (first.has_answer()) {
    start.word = std::move(first.presses);
    start.cost = first.cost;
    if (!request.method.empty()) start.lower_bound = 0;
  }
  Minimum found = minimise(prepared, cells, std::move(start), job, observer_of(job, result_of));
  if (found.finished && found.cost == no_word) return {.status = Status::unsolvable, .method = found.method};
  return result_of(std::move(found));
}

// A method that counts modulo K lists a solution once for each way round, so it is asked for more until it has enough.
Minimum ties_without_twins(Prepared& prepared, const Values& cells, Minimum found, Job job, const Observer& observer) {
  const Problem& problem = prepared.problem();
  for (const std::size_t wanted = job.request.keep;; job.request.keep *= 2) {
    found = minimise(prepared, cells, std::move(found), job, observer);
    const bool lists_all = found.ties.size() < job.request.keep;
    for (Values& tie : found.ties) tie = problem.net(tie);
    std::ranges::sort(found.ties, comes_before);
    found.ties.erase(std::unique(found.ties.begin(), found.ties.end()), found.ties.end());
    if (found.ties.size() > wanted) found.ties.resize(wanted);
    if (lists_all || found.ties.size() == wanted) return found;
    found.ties.clear();
  }
}

std::int64_t count_presses(const Problem& problem, const Result& answer) {
  return answer.sequence ? std::ssize(*answer.sequence)
                         : static_cast<std::int64_t>(sum_of(problem.directed(answer.presses)));
}

// Prices under which no saving of presses is worth a unit of cost, and moves dearer than the answer are all alike. They
// are rounded up, so that most boards share them. Nothing if a total could pass 63 bits.
std::optional<Prepared::Prices> tie_prices(const Problem& problem, const Result& answer) {
  if (problem.counters()) return Prepared::Prices{.scale = 0};  // their system keeps the cost, in numbers of any size
  Prepared::Prices prices{.unit = 0};
  for (std::size_t move = 0; move < problem.moves(); move++) prices.unit = std::gcd(prices.unit, problem.cost(move));
  prices.unit = std::max<std::int64_t>(prices.unit, 1);
  const auto power_above = [](std::int64_t number) { return std::int64_t{1} << std::bit_width<std::uint64_t>(number); };
  prices.scale = power_above(count_presses(problem, answer));
  prices.dearest = power_above(answer.cost / prices.unit);
  double total = 0;
  for (std::size_t move = 0; move < problem.moves(); move++) {
    const auto units = static_cast<double>(std::min(problem.cost(move) / prices.unit, prices.dearest));
    const auto presses = static_cast<double>(problem.order_matters() ? prices.scale : problem.order(move));
    total += (units * static_cast<double>(prices.scale) + 1) * presses;
  }
  return total <= max_total_price ? std::optional(prices) : std::nullopt;
}

// The cost is proved first, as free moves make that search far smaller. If this one is stopped, that proof stands.
void spare_presses(Prepared& prepared, const Values& cells, const Job& job, Result& answer) {
  const Problem& problem = prepared.problem();
  const std::int64_t presses = count_presses(problem, answer);
  if (presses == 0 || answer.solution_count == 1) return;
  const std::optional<Prepared::Prices> prices = tie_prices(problem, answer);
  if (!prices) {
    answer.stopped = Stop::count;
    return;
  }
  Job second = job;
  second.request.keep = 1;
  if (job.report)
    second.report = [&](Progress progress) {
      progress.best = progress.lower_bound = answer.cost;
      progress.answer = [&] { return answer; };
      job.report(progress);
    };
  Result fewer;
  const Stop stopped = until_stopped([&] {
    Prepared& repriced = prepared.repriced(*prices);
    if (problem.counters()) repriced.counters(job.budget).keep_cost(problem, answer.cost, presses);
    fewer = cheapest(repriced, cells, second);
  });
  answer.stopped = stopped != Stop::none ? stopped : fewer.stopped;
  if (!fewer.has_answer() || fewer.cost > answer.cost / prices->unit * prices->scale + presses) return;
  answer.presses = std::move(fewer.presses);
  answer.sequence = std::move(fewer.sequence);
}

void check_counters_request(const Problem& problem, const SolveOptions& options) {
  if (options.want == Want::closest)
    throw InputError("the closest board cannot be found for counters",
                     Advice{"leave {closest} out, and write ? in the goal for a counter that may end anywhere"});
  if (options.want == Want::all && problem.least_cost() == 0)
    throw InputError("counters with a free move may have endless shortest solutions, so they cannot be listed",
                     Advice{"leave {all} out, or give each move a cost"});
}

void check_pieces_request(const SolveOptions& options) {
  if (options.want == Want::closest)
    throw InputError("the closest board cannot be found for pieces",
                     Advice{"leave {closest} out, and write ? in the goal for a cell that may end anywhere"});
  if (options.want == Want::all)
    throw InputError("the ways to lay the pieces cannot be listed, as the search ends at the first",
                     Advice{"leave {all} out"});
}

void check_runs_request(const SolveOptions& options) {
  const auto refuse_if = [](bool clashes, std::string_view why, std::string_view option) {
    if (clashes) throw InputError(std::string(why), Advice{fmt::format("leave out {{{}}} or {{fewest=runs}}", option)});
  };
  refuse_if(options.want == Want::any, "any solution need not have the fewest runs", "any");
  refuse_if(options.want == Want::all, "the solutions with the fewest runs cannot be listed", "all");
  refuse_if(options.want == Want::closest, "the closest board is found with no regard to runs", "closest");
  refuse_if(!options.checkpoint.empty(), "a search for the fewest runs cannot be saved in a checkpoint", "checkpoint");
  if (options.hamming) throw InputError("the Hamming weight does not go with the fewest runs");
}

}  // namespace

void check_request(const Problem& problem, const SolveOptions& options) {
  if (!options.method.empty() && (forced_from<FromCounters>(options.method) != problem.counters() ||
                                  forced_from<FromPieces>(options.method) != problem.has_pieces()))
    refuse_method(options.method);
  if (options.fewest == Fewest::runs) check_runs_request(options);
  if (problem.counters()) check_counters_request(problem, options);
  if (problem.has_pieces()) check_pieces_request(options);
  if (forced_from<FromKernel, FromEquations>(options.method) && problem.mixed()) refuse_method(options.method);
  const bool walks_boards = forced_from<FromBoards>(options.method) || problem.order_matters();
  if (options.want == Want::all && options.max_solutions == 0)
    throw InputError("the most solutions to list must be 1 or more");
  if (problem.order_matters() && options.want == Want::all)
    throw InputError("all shortest solutions cannot be listed where the order of presses matters",
                     Advice{"leave {all} out"});
  if (walks_boards && !options.checkpoint.empty())
    throw InputError(problem.order_matters()
                         ? "a search cannot be saved in a checkpoint where the order of presses matters"
                         : "a search of the boards cannot be saved in a checkpoint",
                     Advice{"leave {checkpoint} out"});
  if (problem.hamming() && (problem.order_matters() || problem.mixed() || problem.counters() || problem.has_pieces() ||
                            problem.directed_moves() != problem.moves()))
    throw InputError("the Hamming weight needs one number of states, and moves that go one way in any order");
}

Result result_of(Minimum found) {
  Result result{.stopped = found.stopped, .lower_bound = found.lower_bound, .method = found.method};
  if (found.cost == no_word) return result;
  result.status = found.cost == found.lower_bound ? Status::optimal : Status::feasible;
  result.cost = found.cost;
  result.presses = std::move(found.word);
  result.sequence = std::move(found.sequence);
  result.solutions = std::move(found.ties);
  return result;
}

Result any(Prepared& prepared, const Values& cells, const Job& job) {
  const Problem& problem = prepared.problem();
  if (!problem.order_matters() && !problem.counters() && !problem.has_pieces())
    return prepared.eliminate(cells, job.budget);
  Job first_will_do = job;
  first_will_do.request.any = true;
  return cheapest(prepared, cells, first_will_do);
}

Result cheapest(Prepared& prepared, const Values& cells, const Job& job) {
  const Request& request = job.request;
  if (prepared.problem().order_matters()) return cheapest_in_order(prepared, cells, job);
  if (prepared.problem().counters() || prepared.problem().has_pieces()) return cheapest_by_search(prepared, cells, job);
  Result first;
  if (prepared.word_solver() && request.keep == 1 && request.method.empty()) {
    prepared.word_solver()->solve(cells, first);
    return first;
  }
  first = prepared.eliminate(cells, job.budget);
  if (first.solution_count && request.keep > 1) first.solutions = {first.presses};
  if (!first.has_answer() || first.solution_count || (first.status == Status::optimal && request.keep == 1))
    return first;

  Minimum start{std::move(first.presses), first.cost, first.lower_bound};
  const Observer observer = observer_of(job, result_of);
  if (request.keep > 1 && prepared.problem().has_twin_counts())
    return result_of(ties_without_twins(prepared, cells, std::move(start), job, observer));
  return result_of(minimise(prepared, cells, std::move(start), job, observer));
}

Result shortest(Prepared& prepared, const Values& cells, const Job& job) {
  Result answer = cheapest(prepared, cells, job);
  if (prepared.problem().least_cost() == 0 && answer.status == Status::optimal && answer.stopped == Stop::none)
    spare_presses(prepared, cells, job, answer);
  return answer;
}

}  // namespace minflip::detail
