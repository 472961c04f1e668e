#include "design/motif_lists.hpp"

#include <set>

#include "design/tuning.hpp"

namespace minflip::detail {

const MotifBoards& MotifLists::boards() {
  return boards_ ? *boards_ : boards_.emplace(problem_, motif_, code_, words_, budget_);
}

ParProbe& MotifLists::probe() { return probe_ ? *probe_ : probe_.emplace(problem_, budget_); }

bool MotifLists::list(std::int64_t par, double work, Collector& collector) {
  for (const auto way : {&MotifLists::list_boards, &MotifLists::list_layer, &MotifLists::list_words}) {
    const bool ended = (this->*way)(par, work, collector);
    if (ended || collector.full()) return ended;
  }
  return false;
}

std::optional<std::vector<std::int64_t>> MotifLists::pars_up_to(std::int64_t high, double work) {
  std::set<std::int64_t> pars;
  if (work > 0 && can_count_boards(work)) {
    double left = work;
    for (std::size_t number = 0; number < known_.size() && left > 0; number++)
      known_par(number, ParProbe::Known::unsolvable, left);
  }
  if (!known_.empty() && exact_ == known_.size()) {
    for (const ParProbe::Known& known : known_)
      if (known.least <= high && known.least != ParProbe::Known::unsolvable) pars.insert(known.least);
  } else if (!problem_.order_matters() && grow_trellis(high, work)) {
    for (const CostTrellis::Tally& tally : trellis_->tallies())
      if (tally.cost <= high) pars.insert(tally.cost);
  } else if (work > 0 && grow_layers(high, work)) {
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
  return known;
}

bool MotifLists::grow_layers(std::int64_t par, double work) {
  if (!problem_.order_matters() && !problem_.mixed()) return false;
  if (work > layers_work_) {
    const double most = std::min(BackwardSearch::capacity(problem_, work), reach::listed_states);
    const double possible = count_boards(problem_);
    layers_.emplace(problem_, possible <= most ? possible : most / 4, needs_layers());
    layers_work_ = work;
  }
  return layers_->grow(par, budget_);
}

bool MotifLists::grow_trellis(std::int64_t most, double work) {
  if (trellis_ && trellis_->most() >= most) return true;
  if (code_ == nullptr || work <= 0 || (most >= too_wide_.first && work <= too_wide_.second)) return false;
  std::optional<CostTrellis> made = CostTrellis::make(*code_, most, work, budget_);
  if (!made) {
    too_wide_ = {most, work};
    return false;
  }
  trellis_ = std::move(made);
  return true;
}

bool MotifLists::list_boards(std::int64_t par, double work, Collector& collector) {
  if (!can_count_boards(work)) return false;
  bool settled = true;
  scatter(known_.size(), random_, [&](std::size_t number) {
    const ParProbe::Known known = known_par(number, par, work);
    settled = known.settles(par) && work >= 0 && !(known.is(par) && needs_layers());
    if (settled && known.is(par)) collector.offer(boards().board(boards().digits_of(number)));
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
        if (motif_.holds(cells) && (!needs_layers() || layers_->unique(layer.first + index, budget_)))
          collector.offer(cells);
        return !collector.full();
      });
  return true;
}

// Where order matters, a board's shortest solution may undo some of its presses, so a cheaper word may stand for it.
bool MotifLists::list_words(std::int64_t par, double work, Collector& collector) {
  if (!grow_trellis(par, work)) return false;
  constexpr std::uint64_t most_scattered = std::uint64_t{1} << 31;
  // A listing that cannot end still finds boards that annealing misses, but is not worth a whole turn.
  constexpr double share_if_endless = 0.05;
  if (static_cast<double>(trellis_->count(par)) * probe().least_work() > work) work *= share_if_endless;
  const double allowed = work;
  bool settled = true;
  for (auto tally = trellis_->tallies().rbegin(); tally != trellis_->tallies().rend() && settled; ++tally) {
    if (tally->cost > par || (tally->cost < par && !problem_.order_matters())) continue;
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
    if (!known.settles(par) || work <= 0 || (known.is(par) && needs_layers())) return false;
    const Collector::Reply reply = known.is(par) ? collector.offer(cells) : Collector::Reply();
    if (reply.taken) work = most;
    const bool is_refused = !known.is(par) || !reply.rivals.empty();
    if (is_refused && !problem_.order_matters()) break;  // so would its other boards be
  } while (!collector.full() && words_.advance_spare_groups(cells));
  return true;
}

}  // namespace minflip::detail
