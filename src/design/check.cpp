#include "model/orbit_set.hpp"

namespace minflip {
namespace detail {

struct CheckerState {
  Puzzle puzzle;
  Solver solver{puzzle};
  OrbitSet seen{puzzle.spec()};
  SolveOptions options{.fewest_runs = false};
  std::size_t levels = 0;
};

}  // namespace detail

Checker::Checker(const Puzzle& puzzle) : state_(new detail::CheckerState{puzzle}) {}
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;
Checker::~Checker() = default;

Finding Checker::check(const Board& board, std::optional<std::int64_t> par, const Limits& limits) {
  const std::size_t number = ++state_->levels;
  Finding finding;
  try {
    if (par && *par < 0) throw InputError("the par " + std::to_string(*par) + " is below 0");
    const Result result = state_->solver.solve(board, state_->options, limits);
    finding.duplicate_of = state_->seen.insert(board, number);
    if (result.status == Status::unsolvable) {
      finding.verdict = Verdict::unsolvable;
    } else if (result.status != Status::optimal) {
      finding.verdict = Verdict::unknown;
      finding.stopped = result.stopped;
    } else {
      finding.cost = result.cost;
      finding.verdict = finding.duplicate_of ? Verdict::duplicate : Verdict::ok;
      if (par && *par != result.cost) finding.verdict = Verdict::wrong_par;
    }
  } catch (const InputError& error) {
    finding.error = error.what();
  }
  return finding;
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
