// The boards that a search has met, of any size: the way to each, and those that wait for their turn.
#pragma once

#include <queue>

#include "engine/search.hpp"
#include "engine/states/state_space.hpp"

namespace minflip::detail {

class Frontier {
 public:
  struct Node {
    std::int64_t spent = 0;
    std::uint32_t parent = 0, move = 0;
    bool expanded = false;
  };
  /// The least goes first.
  struct Entry {
    std::int64_t rank, tie;
    std::uint32_t number;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  /// It holds the start, as board 0. Only with `reopens` is a board expanded again when it is reached more cheaply.
  Frontier(const Start& start, bool reopens) : start_(start), reopens_(reopens), boards_(start.cells.word_count()) {
    boards_.insert(start.cells.words());
  }

  const Node& operator[](std::uint32_t number) const { return nodes_[number]; }
  Values board(std::uint32_t number) const { return boards_.board(number, start_.cells); }
  Sequence way_to(std::uint32_t number) const {
    Sequence sequence;
    for (; number != 0; number = nodes_[number].parent) sequence.push_back(nodes_[number].move);
    std::ranges::reverse(sequence);
    return sequence;
  }

  double bytes() const {
    return boards_.bytes() + static_cast<double>(nodes_.size() * sizeof(Node) + open_.size() * sizeof(Entry));
  }

  bool empty() const { return open_.empty(); }
  std::int64_t least_rank() const { return open_.top().rank; }
  void push(const Entry& entry) { open_.push(entry); }
  Entry pop() {
    const Entry entry = open_.top();
    open_.pop();
    return entry;
  }

  /// Calls `visit(child, cells, move, fresh)` on each next board that is `wanted(cells, spent)`, and is new or now
  /// reached more cheaply.
  template <typename Wanted, typename Visit>
  void expand(std::uint32_t number, Search& search, Wanted wanted, Visit visit) {
    const Transitions& transitions = start_.space.transitions(search.budget);
    nodes_[number].expanded = true;
    const Values cells = board(number);
    for (const std::uint32_t move : start_.space.moves()) {
      if (!transitions.allows(cells.words(), move)) continue;
      if (move % 256 == 255) search.poll();
      Values next = cells;
      transitions.press(next.words(), move);
      const Node path{nodes_[number].spent + start_.space.problem.cost(move), number, move};
      if (!wanted(next, path.spent)) continue;
      require_room(search);
      const auto [child, fresh] = boards_.insert(next.words());
      if (fresh) nodes_.push_back(path);
      if (!fresh && ((nodes_[child].expanded && !reopens_) || nodes_[child].spent <= path.spent)) continue;
      nodes_[child] = path;
      visit(child, next, move, fresh);
    }
  }

 private:
  static constexpr std::size_t max_boards = 1U << 31;

  // Arrays double as they grow, and for a moment both copies are there.
  void require_room(const Search& search) const {
    if (nodes_.size() == max_boards) throw Stopped{Stop::memory};
    search.budget.require(search.held_bytes + 3 * bytes());
  }

  const Start& start_;
  bool reopens_;
  BoardSet boards_;
  std::vector<Node> nodes_{Node()};
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

/// Polls the search now and then: on a small board, the clock would take longer than a step.
class Pulse {
 public:
  explicit Pulse(const Problem& problem) : period_(problem.places() <= 64 ? 16 : 1) {}

  void operator()(const Search& search) {
    if (++steps_ % period_ == 0) search.poll();
  }

 private:
  std::uint64_t period_, steps_ = 0;
};

}  // namespace minflip::detail
