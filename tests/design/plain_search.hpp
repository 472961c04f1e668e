// Small random puzzles, and the truth about them from a plain search of their boards.
#pragma once

#include <map>
#include <set>

#include "base/random.hpp"
#include "model/rules.hpp"
#include "oracle.hpp"
#include "random_mechanism.hpp"

namespace minflip::testing {

inline std::string random_text(detail::Random& random, std::size_t rows, std::size_t columns,
                               const std::string& marks) {
  std::string text;
  for (std::size_t cell = 0; cell < rows * columns; cell++) {
    if (cell != 0 && cell % columns == 0) text += '/';
    text += cell == 0 ? '0' : marks[random.below(marks.size())];
  }
  return text;
}

/// Every other seed has the rules of real games.
inline Puzzle random_puzzle(std::uint64_t seed, bool ordered) {
  if (seed % 2 == 1) return random_mechanism(seed, ordered, 200);
  detail::Random random(seed);
  const int states = std::array{2, 2, 2, 3, 3, 4, 5, 6, 8}[random.below(9)];
  const std::size_t most_cells = states == 2 ? 9 : states == 3 ? 6 : states < 6 ? 4 : 3;
  const bool grid = random.below(3) == 0;
  const std::size_t rows = grid ? 1 + random.below(3) : 1;
  const std::size_t columns = most_cells / rows - random.below(std::min<std::size_t>(2, most_cells / rows));
  RuleOptions options{.goal = std::array{"off", "on", "uniform", ""}[random.below(4)], .states = states};
  if (options.goal.empty()) options.goal = random_text(random, rows, columns, "01?");
  if (grid) {
    options.mask = random_text(random, rows, columns, "000000_");
    options.press = std::array{"cross", "x", "square", "rows,columns", "row-and-column", "cross,rows"}[random.below(6)];
    options.wrap = random.below(4) == 0;
    if (ordered) options.mode = "lit-only";
    return Puzzle::load("lights-out", options);
  }
  const std::vector<std::int64_t> prices =
      std::array<std::vector<std::int64_t>, 5>{{{1}, {1}, {1, 2, 3}, {0, 1, 1, 1, 2}, {300, 700}}}[random.below(5)];
  std::vector<Move> moves(1 + random.below(most_cells + 2));
  for (Move& move : moves) {
    move.cost = prices[random.below(prices.size())];
    for (std::size_t cell = 0; cell < columns; cell++)
      if (random.below(5) < 2) move.changes.emplace_back(cell, 1 + random.below(states - 1));
    if (ordered && (&move == moves.data() || random.below(2) == 0))
      move.when.emplace_back(random.below(columns), random.below(states));
  }
  return Puzzle::from_moves(columns, states, std::move(moves), options);
}

class PlainSearch {
 public:
  using Presses = std::vector<std::pair<int, int>>;  // of each forward move: how often it is made, and how far it goes

  explicit PlainSearch(const Puzzle& puzzle) : rules_(puzzle.spec()) {
    for (Values cells = rules_.blank().cells;;) {
      numbers_.emplace(listed(cells), boards_.size());
      boards_.push_back(cells);
      if (!advance(cells)) break;
    }
    for (const Values& cells : boards_) {
      pars_.push_back(solved(cells) ? 0 : -1);
      auto& steps = steps_.emplace_back();
      for (std::size_t move = 0; move < rules_.directed_moves(); move++)
        if (const auto next = oracle_.pressed(listed(cells), move)) steps.emplace_back(move, numbers_.at(*next));
    }
    for (bool changed = true; std::exchange(changed, false);)
      for (std::size_t from = 0; from < boards_.size(); from++)
        for (const auto& [move, to] : steps_[from])
          if (pars_[to] >= 0 && (pars_[from] < 0 || pars_[to] + rules_.cost(move) < pars_[from])) {
            pars_[from] = pars_[to] + rules_.cost(move);
            changed = true;
          }
  }

  const detail::Rules& rules() const { return rules_; }
  const std::vector<Values>& boards() const { return boards_; }
  /// -1 if there is no solution.
  std::int64_t par(const Values& cells) const { return pars_[number(cells)]; }
  std::int64_t worst_case() const { return std::ranges::max(pars_); }

  std::vector<std::string> distribution() const {
    std::vector<std::size_t> counts(worst_case() + 1);
    for (const std::int64_t par : pars_)
      if (par >= 0) counts[par]++;
    std::vector<std::string> texts;
    texts.reserve(counts.size());
    for (const std::size_t count : counts) texts.push_back(std::to_string(count));
    return texts;
  }

  /// Whether all shortest solutions make the same presses.
  bool unique(const Values& cells) const {
    std::set<Presses> solutions;
    std::set<std::pair<std::size_t, Presses>> seen = {{number(cells), Presses(rules_.moves())}};
    for (std::vector open(seen.begin(), seen.end()); !open.empty() && solutions.size() < 2;) {
      const auto [from, presses] = open.back();
      open.pop_back();
      if (solved(boards_[from])) solutions.insert(presses);
      for (const auto& [move, to] : steps_[from]) {
        if (pars_[to] < 0 || pars_[to] + rules_.cost(move) != pars_[from]) continue;
        Presses more = presses;
        auto& [times, net] = more[move % rules_.moves()];
        if (rules_.order_matters() && ++times > 99) return false;  // free presses go round in a circle
        net += move < rules_.moves() ? 1 : -1;
        if (const int order = oracle_.order(move % rules_.moves()); !rules_.spec().end_stops)
          net = (net + order) % order;
        if (seen.emplace(to, more).second) open.emplace_back(to, more);
      }
    }
    return solutions.size() == 1;
  }

 private:
  std::size_t number(const Values& cells) const { return numbers_.at(listed(cells)); }

  bool advance(Values& cells) const {
    for (std::size_t cell = 0; cell < cells.size(); cell++) {
      if (!rules_.is_hole(cell)) cells.set(cell, (cells[cell] + 1) % rules_.states(cell));
      if (cells[cell] != 0) return true;
    }
    return false;
  }

  bool solved(const Values& cells) const { return oracle_.wrong_cells(listed(cells)) == 0; }

  detail::Rules rules_;
  Oracle oracle_{rules_};
  std::vector<Values> boards_;
  std::map<Cells, std::size_t> numbers_;
  std::vector<std::int64_t> pars_;
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> steps_;  // a move, and the board that it leads to
};

}  // namespace minflip::testing
