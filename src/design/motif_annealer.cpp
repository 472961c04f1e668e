#include "design/motif_annealer.hpp"

#include <numeric>

namespace minflip::detail {
namespace {

std::int64_t cost_of_counts(const MotifCode& code, const Counts& counts) {
  std::int64_t cost = 0;
  for (std::size_t coordinate = 0; coordinate < counts.size(); coordinate++)
    cost += code.costs.of_count(coordinate, counts[coordinate]);
  return cost;
}

}  // namespace

MotifAnnealer::MotifAnnealer(const Problem& problem, const Motif& motif, const MotifCode& code,
                             const Transitions& transitions, const Quotient* whole, Annealer* loads)
    : problem_(problem),
      motif_(motif),
      code_(code),
      transitions_(transitions),
      words_(problem, motif, transitions),
      loads_(loads),
      cheapest_(code.bases),
      spare_(problem.places(), problem.states()),
      play_order_(problem.order_matters() ? code.size() : 0) {
  for (const MotifCode::Word& base : code.bases) least_costs_.push_back(cost_of_counts(code, base.counts));
  if (loads != nullptr)
    for (const std::uint32_t move : code.moves)
      load_places_.push_back(
          static_cast<std::uint32_t>(std::ranges::lower_bound(whole->moves, move) - whole->moves.begin()));
  std::iota(play_order_.begin(), play_order_.end(), 0);
}

double MotifAnnealer::short_run() const {
  double steps = 16;
  for (const MotifCode::Generator& generator : code_.generators) steps += static_cast<double>(generator.size());
  return 200 * steps;
}

void MotifAnnealer::begin(Start start, Random& random) {
  coset_ = random.below(cheapest_.size());
  word_ = cheapest_[coset_];
  cost_ = least_costs_[coset_];
  stage_ = Stage::cost;
  spent_ = 200 + static_cast<double>(code_.size());
  scale_ = code_.size() == 0 ? 1 : std::max<std::int64_t>(code_.costs.weight(random.below(code_.size())), 1);
  words_.draw_spare_groups(spare_, random);
  random.shuffle(play_order_);
  if (start == Start::random)
    for (const MotifCode::Generator& generator : code_.generators)
      add(generator, static_cast<int>(random.below(code_.modulus)));
}

void MotifAnnealer::add(const MotifCode::Generator& generator, int times) {
  if (times == 0) return;
  for (const auto& [coordinate, step] : generator) {
    std::uint8_t& count = word_.counts[coordinate];
    const int now = (count + times * step) % code_.order(coordinate);
    cost_ += code_.costs.of_count(coordinate, now) - code_.costs.of_count(coordinate, count);
    count = static_cast<std::uint8_t>(now);
    if (stage_ != Stage::cost && loads_ != nullptr) spent_ += loads_->set_count(load_places_[coordinate], now);
  }
  spent_ += 20 + 8 * static_cast<double>(generator.size());
}

Values MotifAnnealer::board() {
  Values cells = words_.board(code_, word_);
  for (const Motif::Group* group : motif_.spare_groups())
    for (const std::uint32_t cell : group->cells) cells.set(cell, spare_[cell]);
  spent_ += 100 + 15 * static_cast<double>(code_.size());
  return cells;
}

// Makes each press as soon as it is allowed. That misses some orders, but there are other words to find.
std::int64_t MotifAnnealer::unplayable_presses(Values cells) {
  std::vector<std::uint32_t> owed;
  for (const std::uint32_t coordinate : play_order_) {
    const int count = word_.counts[coordinate], order = code_.order(coordinate);
    const Metric metric = code_.costs.metric(coordinate);
    const std::size_t move = code_.moves[coordinate];
    owed.insert(owed.end(), static_cast<std::size_t>(units_of(metric, count, order)),
                static_cast<std::uint32_t>(goes_backwards(metric, count, order) ? problem_.opposite(move) : move));
  }
  for (std::size_t before = SIZE_MAX; owed.size() < before;) {
    before = owed.size();
    spent_ += 30 * static_cast<double>(before);
    std::size_t left = 0;
    for (const std::uint32_t move : owed)
      if (transitions_.allows(cells.words(), move)) {
        transitions_.press(cells.words(), move);
      } else {
        owed[left++] = move;
      }
    owed.resize(left);
  }
  return std::ssize(owed);
}

std::int64_t MotifAnnealer::fault(double most) {
  std::int64_t sum = std::abs(cost_ - par_);
  if (stage_ == Stage::cost || static_cast<double>(sum) > most) return sum;
  if (loads_ != nullptr) sum += loads_->overload();
  if (stage_ == Stage::loads || static_cast<double>(sum) > most) return sum;
  Values cells = board();
  if (problem_.mixed()) sum += scale_ * motif_.faults(cells);
  return problem_.order_matters() ? sum + scale_ * unplayable_presses(std::move(cells)) : sum;
}

std::int64_t MotifAnnealer::advance_stage() {
  constexpr double any = std::numeric_limits<double>::infinity();
  if (stage_ == Stage::cost) {
    if (cost_ != par_) return fault(any);
    stage_ = Stage::loads;
    if (loads_ != nullptr) loads_->clear();
    for (std::size_t coordinate = 0; coordinate < load_places_.size(); coordinate++)
      if (const int count = word_.counts[coordinate]) spent_ += loads_->set_count(load_places_[coordinate], count);
    if (const std::int64_t overload = fault(any)) return overload;
  }
  if (stage_ == Stage::board || !(problem_.order_matters() || problem_.mixed())) return 0;
  stage_ = Stage::board;
  return fault(any);
}

std::optional<Values> MotifAnnealer::draw(std::int64_t par, Start start, double length, Random& random, double& work,
                                          Budget& budget) {
  par_ = par;
  begin(start, random);
  const double heat = Annealer::random_heat(scale_, random);
  const std::vector<MotifCode::Generator>& generators = code_.generators;
  const auto random_step = [&] {
    const int sign = code_.modulus == 2 || random.below(2) == 0 ? 1 : code_.modulus - 1;
    return std::pair(&generators[random.below(generators.size())], sign);
  };
  std::int64_t now = advance_stage();
  for (std::uint64_t step = 1; now != 0 && spent_ < length && !generators.empty(); step++) {
    if (step % 256 == 0) budget.pulse("searching for boards");
    // Two generators can trade presses at no cost. One is enough to come near the par.
    const bool trades = (stage_ != Stage::cost || now <= 4 * scale_) && random.below(2) == 0;
    const auto [first, first_times] = random_step();
    const auto [second, second_times] = trades ? random_step() : std::pair(first, 0);
    add(*first, first_times);
    add(*second, second_times);
    const double most = static_cast<double>(now) + heat * std::max(1 - spent_ / length, 0.0) * Annealer::luck(random);
    if (const std::int64_t next = fault(most); static_cast<double>(next) <= most) {
      now = next == 0 ? advance_stage() : next;
    } else {
      add(*second, negated(second_times, code_.modulus));
      add(*first, negated(first_times, code_.modulus));
    }
    if (cost_ < least_costs_[coset_]) {
      least_costs_[coset_] = cost_;
      cheapest_[coset_] = word_;
    }
  }
  std::optional<Values> found = now == 0 ? std::optional(board()) : std::nullopt;
  work -= spent_;
  return found;
}

}  // namespace minflip::detail
