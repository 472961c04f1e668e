#include "engine/prepared.hpp"

#include "engine/counters/counter_system.hpp"
#include "engine/pieces/piece_set.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {
namespace {

// Whether the weighted sum is the same for every state of a uniform goal.
bool suits_every_goal(const Problem& problem, const Values& weights) {
  return !problem.uniform() || sum_of(weights) % problem.states() == 0;
}

}  // namespace

Prepared::Prepared(std::shared_ptr<const Problem> problem)
    : problem_(std::move(problem)), word_(WordSolver::make(*problem_)) {}

Prepared::~Prepared() = default;

const LinearSystem& Prepared::system(Budget& budget) {
  if (!system_) system_ = std::make_unique<LinearSystem>(problem(), budget);
  return *system_;
}

Sources& Prepared::sources(Aim aim, Budget& budget) {
  std::unique_ptr<Sources>& kept = sources_[static_cast<std::size_t>(aim)];
  if (!kept)
    kept = std::make_unique<Sources>((aim == Aim::cost ? press_sources : miss_sources)(problem(), system(budget)));
  return *kept;
}

CounterSystem& Prepared::counters(Budget& budget) {
  if (!counters_) counters_ = std::make_unique<CounterSystem>(problem(), budget);
  return *counters_;
}

PieceSet& Prepared::pieces(Budget& budget) {
  if (!pieces_) pieces_ = std::make_unique<PieceSet>(problem(), budget);
  return *pieces_;
}

Lattice& Prepared::lattice(Budget& budget) {
  if (!lattice_equations_)
    lattice_equations_ = std::make_unique<Equations>(press_equations(problem(), problem().costs_by_order(), budget));
  if (!lattice_) lattice_ = std::make_unique<Lattice>(*lattice_equations_, budget);
  return *lattice_;
}

const Code& Prepared::priced_by_order(Aim aim) {
  std::unique_ptr<Code>& kept = priced_by_order_[static_cast<std::size_t>(aim)];
  if (!kept) kept = std::make_unique<Code>(aim == Aim::cost ? problem().costs_by_order() : miss_costs(problem()));
  return *kept;
}

StateSpace& Prepared::states() {
  if (!states_) states_ = std::make_unique<StateSpace>(*this);
  return *states_;
}

const Twins& Prepared::twins() { return twins_ ? *twins_ : twins_.emplace(problem()); }

Prepared& Prepared::unordered() {
  if (!unordered_)
    unordered_ =
        std::make_unique<Prepared>(std::make_shared<Problem>(problem().unordered().without(twins().repeats())));
  return *unordered_;
}

Prepared& Prepared::by_support() {
  if (!by_support_) by_support_ = std::make_unique<Prepared>(std::make_shared<Problem>(problem().by_support()));
  return *by_support_;
}

Prepared& Prepared::repriced(const Prices& prices) {
  if (!repriced_ || prices != prices_)
    repriced_ = std::make_unique<Prepared>(std::make_shared<Problem>(problem().repriced(prices)));
  prices_ = prices;
  return *repriced_;
}

double Prepared::preparing_work() const {
  const auto moves = static_cast<double>(problem().moves());
  return system_ || lattice_ ? 0 : moves * (100 + moves);
}

double Prepared::board_work(Budget& budget) {
  if (word_) return 100;
  const auto moves = static_cast<double>(problem().moves());
  const double each_move = problem().mixed() ? 2 * lattice(budget).kernel_size().value()
                                             : tuning::digit_work * GroupSize(system(budget).radices()).value();
  return 2000 + moves * (20 + each_move);
}

// Each wrong cell needs a press, and a press reaches only so many.
std::int64_t Prepared::counting_bound(const Values& cells) const {
  const auto reach = static_cast<std::int64_t>(problem().matrix().reach);
  return (problem().misses(cells) + reach - 1) / reach * problem().least_cost();
}

Result Prepared::eliminate_modulo_states(const Values& cells, Budget& budget) {
  LinearSystem::Solution solution = system(budget).solve(cells, budget);
  if (!solution.solvable) return {.status = Status::unsolvable, .certificate = std::move(solution.values)};
  Result result{.status = Status::feasible, .presses = std::move(solution.values)};
  if (system_->radices().empty()) result.solution_count = 1;
  return result;
}

Result Prepared::eliminate_in_lattice(const Values& cells, Budget& budget, bool certify) {
  const Lattice& solutions = lattice(budget);
  for (int goal = 0; goal < problem().goal_choices(); goal++)
    if (const std::optional<Lattice::Word> word = solutions.solve(problem().need(cells, goal))) {
      Result result{.status = Status::feasible, .presses = solutions.counts_of(*word)};
      if (!problem().uniform() && solutions.kernel_size().value() == 1) result.solution_count = 1;
      return result;
    }
  if (!certify) return {.status = Status::unsolvable};
  auto [weights, modulus] = solutions.refute(problem().need(cells, 0), goal_shifts(problem()));
  return {.status = Status::unsolvable, .certificate = std::move(weights), .modulus = modulus};
}

Result Prepared::refute_pieces(const Values& cells, Budget& budget) {
  Result refuted{.status = Status::unsolvable, .method = "elimination"};
  for (std::size_t piece = 0; piece < problem().pieces().size(); piece++)
    if (!problem().first_place(piece)) return refuted;
  for (int goal = 0; goal < problem().goal_choices(); goal++) {
    Values weights = pieces(budget).refute(problem().need(cells, goal), budget);
    if (weights.empty()) return {.lower_bound = std::ssize(problem().pieces()), .method = "elimination"};
    if (!suits_every_goal(problem(), weights)) continue;
    refuted.certificate = std::move(weights);
    break;
  }
  return refuted;
}

Result Prepared::eliminate(const Values& cells, Budget& budget, bool certify) {
  if (problem().counters() && problem().misses(cells) == 0)  // however long the algebra would take
    return {
        .status = Status::optimal, .presses = Values(problem().moves(), Values::unlimited), .method = "elimination"};
  if (problem().counters()) return counters(budget).eliminate(problem().need(cells, 0), budget);
  if (problem().has_pieces()) return refute_pieces(cells, budget);
  Result result =
      problem().mixed() ? eliminate_in_lattice(cells, budget, certify) : eliminate_modulo_states(cells, budget);
  result.method = "elimination";
  if (!result.has_answer()) return result;
  if (!costs_) costs_ = problem().costs();
  // Elimination may lead from one uniform board to another.
  if (problem().uniform() && problem().misses(cells) == 0) result.presses = costs_->blank_word();
  result.cost = costs_->total(result.presses);
  result.lower_bound = result.solution_count ? result.cost : counting_bound(cells);
  if (result.cost == result.lower_bound) result.status = Status::optimal;
  return result;
}

}  // namespace minflip::detail
