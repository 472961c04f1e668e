#include "design/unique_play.hpp"

#include "design/tuning.hpp"
#include "engine/states/backward_search.hpp"
#include "problem/board_set.hpp"

namespace minflip::detail {
namespace {

// The cheapest way to a board; and whether another as cheap makes other presses.
struct Arrival {
  std::int64_t cost = 0;
  std::uint32_t from = 0, move = 0;
  bool has_rival = false;
};

PressTally presses_to(const Problem& problem, const std::vector<Arrival>& arrivals, Arrival last) {
  PressTally presses;
  for (; last.cost != 0; last = arrivals[last.from]) add_press(presses, problem, last.move);
  return presses;
}

}  // namespace

std::optional<bool> plays_uniquely(const Problem& problem, const Transitions& transitions, Values cells,
                                   std::int64_t par, double& work, Budget& budget) {
  if (problem.least_cost() == 0) return std::nullopt;
  const std::vector<std::uint32_t> moves = problem.distinct_moves();
  BoardSet boards(cells.word_count());
  boards.insert(cells.words());
  std::vector<Arrival> arrivals(1);
  std::map<std::int64_t, std::vector<std::uint32_t>> waiting = {{0, {0}}};
  const auto press = [&](std::uint32_t from, std::uint32_t move) {
    const Arrival arrival{arrivals[from].cost + problem.cost(move), from, move, arrivals[from].has_rival};
    transitions.press(cells.words(), move);
    const auto [to, is_new] = boards.insert(cells.words());
    transitions.undo(cells.words(), move);
    work -= 100;
    if (is_new || arrival.cost < arrivals[to].cost) {
      arrivals.resize(boards.size());
      arrivals[to] = arrival;
      waiting[arrival.cost].push_back(to);
    } else if (arrival.cost == arrivals[to].cost && !arrivals[to].has_rival) {
      const auto presses = presses_to(problem, arrivals, arrival);
      arrivals[to].has_rival = arrival.has_rival || presses != presses_to(problem, arrivals, arrivals[to]);
      work -= 200 * static_cast<double>(presses.size());
    }
  };

  int solutions = 0;  // the same presses end on the same board, so each goal board that is met has its own
  while (!waiting.empty()) {
    const auto layer = waiting.extract(waiting.begin());
    for (const std::uint32_t from : layer.mapped()) {
      if (arrivals[from].cost != layer.key()) continue;
      cells = boards.board(from, std::move(cells));
      if (layer.key() == par && problem.misses(cells) == 0) solutions += arrivals[from].has_rival ? 2 : 1;
      if (solutions > 1) return false;
      const double bytes = 2 * (boards.bytes() + static_cast<double>((sizeof(Arrival) + 4) * arrivals.size()));
      work -= 5 * static_cast<double>(moves.size());
      if (work <= 0 || bytes > reach::listing_bytes) return std::nullopt;
      budget.require(bytes);
      budget.spend(20 * moves.size(), "searching the boards");
      for (const std::uint32_t move : moves)
        if (problem.cost(move) <= par - layer.key() && transitions.allows(cells.words(), move)) press(from, move);
    }
  }
  assert(solutions == 1);
  return true;
}

}  // namespace minflip::detail
