// Where order matters or the cells are mixed, boards are drawn by a walk back from the goal, and listed by the backward
// search.
#include "design/back_walk.hpp"
#include "design/candidates.hpp"
#include "design/tuning.hpp"
#include "engine/states/backward_search.hpp"

namespace minflip::detail {
namespace {

constexpr double blind_refusal_work = 1e6;  // of the solver, on a walk that no annealer kept short

class BoardCandidates final : public CandidateSource {
 public:
  // Modulo K, a lock would seem never to need more than a few presses of each move.
  BoardCandidates(const Problem& problem, const GenerateOptions& options, Budget& budget)
      : CandidateSource(problem, options, budget),
        whole_(problem.mixed() || problem.end_stops() || !problem.order_matters()
                   ? std::nullopt
                   : std::optional(quotient_of(problem, LinearSystem(problem, budget), budget))),
        walk_(problem, transitions_, whole_ ? &*whole_ : nullptr, unique_, reach::climb_words) {}

  bool seek(std::int64_t par, Collector& collector) override {
    // The solver cannot say whether an ordered solution is unique, so the annealer must prove it.
    const bool draws = !unique_ || !problem_.order_matters() ||
                       (whole_ && walk_.annealer()->complete() && !whole_->kernel.costs.by_weight().contains(0));
    if (draws)
      sample(par, std::min(reach::first_climb, 10 * possible() * static_cast<double>(problem_.moves())), collector);
    if (collector.full()) return false;
    if (list_boards(par, collector)) return true;
    if (draws) sample(par, reach::allowance(reach::last_climb, budget_), collector);
    return false;
  }

  Pars pars(std::int64_t low, std::int64_t high) override {
    const bool modest =
        problem_.unit_costs() && std::cmp_less_equal(high, problem_.moves());  // likely found with no search
    if (modest || !layers().grow(high, budget_)) return multiples_of_costs(low, high);
    std::vector<std::int64_t> found;
    for (const BackwardSearch::Layer& layer : layers_->layers())
      if (layer.par >= low && layer.par <= high) found.push_back(layer.par);
    return {found, true};
  }

  std::pair<std::int64_t, std::int64_t> largest_par() override {
    const bool whole = layers().grow(INT64_MAX, budget_);
    std::int64_t low = -1;
    for (auto layer = layers_->layers().rbegin(); layer != layers_->layers().rend() && low < 0; ++layer)
      for (std::size_t number = layer->first; number < layer->last && low < 0; number++)
        if (!unique_ || layers_->unique(number, budget_)) low = layer->par;
    return {low, whole ? low : INT64_MAX};
  }

 private:
  std::optional<Values> draw(std::int64_t par, double& work) override {
    Values cells = goals_.random(random_);
    return walk_.walk(cells, par, random_, work, budget_) == par ? std::optional(cells) : std::nullopt;
  }

  double refused(const std::vector<Values>& rivals) override {
    return whole_ ? teach(*walk_.annealer(), *whole_, rivals) : blind_refusal_work;
  }

  // No more boards are solvable.
  double possible() const {
    return whole_ ? whole_->classes().value() * goals_.size().value() : count_boards(problem_);
  }

  BackwardSearch& layers() {
    if (layers_) return *layers_;
    const double most = std::min(BackwardSearch::capacity(problem_, reach::listing), reach::listed_states);
    return layers_.emplace(problem_, possible() <= most ? possible() : most / 4, unique_);
  }

  bool list_boards(std::int64_t par, Collector& collector) {
    if (!layers().grow(par, budget_)) return false;
    for (const BackwardSearch::Layer& layer : layers_->layers())
      if (layer.par == par)
        scatter(layer.last - layer.first, random_, [&](std::size_t index) {
          budget_.pulse(listing_stage);
          if (!unique_ || layers_->unique(layer.first + index, budget_))
            collector.offer(layers_->board(layer.first + index));
          return !collector.full();
        });
    return true;
  }

  std::optional<Quotient> whole_;
  BackWalk walk_;
  std::optional<BackwardSearch> layers_;
};

}  // namespace

std::unique_ptr<CandidateSource> board_candidates(const Problem& problem, const GenerateOptions& options,
                                                  Budget& budget) {
  return std::make_unique<BoardCandidates>(problem, options, budget);
}

}  // namespace minflip::detail
