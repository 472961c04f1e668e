#include "engine/pieces/piece_slips.hpp"

#include "engine/pieces/attempts.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail {
namespace {

// The cell is short of the goal by what it still needs, so it should have started that much further on.
void add_slips(std::vector<Slip>& found, const std::vector<laying::Ending>& endings, const Values& cells, int states) {
  for (const laying::Ending& ending : endings)
    for (std::size_t cell = 0; cell < cells.size(); cell++) {
      if (ending.left[cell] == 0) continue;
      const Slip slip(cell, static_cast<int>((cells[cell] + ending.left[cell]) % states));
      if (std::ranges::find(found, slip) == found.end()) found.push_back(slip);
    }
}

}  // namespace

// The beams that solve a board find these too, if they may leave one cell wrong.
std::vector<Slip> piece_slips(const PieceSet& pieces, const Values& cells, Budget& budget) {
  const Problem& problem = pieces.problem;
  if (std::ranges::any_of(pieces.shapes, [](const laying::Shape& shape) { return shape.usable == 0; })) return {};
  const laying::Attempts attempts(pieces, budget, /*one_slip=*/true);
  if (!attempts.fit()) return {};
  const auto go_on = [&] {
    budget.check();
    return true;
  };
  std::vector<Slip> found;
  double spent = 0, allowed = laying::tuning::max_slip_work;
  for (std::uint64_t number = 0;; number++) {
    const laying::Attempt attempt = attempts.plan(number);
    spent += (attempt.work + laying::tuning::trivial_work) * problem.goal_choices();
    if (spent > allowed) return found;
    std::vector<Slip> wider;  // a wider beam ranks them better, so its slips come first
    for (int goal = 0; goal < problem.goal_choices(); goal++)
      add_slips(wider, attempts.run(attempt, problem.need(cells, goal), go_on), cells, pieces.states);
    for (const Slip& slip : found)
      if (std::ranges::find(wider, slip) == wider.end()) wider.push_back(slip);
    found = std::move(wider);
    if (!found.empty()) allowed = std::min(allowed, laying::tuning::further_slip_work + 2 * spent);
  }
}

}  // namespace minflip::detail
