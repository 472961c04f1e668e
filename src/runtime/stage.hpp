// A stage is a search cut into numbered, independent units. Its result is the first few of all that the units find, in
// the order of (cost, unit, tag). That order is total, so the result is the same whichever thread or rank runs a unit,
// in whatever order, and however often.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "minflip/values.hpp"

namespace minflip::detail {

struct Find {
  std::int64_t cost = 0;
  std::uint64_t unit = UINT64_MAX;
  std::uint64_t tag = UINT64_MAX;  ///< tells the finds of one unit apart; its meaning is the method's

  friend auto operator<=>(const Find&, const Find&) = default;
};

struct Stage;

/// Keeps the first finds of those that it is given.
class BestFinds {
 public:
  explicit BestFinds(const Stage& stage);

  /// Nothing after this can be among the first.
  const Find& limit() const { return limit_; }
  void lower_limit(const Find& limit) { limit_ = std::min(limit_, limit); }
  void add(const Find& find);
  /// What is kept, in order.
  const std::vector<Find>& finds();
  /// Hands over what is kept, in no order, and goes on with the same limit.
  std::vector<Find> drain() { return std::exchange(finds_, {}); }

 private:
  std::size_t keep_;
  bool only_cheapest_, ordered_ = true;
  Find limit_;
  std::vector<Find> finds_;
};

/// What a unit reports to.
class Sink {
 public:
  Sink(BestFinds& best, std::uint64_t unit, const std::function<void()>& poll)
      : best_(best), unit_(unit), poll_(poll) {}

  std::uint64_t unit() const { return unit_; }
  /// The highest cost that can still matter. Only an earlier unit's find rules out an equal cost.
  std::int64_t ceiling() const { return best_.limit().cost - (unit_ > best_.limit().unit ? 1 : 0); }
  void add(std::int64_t cost, std::uint64_t tag) { best_.add({cost, unit_, tag}); }
  /// In a stage that takes reports, each unit calls this once, and never `add`.
  void report(std::string_view bytes);
  /// Units that may take over a tenth of a second call this as they go. It throws Stopped to end them.
  void poll() const { poll_(); }

 private:
  BestFinds& best_;
  std::uint64_t unit_;
  const std::function<void()>& poll_;
};

/// Runs units. Each thread has its own, so it may keep scratch space.
using Worker = std::function<void(Sink&)>;

struct Stage {
  std::string_view name;
  std::uint64_t units = 0;
  double unit_work = 0;
  double worker_bytes = 0;
  std::function<Worker()> worker;
  /// A version, or a hash. It must change whenever the units or the tags change their meaning, so that a checkpoint's
  /// finds are not trusted.
  std::uint64_t plan = 1;

  std::int64_t ceiling = 0;  ///< dearer finds are not wanted
  std::size_t keep = 1;
  bool only_cheapest = true;  ///< otherwise the first `keep` are wanted, whatever they cost
  /// Where finds are words of the coset: those that a find stands for, at most so many.
  std::function<std::vector<Values>(const Find&, std::size_t most)> words;
  /// If set, it gets the best find so far when the stage is cut short.
  std::function<void(const Find&)> salvage;

  double work() const { return static_cast<double>(units) * unit_work; }
};

/// For a stage whose units each have some bytes to tell. Those travel as finds, so they are saved and sent like any.
void take_reports(Stage& stage);
/// The report of each unit, from all the finds of such a stage.
std::vector<std::string> reports_of(const std::vector<Find>& finds);

/// Runs stages: on this machine, or as one rank of many.
class Runner {
 public:
  virtual ~Runner() = default;
  /// The stage's finds, in order. Throws Stopped.
  virtual std::vector<Find> run(const Stage& stage) = 0;
};

}  // namespace minflip::detail
