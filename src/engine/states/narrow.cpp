// Where few moves are allowed at a time, as for a walker: an A* search whose bound is just a count of the wrong cells.
//
// The unordered optimum is then dear to find and says little, while few boards lie near the start. No bound is too
// high, so the first goal is the cheapest, and there is no solution if the boards run out.
#include "engine/methods.hpp"
#include "engine/states/frontier.hpp"

namespace minflip::detail {
namespace {

class Narrow final : public Method {
 public:
  explicit Narrow(const Start& start) : Method("narrow"), start_(start), frontier_(start, true) {
    frontier_.push({0, 0, 0});
  }

  void advance(Search& search, double work) override {
    const Stop stopped = until_stopped([&] {
      if (reach_ == 0) find_reach(search.budget);
      while (spent_ < work && !search.finished()) {
        if (frontier_.empty()) return search.cover_all();
        if (std::isfinite(work) && allowed_ > tuning::narrow_moves * (expanded_ + 1)) throw Stopped{Stop::memory};
        visit(frontier_.pop(), search);
      }
    });
    const double bytes = stopped == Stop::memory ? 0 : 2 * frontier_.bytes();
    search.held_bytes += bytes - std::exchange(held_bytes_, bytes);
    if (stopped != Stop::none) throw Stopped{stopped};
  }

 private:
  void find_reach(Budget& budget) {
    const Transitions& transitions = start_.space.transitions(budget);
    const auto counts = [&](const Change& change) { return problem_.counts(change.cell); };
    reach_ = 1;
    for (const std::uint32_t move : start_.space.moves())
      reach_ = std::max<std::int64_t>(reach_, std::ranges::count_if(transitions.changes(move), counts));
  }

  void visit(const Frontier::Entry& entry, Search& search) {
    search.cover(entry.rank);
    if (search.finished() || frontier_[entry.number].expanded) return;
    pulse_(search);
    if (entry.tie == 0 && problem_.misses(frontier_.board(entry.number)) == 0)
      return offer_sequence(problem_, frontier_.way_to(entry.number), search);
    std::int64_t left = 0;
    const auto promising = [&](const Values& next, std::int64_t spent) {
      allowed_++;
      spent_ += 200 + static_cast<double>(next.size());
      left = (problem_.misses(next) + reach_ - 1) / reach_ * problem_.least_cost();
      return spent + left < search.best();
    };
    frontier_.expand(entry.number, search, promising, [&](std::uint32_t child, const Values&, std::size_t, bool) {
      frontier_.push({frontier_[child].spent + left, left, child});
    });
    expanded_++;
    spent_ += 200 + 5 * static_cast<double>(problem_.directed_moves());
  }

  const Start& start_;
  const Problem& problem_ = start_.space.problem;
  Frontier frontier_;
  Pulse pulse_{problem_};
  std::int64_t reach_ = 0;                    // the most cells that one move changes, of those that the goal judges
  std::uint64_t expanded_ = 0, allowed_ = 0;  // boards, and the moves from them
  double spent_ = 0, held_bytes_ = 0;
};

bool starts_narrow(const Start& start) {
  const Transitions transitions(start.space.problem);
  std::uint64_t allowed = 0;
  for (std::size_t move = 0; move < start.space.problem.directed_moves() && allowed <= tuning::narrow_moves; move++) {
    start.job.budget.spend(50, "preparing");
    allowed += transitions.allows(start.cells.words(), move) ? 1 : 0;
  }
  return allowed <= tuning::narrow_moves;
}

}  // namespace

// End stops are left to the searches that also join runs.
std::unique_ptr<Method> plan_narrow(const Start& start) {
  const Problem& problem = start.space.problem;
  if (!problem.order_matters() || problem.end_stops()) return nullptr;
  if (start.job.request.method.empty() && (count_boards(problem) <= tuning::few_boards || !starts_narrow(start)))
    return nullptr;
  return std::make_unique<Narrow>(start);
}

}  // namespace minflip::detail
