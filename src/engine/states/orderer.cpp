#include "engine/states/orderer.hpp"

#include <cmath>

#include "algebra/rows.hpp"
#include "base/threads.hpp"
#include "engine/solve.hpp"
#include "engine/states/first_order.hpp"

namespace minflip::detail {
namespace {

// The work of retiming with no gain, before a circle is added; and where the bound sees no need of one.
constexpr double least_patience = 2e4, least_hopeful_patience = 4e5;
constexpr std::size_t careless_odds = 64;  // one retiming in so many takes any time, to get out of a trap
constexpr std::size_t least_replay = 8;    // presses
constexpr double least_replaying = 1e4;    // work, for each cell that a move may change
constexpr std::size_t max_setback = 64;    // more barred presses than at first, where circles only do harm
constexpr std::uint64_t attempts_before_rivals = 4;
constexpr std::uint64_t most_attempts_at_once = 256;
constexpr std::uint64_t max_ordered_presses = 1 << 24;
constexpr double attempt_work = 6000, work_per_poll = 1e6;

// A few presses have few orders, and their boards are sooner searched.
double capped(double work, std::size_t presses) {
  return std::min(work, 20 * static_cast<double>(presses) * static_cast<double>(presses));
}

class Attempt {
 public:
  Attempt(const Start& start, const MoveTable& moves, std::uint64_t seed, const std::function<void()>& poll)
      : start_(start), moves_(moves), poll_(poll), random_(seed), timetable_(moves, random_) {}

  /// Nothing if it would cost over `ceiling`. `effort` is 1 or more, and `bound` is that of these presses.
  std::optional<Sequence> run(const Values& presses, std::int64_t bound, double effort, std::int64_t ceiling) {
    const Sequence order = first_order(presses, effort);
    cost_ = cost_of(problem_, order);
    const std::size_t most_presses = 4 * order.size() + 64;
    timetable_.start(start_.cells, order);
    const std::size_t most_barred = timetable_.barred().size() + max_setback;
    const bool needs_no_circle = cost_ == bound;
    while (cost_ <= ceiling && !timetable_.barred().empty()) {
      const double patience = needs_no_circle && cost_ == bound ? least_hopeful_patience : least_patience;
      if (unbar_one(effort * capped(patience, order.size()))) continue;
      if (timetable_.barred().size() > most_barred || !add_circle(ceiling, most_presses)) return std::nullopt;
    }
    return cost_ <= ceiling ? std::optional(timetable_.sequence()) : std::nullopt;
  }

  double work() const { return attempt_work + timetable_.work; }

 private:
  void poll_if_due() {
    if (timetable_.work < next_poll_) return;
    next_poll_ = timetable_.work + work_per_poll;
    poll_();
  }

  Sequence first_order(const Values& presses, double effort) {
    FirstOrder order(moves_, start_.cells, presses, random_);
    const double allowed = order.work + effort * capped(least_replaying * static_cast<double>(problem_.matrix().reach),
                                                        order.sequence().size());
    timetable_.work += order.work;
    for (std::size_t round = 1; order.left() != 0 && timetable_.work < allowed; round++) {
      order.replay(least_replay << std::countr_zero(round));
      timetable_.work = order.work;
      poll_if_due();
    }
    return order.sequence();
  }

  // Being barred passes from press to press, and ends where two such meet.
  bool unbar_one(double patience) {
    const std::size_t before = timetable_.barred().size();
    for (const double end = timetable_.work + patience;
         timetable_.work < end && timetable_.barred().size() >= before;) {
      std::uint32_t press = timetable_.barred().back();
      while (random_.below(2) == 0)
        if (const std::optional<std::size_t> cell = timetable_.random_tested_cell(press))
          press = timetable_.random_changer(*cell).value_or(press);
      timetable_.retime(press, random_.below(careless_odds) == 0);
      poll_if_due();
    }
    return timetable_.barred().size() < before;
  }

  // One that can be made is preferred, as any other bars more presses than it frees.
  std::optional<std::uint32_t> helper_of(std::uint32_t barred) {
    const std::vector<std::uint32_t>& changers = moves_.changers[timetable_.random_tested_cell(barred).value()];
    if (changers.empty()) return std::nullopt;
    const std::size_t first = random_.below(changers.size());
    for (std::size_t turn = 0; turn < changers.size(); turn++)
      if (const std::uint32_t move = changers[(first + turn) % changers.size()]; timetable_.allows_before(move, barred))
        return move;
    return changers[first];
  }

  // It begins before the barred press, and ends after it.
  bool add_circle(std::int64_t ceiling, std::size_t most_presses) {
    const std::uint32_t barred = timetable_.barred().back();
    const std::optional<std::uint32_t> helper = helper_of(barred);
    if (!helper) return false;
    const std::uint32_t move = *helper;
    const bool goes_back = problem_.two_way(move);
    const std::int64_t length = goes_back ? 2 : problem_.order(move);
    if (timetable_.size() + static_cast<std::uint64_t>(length) > most_presses) return false;
    cost_ += length * problem_.cost(move);
    if (cost_ > ceiling) return false;
    const std::int64_t before = 1 + static_cast<std::int64_t>(random_.below(length - 1));
    const auto rest = static_cast<std::uint32_t>(goes_back ? problem_.opposite(move) : move);
    for (std::int64_t i = 0; i < length; i++) timetable_.insert(i < before ? move : rest, barred, i >= before);
    return true;
  }

  const Start& start_;
  const MoveTable& moves_;
  const Problem& problem_ = moves_.problem;
  const std::function<void()>& poll_;
  Random random_;
  Timetable timetable_;
  std::int64_t cost_ = 0;
  double next_poll_ = work_per_poll;
};

}  // namespace

Orderer::Orderer(const Start& start, const Result& optimum) : start_(start), rivals_{{optimum.cost, optimum.presses}} {}

bool Orderer::is_hopeful(const Search& search) const {
  return rivals_.front().bound < search.best() && sum_of(rivals_.front().presses) <= max_ordered_presses;
}

void Orderer::consider(const Values& counts, Budget& budget) {
  const Problem& problem = start_.space.problem;
  Rival rival{.presses = problem.directed(counts)};
  for_each_nonzero(rival.presses,
                   [&](std::size_t move, std::int64_t times) { rival.bound += times * problem.cost(move); });
  work_ += 10 * static_cast<double>(counts.size());
  budget.spend(10 * counts.size(), "ordering");
  if (rivals_.size() == tuning::max_rivals && rival.bound >= rivals_.back().bound) return;
  if (std::ranges::count(rivals_, rival.presses, &Rival::presses) != 0) return;
  if (ParityBound* parity = start_.space.parity_bound(budget)) rival.bound = parity->with_pairs(start_.cells, counts);
  rivals_.insert(std::ranges::upper_bound(rivals_, rival.bound, {}, &Rival::bound), std::move(rival));
  if (rivals_.size() > tuning::max_rivals) rivals_.pop_back();
}

// The ties of the optimum, and then the cheapest that are a quiet pattern or two from those.
void Orderer::find_rivals(Search& search) {
  Prepared& unordered = start_.space.prepared.unordered();
  const Problem& problem = start_.space.problem;
  const Job listing = start_.job.aside({.keep = tuning::max_ties, .max_work = tuning::comparison_work});
  const Result ties = cheapest(unordered, start_.cells, listing);
  if (ParityBound* parity = start_.space.parity_bound(search.budget)) {
    Rival& first = rivals_.front();
    first.bound = std::max(first.bound, parity->with_pairs(start_.cells, problem.net(first.presses)));
    if (ties.status == Status::optimal && ties.stopped == Stop::none && ties.solutions.size() < tuning::max_ties)
      search.cover(parity->from_ties(start_.cells, ties.solutions));
  }
  for (const Values& tie : ties.solutions) consider(tie, search.budget);
  if (problem.mixed()) return;
  const LinearSystem& system = unordered.system(search.budget);
  for (std::size_t i = 0; i < std::min(system.radices().size(), tuning::max_rival_generators); i++) {
    const Values generator = system.generator(i, search.budget);
    for (const Rival& rival : std::vector(rivals_)) {
      Values counts = problem.net(rival.presses);
      for (int times = 1; times < system.radices()[i]; times++) {
        add_multiple(counts, generator, 1, problem.states());
        consider(counts, search.budget);
      }
    }
  }
}

// Of each two attempts one is for the best rival. Each effort gets about the same work in all, as none is known to be
// the right one.
void Orderer::advance(Search& search) {
  if (attempts_ >= attempts_before_rivals && !std::exchange(has_all_rivals_, true)) find_rivals(search);
  if (search.finished() || !is_hopeful(search)) return;
  const MoveTable& moves = start_.space.move_table(search.budget);
  const auto hopeful =
      static_cast<std::uint64_t>(std::ranges::lower_bound(rivals_, search.best(), {}, &Rival::bound) - rivals_.begin());
  const auto count = static_cast<std::size_t>(std::clamp<std::uint64_t>(attempts_ / 4, 1, most_attempts_at_once));
  const double bytes =
      16 * static_cast<double>(moves.problem.places()) +
      static_cast<double>(sum_of(rivals_.front().presses) * (128 + 128 * moves.problem.matrix().reach));
  search.budget.require(search.held_bytes + 2 * bytes);
  const double expected_work = work_ / static_cast<double>(attempts_ + 1) * static_cast<double>(count);
  const bool shared = expected_work >= tuning::threaded_work && count > 1 &&
                      search.budget.fits(search.held_bytes + 2 * bytes * search.budget.threads());

  std::vector<double> works(count);
  std::optional<Sequence> best;
  std::pair<std::int64_t, std::size_t> best_rank(no_word, 0);
  std::mutex mutex;
  const std::thread::id caller = std::this_thread::get_id();
  const std::function<void()> poll = [&] {
    std::this_thread::get_id() == caller ? search.poll() : search.budget.check();
  };
  const auto make_attempt = [&](std::size_t index) {
    const std::uint64_t number = attempts_ + index, turn = number / 2 + 1;
    const Rival& rival = rivals_[number % 2 == 0 ? 0 : Random(number).below(hopeful)];
    Attempt attempt(start_, moves, number, poll);
    const double effort = std::ldexp(1, std::countr_zero(turn));
    std::optional<Sequence> found = attempt.run(rival.presses, rival.bound, effort, search.ceiling());
    works[index] = attempt.work();
    if (!found) return;
    const std::pair rank(cost_of(moves.problem, *found), index);
    const std::lock_guard lock(mutex);
    if (rank >= best_rank) return;
    best_rank = rank;
    best = std::move(found);
  };
  const Stop stopped = until_stopped([&] {
    if (shared) return parallel_for(count, search.budget, make_attempt);
    for (std::size_t index = 0; index < count; index++) make_attempt(index);
  });
  if (best) offer_sequence(moves.problem, std::move(*best), search);
  if (stopped != Stop::none) throw Stopped{stopped};
  attempts_ += count;
  for (const double each : works) work_ += each;
  search.poll();
}

}  // namespace minflip::detail
