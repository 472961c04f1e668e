#include "design/annealer.hpp"

#include <bit>
#include <cstdlib>

#include "design/tuning.hpp"

namespace minflip::detail {
Annealer::Annealer(const Quotient& part, bool unique, double most_words)
    : part_(part),
      unique_(unique),
      complete_(part.listable(most_words)),
      max_word_cost_((std::int64_t{1} << 30) * part.load_unit() / part.states()) {
  even_costs_ = part.kernel.costs.by_weight().size() <= 1;
  if (part.size() == 0) return;
  if (!complete_) {
    stride_ = static_cast<std::size_t>(std::min(most_words, reach::word_bytes / static_cast<double>(part.size())));
    return;
  }
  stride_ = known_ = static_cast<std::size_t>(part.words.value()) - 1;
  std::vector<std::int64_t> costs(known_);
  for (std::size_t move = 0; move < part.size() && known_ != 0; move++) {
    const Counts column = part.column(move);
    words_.insert(words_.end(), column.begin(), column.end());
    const CountCost cost = part.kernel.costs[move];
    for (std::size_t word = 0; word < known_; word++) costs[word] += cost(column[word]);
  }
  for (const std::int64_t cost : costs) {
    complete_ = complete_ && cost < max_word_cost_;
    capacities_.push_back(
        static_cast<std::int32_t>(capacity(std::min(cost, max_word_cost_), part.load_unit(), unique)));
  }
  if (!complete_) known_ = 0;
}

void Annealer::learn(const Counts& word) {
  const std::int64_t cost = part_.cost(word);
  if (complete_ || stride_ == 0 || cost >= max_word_cost_) return;
  words_.resize(stride_ * part_.size());
  capacities_.resize(stride_);
  const std::size_t at = taught_++ % stride_;
  known_ = std::max(known_, at + 1);
  for (std::size_t move = 0; move < part_.size(); move++) words_[move * stride_ + at] = word[move];
  capacities_[at] = static_cast<std::int32_t>(capacity(cost, part_.load_unit(), unique_));
}

void Annealer::clear() {
  counts_.assign(part_.size(), 0);
  rooms_.assign(capacities_.begin(), capacities_.begin() + static_cast<std::ptrdiff_t>(known_));
  cost_ = 0;
}

void Annealer::shift(std::size_t move, int step) {
  const int states = part_.states(), old = counts_[move],
            now = old + step < 0         ? states - 1
                  : old + step == states ? 0
                                         : old + step;
  const CountCost cost = part_.kernel.costs[move];
  const std::uint8_t* entries = words_.data() + move * stride_;
  std::int32_t* rooms = rooms_.data();
  if (part_.kernel.costs.one_way()) {
    // Just those words are loaded that it makes, or no longer makes, wrap round.
    assert(now == old + step);
    const auto edge = static_cast<std::uint8_t>(states - std::max(old, now));
    const auto change = static_cast<std::int32_t>(step * cost.weight);
    for (std::size_t word = 0, known = known_; word < known; word++) rooms[word] -= entries[word] == edge ? change : 0;
  } else {
    const std::uint8_t *before = cost.units + old, *after = cost.units + now;
    for (std::size_t word = 0, known = known_; word < known; word++)
      rooms[word] -=
          static_cast<std::int32_t>((*after - after[entries[word]] - *before + before[entries[word]]) * cost.weight);
  }
  counts_[move] = now;
  cost_ += cost(now) - cost(old);
  spent_ += 25 + static_cast<double>(known_) / (part_.kernel.costs.one_way() ? 2 : 0.5);
}

double Annealer::set_count(std::size_t move, int count) {
  spent_ = 0;
  while (counts_[move] != count) shift(move, counts_[move] < count ? 1 : -1);
  return spent_;
}

int Annealer::step_in(std::size_t move) const {
  return goes_backwards(part_.kernel.costs.metric(move), counts_[move], part_.states()) ? 1 : -1;
}

int Annealer::step_out(std::size_t move, Random& random) const {
  const bool either = counts_[move] == 0 && part_.kernel.costs.metric(move) == Metric::lee;
  return either && random.below(2) == 0 ? -1 : -step_in(move);
}

std::int64_t Annealer::overload() const {
  std::int64_t sum = 0;
  for (const std::int32_t room : rooms_) sum += static_cast<std::uint32_t>(std::max(-room, 0));
  return sum;
}

bool Annealer::try_press(std::size_t move, bool backward) {
  const int step = backward ? -1 : 1;
  if (is_full(move) || (counts_[move] != 0 && step == step_in(move))) return false;
  shift(move, step);
  if (overload() == 0) return true;
  shift(move, -step);
  return false;
}

void Annealer::scatter(std::int64_t par, Random& random) {
  clear();
  std::vector<std::uint32_t> open;
  for (std::uint32_t move = 0; move < part_.size(); move++)
    if (part_.weight(move) != 0) {
      open.push_back(move);
    } else {
      counts_[move] = random.below(part_.states());
    }
  spent_ += 100 + 2 * static_cast<double>(part_.size() + known_);
  while (cost_ < par && !open.empty()) {
    std::uint32_t& move = open[random.below(open.size())];
    if (!is_full(move) && cost_ + part_.weight(move) <= par) {
      shift(move, step_out(move, random));
    } else {
      move = open.back();
      open.pop_back();
    }
  }
}

std::size_t Annealer::pick(bool pressed, Random& random) const {
  const auto suits = [&](std::size_t move) { return pressed ? counts_[move] != 0 : !is_full(move); };
  std::size_t move = 0;
  for (int tries = 0; tries < 8; tries++)
    if (move = random.below(part_.size()); suits(move)) return move;
  for (std::size_t i = 0; i < part_.size(); i++, move = move + 1 == part_.size() ? 0 : move + 1)
    if (suits(move)) return move;
  return part_.size();
}

double Annealer::random_heat(std::int64_t weight, Random& random) {
  return static_cast<double>(std::max<std::int64_t>(weight, 1)) * static_cast<double>(1 << random.below(5)) / 4;
}

// The leading zeros and the bits after them make a variable that is near enough to exponential.
double Annealer::luck(Random& random) {
  const std::uint64_t bits = random.bits();
  return std::countl_zero(bits) + static_cast<double>(bits % 256) / 256;
}

bool Annealer::anneal(std::int64_t par, std::uint64_t steps, Random& random, Budget& budget) {
  const auto fault = [&] { return overload() + std::abs(cost_ - par); };
  std::int64_t now = fault();
  if (now == 0 || part_.size() == 0) return now == 0;
  const double heat = random_heat(part_.weight(random.below(part_.size())), random);
  for (std::uint64_t step = 0; step < steps; step++) {
    if (step % 256 == 255) budget.pulse("searching for boards");
    const std::size_t change = even_costs_ ? 2 : random.below(4), none = part_.size();
    const std::size_t less = change != 0 ? pick(true, random) : none;
    const int in = less != none ? step_in(less) : 0;
    if (less != none) shift(less, in);
    const std::size_t more = change != 1 ? pick(false, random) : none;
    const int out = more != none ? step_out(more, random) : 0;
    if (more != none) shift(more, out);
    const std::int64_t next = fault();
    if (next == 0) return true;
    const double warmth = heat * static_cast<double>(steps - step) / static_cast<double>(steps);
    if (static_cast<double>(next - now) <= warmth * luck(random)) {
      now = next;
    } else {
      if (more != none) shift(more, -out);
      if (less != none) shift(less, -in);
    }
  }
  return false;
}

std::optional<Counts> Annealer::climb(std::int64_t par, Random& random, double& work, Budget& budget) {
  for (std::uint64_t steps = 4 * part_.size() + 16; work > 0; steps += steps / 4) {
    budget.pulse("searching for boards");
    spent_ = 0;
    scatter(par, random);
    const bool found = anneal(par, std::min(steps, static_cast<std::uint64_t>(work / step_work()) + 1), random, budget);
    work -= spent_;
    if (found) return counts_;
  }
  return std::nullopt;
}

}  // namespace minflip::detail
