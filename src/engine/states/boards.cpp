// The plain search of the boards (board_search.hpp) as a method. It wins where the boards are few and the answer is
// long.
#include "engine/prepared.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {
namespace {

class Boards final : public Method {
 public:
  Boards(const Start& start, bool few)
      : Method("boards"),
        start_(start),
        guided_(start.guide.system != nullptr),
        favoured_(guided_ || few),
        making_work_(
            start.space.has_graph() ? 0 : tuning::edge_making_work * static_cast<double>(problem_.directed_moves())) {}

  void advance(Search& search, double turn) override {
    const bool alone = !std::isfinite(turn);
    if (!alone && !favoured_ && spent_ >= tuning::many_boards_work) give_up(search, Stop::memory);
    const double work = alone ? turn : share_of(turn) - spent_;
    if (over_ || work < tuning::trivial_work) return;
    spent_ += work;
    if (!boards_) boards_.emplace(start_.space.graph(search.budget), start_.cells, start_.guide);
    const Stop stopped =
        until_stopped([&] { over_ = boards_->advance(work, alone || guided_ ? 1 : 0.5, search.budget); });
    hold(search, boards_->bytes());
    // Another method's answer may be as cheap, but is not to end a search for the fewest runs.
    search.cover(std::min(boards_->lower_bound(), search.request.fewest_runs ? search.ceiling() : no_word));
    if (stopped != Stop::none) give_up(search, stopped);
    if (over_) conclude(search);
  }

  std::optional<double> estimate(const Search& /*search*/) const override {
    if (!boards_ || over_ || guided_) return std::nullopt;
    return count_boards(problem_) * start_.space.graph(start_.job.budget).board_work();
  }

 private:
  // Most boards are settled in the first turn, so it sits that one out.
  double share_of(double turn) const {
    const double work = (turn - tuning::first_turn) * (favoured_ ? 1 : tuning::many_boards_share) - making_work_;
    return favoured_ ? work : std::min(work, tuning::many_boards_work);
  }

  void hold(Search& search, double bytes) { search.held_bytes += bytes - std::exchange(held_bytes_, bytes); }

  [[noreturn]] void give_up(Search& search, Stop why) {
    hold(search, 0);
    throw Stopped{why};
  }

  void conclude(Search& search) {
    std::optional<Sequence> sequence = boards_->sequence(search.request.fewest_runs, search.budget);
    if (!sequence) return search.cover_all();
    const std::int64_t cost = cost_of(problem_, *sequence);
    Values presses = presses_of(problem_, *sequence);
    if (problem_.order_matters()) {
      search.offer(std::move(presses), std::move(*sequence), cost);
    } else {
      search.offer(*repacked(problem_.net(presses), search.code.costs.largest_order()));
    }
    search.cover(cost);
  }

  const Start& start_;
  const Problem& problem_ = start_.space.problem;
  bool guided_, favoured_, over_ = false;
  double making_work_, spent_ = 0, held_bytes_ = 0;
  std::optional<BoardSearch> boards_;
};

}  // namespace

// Where order does not matter, the lattice tells how many boards can be reached. If they are many this could not win,
// and as no checkpoint holds its work, a resumed search would only repeat that.
std::unique_ptr<Method> plan_boards(const Start& start) {
  const Problem& problem = start.space.problem;
  if (!BoardGraph::suits(problem)) return nullptr;
  bool few = count_boards(problem) <= tuning::few_boards;
  if (!few && !problem.order_matters() && start.job.request.method.empty()) {
    few = start.space.prepared.lattice(start.job.budget).reach().value() <= tuning::few_boards;
    if (!few) return nullptr;
  }
  return std::make_unique<Boards>(start, few);
}

}  // namespace minflip::detail
