#include "design/board_climb.hpp"

#include "design/annealer.hpp"

namespace minflip::detail {

std::optional<Values> climb_boards(const MotifBoards& boards, MotifBoards::Digits digits, std::int64_t par,
                                   ParProbe& probe, double length, Random& random, double& work) {
  constexpr double far = 0x1p100, probes_at_least = 4;
  const double end = work - length;
  // A board of unknown par is no better than one with no solution. One that is only known to be too hard counts as
  // a little more so.
  const auto distance = [&](const Values& cells) {
    const ParProbe::Known known = probe.measure(cells, par, length / probes_at_least, work);
    if (!known.settles(par) || known.least == ParProbe::Known::unsolvable) return far;
    return static_cast<double>(std::abs(known.least - par)) * (known.exact ? 1 : 2);
  };
  Values cells = boards.board(digits);
  double now = distance(cells);
  const double heat = static_cast<double>(par) / static_cast<double>(8 << random.below(4));
  // On a lock, or among few boards, it is better to start again than to stay on a peak.
  for (std::size_t stale = 0; now != 0 && work > end && stale < 8 * digits.size(); stale++) {
    MotifBoards::Digits next = digits;
    do {
      const std::size_t index = random.below(digits.size());
      const int radix = boards.radices()[index];
      next[index] = (next[index] + (random.below(2) == 0 ? 1 : radix - 1)) % radix;
    } while (random.below(3) == 0);
    Values changed = boards.board(next);
    const double then = distance(changed);
    if (then > now + heat * Annealer::luck(random)) continue;
    if (then < now) stale = 0;
    now = then;
    digits = std::move(next);
    cells = std::move(changed);
  }
  return now == 0 ? std::optional(cells) : std::nullopt;
}

}  // namespace minflip::detail
