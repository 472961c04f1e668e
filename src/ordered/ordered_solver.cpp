#include "ordered/ordered_solver.hpp"

#include <queue>
#include <random>

#include "model/board_set.hpp"
#include "model/transitions.hpp"
#include "ordered/lit_bound.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view stage_name = "ordered search";
constexpr std::uint64_t dives = 8;
constexpr std::size_t max_boards = 1U << 31;

class OrderedSearch {
 public:
  OrderedSearch(const Rules& rules, LinearSolver& linear, Values start, Job& job)
      : rules_(rules),
        linear_(linear),
        presser_(rules, job.budget),
        start_(std::move(start)),
        job_(job),
        boards_(start_.word_count()) {}

  Result solve(bool any) {
    Result unordered = linear_.any(start_, job_.budget);
    if (unordered.status == Status::unsolvable) return unordered;
    best_.lower_bound = unordered.lower_bound;
    try {
      // Dives and a greedy search give an answer to fall back on and to prune by, and often one that meets the bound.
      const auto good_enough = [&] { return best_.sequence && (any || best_.cost == best_.lower_bound); };
      dive(unordered.presses, dives);
      if (good_enough()) return graded();
      lit_bound_ = LitBound::make(rules_, linear_.system(job_.budget), job_.budget);
      const Result relaxed = relax(start_);
      best_.lower_bound = relaxed.cost;
      for (std::uint64_t seed = 0; seed < dives && !good_enough(); seed++) dive(relaxed.presses, seed);
      if (good_enough()) return graded();
      const bool settled = (!best_.sequence && presser_.cut_off_from_goal(start_)) ||
                           !search(true, any ? SIZE_MAX : 50 * (rules_.moves() + 20));
      if (best_.sequence ? !good_enough() : !settled) {
        search(false, SIZE_MAX);
        best_.lower_bound = best_.cost;
      }
      if (!best_.sequence) return {.status = Status::unsolvable, .method = stage_name};
    } catch (const Stopped& stop) {
      best_.stopped = stop.why;
    }
    return graded();
  }

  // Visits the boards with the fewest wrong cells first, until one has `floor` of them or none is left.
  Result closest(std::int64_t floor) {
    restart(false);
    best_ = {};
    best_.lower_bound = floor;
    open_.push({rules_.misses(start_), 0, 0});
    try {
      while (!open_.empty() && best_.misses != floor) {
        const auto [misses, spent, number] = open_.top();
        open_.pop();
        if (!best_.misses || misses < *best_.misses) {
          record(number);
          best_.misses = misses;
        }
        pulse();
        const auto all = [](const Values&, std::int64_t) { return true; };
        expand(number, all, [&](std::uint32_t child, const Values& cells, std::size_t, bool fresh) {
          if (fresh) open_.push({rules_.misses(cells), nodes_[child].spent, child});
        });
      }
      best_.lower_bound = *best_.misses;
    } catch (const Stopped& stop) {
      best_.stopped = stop.why;
    }
    return graded();
  }

 private:
  struct Node {
    std::int64_t spent = 0;
    std::uint32_t parent = 0, move = 0;
    bool expanded = false;
  };
  struct Entry {
    std::int64_t rank, tie;
    std::uint32_t number;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  // Its cost is a lower bound, and its presses are those to try first.
  Result relax(const Values& cells) {
    Job inner{job_.budget, job_.runner, job_.request, {}};
    if (job_.report) inner.report = [this](const Progress&) { report(); };
    Result relaxed = linear_.shortest(cells, inner);
    if (relaxed.stopped != Stop::none) throw Stopped{relaxed.stopped};
    if (lit_bound_) relaxed.cost = lit_bound_->least_presses(cells, relaxed.presses);
    return relaxed;
  }

  void restart(bool exact) {
    exact_ = exact;
    boards_ = BoardSet(start_.word_count());
    boards_.insert(start_.words());
    nodes_.assign(1, {});
    open_ = {};
  }

  Result graded() const {
    Result result = best_;
    result.method = stage_name;
    if (result.sequence)
      result.status = result.misses.value_or(result.cost) == result.lower_bound ? Status::optimal : Status::feasible;
    return result;
  }

  void report() const {
    Progress progress{stage_name};
    progress.lower_bound = best_.lower_bound;
    if (best_.sequence) {
      progress.best = best_.misses.value_or(best_.cost);
      progress.answer = [this] { return graded(); };
    }
    job_.report(progress);
  }

  void pulse() {
    if (++turns_ % 16 != 0 && rules_.places() <= 64) return;
    if (job_.report && job_.budget.report_due()) report();
    job_.budget.check();
  }

  void record(std::uint32_t number) {
    std::vector<std::uint32_t> sequence;
    for (; number != 0; number = nodes_[number].parent) sequence.push_back(nodes_[number].move);
    std::ranges::reverse(sequence);
    record(std::move(sequence));
  }

  void record(std::vector<std::uint32_t> sequence) {
    best_.presses = Values(rules_.moves(), sequence.size() + 1);
    best_.cost = 0;
    for (const std::uint32_t move : sequence) {
      best_.presses.set(move, best_.presses[move] + 1);
      best_.cost += rules_.cost(move);
    }
    best_.sequence = std::move(sequence);
  }

  // Makes the owed presses as they become allowed. When none is, it makes some other press, which it must later undo.
  // It keeps no boards, so it serves any size.
  void dive(Values owed, std::uint64_t seed) {
    const std::size_t moves = rules_.moves();
    const int states = rules_.states();
    std::mt19937_64 random(seed);
    Values cells = start_;
    std::vector<std::uint32_t> sequence;
    std::int64_t cost = 0;
    const auto press = [&](std::size_t move) {
      cells = presser_.pressed(std::move(cells), move);
      owed.set(move, (owed[move] + states - 1) % states);
      sequence.push_back(static_cast<std::uint32_t>(move));
      cost += rules_.cost(move);
    };
    for (std::size_t detours = 0; next_nonzero(owed, 0) < moves;) {
      pulse();
      const std::size_t before = sequence.size(), first = random() % moves;
      for (const std::size_t from : {first, std::size_t{0}})
        for (std::size_t move = next_nonzero(owed, from); move < moves; move = next_nonzero(owed, move + 1))
          if (rules_.allows(cells, move)) press(move);
      if (sequence.size() > before) continue;
      std::size_t turn = 0;
      while (turn < moves && !rules_.allows(cells, (first + turn) % moves)) turn++;
      if (turn == moves || detours++ > 2 * moves) return;
      press((first + turn) % moves);
    }
    if (!best_.sequence || cost < best_.cost) record(std::move(sequence));
  }

  // Visits each next board that is wanted, and is new or now reached more cheaply.
  template <typename Wanted, typename Visit>
  void expand(std::uint32_t number, Wanted wanted, Visit visit) {
    nodes_[number].expanded = true;
    const Values cells = boards_.board(number, start_);
    for (std::uint32_t move = 0; move < rules_.moves(); move++) {
      if (!rules_.allows(cells, move)) continue;
      if (move % 256 == 255) pulse();
      const Values next = presser_.pressed(cells, move);
      const Node path{nodes_[number].spent + rules_.cost(move), number, move};
      if (!wanted(next, path.spent)) continue;
      if (nodes_.size() == max_boards) throw Stopped{Stop::memory};
      // Arrays double as they grow, and for a moment both copies are there.
      job_.budget.require(
          3 * (boards_.bytes() + static_cast<double>(nodes_.size() * sizeof(Node) + open_.size() * sizeof(Entry))));
      const auto [child, fresh] = boards_.insert(next.words());
      if (fresh) nodes_.push_back(path);
      if (!fresh && ((nodes_[child].expanded && !exact_) || nodes_[child].spent <= path.spent)) continue;
      nodes_[child] = path;
      visit(child, next, move, fresh);
    }
  }

  // Returns false if no board is left to try. A board's bound is worked out only when its turn comes; until then it
  // has its parent's, and those presses go first that are part of the parent's relaxed answer.
  bool search(bool greedy, std::size_t most) {
    restart(!greedy);
    const auto rank = [&](std::int64_t spent, std::int64_t left) { return greedy ? spent + 4 * left : spent + left; };
    open_.push({0, 0, 0});
    while (!open_.empty()) {
      const Entry entry = open_.top();
      open_.pop();
      if (!greedy)
        best_.lower_bound = std::max(best_.lower_bound, best_.sequence ? std::min(entry.rank, best_.cost) : entry.rank);
      if (!greedy && best_.sequence && entry.rank >= best_.cost) return true;
      if (nodes_[entry.number].expanded) continue;
      pulse();
      const Values cells = boards_.board(entry.number, start_);
      const Result relaxed = relax(cells);
      const std::int64_t spent = nodes_[entry.number].spent, left = relaxed.cost;
      if (best_.sequence && spent + left >= best_.cost) continue;
      if (rank(spent, left) > entry.rank) {
        open_.push({rank(spent, left), left, entry.number});
        continue;
      }
      if (left == 0 && rules_.misses(cells) == 0) {
        record(entry.number);
        return true;
      }
      if (most-- == 0) return true;
      // The next board's bound, where that is quicker to find than to store the board.
      std::optional<std::int64_t> known;
      const auto promising = [&](const Values& next, std::int64_t spent_then) {
        if (const auto& word_solver = linear_.word_solver()) {
          word_solver->solve(next, scratch_);
          known = scratch_.cost;
        }
        return !best_.sequence || spent_then + known.value_or(0) < best_.cost;
      };
      expand(entry.number, promising, [&](std::uint32_t child, const Values&, std::size_t move, bool) {
        const std::int64_t cost = rules_.cost(move), at_best = std::max(known.value_or(0), left - cost);
        const bool trusted = known || relaxed.presses[move] != 0;
        open_.push({rank(spent + cost, greedy && !trusted ? left : at_best), trusted ? at_best : left + 1, child});
      });
    }
    return false;
  }

  const Rules& rules_;
  LinearSolver& linear_;
  Presser presser_;
  std::optional<LitBound> lit_bound_;
  Values start_;
  Job& job_;
  BoardSet boards_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  Result best_, scratch_;
  std::uint64_t turns_ = 0;
  bool exact_ = false;
};

}  // namespace

Result solve_in_order(const Rules& rules, LinearSolver& linear, const Values& cells, Want want, Job& job) {
  Values start = cells;
  for_each_nonzero(rules.holes(), [&](std::size_t cell, int) { start.set(cell, 0); });
  OrderedSearch search(rules, linear, start, job);
  Result result = search.solve(want != Want::shortest);
  if (want != Want::closest) return result;
  if (result.status == Status::unsolvable) {
    Job quiet{job.budget, job.runner, job.request, {}};
    return search.closest(std::max<std::int64_t>(linear.closest(start, quiet).lower_bound, 1));
  }
  result.lower_bound = 0;
  if (result.sequence) {
    result.misses = 0;
    result.status = Status::optimal;
  }
  return result;
}

}  // namespace minflip::detail
