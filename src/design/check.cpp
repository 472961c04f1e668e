#include "design/check.hpp"

#include "base/budget.hpp"

namespace minflip {
namespace detail {
namespace {

bool can_list_solutions(const Spec& spec) {
  const bool has_free_move = std::ranges::any_of(spec.moves, [](const Move& move) { return move.cost == 0; });
  return !spec.order_matters() && spec.pieces.empty() && !(spec.counters() && has_free_move);
}

// A stopped search may know enough.
std::string refutation_of_par(std::int64_t par, const Result& stopped) {
  if (stopped.has_answer() && stopped.cost < par) return "takes at most " + std::to_string(stopped.cost);
  return stopped.lower_bound > par ? "takes at least " + std::to_string(stopped.lower_bound) : "";
}

}  // namespace

// A table that grows is held twice for a moment, and the search needs its share.
bool PackMemory::has_room(const Limits& limits) const {
  return !is_full && (bytes < 1 << 20 || 3 * bytes <= static_cast<double>(memory_of(limits)));
}

Finding CheckerState::check(const Board& board, std::optional<std::int64_t> par, const Limits& limits,
                            std::size_t label, PackMemory& memory, const StoredAnswer& stored) {
  const SolveOptions shortest{.breaks_ties = false, .known_sequence = stored.sequence};
  static const SolveOptions two{.want = Want::all, .max_solutions = 2, .breaks_ties = false};
  Finding finding;
  try {
    if (par && *par < 0) throw InputError("the par " + std::to_string(*par) + " is below 0");
    const Spec& spec = *puzzle.spec();
    const Result result = stored.lays_pieces ? Result{.status = Status::optimal, .cost = std::ssize(spec.pieces)}
                                             : solver.solve(board, shortest, limits);
    const double before = seen.bytes();
    const Stop uncompared = limit_on_symmetries(spec, board.cells.size(), limits);
    memory.is_full = !memory.has_room(limits);
    if (uncompared == Stop::none) finding.duplicate_of = memory.is_full ? seen.find(board) : seen.insert(board, label);
    memory.bytes += seen.bytes() - before;
    if (result.status != Status::optimal) {
      finding.verdict = result.status == Status::unsolvable ? Verdict::unsolvable : Verdict::unknown;
      finding.stopped = result.stopped;
      if (par && finding.verdict == Verdict::unknown) finding.error = refutation_of_par(*par, result);
      if (!finding.error.empty()) finding.verdict = Verdict::wrong_par;
      return finding;
    }
    finding.cost = result.cost;
    finding.verdict = par && *par != result.cost                   ? Verdict::wrong_par
                      : finding.duplicate_of                       ? Verdict::duplicate
                      : memory.is_full || uncompared != Stop::none ? Verdict::unknown
                                                                   : Verdict::ok;
    if (finding.verdict == Verdict::unknown) finding.stopped = memory.is_full ? Stop::memory : uncompared;
    if (!tells_unique || !can_list_solutions(spec)) return finding;
    const Result all = result.solution_count ? result : solver.solve(board, two, limits);
    if (all.solution_count || all.solutions.size() > 1) finding.unique = all.solution_count == 1;
    if (!finding.unique) finding.stopped = all.stopped;
  } catch (const InputError& error) {
    finding.error = error.what();
  }
  return finding;
}

}  // namespace detail

Checker::Checker(const Puzzle& puzzle) : state_(std::make_unique<detail::CheckerState>(puzzle)) {}
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;
Checker::~Checker() = default;

Finding Checker::check(const Board& board, std::optional<std::int64_t> par, const Limits& limits) {
  return state_->check(board, par, limits, ++state_->levels, state_->own_memory);
}

Finding Checker::check(std::string_view board, std::optional<std::int64_t> par, const Limits& limits) {
  try {
    return check(state_->puzzle.board(board), par, limits);
  } catch (const InputError& error) {
    state_->levels++;
    return {.error = error.what()};
  }
}

}  // namespace minflip
