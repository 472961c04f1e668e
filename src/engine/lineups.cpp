#include "engine/lineups.hpp"

#include <numeric>

#include "engine/coset/kernel_search.hpp"
#include "engine/pieces/piece_set.hpp"
#include "engine/portfolio.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {
namespace {

// Returns whether later methods are wanted too. One that lists no ties can still give a listing its bound, but cannot
// be forced on it.
bool enter(Methods& methods, std::unique_ptr<Method> method, const Request& request) {
  const bool lists = request.keep > 1;
  if (!method || (lists && !method->lists_ties && !request.method.empty())) return true;
  return !methods.emplace_back(std::move(method))->needs_no_help || lists;
}

std::vector<Values> needs_of(const Problem& problem, const Values& cells) {
  std::vector<Values> needs(problem.goal_choices());
  for (int goal = 0; goal < problem.goal_choices(); goal++) needs[goal] = problem.need(cells, goal);
  return needs;
}

std::vector<Case> decoder_cases(Sources& sources, std::vector<Values> needs, const Job& job) {
  const Request& request = job.request;
  const bool lists = request.keep > 1;
  const Equations& equations = lists ? sources.equations(job.budget) : sources.equations_without_twins(job.budget);
  if (lists && equations.costs.by_weight().contains(0)) return {};  // no decoder adds free presses to a word
  std::vector<Case> cases;
  for (Values& need : needs) {
    Case& each = cases.emplace_back(Case{&equations, std::move(need)});
    bool wants_more = true;
    for_each_method<FromEquations>(request.method, [&](const FromEquations& source) {
      const bool suits =
          (source.suits.sparse && sources.traits().sparse) || (source.suits.narrow && sources.traits().narrow);
      if (wants_more && (suits || !request.method.empty()))
        wants_more = enter(each.methods, source.plan(equations, each.need), request);
    });
  }
  return cases;
}

// No more cells need stay wrong than there are invariants.
void leave_few_wrong(Sources& sources, Minimum& start, Budget& budget) {
  const Stop stopped = until_stopped([&] {
    const Equations& invariants = sources.equations(budget);
    std::vector<std::uint32_t> order(start.word.size());
    std::iota(order.begin(), order.end(), 0);
    const auto spend = [&](double work) { budget.spend(static_cast<std::size_t>(work), "eliminating"); };
    Values word = *invariants.basic_solution(invariants.product(start.word), order, spend);
    if (const std::int64_t cost = invariants.costs.total(word); cost < start.cost) {
      start.word = std::move(word);
      start.cost = cost;
    }
  });
  if (stopped != Stop::none && stopped != Stop::memory) throw Stopped{stopped};  // the kernel may still have room
}

Minimum search_code(Prepared& prepared, const Values& cells, Minimum& start, const Job& job, const Observer& observer) {
  const Request& request = job.request;
  Sources& sources = prepared.sources(request.aim, job.budget);
  if (request.aim == Aim::misses && sources.decodes()) leave_few_wrong(sources, start, job.budget);
  Lineup lineup{.priced = sources.priced(), .first_turn = std::max(tuning::first_turn, sources.equations_work())};
  if (!forced_from<FromEquations>(request.method)) lineup.whole.push_back(kernel_search(sources, job, observer));
  if (request.method.empty() ? sources.decodes() : lineup.whole.empty())
    lineup.cases = [&] {
      if (request.aim == Aim::cost) return decoder_cases(sources, needs_of(prepared.problem(), cells), job);
      return decoder_cases(sources, {sources.equations(job.budget).product(start.word)}, job);
    };
  return race(std::move(lineup), start, job, observer);
}

void enter_boards(Lineup& lineup, const Start& start) {
  const Request& request = start.job.request;
  for_each_method<FromBoards>(request.method, [&](const FromBoards& source) {
    if (source.aim == request.aim) enter(lineup.whole, source.plan(start), request);
  });
}

std::vector<Case> lattice_cases(Lattice& lattice, std::vector<Values> needs, const Job& job) {
  std::vector<Case> cases;
  for (Values& need : needs) {
    Case& each = cases.emplace_back(Case{&lattice.equations(), std::move(need)});
    for_each_method<FromLattice>(job.request.method, [&](const FromLattice& source) {
      if (source.aim == job.request.aim) enter(each.methods, source.plan(lattice, each.need, job.budget), job.request);
    });
  }
  return cases;
}

Minimum search_lattice(Prepared& prepared, const Values& cells, Minimum& start, const Job& job,
                       const Observer& observer) {
  Lineup lineup{prepared.priced_by_order(job.request.aim)};
  if (job.request.aim == Aim::cost)  // a count modulo K may go full circle
    for (std::size_t move = 0; move < start.word.size(); move++)
      start.word.set(move, start.word[move] % lineup.priced.costs.order(move));
  const Start board{prepared.states(), cells, job};
  enter_boards(lineup, board);
  if (!forced_from<FromBoards>(job.request.method))
    lineup.cases = [&] {
      return lattice_cases(prepared.lattice(job.budget), needs_of(prepared.problem(), cells), job);
    };
  return race(std::move(lineup), start, job, observer);
}

Minimum search_in_order(Prepared& prepared, const Values& cells, Minimum& start, Job job, const Observer& observer) {
  Start board{prepared.states(), cells, job};
  // Any other method is forced on the searches that give the bound.
  if (!forced_from<FromBoards>(job.request.method)) board.bounding_method = std::exchange(job.request.method, {});
  if (job.request.aim == Aim::cost && !board.space.guide(cells, board.guide, job.budget))
    return {.lower_bound = no_word, .finished = true};
  const Code unpriced({2, 0});  // a sequence brings its cost
  Lineup lineup{.priced = unpriced, .last_turn = job.request.max_work};
  enter_boards(lineup, board);
  return race(std::move(lineup), start, job, observer);
}

// A uniform goal may be any number, so it is one case, with one more unknown.
std::vector<Case> counter_cases(Prepared& prepared, const Values& cells, const Job& job) {
  std::vector<Case> cases;
  Case& only = cases.emplace_back(Case{&prepared.problem(), prepared.problem().need(cells, 0)});
  for_each_method<FromCounters>(job.request.method, [&](const FromCounters& source) {
    enter(only.methods, source.plan(prepared.counters(job.budget), only.need, job.budget), job.request);
  });
  return cases;
}

std::vector<Case> piece_cases(Prepared& prepared, const Values& cells, const Job& job) {
  const Problem& problem = prepared.problem();
  PieceSet& pieces = prepared.pieces(job.budget);
  std::vector<Case> cases;
  for (Values& need : needs_of(problem, cells)) {
    if (problem.uniform() && !pieces.refute(need, job.budget).empty()) continue;
    Case& each = cases.emplace_back(Case{&problem, std::move(need)});
    for_each_method<FromPieces>(job.request.method, [&](const FromPieces& source) {
      enter(each.methods, source.plan(pieces, each.need, job.budget), job.request);
    });
  }
  return cases;
}

Minimum search_counters_or_pieces(Prepared& prepared, const Values& cells, Minimum& start, const Job& job,
                                  const Observer& observer) {
  const Code priced(prepared.problem().costs());
  Lineup lineup{priced};
  lineup.cases = [&] { return (prepared.problem().counters() ? counter_cases : piece_cases)(prepared, cells, job); };
  return race(std::move(lineup), start, job, observer);
}

// The kernel modulo K would list a solution with twin counts once for each way round.
bool is_for_lattice(const Problem& problem, const Request& request) {
  if (request.method.empty()) return problem.mixed() || (request.keep > 1 && problem.has_twin_counts());
  return forced_from<FromLattice, FromBoards>(request.method);
}

}  // namespace

Minimum minimise(Prepared& prepared, const Values& cells, Minimum start, const Job& job, const Observer& observer) {
  const Problem& problem = prepared.problem();
  Minimum found;
  start.stopped = until_stopped([&] {
    if (problem.order_matters())
      found = search_in_order(prepared, cells, start, job, observer);
    else if (problem.counters() || problem.has_pieces())
      found = search_counters_or_pieces(prepared, cells, start, job, observer);
    else if (is_for_lattice(problem, job.request))
      found = search_lattice(prepared, cells, start, job, observer);
    else
      found = search_code(prepared, cells, start, job, observer);
  });
  return start.stopped == Stop::none ? std::move(found) : std::move(start);
}

Observer observer_of(const Job& job, std::function<Result(Minimum)> result_of) {
  if (!job.report) return {};
  return [&job, result_of = std::move(result_of)](Progress progress, const std::function<Minimum()>& so_far) {
    if (progress.best) progress.answer = [&] { return result_of(so_far()); };
    job.report(progress);
  };
}

}  // namespace minflip::detail
