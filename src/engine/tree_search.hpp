// Branch and bound. A `Node` gives the bounds and picks the unknowns; this gives the rest: passes under a rising limit,
// cut into units that can be stopped, saved and shared.
#pragma once

#include <optional>

#include "engine/method.hpp"

namespace minflip::detail {

/// One stretch of work on the tree: what it looks for, has found and has spent.
class Descent {
 public:
  Descent(BestWords wanted, std::int64_t limit, std::function<void()> poll)
      : found(std::move(wanted)), limit_(limit), poll_(std::move(poll)) {}

  /// A node whose bound is above this is left.
  std::int64_t limit() const { return std::min(limit_, found.ceiling()); }
  double spent() const { return spent_; }
  /// Throws Stopped.
  void spend(double work) {
    spent_ += work;
    if (spent_ < next_poll_) return;
    next_poll_ = spent_ + tuning::batch_work;
    poll_();
  }

  BestWords found;

 private:
  std::int64_t limit_;
  std::function<void()> poll_;
  double spent_ = 0, next_poll_ = tuning::batch_work;
};

/// As a bound: the node cannot be searched, and so its pass proves nothing.
inline constexpr std::int64_t gave_up = INT64_MIN;

/// A place in the tree, which moves as unknowns are decided and released.
class Node {
 public:
  /// With no unknown the node is left, and none of its words that are still wanted costs less than `bound`.
  struct Outlook {
    std::int64_t bound = no_word;
    std::optional<std::uint32_t> unknown;  ///< to decide next
    int count = 0;                         ///< to try first
    int others = 0;                        ///< how many counts follow that one
    bool rising = false;                   ///< whether the bound also holds for the later counts of the last unknown
    std::int64_t beyond = no_word;         ///< a bound for the unknown's counts past those, if it has any
  };

  virtual ~Node() = default;

  virtual std::unique_ptr<Node> copy() const = 0;
  /// A step of work at the root, and the bound that it proves; nothing once that is done.
  /// What it leaves must not depend on the descent's limit, which other ranks do not know.
  virtual std::optional<std::int64_t> prepare(Descent& /*descent*/) { return std::nullopt; }
  virtual Outlook examine(Descent& descent) = 0;

  virtual void decide(std::uint32_t unknown, int count) = 0;
  /// Of the unknown that was decided last.
  virtual void release(std::uint32_t unknown) = 0;
};

struct Tree {
  std::function<std::unique_ptr<Node>()> root;  ///< it is made when the method first runs
  double node_bytes = 0, word_bytes = 0;
  int counts = INT32_MAX;  ///< they go round modulo this
  std::int64_t grain = 1;  ///< divides every cost
  bool one_pass = false;   ///< the tree is so small that the limit starts at the best word
  bool long_rays = false;  ///< an unknown has many counts, of which a rising bound mostly cuts off all but a few
  /// If it can be told: the work of a proof, from the cost of the best word.
  std::function<double(std::int64_t best)> work;
};

std::unique_ptr<Method> plan_tree_search(std::string_view name, Tree tree);

/// One pass over a tree, a stage at a time, for a method that chooses its own limits.
class TreePass {
 public:
  explicit TreePass(std::int64_t limit) : limit_(limit) {}

  struct Wanted {
    std::size_t keep = 1;
    std::int64_t floor = 0, ceiling = 0;  ///< no word is known to cost less; none that costs more is of use
  };
  /// Runs the stage that `tree_stage` makes of an input.
  using Run = std::function<std::vector<Find>(const std::string& input)>;
  /// Goes on for about `room`, in steps that grow with what the method has `spent`. Returns the words that it found.
  std::vector<Values> advance(const Tree& tree, const Wanted& wanted, double spent, double room, Budget& budget,
                              const Run& run);

  bool ended() const { return paths_.empty(); }
  std::int64_t limit() const { return limit_; }
  /// Of the nodes that were left.
  std::int64_t least_bound() const { return least_; }
  double work() const { return work_; }

  /// The counts go round from the first, and `left` are still to be tried.
  struct Choice {
    std::uint32_t unknown = 0;
    int count = 0, left = 0;
  };
  /// Stands for its last node, and all that a depth-first search would visit after that.
  using Path = std::vector<Choice>;

 private:
  void split_paths(const Tree& tree, std::size_t wanted);

  std::int64_t limit_, least_ = no_word;
  double work_ = 0;
  std::vector<Path> paths_{1};
};

Stage tree_stage(std::string_view name, const Tree& tree, std::shared_ptr<const Node> root, WireReader input);

}  // namespace minflip::detail
