#include "search/methods/quarters/proof.hpp"

#include "base/sorting.hpp"
#include "search/methods/quarters/pairs.hpp"

namespace minflip::detail {
namespace {

constexpr unsigned list_surplus_bits = 4;  // a list holds at most 2^(bits / 2 + this) values, and more in later rounds
constexpr double max_leaders = 1 << 28;
// In each of four lists; and as a find, which is held twice while its array grows, or else in pairs.
constexpr double leader_bytes = 4 * sizeof(ClassValue) + 3 * sizeof(Find), list_share = 0.6;  // of the memory
constexpr double first_band = 1e5, band_growth = 6;  // in work
constexpr double patience = 16;  // with no room for longer lists, outliers may take so many times their work

class Proof {
 public:
  Proof(const QuarterLayout& layout, CosetSearch& search) : classes_(layout, search), search_(search) {
    for (std::size_t q = 0; q < 4; q++)
      if (classes_.original(q) == q) {
        originals_.push_back(q);
        listing_work_ += classes_.scan(q).work();
      }
    sort_by(originals_, [&](std::size_t q) { return classes_.scan(q).work(); });  // a first list improves the forecast
    const auto even = [](const Values& generator) { return support_size(generator) % 2 == 0; };
    same_parity_ = std::ranges::all_of(search.code.generators, even);
  }

  void run() {
    for (unsigned round = 0; !search_.finished(); round++) {
      const bool room = list(round);
      for (std::int64_t tried = -1; tried < ceiling() && !search_.finished();) tried = pair_band(tried);
      if (settle_outliers(room ? listing_work_ : patience * listing_work_)) return;
      if (!room) throw Stopped{Stop::memory};
    }
  }

 private:
  std::int64_t ceiling() const { return search_.ceiling() - (same_parity_ ? search_.best() - search_.ceiling() : 0); }

  double pairing_work(std::int64_t tried, std::int64_t most, std::int64_t under) const {
    double work = 0;
    for (const Pairing& pairing : forecast_->pairings()) work += forecast_->work(pairing, tried, most, under).total();
    return work;
  }

  double outlier_work(std::size_t q) const {
    const std::size_t length = search_.code.length;
    return tuning::sorting_work * static_cast<double>(length) +
           2 * class_transform_work(length, classes_.quarter(q).unseen.size());
  }
  double outliers_work(std::int64_t under) const {
    double work = 0;
    for (const std::size_t q : originals_) {
      const std::vector<ClassValue>& leaders = classes_.lists[q].leaders;
      const auto outliers = std::ranges::upper_bound(leaders, forecast_->last_outlier(q, under), {}, &ClassValue::weight) - leaders.begin();
      work += outlier_work(q) * static_cast<double>(std::max<std::int64_t>(outliers - settled_[q], 0));
    }
    return work;
  }
  // Of the pairs over a level, and the outliers; or in their place, longer lists.
  double work_after(std::int64_t level, std::int64_t under) const {
    return pairing_work(level, under, under) + std::min(outliers_work(under), listing_work_);
  }

  // Returns whether there is room for longer lists.
  bool list(unsigned round) {
    classes_.lists = {};
    settled_ = {};
    const double room = std::min(list_share * static_cast<double>(search_.budget.memory()) / leader_bytes, max_leaders);
    bool roomy = true;
    double work_left = listing_work_;
    std::int64_t floor = 0;
    for (const std::size_t q : originals_) {
      const Forecast& plan = forecast_.emplace(classes_, ceiling(), round);
      work_left -= classes_.scan(q).work();
      search_.work_ahead = work_left + work_after(-1, plan.likely_ceiling());
      const double wanted = power_of_two(classes_.quarter(q).bits() / 2 + list_surplus_bits + 3 * round) /
                            static_cast<double>(classes_.scan(q).order());
      double t0=search_.budget.elapsed(); //DBG
      classes_.list(q, plan.dropped(q) - 1, 1 + static_cast<std::size_t>(std::min(wanted, room)));
      if(getenv("DBG")) fprintf(stderr,"%.3f list %zu est %.4f took %.4f leaders %zu lightest %ld dropped %ld mean %.0f sd %.1f slots %d ahead %.3f\n",t0,q,classes_.scan(q).work()/1e9,search_.budget.elapsed()-t0,classes_.lists[q].leaders.size(),classes_.lists[q].lightest,classes_.lists[q].dropped,classes_.scan(q).spectrum().spread().mean,__builtin_sqrt(classes_.scan(q).spectrum().spread().variance),32-classes_.lists[q].savings.shift(),search_.work_ahead/1e9); //DBG
      roomy = roomy && (wanted < room || classes_.lists[q].dropped >= plan.dropped(q) || classes_.lists[q].whole);
      for (std::size_t image = q; image < 4; image++) floor += classes_.original(image) == q ? classes_.lists[q].lightest : 0;
      search_.cover(floor);
    }
    forecast_.emplace(classes_, ceiling(), round);
    effort_ = first_band;
    return roomy;
  }

  // The work grows steeply with the ceiling, and the best word is mostly found at a low level. So levels are taken in
  // bands, each with several times the work of the last. Returns the top of the band.
  std::int64_t pair_band(std::int64_t tried) {
    std::int64_t most = ceiling();
    if (pairing_work(tried, most, most) > 2 * effort_) {
      most = tried + 1;
      for (std::int64_t step = std::bit_floor<std::uint64_t>(ceiling() - tried); step > 0; step /= 2)
        if (most + step < ceiling() && pairing_work(tried, most + step, ceiling()) <= effort_) most += step;
    }
    effort_ *= band_growth;
    // Until late, the ceiling is likely to fall.
    const std::int64_t likely = std::min(ceiling(), std::max(most, forecast_->likely_ceiling()));
    search_.work_ahead = pairing_work(tried, most, ceiling()) + work_after(most, likely);
    double t0=search_.budget.elapsed(), e0=pairing_work(tried, most, ceiling()); //DBG
    for (const Pairing& pairing : forecast_->pairings()) {
      const Forecast::Work work = forecast_->work(pairing, tried, most, ceiling());
      if (work.total() == 0) continue;  // the counts are exact
      std::optional<Link>& link = links_[pairing.own][pairing.partner];
      if (!link) link.emplace(classes_.layout, pairing.own, pairing.partner);
      try_pairs(classes_, *link, pairing, tried, std::min(most, ceiling()), work);
    }
    if(getenv("DBG")) fprintf(stderr,"%.3f band %ld est %.4f took %.4f best %ld ahead %.3f\n",t0,most,e0/1e9,search_.budget.elapsed()-t0,search_.best(),search_.work_ahead/1e9); //DBG
    std::int64_t covered = most + 1;  // but for the words that have an outlier
    for (std::size_t q = 0; q < 4; q++)
      if (const std::int64_t last = forecast_->last_outlier(q, most); last >= forecast_->lightest(q))
        covered = std::min(covered, most - last + forecast_->lightest(q));
    search_.cover(covered);
    return most;
  }

  // One transform weighs all the words that have an outlier. The lightest goes first, as it may bring the ceiling far
  // down. Returns false if the rest would take over `allowed`.
  bool settle_outliers(double allowed) {
    for (bool first = true; !search_.finished(); first = false) {
      const auto margin = [&](std::size_t q) {
        const std::vector<ClassValue>& leaders = classes_.lists[q].leaders;
        const std::int64_t next = settled_[q] < std::ssize(leaders) ? leaders[settled_[q]].weight : forecast_->dropped(q);
        return forecast_->last_outlier(q, ceiling()) - next;
      };
      const std::size_t q = std::ranges::max(originals_, {}, margin);
      if (margin(q) < 0) return true;
      const double work = outliers_work(ceiling());
      const bool far_out = margin(q) * margin(q) > 4 * classes_.scan(q).spectrum().spread().variance;
      if (settled_[q] == std::ssize(classes_.lists[q].leaders)) return classes_.lists[q].whole;
      if (work > allowed && !(first && far_out)) return false;

      const Quarter& quarter = classes_.quarter(q);
      const Recipe start = sum_of(quarter.recipes, {classes_.lists[q].leaders[settled_[q]++].index});
      const Spectrum spectrum = spectrum_over(quarter.unseen, search_.code, with_recipe(search_.base, search_.code, start));
      search_.work_ahead = std::min(work, allowed) - outlier_work(q);
      if(getenv("DBG")) fprintf(stderr,"%.3f outlier %zu margin %ld\n",search_.budget.elapsed(),q,margin(q)); //DBG
      classes_.run(spectrum.stage("quarters: outliers", true), [&](const Find& find) {
        return start ^ sum_of(quarter.unseen, {spectrum.index_of(find.unit, find.tag)});
      });
    }
    return true;
  }

  Classes classes_;
  CosetSearch& search_;
  std::vector<std::size_t> originals_;
  double listing_work_ = 0, effort_ = 0;
  bool same_parity_ = false;  // of the costs of all the words
  std::optional<Forecast> forecast_;
  std::array<std::array<std::optional<Link>, 4>, 4> links_;
  std::array<std::int64_t, 4> settled_{};  // of each original's leaders
};

}  // namespace

void prove_by_quarters(const QuarterLayout& layout, CosetSearch& search) { Proof(layout, search).run(); }

}  // namespace minflip::detail
