#include "search/portfolio.hpp"

#include <cmath>
#include <list>

#include "search/remote.hpp"

namespace minflip::detail {

std::unique_ptr<Decoder> plan_decoder(std::string_view name, const Equations& equations, const Values& need) {
  if (name == "matching") return plan_matching(equations, need);
  if (name == "syndrome") return plan_syndrome(equations, need);
  if (name == "relaxation") return plan_relaxation(equations, need);
  if (name == "buckets") return plan_buckets(equations, need);
  assert(name == "wrong-cells");
  return plan_wrong_cells(equations, need);
}

class Portfolio::Turns {
 public:
  Turns(Portfolio& portfolio, Minimum& best, const Job& job, const Observer& observer)
      : portfolio_(portfolio), best_(best), job_(job), observer_(observer) {}

  void take(const Needs& needs) {
    const bool forced = !job_.request.method.empty();
    kernel_open_ = !forced;
    double turn = std::max(tuning::first_turn, portfolio_.sources_.equations_work);
    // Most boards end here, before anything is made for the decoders.
    if (try_kernel(turn * tuning::doubtful_odds, 0) || turn > job_.request.max_work) return;
    enlist(needs(), forced ? std::vector<std::string_view>{job_.request.method} : portfolio_.sources_.decoders);
    if (forced && goals_.front().decoders.empty()) refuse_method(job_.request.method);
    for (; std::isfinite(turn); turn *= 2) {
      if (run_decoders(turn) || turn > job_.request.max_work) return;
      if (try_kernel(turn * odds(), promising() ? turn : turn * tuning::doubtful_scouting)) return;
    }
    throw Stopped{Stop::memory};  // which has kept every method from its next step
  }

  // Brings `best` up to date.
  void conclude() {
    if (!search_ || settled_) return;
    best_ = so_far();
    if (job_.request.keep > 1 && search_->finished()) best_.ties = search_->words();
  }

 private:
  struct Goal {
    Decoding decoding;
    std::vector<std::unique_ptr<Decoder>> decoders;
  };

  void enlist(const std::vector<Values>& needs, const std::vector<std::string_view>& names) {
    const Equations& equations = portfolio_.equations_for(job_);
    search_.emplace(unlisted_.emplace(equations.costs), best_.word, job_.request, job_.budget, job_.runner);
    search_->cover(best_.lower_bound);
    search_->method = best_.method;
    const bool lists = job_.request.keep > 1;
    // A decoder never adds free presses to a word, so it would miss those ties.
    const bool misses_ties = lists && equations.costs.by_weight().contains(0);
    for (const Values& need : needs) {
      Goal& goal = goals_.emplace_back(Goal{{*search_, [this] { poll(); }, std::bind_front(&Turns::run, this)}});
      for (const std::string_view name : names) {
        std::unique_ptr<Decoder> decoder = misses_ties ? nullptr : plan_decoder(name, equations, need);
        if (!decoder || (lists && !decoder->branches() && !kernel_open_)) continue;
        goal.decoders.push_back(std::move(decoder));
        if (name == "matching" && !lists) break;  // it needs no help
      }
    }
  }

  // Returns whether the search is finished.
  bool run_decoders(double turn) {
    turn /= static_cast<double>(goals_.size());
    for (Goal& goal : goals_) {
      goal.decoding.cover(search_->lower_bound());
      for (const auto& decoder : goal.decoders) {
        if (goal.decoding.finished()) break;
        const std::int64_t before = goal.decoding.covered, best = search_->best();
        stage_ = decoder->name;
        decoder->advance(goal.decoding, turn);
        if (goal.decoding.covered > before || search_->best() < best) search_->method = decoder->name;
      }
    }
    search_->cover(covered());
    return search_->finished();
  }

  std::int64_t covered() const {
    std::int64_t least = INT64_MAX;
    for (const Goal& goal : goals_) least = std::min(least, goal.decoding.covered);
    return goals_.empty() ? 0 : least;
  }

  // Whether a tree has come near enough to the best word that it may well finish.
  bool promising() const {
    return !goals_.empty() && goals_.front().decoding.leader != nullptr &&
           static_cast<double>(covered()) >= tuning::promising_bound * static_cast<double>(search_->best());
  }
  double odds() const { return promising() ? tuning::promising_odds : tuning::doubtful_odds; }

  // Searches the kernel if that takes at most so much work, and otherwise scouts it. Returns whether the search is finished.
  bool try_kernel(double work, double scouting) {
    if (!kernel_open_) return false;
    if (!portfolio_.kernel_ && portfolio_.sources_.code_work > work * tuning::preparing_share) return false;
    Job bounded = job_;
    bounded.request.max_work = std::min(work, job_.request.max_work);
    bounded.request.scouting_work = std::min(scouting, job_.request.max_work * tuning::scouting_share);
    Minimum found = best_;
    if (search_) {
      found = so_far();
      bounded.start_digest = digest(WireWriter().values(found.word).bytes);
    }
    const std::int64_t known = found.lower_bound;
    Observer observer;
    if (observer_)
      observer = [&](Progress progress, const std::function<Minimum()>& now) {
        progress.lower_bound = std::max(progress.lower_bound, known);
        if (promising()) progress.fraction = progress.seconds_left = std::nullopt;  // they speak of the kernel alone
        observer_(std::move(progress), [&] { return bounded_by(now(), known); });
      };
    Stop stopped = until_stopped([&] { portfolio_.kernel(job_.budget); });
    if (stopped == Stop::none) {
      found = portfolio_.kernel_->minimise(found.word, bounded, observer);
      stopped = std::exchange(found.stopped, Stop::none);
    }
    settled_ = job_.request.keep > 1 ? found.lower_bound == found.cost && !found.ties.empty()
                                     : std::max(found.lower_bound, known) == found.cost;
    if (search_ && !settled_) {
      search_->offer(std::move(found.word));
      search_->cover(found.lower_bound);
    } else {
      best_ = bounded_by(std::move(found), known);
    }
    if (stopped == Stop::memory)
      kernel_open_ = false;
    else if (stopped != Stop::none && !settled_)
      throw Stopped{stopped};
    return settled_;
  }

  static Minimum bounded_by(Minimum found, std::int64_t bound) {
    found.lower_bound = std::max(found.lower_bound, bound);
    return found;
  }

  Minimum so_far() const {
    const std::int64_t bound = std::max(search_->lower_bound(), std::min(covered(), search_->best()));
    return {search_->words().front(), search_->best(), bound, {}, Stop::none, search_->method};
  }

  void report() const {
    const Minimum now = so_far();
    observer_({stage_, {}, {}, now.cost, now.lower_bound}, [&] { return now; });
  }

  void poll() const {
    if (observer_ && job_.budget.report_due()) report();
    job_.budget.check();
  }

  std::vector<Find> run(Decoder& decoder, const std::string& input) {
    LocalRunner::Hooks hooks;
    hooks.answer = [&](const StageProgress&) { return search_->words().front(); };
    hooks.problem = [&](WireWriter& out) { write_decoding(out, decoder, input); };
    if (observer_) hooks.report = [&](const StageProgress&) { report(); };
    hooks.input_digest = digest(input, digest(WireWriter().values(decoder.need).bytes));
    const LocalRunner::Scope scope(job_.runner, std::move(hooks));
    return search_->collect(decoder.stage(WireReader(input), job_.budget));
  }

  Portfolio& portfolio_;
  Minimum& best_;
  const Job& job_;
  const Observer& observer_;
  bool kernel_open_ = true;  // until it has run out of memory
  bool settled_ = false;     // by the kernel, so that `best_` is final
  std::optional<Code> unlisted_;  // the costs, with no generators
  std::optional<CosetSearch> search_;
  std::list<Goal> goals_;
  std::string_view stage_;
};

Minimiser& Portfolio::kernel(Budget& budget) {
  if (!kernel_) kernel_ = std::make_unique<Minimiser>(sources_.code(budget), budget);
  return *kernel_;
}

const Equations& Portfolio::equations(Budget& budget) {
  if (!equations_) equations_ = std::make_unique<Equations>(sources_.equations(budget));
  return *equations_;
}

const Equations& Portfolio::equations_for(const Job& job) {
  const Equations& all = equations(job.budget);
  if (job.request.keep > 1) return all;
  job.budget.require(3 * all.bytes());
  if (!without_twins_) without_twins_ = std::make_unique<Equations>(all.without_twins());
  return *without_twins_;
}

Minimum Portfolio::minimise(Minimum start, const Needs& needs, const Job& job, const Observer& observer) {
  const std::string& method = job.request.method;
  if (method.empty() ? !decodes() : std::ranges::count(decoder_names, method) == 0) {
    start.stopped = until_stopped([&] { kernel(job.budget); });
    return start.stopped != Stop::none ? start : kernel_->minimise(start.word, job, observer);
  }
  Turns turns(*this, start, job, observer);
  const Stop stopped = until_stopped([&] { turns.take(needs); });
  turns.conclude();
  start.stopped = stopped;
  return start;
}

}  // namespace minflip::detail
