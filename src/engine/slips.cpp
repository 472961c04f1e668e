// Single cells that may have been copied wrongly.
#include "base/sorting.hpp"
#include "engine/pieces/piece_slips.hpp"
#include "engine/solve.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_slips = 64;
constexpr double max_slip_work = 2e8;  // in cells solved over: the hint must not hold up the answer

// A slip must put right every certificate of the board. Each candidate that fails brings a new one, which thins the
// rest. With mixed cells each candidate is simply tried.
std::vector<Slip> single_fixes(Prepared& prepared, const Values& cells, const Values& certificate, Budget& budget) {
  const Problem& problem = prepared.problem();
  const int states = problem.states();
  std::vector<std::pair<Values, int>> known;  // certificates, each with the board's weighted gap from the goal
  const auto learn = [&](Values weights) {
    if (problem.mixed()) return;
    std::int64_t gap = 0;
    for_each_nonzero(weights, [&](std::size_t cell, int weight) {
      gap += weight * (states + static_cast<int>(cells[cell]) - problem.target(cell));
    });
    known.emplace_back(std::move(weights), static_cast<int>(gap % states));
  };
  learn(certificate);
  std::vector<Slip> found;
  double work = 0;
  for (std::size_t cell = next_nonzero(certificate, 0); cell < cells.size(); cell = next_nonzero(certificate, cell + 1))
    for (int step = 1; step < problem.states(cell); step++) {
      const auto objects = [&](const auto& each) {
        return (each.second + step * static_cast<int>(each.first[cell])) % states != 0;
      };
      if (std::ranges::any_of(known, objects)) continue;
      work += static_cast<double>(cells.size()) * (problem.mixed() ? 1000 : 1);
      if (found.size() == max_slips || work > max_slip_work) return found;
      Values board = cells;
      board.set(cell, (cells[cell] + step) % problem.states(cell));
      Result tried;
      if (prepared.word_solver())
        prepared.word_solver()->solve(board, tried);
      else
        tried = prepared.eliminate(board, budget, false);
      if (tried.status == Status::unsolvable)
        learn(std::move(tried.certificate));
      else
        found.emplace_back(cell, board[cell]);
    }
  return found;
}

}  // namespace

// A game's levels tend to be short, so the likeliest slip is the one that leaves the fewest presses.
std::vector<Slip> slips(Prepared& prepared, const Values& cells, const Values& certificate, Budget& budget) {
  if (prepared.problem().has_pieces()) {
    std::vector<Slip> likeliest = piece_slips(prepared.pieces(budget), cells, budget);
    likeliest.resize(std::min(likeliest.size(), max_slips));
    return likeliest;
  }
  std::vector<Slip> found = single_fixes(prepared, cells, certificate, budget);
  if (cells.size() > tuning::max_compared_places) return found;
  LocalRunner runner(budget, nullptr);
  const Job job{budget, runner, {.max_work = tuning::comparison_work}};
  sort_by(found, [&](const Slip& slip) {
    Values board = cells;
    board.set(slip.first, slip.second);
    return cheapest(prepared, board, job).cost;
  });
  return found;
}

}  // namespace minflip::detail
