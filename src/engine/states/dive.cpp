#include "engine/states/dive.hpp"

#include "base/random.hpp"
#include "engine/prepared.hpp"

namespace minflip::detail {
namespace {

constexpr std::uint64_t max_dive = 1 << 26;  // presses

class Dive {
 public:
  Dive(const Start& start, Values owed, Budget& budget)
      : problem_(start.space.problem),
        transitions_(start.space.transitions(budget)),
        twins_(start.space.prepared.twins()),
        moves_(start.space.moves()),
        cells_(start.cells),
        // Undoing may pile up.
        owed_(owed.size() == problem_.moves() ? std::move(owed) : *repacked(owed, max_order)) {}

  // Returns whether all is paid.
  bool run(std::uint64_t seed, const Search& search) {
    Random random(seed);
    Pulse pulse(problem_);
    for (std::size_t detours = 0; next_nonzero(owed_, 0) < owed_.size();) {
      pulse(search);
      const std::size_t before = sequence.size(), first = random.bits() % owed_.size();
      if (too_long()) return false;
      pay_from(first);
      pay_from(0);
      if (sequence.size() == before && (detours++ > 2 * owed_.size() || !make_detour(first))) return false;
    }
    return problem_.misses(cells_) == 0;
  }

  Sequence sequence;
  double work = 0;

 private:
  bool too_long() const { return sequence.size() > max_dive + owed_.size(); }

  void pay_from(std::size_t first) {
    for (std::size_t move = next_nonzero(owed_, first); move < owed_.size(); move = next_nonzero(owed_, move + 1))
      while (owed_[move] != 0 && !too_long() && press_a_twin(static_cast<std::uint32_t>(move))) continue;
  }

  bool press_a_twin(std::uint32_t move) {
    std::uint32_t twin = move;
    while (!transitions_.allows(cells_.words(), twin)) {
      twin = twins_.next(twin);
      if (twin == move) return false;
    }
    press(twin);
    return true;
  }

  bool make_detour(std::size_t first) {
    for (std::size_t turn = 0; turn < moves_.size(); turn++) {
      const std::uint32_t move = moves_[(first + turn) % moves_.size()];
      if (!transitions_.allows(cells_.words(), move)) continue;
      work += 10 * static_cast<double>(turn + 10);
      press(move);
      return true;
    }
    return false;
  }

  void press(std::uint32_t twin) {
    transitions_.press(cells_.words(), twin);
    const std::uint32_t move = twins_.first(twin);
    if (owed_[move] != 0 || !problem_.two_way(move)) {
      owed_.set(move, (owed_[move] != 0 ? owed_[move] : problem_.order(move)) - 1);
    } else {
      owed_.set(problem_.opposite(move), owed_[problem_.opposite(move)] + 1);
    }
    sequence.push_back(twin);
  }

  const Problem& problem_;
  const Transitions& transitions_;
  const Twins& twins_;
  const std::vector<std::uint32_t>& moves_;
  Values cells_, owed_;
};

}  // namespace

double dive(const Start& start, Values owed, std::uint64_t seed, Search& search) {
  const Problem& problem = start.space.problem;
  Dive attempt(start, std::move(owed), search.budget);
  if (attempt.run(seed, search) && cost_of(problem, attempt.sequence) < search.best())
    offer_sequence(problem, std::move(attempt.sequence), search);
  return attempt.work;
}

}  // namespace minflip::detail
