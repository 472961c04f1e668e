#include "engine/portfolio.hpp"

#include <list>

#include "engine/registry.hpp"
#include "engine/remote.hpp"

namespace minflip::detail {
namespace {

// Returns false if the work ran out of memory.
template <typename Work>
bool fits_memory(const Work& work) {
  const Stop stopped = until_stopped(work);
  if (stopped != Stop::none && stopped != Stop::memory) throw Stopped{stopped};
  return stopped == Stop::none;
}

std::optional<double> lesser(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

std::optional<double> least_estimate(const Methods& methods, const Search& search) {
  std::optional<double> least;
  for (const std::unique_ptr<Method>& method : methods)
    if (method) least = lesser(least, method->estimate(search));
  return least;
}

class Portfolio {
 public:
  Portfolio(Lineup lineup, const Job& job, const Observer& observer)
      : lineup_(std::move(lineup)),
        job_(job),
        observer_(observer),
        search_(lineup_.priced, job.request, job.budget, job.runner) {
    search_.report = [this] { report(); };
    search_.poll = [this] {
      if (observer_ && job_.budget.report_due()) report();
      job_.budget.check();
    };
  }

  Minimum run(Minimum start) {
    if (start.sequence) {
      search_.offer(std::move(start.word), std::move(*start.sequence), start.cost);
    } else if (start.cost != no_word) {
      search_.offer(std::move(start.word));
    }
    search_.cover(start.lower_bound);
    search_.method = start.method;
    const Stop stopped = until_stopped([&] { take_turns(); });
    Minimum found = so_far();
    found.stopped = stopped;
    found.finished = search_.finished();
    if (found.finished && job_.request.keep > 1) found.ties = search_.words();
    return found;
  }

 private:
  struct Entered {
    Entered(Case planned, Search& whole, std::size_t cases) : given(std::move(planned)), search(whole, cases) {}

    Case given;
    Search search;
  };

  void take_turns() {
    if (lineup_.whole.empty() && !lineup_.cases) refuse_method(job_.request.method);
    for (double turn = lineup_.first_turn;; turn *= 2) {
      if (!std::isfinite(turn)) cases_.clear();
      const bool has_cases = lineup_.cases || !cases_.empty();
      if (lineup_.whole.empty() && !has_cases) throw Stopped{Stop::memory};
      const bool alone = lineup_.whole.size() == 1 && !has_cases;
      advance(lineup_.whole, search_, alone ? lineup_.last_turn : turn);
      if (search_.finished() || turn > job_.request.max_work || (alone && !lineup_.whole.empty())) return;
      if (lineup_.cases) enter_cases();
      advance_cases(turn);
      if (search_.finished()) return;
    }
  }

  void advance(Methods& methods, Search& search, double work) {
    for (std::unique_ptr<Method>& method : methods) {
      if (search.finished()) break;
      const std::pair before(search.covered(), search.best());
      stage_ = method->name;
      const Stop stopped = until_stopped([&] { method->advance(search, work); });
      if (std::pair(search.covered(), search.best()) != before) search_.method = method->name;
      if (stopped == Stop::memory) method.reset();
      if (stopped != Stop::none && stopped != Stop::memory) throw Stopped{stopped};
    }
    std::erase(methods, nullptr);
  }

  void enter_cases() {
    std::vector<Case> planned;
    if (!fits_memory([&] { planned = std::exchange(lineup_.cases, {})(); })) return;
    for (Case& each : planned) {
      Entered& entered = cases_.emplace_back(std::move(each), search_, planned.size());
      entered.search.run_stage = [this, &entered](Method& method, const std::string& input) {
        return run_stage(entered.given, method, input);
      };
    }
    if (!job_.request.method.empty() && !cases_can_finish()) refuse_method(job_.request.method);
  }

  bool cases_can_finish() const {
    return !cases_.empty() && std::ranges::all_of(cases_, [](const Entered& each) {
      return each.search.finished() || !each.given.methods.empty();
    });
  }

  void advance_cases(double turn) {
    for (Entered& each : cases_) {
      each.search.cover(search_.lower_bound());
      advance(each.given.methods, each.search, turn / static_cast<double>(cases_.size()));
    }
    search_.cover(covered_by_cases());
    if (!cases_can_finish()) cases_.clear();
    search_.promising =
        std::ranges::any_of(cases_, [](const Entered& each) { return !each.search.leader.empty(); }) &&
        static_cast<double>(covered_by_cases()) >= tuning::promising_bound * static_cast<double>(search_.best());
  }

  std::int64_t covered_by_cases() const {
    std::int64_t least = cases_.empty() ? 0 : no_word;
    for (const Entered& each : cases_) least = std::min(least, each.search.covered());
    return least;
  }

  std::int64_t lower_bound() const { return std::min(std::max(search_.covered(), covered_by_cases()), search_.best()); }

  Minimum so_far() const {
    return {.word = search_.has_word() ? search_.words().front() : Values(),
            .cost = search_.best(),
            .lower_bound = lower_bound(),
            .method = search_.method,
            .sequence = search_.sequence()};
  }

  // Of the quickest way that can be estimated.
  std::optional<double> work_left() const {
    std::optional<double> by_cases;
    for (const Entered& each : cases_) {
      if (each.search.finished()) continue;
      const std::optional<double> work = least_estimate(each.given.methods, each.search);
      by_cases = work ? std::optional(*work + by_cases.value_or(0)) : std::nullopt;
      if (!work) break;
    }
    return lesser(by_cases, least_estimate(lineup_.whole, search_));
  }

  // These estimates are rough, and most searches end sooner than they say. So they are told only of one that lasts.
  void report() const {
    Progress progress{.stage = stage_, .lower_bound = lower_bound()};
    if (search_.has_word()) progress.best = search_.best();
    if (job_.budget.elapsed() >= tuning::lasting_seconds)
      if (const std::optional<double> work = work_left()) progress.seconds_left = *work / tuning::work_a_second;
    observer_(std::move(progress), [&] { return so_far(); });
  }

  std::vector<Find> run_stage(const Case& given, Method& method, const std::string& input) {
    LocalRunner::Hooks hooks;
    hooks.answer = [&](const StageProgress&) { return search_.has_word() ? search_.words().front() : Values(); };
    hooks.problem = [&](WireWriter& out) {
      std::visit([&](const auto* source) { write_stage(out, method.name, *source, given.need, input); }, given.source);
    };
    if (observer_) hooks.report = [&](const StageProgress&) { report(); };
    hooks.input_digest = digest(input, digest_of(given.need));
    const LocalRunner::Scope scope(job_.runner, std::move(hooks));
    return search_.collect(method.stage(WireReader(input), job_.budget));
  }

  Lineup lineup_;
  const Job& job_;
  const Observer& observer_;
  Search search_;
  std::list<Entered> cases_;
  std::string_view stage_;
};

}  // namespace

Minimum race(Lineup lineup, Minimum start, const Job& job, const Observer& observer) {
  return Portfolio(std::move(lineup), job, observer).run(std::move(start));
}

}  // namespace minflip::detail
