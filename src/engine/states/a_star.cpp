// Where order matters: an A* search of the boards. Beside it the unordered answers are tried as they are, which mostly
// ends it at once; and dives and a short greedy search find an answer to prune by.
//
// A board's bound is that of relaxation.hpp, or with end stops the integer system's. None is ever too high, and a board
// that is reached again more cheaply is expanded again. So an answer is the shortest once no open board's cost and
// bound add up to less, and there is none if the boards run out. The work is one unordered search for each board that
// is met, and grows exponentially with the gap between the first bound and the answer.
#include "engine/solve.hpp"
#include "engine/states/dive.hpp"
#include "engine/states/orderer.hpp"
#include "engine/states/relaxation.hpp"

namespace minflip::detail {
namespace {

constexpr std::uint64_t dives = 8;
// Boards have their bounds found together, on threads. They are a small share of those so far, as that blunts a dive.
constexpr std::size_t batch_share = 64, least_batch = 64, most_batch = 4096;
constexpr double max_pooled_work = 1e6;  // for one bound; a longer search has threads of its own

class AStar final : public Method {
 public:
  explicit AStar(const Start& start)
      : Method("a-star"), start_(start), spent_(integers_ != nullptr ? tuning::guided_head_start : 0) {}

  void advance(Search& search, double work) override {
    while (!search.finished()) {
      const bool orders = is_orderers_turn(search);
      if (spent_ + (orders ? 0 : step_work()) > work) return;
      if (orders) {
        order(search);
        continue;
      }
      spent_ += step_work();
      if (phase_ == Phase::eliminating) {
        eliminate(search);
      } else if (phase_ == Phase::bounding) {
        if (!bound(search, work)) return;
      } else if (phase_ == Phase::diving) {
        dive_from_optimum(search);
      } else {
        visit_next(search);
      }
    }
  }

  // It meets about the boards that some of the unordered answer's presses make, and those with a detour for each two
  // presses of the gap. And the unordered search in hand must end first.
  std::optional<double> estimate(const Search& search) const override {
    double boards = count_boards(problem_);
    if (search.has_word()) {
      const auto gap =
          static_cast<double>(search.best() - search.lower_bound()) / static_cast<double>(search.best() + 1);
      const double detours = gap * static_cast<double>(search.sequence()->size()) / 2;
      boards = std::min(boards, boards_on_the_way_ * std::pow(static_cast<double>(problem_.moves()), detours));
    }
    return bounding_work_left_ + boards * node_work();
  }

 private:
  enum class Phase { eliminating, bounding, diving, greedy, exact };

  double node_work() const { return 100 * static_cast<double>(start_.space.moves().size()); }
  double step_work() const {
    if (phase_ == Phase::eliminating) return start_.space.prepared.unordered().preparing_work();
    if (phase_ == Phase::bounding) return 0;
    // With the integer system, the plain search has the same bound, is far quicker, and joins runs.
    const bool trails = phase_ == Phase::exact && integers_ != nullptr;
    return (relax_work_ + node_work()) / (trails ? tuning::many_boards_share : 1);
  }

  Prepared& unordered() const { return start_.space.prepared.unordered(); }

  bool is_orderers_turn(const Search& search) const {
    const double share =
        boards_on_the_way_ < tuning::vast_boards ? tuning::ordering_share : tuning::vast_ordering_share;
    return orderer_ && phase_ >= Phase::diving && orderer_->work() < head_start_ + share * (spent_ - spent_at_bound_) &&
           orderer_->is_hopeful(search);
  }

  void order(Search& search) {
    const double before = orderer_->work();
    const Stop stopped = until_stopped([&] { orderer_->advance(search); });
    spent_ += orderer_->work() - before;
    if (stopped == Stop::memory) orderer_.reset();
    if (stopped != Stop::none && stopped != Stop::memory) throw Stopped{stopped};
  }

  void eliminate(Search& search) {
    const Result some = unordered().eliminate(start_.cells, search.budget, false);
    if (!some.has_answer()) return search.cover_all();
    search.cover(some.lower_bound);
    relax_work_ = integers_ != nullptr ? 10 * static_cast<double>(problem_.places() * problem_.places())
                                       : unordered().board_work(search.budget);
    if (!search.finished()) spent_ += dive(start_, problem_.directed(some.presses), dives, search);
    if (!search.has_word() && start_.space.cut_off_from_goal(start_.cells, search.budget)) return search.cover_all();
    phase_ = Phase::bounding;
  }

  // The work of the unordered search is often far below its estimate, so it is tried within each turn. Returns whether
  // it has ended.
  bool bound(Search& search, double work) {
    const bool limited = work < relax_work_ && integers_ == nullptr && start_.bounding_method.empty();
    bounding_.request.max_work = limited ? work : tuning::out_of_reach;
    optimum_ = relax(start_.cells, search);
    bounding_.request.max_work = tuning::out_of_reach;
    if (!optimum_.has_answer()) {
      search.cover_all();
      return true;
    }
    search.cover(optimum_.lower_bound);
    if (optimum_.status != Status::optimal) return false;
    relax_work_ = std::min(relax_work_, work);
    spent_at_bound_ = spent_;
    for_each_nonzero(optimum_.presses, [&](std::size_t, int count) { boards_on_the_way_ *= count + 1.0; });
    orderer_.emplace(start_, optimum_);
    head_start_ = std::min(tuning::ordering_head_start, boards_on_the_way_ * (relax_work_ + node_work()));
    phase_ = Phase::diving;
    return true;
  }

  void dive_from_optimum(Search& search) {
    for (std::uint64_t seed = 0; seed < dives && !search.finished(); seed++)
      spent_ += dive(start_, optimum_.presses, seed, search);
    if (search.finished()) return;
    greedy_steps_ = search.request.any ? SIZE_MAX : 50 * (problem_.moves() + 20);
    begin(Phase::greedy);
  }

  void begin(Phase phase) {
    phase_ = phase;
    frontier_.emplace(start_, phase == Phase::exact);
    frontier_->push({0, 0, 0});
  }

  // Its cost is a lower bound, and its presses are those to try first. It has no answer if the board has none.
  Result relax(const Values& cells, Search& search) {
    if (integers_ != nullptr) return relax_in_integers(cells);
    if (start_.job.report && !bounding_.report)
      bounding_.report = [this, &search](const Progress& progress) {
        bounding_work_left_ = progress.seconds_left.value_or(0) * tuning::work_a_second;
        search.report();
      };
    return relaxed_optimum(start_.space, cells, bounding_);
  }

  Result relax_in_integers(const Values& cells) const {
    const auto [refuted, owed] = integers_->solve(cells);
    Result relaxed{.status = refuted ? Status::unsolvable : Status::optimal,
                   .presses = Values(problem_.directed_moves(), max_order)};
    for (std::size_t unknown = 0; owed && unknown < owed->size(); unknown++)
      if (const std::int32_t count = (*owed)[unknown])
        relaxed.presses.set(integers_->payer(unknown, count).move, std::abs(count));
    if (owed) relaxed.cost = relaxed.lower_bound = integers_->price(owed->data());
    return relaxed;
  }

  // The greedy search trusts the bound more than the cost so far.
  std::int64_t rank(std::int64_t spent, std::int64_t left) const {
    return phase_ == Phase::exact ? spent + left : spent + 4 * left;
  }

  // A board's bound is worked out only when its turn comes.
  void visit_next(Search& search) {
    const bool exact = phase_ == Phase::exact;
    if (frontier_->empty()) return exact || !search.has_word() ? search.cover_all() : begin(Phase::exact);
    const Frontier::Entry entry = frontier_->pop();
    if (exact) search.cover(entry.rank);
    if (search.finished() || (*frontier_)[entry.number].expanded) return;
    pulse_(search);
    if (exact && pools_bounds()) return visit_batch(entry, search);
    const Values cells = frontier_->board(entry.number);
    visit(entry, cells, relax(cells, search), search);
  }

  void visit(const Frontier::Entry& entry, const Values& cells, const Result& relaxed, Search& search) {
    const bool exact = phase_ == Phase::exact;
    visited_++;
    const std::int64_t spent = (*frontier_)[entry.number].spent, left = relaxed.cost;
    if (!relaxed.has_answer() || spent + left >= search.best()) return;
    if (rank(spent, left) > entry.rank) {
      frontier_->push({rank(spent, left), left, entry.number});
    } else if (left == 0 && problem_.misses(cells) == 0) {
      offer_sequence(problem_, frontier_->way_to(entry.number), search);
      if (!exact) begin(Phase::exact);
    } else if (!exact && greedy_steps_-- == 0) {
      begin(Phase::exact);
    } else {
      open_children(entry.number, relaxed, search);
    }
  }

  bool pools_bounds() const {
    return integers_ == nullptr && relax_work_ <= max_pooled_work && visited_ >= batch_share * least_batch;
  }

  // The batches are the same on any number of threads, and so is the answer.
  void visit_batch(const Frontier::Entry& first, Search& search) {
    std::vector<Frontier::Entry> entries = {first};
    const std::size_t most = std::min(visited_ / batch_share, most_batch);
    while (entries.size() < most && !frontier_->empty() && frontier_->least_rank() == first.rank)
      if (const Frontier::Entry entry = frontier_->pop(); !(*frontier_)[entry.number].expanded)
        entries.push_back(entry);
    std::vector<Values> boards;
    boards.reserve(entries.size());
    for (const Frontier::Entry& entry : entries) boards.push_back(frontier_->board(entry.number));
    const std::vector<Result> relaxed = pool_.optima(boards, relax_work_ + node_work() / 4);
    for (std::size_t i = 0; i < entries.size() && !search.finished(); i++) {
      pulse_(search);
      if (!(*frontier_)[entries[i].number].expanded) visit(entries[i], boards[i], relaxed[i], search);
    }
    spent_ += step_work() * static_cast<double>(entries.size() - 1);
  }

  // Each starts with its parent's bound, and those presses go first that are part of the parent's relaxed answer.
  void open_children(std::uint32_t number, const Result& relaxed, Search& search) {
    const std::int64_t spent = (*frontier_)[number].spent, left = relaxed.cost;
    const std::optional<WordSolver>& word_solver = unordered().word_solver();
    const Twins& twins = start_.space.prepared.twins();
    std::optional<std::int64_t> known;  // the child's own bound, where that is quicker to find than to store the board
    const auto promising = [&](const Values& next, std::int64_t spent_then) {
      if (word_solver) {
        word_solver->solve(next, scratch_);
        known = scratch_.cost;
      }
      return spent_then + known.value_or(0) < search.best();
    };
    frontier_->expand(number, search, promising, [&](std::uint32_t child, const Values&, std::size_t move, bool) {
      const std::int64_t cost = problem_.cost(move), at_best = std::max(known.value_or(0), left - cost);
      const bool trusted =
          known || relaxed.presses.empty() || relaxed.presses[twins.first(static_cast<std::uint32_t>(move))] != 0;
      const std::int64_t bound = phase_ == Phase::exact || trusted ? at_best : left;
      frontier_->push({rank(spent + cost, bound), trusted ? at_best : left + 1, child});
    });
  }

  const Start& start_;
  const Problem& problem_ = start_.space.problem;
  const IntegerSystem* integers_ = start_.guide.system;
  Job bounding_ = start_.job.aside({.method = start_.bounding_method});
  Phase phase_ = Phase::eliminating;
  Result optimum_;  // of the start
  std::optional<Orderer> orderer_;
  std::optional<Frontier> frontier_;
  BoundPool pool_{start_};
  std::size_t greedy_steps_ = 0;  // that are left
  std::size_t visited_ = 0;
  double spent_, relax_work_ = 0, spent_at_bound_ = 0, head_start_ = 0;
  double boards_on_the_way_ = 1, bounding_work_left_ = 0;
  Pulse pulse_{problem_};
  Result scratch_;
};

}  // namespace

// A small lock is left to the plain search, which finds the fewest runs.
std::unique_ptr<Method> plan_a_star(const Start& start) {
  const Problem& problem = start.space.problem;
  if (!problem.order_matters() || (problem.end_stops() && count_boards(problem) <= fewest_runs_boards)) return nullptr;
  return std::make_unique<AStar>(start);
}

}  // namespace minflip::detail
