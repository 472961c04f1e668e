#include "design/candidates.hpp"

#include <numeric>

#include "design/back_walk.hpp"
#include "design/tuning.hpp"
#include "design/worst_case.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_pars = 1 << 20;
constexpr std::size_t most_tabulated_moves = 1024;  // on a larger board, proving a par takes far longer than pressing
constexpr double batch_bytes = 1 << 24;
constexpr std::string_view listing_stage = "listing boards";

// Visits 0 to size - 1 in a scattered order, until told to stop.
template <typename Visit>
void scatter(std::size_t size, Random& random, Visit visit) {
  std::uint64_t at = random.below(size), stride = random.below(size) + 1;
  while (std::gcd<std::uint64_t, std::uint64_t>(stride, size) != 1) stride++;
  for (std::size_t i = 0; i < size && visit(static_cast<std::size_t>(at)); i++) at = (at + stride) % size;
}

// The ways to deal a hand in ascending order.
double arrangements(const Counts& hand) {
  double ways = 1;
  for (std::size_t i = 0, run = 0; i < hand.size(); i++) {
    run = i != 0 && hand[i] == hand[i - 1] ? run + 1 : 1;
    ways = ways * static_cast<double>(i + 1) / static_cast<double>(run);
  }
  return ways;
}

// With unequal costs many totals cannot be made, and these are not worth a search each. Nothing if there are too many.
std::optional<std::vector<std::int64_t>> possible_totals(const Quotient& whole, std::int64_t low, std::int64_t high) {
  std::vector<std::int64_t> found = {0};
  double work = reach::first_climb;
  for (std::size_t i = 0; i < whole.size() * (whole.states() - 1); i++) {
    std::vector<std::int64_t> more = found, both;
    for (std::int64_t& total : more) total += whole.weight(i / (whole.states() - 1));
    std::ranges::set_union(found, more, std::back_inserter(both));
    found.assign(both.begin(), std::ranges::upper_bound(both, high));
    work -= static_cast<double>(found.size());
    if (found.size() > most_pars || work <= 0) return std::nullopt;
  }
  std::erase_if(found, [&](std::int64_t total) { return total < low; });
  return found;
}

// The multiples of what all costs share, evenly thinned if they are too many; and whether they are all there.
std::pair<std::vector<std::int64_t>, bool> multiples_of_costs(const Quotient& whole, std::int64_t low,
                                                              std::int64_t high) {
  std::int64_t unit = 0;
  for (const auto& [cost, moves] : whole.kernel.costs.by_weight()) unit = std::gcd(unit, cost);
  unit = std::max<std::int64_t>(unit, 1);
  const std::int64_t first = low / unit + (low % unit != 0 ? 1 : 0), span = high / unit - first;
  const std::int64_t stride = span / static_cast<std::int64_t>(most_pars) + 1;
  std::vector<std::int64_t> found;
  for (std::int64_t i = 0; span >= 0 && i <= span / stride; i++) found.push_back((first + i * stride) * unit);
  return {found, stride == 1};
}

}  // namespace

CandidateSource::CandidateSource(const Rules& rules, const GenerateOptions& options, Budget& budget)
    : rules_(rules),
      budget_(budget),
      unique_(options.unique),
      random_(options.seed),
      transitions_(rules),
      goals_(rules),
      whole_(quotient_of(rules, LinearSystem(rules, budget), budget)),
      annealer_(whole_, options.unique, reach::climb_words) {
  if (rules.moves() <= most_tabulated_moves) transitions_.tabulate(budget);
  if (rules.order_matters()) return;
  const Decomposition pieces = decompose(whole_, budget);
  ceiling_ = worst_case_bounds(pieces.loose).high;
  for (const Quotient& part : pieces.parts) ceiling_ += worst_case_bounds(part).high;
}

bool CandidateSource::seek(std::int64_t par, Collector& collector) {
  if (par > ceiling_) return true;
  const double small_listing = 10 * whole_.classes().value() * static_cast<double>(whole_.size());
  const bool met_any = sample(par, std::min(reach::first_climb, small_listing), collector);
  if (collector.full()) return false;
  if (!met_any && !rules_.order_matters() && par > largest_par().second) return true;
  if (rules_.order_matters() ? list_boards(par, collector) : list_classes(par, collector)) return true;
  sample(par, reach::allowance(reach::last_climb, budget_), collector);
  return false;
}

Values CandidateSource::board_of(const Counts& counts, Values goal) const {
  Values presses(rules_.moves(), rules_.states());
  whole_.place(counts, presses);
  return transitions_.before(std::move(goal), presses);
}

std::optional<Values> CandidateSource::draw(std::int64_t par, double& work) {
  if (!rules_.order_matters()) {
    const auto counts = annealer_.climb(par, random_, work, budget_);
    return counts ? std::optional(board_of(*counts, goals_.random(random_))) : std::nullopt;
  }
  Values cells = goals_.random(random_);
  if (walk_back(cells, par, transitions_, whole_, annealer_, random_, work, budget_) != par) return std::nullopt;
  return cells;
}

void CandidateSource::learn_from(const std::vector<Values>& rivals) {
  for (const Values& rival : rivals) {
    Counts word = annealer_.counts();
    for (std::size_t i = 0; i < word.size(); i++)
      word[i] = (rival[whole_.moves[i]] + whole_.states() - word[i]) % whole_.states();
    if (std::ranges::max(word) != 0) annealer_.learn(word);
  }
}

bool CandidateSource::sample(std::int64_t par, double patience, Collector& collector) {
  // The solver cannot say whether an ordered solution is unique, so the annealer must prove it.
  if (rules_.order_matters() && unique_ && (!annealer_.complete() || whole_.kernel.costs.by_weight().contains(0)))
    return false;
  bool met_any = false;
  const double offer_work = 1000 + 100 * static_cast<double>(whole_.size());
  patience = std::max(patience, 20 * offer_work);
  double work = patience;
  for (int repeats = 0; !collector.full() && work > 0 && repeats < reach::repeats;) {
    const std::optional<Values> cells = draw(par, work);
    if (!cells) continue;
    const Collector::Reply reply = collector.offer(*cells);
    met_any = met_any || reply.rivals.empty();
    if (reply.taken) {
      work = patience;
      repeats = 0;
    } else if (reply.rivals.empty()) {
      work -= offer_work;
      repeats += patience < reach::last_climb ? 1 : 0;
    } else {
      // The solver's work to refuse a board grows with the kernel, though more slowly.
      work -= offer_work + std::min(whole_.words.value(), reach::last_climb / 200);
      learn_from(reply.rivals);
    }
  }
  return met_any;
}

void CandidateSource::offer_class(const Counts& counts, bool every_board, Collector& collector) {
  Values goal = every_board ? goals_.first() : goals_.random(random_);
  do {
    budget_.pulse(listing_stage);
    if (!collector.offer(board_of(counts, goal)).rivals.empty()) return;  // so would its other boards be
  } while (every_board && !collector.full() && goals_.advance(goal));
}

bool CandidateSource::list_classes(std::int64_t par, Collector& collector) {
  if (!profiles_) profiles_.emplace(whole_, unique_, whole_.listable(reach::words), budget_);
  const double walk_work = profiles_->size(profiles_->slots().size(), par, par) * profiles_->step_work();
  const bool tabled =
      whole_.classes().value() <= reach::listed_classes && ClassTable::work(rules_, whole_) <= reach::listing;
  if (tabled && (table_ || !whole_.listable(reach::words) || ClassTable::work(rules_, whole_) < walk_work)) {
    list_table(par, collector);
    return true;
  }
  return walk_work <= reach::listing && list_profiles(par, collector);
}

void CandidateSource::list_table(std::int64_t par, Collector& collector) {
  if (!table_) table_.emplace(rules_, whole_, budget_);
  std::vector<std::uint32_t> classes;
  for (std::size_t index = 0; index < table_->size(); index++)
    if (table_->par(index) == par && (!unique_ || table_->unique(index))) classes.push_back(index);
  random_.shuffle(classes);
  for (const bool every_board : {false, true})
    for (std::size_t i = 0; i < classes.size() && !collector.full(); i++)
      offer_class(table_->member(classes[i]), every_board, collector);
}

bool CandidateSource::list_profiles(std::int64_t par, Collector& collector) {
  struct Visitor {
    CandidateSource& owner;
    Collector& collector;
    const ProfileWalk& walk;
    std::int64_t par;
    std::uint64_t steps_left;
    double unproved = 0;
    bool done = false;
    std::vector<Profile> batch;

    std::int64_t low() const { return done ? INT64_MAX : par; }
    std::int64_t high() const { return done ? -1 : par; }
    void operator()(const ProfileWalk::Node& node) {
      if (done) return;
      if (--steps_left % 65536 == 0) owner.budget_.pulse(listing_stage);
      if (node.cost == par) keep();
      done = done || steps_left == 0;
    }
    void keep() {
      batch.push_back(walk.profile());
      if (!owner.whole_.listable(reach::words)) {
        double ways = 1;
        for (const Counts& hand : owner.profiles_->dealt(batch.back())) ways *= arrangements(hand);
        done = (unproved += ways) > reach::unproved_listing;
      }
      if (done || static_cast<double>(batch.size() * (4 * batch.back().size() + 32)) < batch_bytes) return;
      owner.drain(batch, collector);
      done = collector.full();
    }
  };
  ProfileWalk walk(*profiles_);
  Visitor visitor{*this, collector, walk, par,
                  static_cast<std::uint64_t>(reach::overrun * reach::listing / profiles_->step_work())};
  walk.run(profiles_->slots().size(), visitor);
  if (visitor.unproved <= reach::unproved_listing) drain(visitor.batch, collector);
  return !visitor.done;
}

// Combinations that follow each other in a listing look alike, so some are drawn at random first.
void CandidateSource::drain(std::vector<Profile>& batch, Collector& collector) {
  for (int repeats = 0; !batch.empty() && repeats < reach::repeats && !collector.full(); repeats++) {
    budget_.pulse(listing_stage);
    std::vector<Counts> hands = profiles_->dealt(batch[random_.below(batch.size())]);
    for (Counts& hand : hands) random_.shuffle(hand);
    if (collector.offer(board_of(profiles_->combination(hands), goals_.random(random_))).taken) repeats = 0;
  }
  for (std::size_t i = 0; i < batch.size() && !collector.full(); i++) {
    std::vector<Counts> hands = profiles_->dealt(batch[i]);
    const auto advance = [](Counts& hand) { return std::next_permutation(hand.begin(), hand.end()); };
    do {
      offer_class(profiles_->combination(hands), true, collector);
    } while (!collector.full() && std::ranges::any_of(hands, advance));
  }
  batch.clear();
}

BackwardSearch& CandidateSource::layers() {
  if (layers_) return *layers_;
  const double possible = whole_.classes().value() * goals_.size().value();
  const double most = std::min(BackwardSearch::capacity(rules_, reach::listing), reach::listed_states);
  return layers_.emplace(rules_, possible <= most ? possible : most / 4, unique_);
}

bool CandidateSource::list_boards(std::int64_t par, Collector& collector) {
  if (!layers().grow(par, budget_)) return false;
  for (const BackwardSearch::Layer& layer : layers_->layers())
    if (layer.par == par)
      scatter(layer.last - layer.first, random_, [&](std::size_t index) {
        budget_.pulse(listing_stage);
        if (!unique_ || layers_->unique(layer.first + index, budget_))
          collector.offer(layers_->board(layer.first + index));
        return !collector.full();
      });
  return true;
}

std::pair<std::vector<std::int64_t>, bool> CandidateSource::pars(std::int64_t low, std::int64_t high) {
  if (low == high) return {{low}, true};
  std::vector<std::int64_t> found;
  const bool modest = rules_.unit_costs() && std::cmp_less_equal(high, whole_.size());  // likely found with no search
  if (rules_.order_matters() && !modest && layers().grow(high, budget_)) {
    for (const BackwardSearch::Layer& layer : layers_->layers())
      if (layer.par >= low && layer.par <= high) found.push_back(layer.par);
    return {found, true};
  }
  if (!rules_.order_matters() && high > ceiling_ / 2) high = std::min(high, largest_par().second);
  high = std::min(high, ceiling_);
  if (low > high) return {found, true};

  if (!rules_.unit_costs() && !rules_.order_matters())
    if (auto totals = possible_totals(whole_, low, high)) return {std::move(*totals), true};
  return multiples_of_costs(whole_, low, high);
}

std::pair<std::int64_t, std::int64_t> CandidateSource::largest_par() {
  if (rules_.order_matters()) {
    const bool whole = layers().grow(INT64_MAX, budget_);
    std::int64_t low = -1;
    for (auto layer = layers_->layers().rbegin(); layer != layers_->layers().rend() && low < 0; ++layer)
      for (std::size_t number = layer->first; number < layer->last && low < 0; number++)
        if (!unique_ || layers_->unique(number, budget_)) low = layer->par;
    return {low, whole ? low : INT64_MAX};
  }
  if (floor_) return {*floor_, ceiling_};
  const Decomposition pieces = decompose(whole_, budget_);
  WorstCase total = worst_case_bounds(pieces.loose);
  for (const Quotient& part : pieces.parts) {
    WorstCase worst = worst_case_bounds(part);
    tighten(worst, rules_, part, unique_,
            {reach::listing / static_cast<double>(pieces.parts.size()), 4 * reach::listed_classes}, budget_);
    total.low = std::min(total.low, worst.low) < 0 ? -1 : total.low + worst.low;
    total.high = std::min(total.high, worst.high) < 0 ? -1 : total.high + worst.high;
  }
  floor_ = total.low;
  ceiling_ = total.high;
  return {total.low, total.high};
}

}  // namespace minflip::detail
