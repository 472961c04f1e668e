// The way from a board to a result: check the board, find the rules for its shape, solve, and replay.
#include "engine/runs/fewest_runs.hpp"
#include "engine/solve.hpp"
#include "model/fingerprint.hpp"
#include "verify/referee.hpp"

namespace minflip {
namespace detail {
namespace {

constexpr std::size_t max_cached_shapes = 16, max_cached_places = 1 << 12;

std::int64_t count_runs(const Result& answer) {
  if (!answer.sequence) return static_cast<std::int64_t>(support_size(answer.presses));
  std::vector<std::uint32_t> moves = *answer.sequence;
  return std::unique(moves.begin(), moves.end()) - moves.begin();
}

// All that serves the boards of one shape.
struct Shaped {
  Shaped(const std::shared_ptr<const Spec>& spec, const Board& board)
      : shared_rules(std::make_shared<const Rules>(spec, board)), referee(spec, board) {}

  bool may_rest_on_search() const { return rules.order_matters() || rules.counters() || rules.has_pieces(); }

  // A fault in minflip must never pass for an answer.
  void verify(const Values& cells, const Result& result) const {
    const Outcome claimed{result.cost, result.misses.value_or(0)};
    bool sound = true;
    if (result.has_answer()) {
      sound = referee.replay(cells, result.presses) == claimed &&
              result.lower_bound <= result.misses.value_or(result.runs.value_or(result.cost));
      if (result.runs) sound = sound && result.runs == count_runs(result);
      if (rules.order_matters()) sound = sound && result.sequence && referee.replay(cells, *result.sequence) == claimed;
      if (rules.has_pieces()) sound = sound && referee.corners(result.presses) == result.places;
      for (const Values& presses : result.solutions) sound = sound && referee.replay(cells, presses) == claimed;
    } else if (result.status == Status::unsolvable && !(may_rest_on_search() && result.certificate.empty())) {
      sound = referee.refutes(cells, result.certificate, result.modulus);
    }
    if (!sound) throw std::logic_error("an answer failed its replay; this is a fault in minflip, please report it");
  }

  // Of counts for the forward moves: the cells left wrong, the cost and the presses. Less is better.
  using Rank = std::tuple<std::int64_t, std::int64_t, std::uint64_t>;
  static constexpr Rank no_answer = {INT64_MAX, INT64_MAX, 0};
  Rank rank(const Values& cells, const Values& counts) const {
    if (counts.size() != rules.moves()) return no_answer;
    const Values presses = rules.directed(counts);
    const std::optional<Outcome> outcome = referee.replay(cells, presses);
    return outcome ? Rank(outcome->misses, outcome->cost, sum_of(presses)) : no_answer;
  }

  std::shared_ptr<const Rules> shared_rules;
  const Rules& rules = *shared_rules;
  Referee referee;
  Prepared prepared{shared_rules};
};

// The unordered solvers give a count for each forward move.
void give_directions(const Rules& rules, Result& result) {
  if (rules.directed_moves() == rules.moves() || rules.order_matters() || !result.has_answer()) return;
  for (Values& presses : result.solutions) presses = rules.directed(presses);
  std::ranges::sort(result.solutions, comes_before);
  result.presses = rules.directed(result.presses);
  if ((result.status == Status::optimal && !result.misses) || result.runs || rules.counters()) return;
  result.cost = 0;  // full circles have been left out
  for_each_nonzero(result.presses, [&](std::size_t move, int times) { result.cost += rules.cost(move) * times; });
  if (result.cost == result.lower_bound && !result.misses) result.status = Status::optimal;
}

bool is_exact(const Values& counts) {
  for (std::size_t move = 0; move < counts.size(); move++)
    if (std::abs(counts[move]) > max_exact) return false;
  return true;
}

// An answer with a number past the limit is never given. It is an error once it is sure that no other will come.
void keep_counters_exact(Result& result) {
  if (result.status == Status::unsolvable) return;
  if (result.lower_bound > max_exact)
    throw InputError("any solution would cost over the limit of 2^53; lower the costs or the counters");
  if (!result.has_answer() ||
      (result.cost <= max_exact && is_exact(result.presses) && std::ranges::all_of(result.solutions, is_exact)))
    return;
  if (result.status == Status::optimal)
    throw InputError("the solution presses a move over the limit of 2^53 times; lower the counters");
  const Stop stopped = result.stopped == Stop::none ? Stop::count : result.stopped;
  result = {.stopped = stopped, .lower_bound = result.lower_bound, .method = result.method};
}

// From the engine's answer to the caller's.
void complete(const Rules& rules, Result& result) {
  if (rules.counters()) keep_counters_exact(result);
  give_directions(rules, result);
  if (rules.has_pieces() && result.has_answer()) result.places = rules.piece_places(result.presses);
}

// A checkpoint may hold a better answer than this run has reached.
void adopt_if_better(const Shaped& shaped, const Values& cells, const Values& stored, Want want, Result& result) {
  const Shaped::Rank rank = shaped.rank(cells, stored);
  const auto [misses, cost, presses] = rank;
  if (rank >= shaped.rank(cells, result.presses) || (misses != 0 && want != Want::closest)) return;
  result.presses = stored;
  result.cost = cost;
  if (want == Want::closest) result.misses = misses;
  result.status = result.misses.value_or(cost) == result.lower_bound ? Status::optimal : Status::feasible;
}

Result search(Shaped& shaped, const Values& cells, const SolveOptions& options, Budget& budget) {
  const Rules& rules = shaped.rules;
  std::optional<Checkpoint> checkpoint;
  const auto better = [&](const Values& a, const Values& b) { return shaped.rank(cells, a) < shaped.rank(cells, b); };
  if (!options.checkpoint.empty())
    checkpoint.emplace(options.checkpoint, fingerprint(rules, cells, options.want), better, budget.limits());
  LocalRunner runner(budget, checkpoint ? &*checkpoint : nullptr);
  Job job{budget, runner, {.method = options.method}};
  job.request.fewest_runs = options.breaks_ties && rules.end_stops();
  if (const Sequence& known = options.known_sequence; rules.order_matters() && !known.empty())
    if (const std::optional<Outcome> outcome = shaped.referee.replay(cells, known); outcome && outcome->misses == 0)
      job.known = &known;
  if (options.want == Want::all) job.request.keep = std::min<std::size_t>(options.max_solutions, SIZE_MAX / 4) + 1;
  if (budget.limits().progress)
    job.report = [&](const Progress& raw) {
      Progress progress = raw;
      if (raw.answer)
        progress.answer = [&] {
          Result result = raw.answer();
          complete(rules, result);
          shaped.verify(cells, result);
          return result;
        };
      budget.limits().progress(progress);
    };

  Result result;
  const Stop stopped = until_stopped([&] {
    const auto answer = options.want == Want::any        ? any
                        : options.want == Want::closest  ? closest
                        : options.fewest == Fewest::runs ? fewest_runs
                        : options.breaks_ties            ? shortest
                                                         : cheapest;
    result = answer(shaped.prepared, cells, job);
  });
  if (stopped != Stop::none) result.stopped = stopped;
  if (result.solutions.size() > options.max_solutions) {
    result.solutions.resize(options.max_solutions);
    result.stopped = Stop::count;
  }
  if (options.want == Want::all && result.status == Status::optimal && result.solutions.empty())
    result.solutions = {result.presses};
  if (options.want == Want::all && result.status == Status::optimal && result.stopped == Stop::none)
    result.solution_count = result.solutions.size();
  if (checkpoint) {
    if (options.want == Want::any || (result.stopped != Stop::none && result.solutions.empty()))
      adopt_if_better(shaped, cells, checkpoint->stored_answer(), options.want, result);
    runner.save(result.presses);
  }
  return result;
}

}  // namespace

class Engine {
 public:
  explicit Engine(std::shared_ptr<const Spec> spec) : spec_(std::move(spec)) {}

  Result solve(const Board& board, const SolveOptions& options, const Limits& limits) {
    Shaped& shaped = shaped_for(board, options.hamming);
    const Rules& rules = shaped.rules;
    check_request(rules, options);
    Result result;
    if (board.cells.empty() && !board_fits(rules.places(), rules.states(), limits)) {
      result.stopped = Stop::memory;
      return result;
    }
    const std::optional<Values> packed = rules.checked(board.cells);
    const Values& cells = packed ? *packed : board.cells;
    if (const auto& word_solver = shaped.prepared.word_solver(); word_solver && options.want == Want::shortest &&
                                                                 options.fewest == Fewest::presses &&
                                                                 options.method.empty() && options.checkpoint.empty()) {
      word_solver->solve(cells, result);  // over before a clock could be read
    } else {
      Budget budget(limits, rules.held_bytes());
      result = search(shaped, cells, options, budget);
    }
    complete(rules, result);
    if (!result.solutions.empty() && rules.least_cost() != 0) result.presses = result.solutions.front();
    shaped.verify(cells, result);
    if (options.slips && result.status == Status::unsolvable && !rules.order_matters() && !rules.counters())
      until_stopped([&] {  // the proof stands without the hint
        Budget budget(limits, rules.held_bytes());
        result.slips = slips(shaped.prepared, cells, result.certificate, budget);
      });
    return result;
  }

 private:
  Shaped& shaped_for(const Board& board, bool hamming) {
    if (hamming != spec_->hamming) {
      auto spec = std::make_shared<Spec>(*spec_);
      spec->hamming = hamming;
      spec_ = std::move(spec);
      shapes_.clear();
    }
    for (auto each = shapes_.rbegin(); each != shapes_.rend(); each++)
      if ((*each)->rules.fits(board)) return **each;
    std::erase_if(shapes_, [](const auto& each) { return each->rules.places() > max_cached_places; });
    if (shapes_.size() == max_cached_shapes) shapes_.erase(shapes_.begin());
    return *shapes_.emplace_back(std::make_unique<Shaped>(spec_, board));
  }

  std::shared_ptr<const Spec> spec_;
  std::vector<std::unique_ptr<Shaped>> shapes_;
};

}  // namespace detail

std::string_view version() { return MINFLIP_VERSION; }

std::optional<std::size_t> Result::hint() const {
  if (sequence && !sequence->empty()) return sequence->front();
  for (std::size_t move = 0; move < presses.size(); move++)
    if (presses[move] != 0) return move;
  return std::nullopt;
}

Solver::Solver(const Puzzle& puzzle) : engine_(std::make_unique<detail::Engine>(puzzle.spec())) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Result Solver::solve(const Board& board, const SolveOptions& options, const Limits& limits) {
  return engine_->solve(board, options, limits);
}

}  // namespace minflip
