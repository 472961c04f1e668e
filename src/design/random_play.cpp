#include "design/random_play.hpp"

namespace minflip::detail {

std::optional<Values> board_by_play(const Problem& problem, const Transitions& transitions, Values start,
                                    const Values& goal, std::int64_t cost, Random& random, double& work,
                                    Budget& budget) {
  constexpr std::size_t most_presses = 1 << 16;  // free ones could go on for ever
  std::vector<std::uint32_t> moves = problem.distinct_moves(), played;
  Values cells = std::move(start);
  work -= 1000;
  for (std::int64_t left = cost; left > 0; left -= problem.cost(played.back())) {
    work -= 30 * static_cast<double>(moves.size());
    budget.spend(30 * moves.size(), "searching for boards");
    random.shuffle(moves);
    const auto next = std::ranges::find_if(moves, [&](std::uint32_t move) {
      return problem.cost(move) <= left && transitions.allows(cells.words(), move);
    });
    if (next == moves.end() || work <= 0 || played.size() == most_presses) return std::nullopt;
    transitions.press(cells.words(), played.emplace_back(*next));
  }
  for (std::size_t cell = 0; cell < cells.size(); cell++)
    if (problem.counts(cell)) cells.set(cell, goal[cell]);
  for (; !played.empty(); played.pop_back()) {
    transitions.undo(cells.words(), played.back());
    if (!transitions.allows(cells.words(), played.back())) return std::nullopt;
  }
  return cells;
}

}  // namespace minflip::detail
