#include "design/motif_lists.hpp"

#include "design/tuning.hpp"
#include "design/unique_play.hpp"

namespace minflip::detail {
namespace {

// A sequence costs more than its word by a multiple of this: it may take a move full circle, or there and back.
std::int64_t detour_unit(const Problem& problem, const MotifCode* code) {
  std::int64_t unit = 0;
  for (std::size_t coordinate = 0; code != nullptr && problem.order_matters() && coordinate < code->size();
       coordinate++) {
    const int order = code->order(coordinate);
    const std::size_t move = code->moves[coordinate];
    unit = std::gcd(unit, problem.cost(move) * (problem.reversible(move) ? std::gcd(order, 2) : order));
  }
  return unit;
}

}  // namespace

MotifLists::MotifLists(const Problem& problem, const Motif& motif, const MotifCode* code, const MotifWords& words,
                       bool unique, Random& random, Budget& budget)
    : problem_(problem),
      motif_(motif),
      code_(code),
      words_(words),
      unique_(unique),
      random_(random),
      budget_(budget),
      detour_unit_(detour_unit(problem, code)) {}

const MotifBoards& MotifLists::boards() {
  return boards_ ? *boards_ : boards_.emplace(problem_, motif_, code_, words_, budget_);
}

ParProbe& MotifLists::probe() { return probe_ ? *probe_ : probe_.emplace(problem_, budget_); }

bool MotifLists::list(std::int64_t par, double work, Collector& collector) {
  if (problem_.order_matters() && grow_trellis(par, work) && rules_out(par)) return true;
  for (const auto way : {&MotifLists::list_boards, &MotifLists::list_layer, &MotifLists::list_words}) {
    const bool ended = (this->*way)(par, work, collector);
    if (ended || collector.full()) return ended;
  }
  return false;
}

std::optional<std::vector<std::int64_t>> MotifLists::pars_up_to(std::int64_t high, double work) {
  std::set<std::int64_t> pars;
  if (can_count_boards(work)) {
    double left = work;
    for (std::size_t number = 0; number < known_.size() && left > 0; number++)
      known_par(number, ParProbe::Known::unsolvable, left);
  }
  if (!known_.empty() && exact_ == known_.size()) {
    pars.insert(pars_.begin(), pars_.upper_bound(high));
  } else if (grow_trellis(high, work) && !problem_.order_matters()) {
    for (const CostTrellis::Tally& tally : trellis_->tallies())
      if (tally.cost <= high) pars.insert(tally.cost);
  } else if (grow_layers(high, work)) {
    for (const BackwardSearch::Layer& layer : layers_->layers())
      for (std::size_t number = layer.first; number < layer.last && layer.par <= high; number++) {
        budget_.spend(10 * problem_.places(), "listing boards");
        if (!motif_.holds(layers_->board(number))) continue;
        pars.insert(layer.par);
        break;
      }
  } else {
    return std::nullopt;
  }
  return std::vector(pars.begin(), pars.end());
}

bool MotifLists::rules_out(std::int64_t par) const {
  if (!known_.empty() && exact_ == known_.size()) return !pars_.contains(par);
  const auto may_have_par = [&](const CostTrellis::Tally& tally) { return may_stand_for(tally.cost, par); };
  return trellis_ && trellis_->most() >= par && std::ranges::none_of(trellis_->tallies(), may_have_par);
}

bool MotifLists::may_stand_for(std::int64_t cost, std::int64_t par) const {
  return cost == par || (cost < par && detour_unit_ != 0 && (par - cost) % detour_unit_ == 0);
}

bool MotifLists::can_count_boards(double work) {
  if (!known_.empty()) return true;
  const double count = boards().size();
  if (count > reach::listed_motif_boards || count * probe().least_work() > work) return false;
  budget_.require(count * sizeof(ParProbe::Known));
  known_.resize(static_cast<std::size_t>(count));
  return true;
}

ParProbe::Known MotifLists::known_par(std::size_t number, std::int64_t par, double& work) {
  ParProbe::Known& known = known_[number];
  if (known.settles(par)) return known;
  known = probe().measure(boards().board(boards().digits_of(number)), par, work, work);
  if (known.exact) exact_++;
  if (known.exact && known.least != ParProbe::Known::unsolvable) pars_.insert(known.least);
  return known;
}

bool MotifLists::grow_layers(std::int64_t par, double work) {
  if (!problem_.order_matters() && !problem_.mixed()) return false;
  if (work > layers_work_) {
    const double most = std::min(BackwardSearch::capacity(problem_, work), reach::listed_states);
    const double possible = count_boards(problem_);
    layers_.emplace(problem_, possible <= most ? possible : most / 4, proves_unique());
    layers_work_ = work;
  }
  return layers_->grow(par, budget_);
}

bool MotifLists::grow_trellis(std::int64_t most, double work) {
  if (trellis_ && trellis_->most() >= most) return true;
  if (code_ == nullptr || (most >= too_wide_.first && work <= too_wide_.second)) return false;
  std::optional<CostTrellis> made = CostTrellis::make(*code_, most, work, budget_);
  if (!made) {
    too_wide_ = {most, work};
    return false;
  }
  trellis_ = std::move(made);
  return true;
}

std::optional<Collector::Reply> MotifLists::offer(const Values& cells, std::int64_t par, double& work,
                                                  Collector& collector) {
  const std::optional<bool> passes =
      proves_unique() ? plays_uniquely(problem_, words_.transitions(), cells, par, work, budget_) : true;
  if (!passes) return std::nullopt;
  return *passes ? collector.offer(cells) : Collector::Reply();
}

bool MotifLists::list_boards(std::int64_t par, double work, Collector& collector) {
  if (!can_count_boards(work)) return false;
  bool settled = true;
  scatter(known_.size(), random_, [&](std::size_t number) {
    const ParProbe::Known known = known_par(number, par, work);
    settled = known.settles(par) && work >= 0;
    if (settled && known.is(par))
      settled = offer(boards().board(boards().digits_of(number)), par, work, collector).has_value();
    return settled && !collector.full();
  });
  return settled;
}

bool MotifLists::list_layer(std::int64_t par, double work, Collector& collector) {
  if (!grow_layers(par, work)) return false;
  for (const BackwardSearch::Layer& layer : layers_->layers())
    if (layer.par == par)
      scatter(layer.last - layer.first, random_, [&](std::size_t index) {
        budget_.spend(10 * problem_.places(), "listing boards");
        const Values cells = layers_->board(layer.first + index);
        if (motif_.holds(cells) && (!proves_unique() || layers_->unique(layer.first + index, budget_)))
          collector.offer(cells);
        return !collector.full();
      });
  return true;
}

bool MotifLists::list_words(std::int64_t par, double work, Collector& collector) {
  if (!grow_trellis(par, work)) return false;
  constexpr std::uint64_t most_scattered = std::uint64_t{1} << 31;
  // A listing that cannot end still finds boards that annealing misses, but is not worth a whole turn.
  constexpr double share_if_endless = 0.05;
  double words = 0;
  for (const CostTrellis::Tally& tally : trellis_->tallies())
    if (may_stand_for(tally.cost, par)) words += static_cast<double>(tally.words);
  if (words * probe().least_work() > work) work *= share_if_endless;
  const double allowed = work;
  bool settled = true;
  for (auto tally = trellis_->tallies().rbegin(); tally != trellis_->tallies().rend() && settled; ++tally) {
    if (!may_stand_for(tally->cost, par)) continue;
    const std::uint64_t size = std::min(tally->words, most_scattered);
    scatter(static_cast<std::size_t>(size), random_, [&](std::size_t index) {
      budget_.pulse("listing boards");
      work -= 50 * static_cast<double>(code_->size() + 10);
      settled = offer_word(trellis_->word(tally->cost, index * (tally->words / size)), par, allowed, work, collector);
      return settled && !collector.full();
    });
    settled = settled && size == tally->words && !collector.full();
  }
  return settled;
}

bool MotifLists::offer_word(const MotifCode::Word& word, std::int64_t par, double most, double& work,
                            Collector& collector) {
  Values cells = words_.board(*code_, word);
  if (!motif_.holds(cells)) return work > 0;
  do {
    const ParProbe::Known known = probe().measure(cells, par, most, work);
    if (!known.settles(par) || work <= 0) return false;
    const std::optional<Collector::Reply> reply =
        known.is(par) ? offer(cells, par, work, collector) : Collector::Reply();
    if (!reply) return false;
    if (reply->taken) work = most;
    const bool is_refused = !known.is(par) || !reply->rivals.empty();
    if (is_refused && !problem_.order_matters()) break;  // so would its other boards be
  } while (!collector.full() && words_.advance_spare_groups(cells));
  return true;
}

}  // namespace minflip::detail
