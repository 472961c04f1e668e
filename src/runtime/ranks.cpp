#include "runtime/ranks.hpp"

#include <cassert>

#include "runtime/tuning.hpp"

namespace minflip::detail {
namespace {

enum Kind : std::uint8_t {
  // From the leader.
  brief,   // a search begins: the number of its first stage, the limits and the problem
  result,  // the finds of the next stage
  grant,   // units to run, and the limit that the finds so far set
  halt,    // the search is over
  quit,
  // From a follower, with the number of its stage and of its threads.
  ready,
  report,  // a grant is finished, with these finds
};

constexpr int grants_in_flight = 2;  // a follower starts on the second while the first is reported and replaced
constexpr double idle_nap = 0.0005, busy_nap = 0.004;  // seconds between looks for a message

std::shared_ptr<const std::string> shared(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

void nap() { std::this_thread::sleep_for(std::chrono::duration<double>(idle_nap)); }

class Follower final : public Runner {
 public:
  Follower(Communicator& ranks, const Budget& budget, std::uint64_t first_stage)
      : ranks_(ranks), budget_(budget), stage_(first_stage) {}

  std::vector<Find> run(const Stage& stage) override {
    Scheduler scheduler(stage);
    std::deque<Batch> grants;
    unsigned threads = 0;
    const auto tell = [&](Kind kind) { return WireWriter().number(kind).number(stage_).number(threads); };
    while (true) {
      if (const auto message = ranks_.receive()) {
        WireReader in(message->bytes);
        const std::uint64_t kind = in.number();
        if (kind == halt) throw Stopped{Stop::signal};
        if (kind == result) {
          stage_++;
          return in.finds();
        }
        assert(kind == grant);
        grants.push_back({in.number(), in.number(), in.find()});
        scheduler.add(grants.back());
      } else if (threads == 0) {
        threads = scheduler.start_threads(budget_);
        ranks_.send(0, shared(tell(ready).bytes));
      } else if (grants.empty()) {
        nap();
      } else if (scheduler.backlog().finished_below >= grants.front().end) {
        ranks_.send(0, shared(tell(report).number(grants.front().begin).finds(scheduler.drain(false)).bytes));
        grants.pop_front();
      } else {
        scheduler.wait(grants.size() > 1 ? busy_nap : idle_nap);
      }
    }
  }

 private:
  Communicator& ranks_;
  const Budget& budget_;
  std::uint64_t stage_;
};

}  // namespace

Leader::~Leader() {
  ranks_.stages_led++;  // past a stage that was cut short
  if (started_) broadcast(WireWriter().number(halt).bytes);
}

void Leader::broadcast(std::string bytes) {
  const auto message = shared(std::move(bytes));
  for (int rank = 1; rank < ranks_.size(); rank++) ranks_.send(rank, message);
}

void Leader::catch_up() {
  if (!std::exchange(started_, true)) {
    WireWriter out;
    problem_(out.number(brief).number(first_stage_).number(budget_.memory()).number(budget_.limits().threads));
    broadcast(std::move(out.bytes));
  }
  for (std::string& message : unsent_) broadcast(std::move(message));
  unsent_.clear();
}

void Leader::publish(const std::vector<Find>& finds, bool at_once) {
  ranks_.stages_led++;
  unsent_.push_back(WireWriter().number(result).finds(finds).bytes);
  if (at_once) catch_up();
}

void Leader::serve(const Stage& stage, Scheduler& scheduler) {
  while (const auto message = ranks_.receive()) {
    WireReader in(message->bytes);
    const std::uint64_t kind = in.number();
    if (in.number() != ranks_.stages_led) continue;
    const auto threads = static_cast<double>(in.number());
    if (kind == report) {
      const Batch finished{in.number()};
      scheduler.finish(finished, in.finds());
    }
    // Large grants spare the leader, and small ones at the end let all ranks finish together.
    const double ranks = ranks_.size(), unit_work = std::max(stage.unit_work, 1.0);
    const double work =
        std::clamp(stage.work() / (100 * ranks * threads), tuning::min_grant_work, tuning::max_grant_work);
    for (int i = 0; i < (kind == ready ? grants_in_flight : 1); i++) {
      const double fair = static_cast<double>(scheduler.backlog().waiting) / (2 * grants_in_flight * ranks);
      const double units = std::max(threads, std::min(threads * work / unit_work, fair));
      if (const auto batch = scheduler.take(static_cast<std::uint64_t>(units)))
        ranks_.send(
            message->from,
            shared(WireWriter().number(grant).number(batch->begin).number(batch->end).find(batch->limit).bytes));
    }
  }
}

void follow(Communicator& ranks, void (*solve)(WireReader& problem, Budget& budget, Runner& runner)) {
  while (true) {
    const auto message = ranks.receive();
    if (!message) {
      nap();
      continue;
    }
    WireReader in(message->bytes);
    const std::uint64_t kind = in.number();
    if (kind == quit) return;
    if (kind != brief) continue;
    const std::uint64_t first_stage = in.number();
    const Limits limits{.memory = in.number(), .threads = static_cast<unsigned>(in.number())};
    Budget budget(limits);
    Follower follower(ranks, budget, first_stage);
    try {
      solve(in, budget, follower);
    } catch (const Stopped&) {
      continue;  // the leader has ended the search, or meets the same limit
    }
  }
}

void dismiss(Communicator& ranks) {
  const auto message = shared(WireWriter().number(quit).bytes);
  for (int rank = 1; rank < ranks.size(); rank++) ranks.send(rank, message);
}

}  // namespace minflip::detail
