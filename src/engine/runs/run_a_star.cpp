// The fewest runs where order matters: an A* search of the boards, in which a step is a whole run and a price is a
// `Score`.
//
// With end stops and independent moves, the bound is what the board still owes of each move, in the longest runs that
// the stops allow. Otherwise it is the best score with the order ignored, where that is quick to find, or else none. No
// bound falls by more than a step's price, so a board has its true score when its turn comes.
#include <map>

#include "engine/runs/fewest_runs.hpp"
#include "engine/runs/searches.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {
namespace {

constexpr double few_boards_to_bound = 1 << 12;  // they are sooner searched
constexpr double max_bounding_work = 1e7;        // for each board
constexpr std::size_t max_run_boards = 1U << 31;

class RunAStar {
 public:
  RunAStar(Prepared& prepared, const Values& cells, const Job& job, Standing& standing)
      : start_(prepared.states(), cells, job), bounding_(job.aside({})), standing_(standing) {
    transitions_.tabulate(budget_);
    start_.space.guide(start_.cells, start_.guide, budget_);
    integers_ = start_.guide.system;
    owed_ = start_.guide.owed;
    relaxes_ = integers_ == nullptr && !problem_.mixed() && count_boards(problem_) > few_boards_to_bound &&
               prepared.unordered().board_work(budget_) <= max_bounding_work;
    longest_paying_.resize(owed_.size(), 1);
    for (const std::uint32_t move : problem_.distinct_moves()) add_move(move);
  }

  void run() {
    for_each_nonzero(start_.cells, [&](std::size_t cell, int state) { transitions_.add(board_.data(), cell, state); });
    boards_.insert(board_.data());
    nodes_.emplace_back();
    Score left;
    for (std::size_t unknown = 0; unknown < owed_.size(); unknown++) left = left + debt(unknown, owed_[unknown]);
    open_[left].push_back(0);
    for (std::size_t turn = 1; !open_.empty() && open_.begin()->first < standing_.best(); turn++) {
      const Score rank = open_.begin()->first;
      std::vector<std::uint32_t>& bucket = open_.begin()->second;
      const std::uint32_t number = bucket.back();
      bucket.pop_back();
      if (bucket.empty()) open_.erase(open_.begin());
      standing_.cover(rank.runs);
      if (turn % 64 == 0 || relaxes_ || moves_.size() > 256) check_limits();
      if (!nodes_[number].expanded) visit(number, rank);
    }
    standing_.cover(standing_.best().runs);
  }

 private:
  using Word = Transitions::Word;
  struct RunMove {
    std::uint32_t move = 0;
    std::int64_t longest = 0;
    IntegerSystem::Term term;
  };
  /// A board, and the run that leads to it.
  struct Node {
    Score spent;
    std::uint32_t parent = 0, move = 0, times = 0;
    bool expanded = false;
  };

  void add_move(std::uint32_t move) {
    const std::vector<Change> steps = problem_.end_stops() ? problem_.steps(move) : problem_.changes(move);
    if (steps.empty()) return;
    RunMove each{move, problem_.end_stops() ? max_states : problem_.order(move) - 1};
    for (const auto& [cell, step] : steps)
      if (problem_.end_stops())
        each.longest = std::min<std::int64_t>(each.longest, (problem_.states(cell) - 1) / std::abs(step));
    if (integers_ != nullptr) each.term = integers_->term(move);
    if (each.term.sign != 0)
      longest_paying_[each.term.unknown] = std::max(longest_paying_[each.term.unknown], each.longest);
    moves_.push_back(each);
  }

  // The least that it takes to pay so much.
  Score debt(std::size_t unknown, std::int64_t owed) const {
    const std::int64_t longest = longest_paying_[unknown], presses = std::abs(owed);
    return {presses <= longest ? std::min<std::int64_t>(presses, 1) : (presses + longest - 1) / longest,
            integers_->price(unknown, owed), presses};
  }

  void check_limits() {
    if (nodes_.size() >= max_run_boards / 2) throw Stopped{Stop::memory};
    require_room();
    standing_.poll("runs");
  }

  // Arrays double as they grow, and for a moment both copies are there.
  void require_room() const {
    budget_.require(
        3 * (boards_.bytes() + static_cast<double>(nodes_.size() * sizeof(Node) + 4 * (owed_.size() + pushed_))));
  }

  Values cells_of(std::uint32_t number) const {
    Values cells(problem_.places(), problem_.states());
    for (std::size_t cell = 0; cell < cells.size(); cell++) cells.set(cell, transitions_.state(boards_[number], cell));
    return cells;
  }

  // Without the integer system, a board's own bound is worked out only when its turn comes.
  void visit(std::uint32_t number, const Score& rank) {
    const Score spent = nodes_[number].spent;
    Values planned;
    if (relaxes_) {
      const Result relaxed = fewest_runs(start_.space.prepared.unordered(), cells_of(number), bounding_);
      if (relaxed.stopped != Stop::none) throw Stopped{relaxed.stopped};
      if (const Score own = spent + score_of(problem_, relaxed); own > rank) return push(number, own);
      planned = problem_.directed(relaxed.presses);
    }
    nodes_[number].expanded = true;
    if (rank == spent && problem_.misses(cells_of(number)) == 0) return offer(number);
    // The last to be opened goes first, so the runs that the bound's own answer makes come last.
    const Twins* const twins = relaxes_ ? &start_.space.prepared.twins() : nullptr;
    const auto is_planned = [&](const RunMove& each) {
      return twins != nullptr && planned[twins->first(each.move)] != 0;
    };
    for (const RunMove& each : moves_)
      if (!is_planned(each)) make_runs(number, rank, each);
    for (const RunMove& each : moves_)
      if (is_planned(each)) make_runs(number, rank, each);
  }

  void make_runs(std::uint32_t from, const Score& rank, const RunMove& each) {
    const Node origin = nodes_[from];
    if (origin.times != 0 && origin.move == each.move) return;
    const auto [unknown, sign] = each.term;
    const std::int64_t owed = sign != 0 ? owed_[from * unknowns() + unknown] : 0;
    std::copy_n(boards_[from], board_.size(), board_.begin());
    for (std::int64_t times = 1; times <= each.longest && transitions_.allows(board_.data(), each.move); times++) {
      transitions_.press(board_.data(), each.move);
      const Score price{1, times * problem_.cost(each.move), times};
      Score next_rank = integers_ != nullptr ? rank + price : std::max(rank, origin.spent + price);
      if (sign != 0) {
        const Score now = debt(unknown, owed - sign * times);
        if (now.cost == IntegerSystem::never) return;
        next_rank = next_rank - debt(unknown, owed) + now;
      }
      if (next_rank >= standing_.best()) continue;
      reach({origin.spent + price, from, each.move, static_cast<std::uint32_t>(times)}, next_rank, each.term);
    }
  }

  // The board is in `board_`.
  void reach(const Node& path, const Score& rank, IntegerSystem::Term term) {
    const auto [number, fresh] = boards_.insert(board_.data());
    if (fresh) {
      nodes_.push_back(path);
      for (std::size_t i = 0; i < unknowns(); i++) owed_.push_back(owed_[path.parent * unknowns() + i]);
      if (term.sign != 0) owed_[number * unknowns() + term.unknown] -= term.sign * static_cast<int>(path.times);
      if (number % 256 == 0) check_limits();
    } else if (nodes_[number].spent <= path.spent) {
      return;
    }
    nodes_[number] = path;
    push(number, rank);
  }

  void push(std::uint32_t number, const Score& rank) {
    if (rank >= standing_.best()) return;
    open_[rank].push_back(number);
    pushed_++;
  }

  void offer(std::uint32_t goal) {
    Sequence sequence;
    for (const Node* node = &nodes_[goal]; node->times != 0; node = &nodes_[node->parent])
      sequence.insert(sequence.end(), node->times, node->move);
    std::ranges::reverse(sequence);
    Values presses = presses_of(problem_, sequence);
    standing_.offer(
        {.status = Status::feasible, .presses = std::move(presses), .sequence = std::move(sequence), .method = "runs"});
  }

  std::size_t unknowns() const { return longest_paying_.size(); }

  Start start_;
  const Problem& problem_ = start_.space.problem;
  Job bounding_;
  Budget& budget_ = bounding_.budget;
  Standing& standing_;
  Transitions transitions_{problem_, Transitions::least_bits(problem_)};
  const IntegerSystem* integers_ = nullptr;
  bool relaxes_ = false;
  std::vector<RunMove> moves_;
  std::vector<std::int64_t> longest_paying_;  // of the runs that pay each unknown
  std::vector<Word> board_ = std::vector<Word>(transitions_.words());
  BoardSet boards_{transitions_.words()};
  std::vector<Node> nodes_;
  IntegerSystem::Owed owed_;  // of each board in turn
  std::map<Score, std::vector<std::uint32_t>> open_;
  std::size_t pushed_ = 0;
};

}  // namespace

void search_by_runs(Prepared& prepared, const Values& cells, const Job& job, Standing& standing) {
  RunAStar(prepared, cells, job, standing).run();
}

}  // namespace minflip::detail
