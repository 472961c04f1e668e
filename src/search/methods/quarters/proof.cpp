#include "search/methods/quarters/proof.hpp"

#include <cmath>

#include "base/sorting.hpp"
#include "search/methods/quarters/pairs.hpp"

namespace minflip::detail {
namespace {

constexpr unsigned max_list_bits = 28;
// For each value wanted: a list may be four times as long, and its finds are held twice while their array grows.
constexpr double leader_bytes = 4 * (4 * sizeof(ClassValue) + 3 * sizeof(Find));
constexpr double first_probe = 2e4, probing_share = 1.0 / 24;  // of a class's proof, for the last of its probes
constexpr double least_unit_work = 1e5, units_to_share = 128;

class Proof {
 public:
  Proof(Sides& sides, const std::vector<CosetTurn>& all_turns, CosetSearch& search, double work_after)
      : sides_(sides), all_turns_(all_turns), search_(search), work_after_(work_after) {
    for (std::size_t q = 0; q < 4; q++)
      if (sides.original(q) == q) originals_.push_back(q);
    sort_by(originals_, [&](std::size_t q) { return sides.scan(q).work(); });  // the first list improves the forecast
  }

  void run() {
    for (unsigned surplus = 1;; surplus += 3) {
      if (list(surplus) > search_.ceiling()) return;
      probe();
      for (const std::size_t q : originals_) settle_outliers(q);
      for (const std::size_t q : originals_) pair_listed(q, {});
      for (const std::size_t q : originals_) pair_unlisted(q);
      if (proved(0) && proved(1)) return;
    }
  }

 private:
  // How far the search of a class has come.
  struct Done {
    bool listed = false, streamed = false;
    std::int64_t paired = -1;  // the weight up to which its listed values have been paired
    std::int64_t settled = 0;  // every word in which it weighs less has been met
  };

  std::int64_t reach(std::size_t q) const { return sides_.reach(q / 2, search_.ceiling()); }
  Done& done(std::size_t q) { return done_[sides_.original(q)]; }
  std::int64_t unsettled(std::size_t q) const {
    return std::max(forecast_->lightest(q), done_[sides_.original(q)].settled);
  }
  Pairing pairing(std::size_t q) const { return forecast_->pairing(q, unsettled(q ^ 1)); }

  bool proved(std::size_t side) const {
    const LightList &a = sides_.lists[2 * side], &b = sides_.lists[2 * side + 1];
    return a.whole || b.whole || a.dropped + b.dropped > reach(2 * side);
  }

  double listed_work(const Pairing& rule, std::int64_t most, std::int64_t ceiling) const {
    return forecast_->work(rule, unsettled(rule.q), forecast_->dropped(rule.q) - 1, most, ceiling);
  }
  bool streams(const Pairing& rule, std::int64_t most) const {
    const std::int64_t first = std::max(forecast_->dropped(rule.q), rule.lightest - rule.lead);
    return !sides_.lists[rule.q].whole && rule.limit(first, most) >= rule.lightest;
  }
  double unlisted_work(const Pairing& rule, std::int64_t most, std::int64_t ceiling) const {
    if (!streams(rule, most)) return 0;
    return sides_.scan(rule.q).work() + forecast_->work(rule, forecast_->dropped(rule.q), INT64_MAX, most, ceiling);
  }
  double pairing_work(const Pairing& rule, std::int64_t ceiling) const {
    const std::int64_t most = sides_.reach(rule.q / 2, ceiling);
    const Done& so_far = done_[sides_.original(rule.q)];
    return (so_far.paired >= most ? 0 : listed_work(rule, most, ceiling)) +
           (so_far.streamed ? 0 : unlisted_work(rule, most, ceiling));
  }

  // Symmetric boards have a few values so light that much of the partner class is in reach of them. For each of those,
  // one transform of the whole word is cheaper than the pairs. Gives the weight to settle `q` under, and the work of that
  // with the partner class's pairs.
  std::pair<std::int64_t, double> plan_outliers(std::size_t q, std::int64_t ceiling) const {
    const std::size_t partner = sides_.original(q ^ 1);
    const double each = 2 * class_transform_work(sides_.tables.code.length, sides_.quarter(partner).bits()) +
                        tuning::sorting_work * static_cast<double>(sides_.tables.code.length);
    std::pair<std::int64_t, double> best{0, tuning::out_of_reach};
    double before = -1;
    for (std::int64_t weight = unsettled(q); weight <= forecast_->dropped(q); weight++) {
      const double values = forecast_->up_to(q, weight - 1) - forecast_->up_to(q, unsettled(q) - 1);
      const double settling = values * each / static_cast<double>(sides_.scan(q).order());
      if (settling >= best.second) break;
      if (forecast_->up_to(q, weight) == std::exchange(before, forecast_->up_to(q, weight))) continue;
      if (const double work = settling + pairing_work(forecast_->pairing(partner, weight), ceiling); work < best.second)
        best = {weight, work};
    }
    return best;
  }

  // What is marked as done no longer counts, so that is done just before a stage is run.
  void estimate(bool probed) {
    if (sides_.scan(originals_.back()).work() < tuning::threaded_work) return;  // over before anyone is told
    const std::int64_t ceiling = probed ? search_.ceiling() : std::min(search_.ceiling(), forecast_->typical_cost());
    search_.work_ahead = work_after_;
    for (const std::size_t q : originals_)
      search_.work_ahead += plan_outliers(q, ceiling).second + (done_[q].listed ? 0 : sides_.scan(q).work());
  }

  // Returns a lower bound on the cost.
  std::int64_t list(unsigned surplus) {
    std::array<unsigned, 4> wanted{};
    for (std::size_t q = 0; q < 4; q++) {
      const unsigned bits = sides_.quarter(q).bits();
      const auto fits = [&] {
        const double leaders = power_of_two(std::min(wanted[q], bits)) / static_cast<double>(sides_.scan(q).order());
        return wanted[q] <= max_list_bits && search_.budget.fits(leader_bytes * leaders);
      };
      wanted[q] = std::min(bits / 2 + surplus, bits + 2);
      while (surplus == 1 && wanted[q] > 0 && !fits()) wanted[q]--;
      if (!fits()) throw Stopped{Stop::memory};
      sides_.lists[q] = LightList();
      done_[q] = {.settled = done_[q].settled};
    }
    forecast_.emplace(sides_, wanted);
    std::int64_t floor = 0;
    for (const std::size_t q : originals_) {
      done_[q].listed = true;
      estimate(false);
      sides_.list(search_, q, wanted[q]);
      forecast_.emplace(sides_, wanted);
      for (std::size_t image = q; image < 4; image++) floor += sides_.original(image) == q ? sides_.lists[q].lightest : 0;
      if (sides_.tables.layout.shared.bits() == 0) search_.cover(floor);
    }
    return floor;
  }

  // The work of a proof grows steeply with the ceiling, so the lightest pairs are tried first, in growing numbers.
  void probe() {
    for (double effort = first_probe, needed = effort; effort <= needed; effort *= 4) {
      needed = 0;
      for (const std::size_t q : originals_) {
        const Pairing rule = pairing(q);
        const double allowed = probing_share * pairing_work(rule, search_.ceiling());
        const std::int64_t last = std::min(reach(q), forecast_->dropped(q) - 1 + rule.heaviest);
        std::int64_t cap = std::max(done_[q].paired, unsettled(q) + rule.lightest - 1);
        if (cap >= last || (effort > allowed && effort > first_probe)) continue;
        needed = std::max(needed, allowed);
        const std::int64_t before = cap;
        for (std::int64_t step = std::bit_floor<std::uint64_t>(last - cap); step > 0; step /= 2)
          if (cap + step <= last && listed_work(rule, cap + step, search_.ceiling()) <= effort) cap += step;
        if (cap > before) pair_listed(q, cap);
      }
    }
  }

  void settle_outliers(std::size_t q) {
    const std::int64_t first = unsettled(q), limit = plan_outliers(q, search_.ceiling()).first;
    if (limit <= first) return;
    const std::vector<std::uint64_t> columns = columns_of(sides_.tables.words[q ^ 1], sides_.tables.code.length);
    const std::vector<ClassValue>& leaders = sides_.lists[q].leaders;
    for (auto value = std::ranges::lower_bound(leaders, first, {}, &ClassValue::weight);
         value != leaders.end() && value->weight < limit; ++value) {
      std::vector<CosetTurn> keeping = sides_.turns;
      std::erase_if(keeping, [&](const CosetTurn& turn) { return turn.image(q, value->index) != value->index; });
      const LeaderScan scan(weighted_terms(search_.code, columns, sides_.word_of(q, value->index, 0)),
                            sides_.quarter(q ^ 1).bits(), q ^ 1, keeping);
      done_[q].settled = value->weight;
      estimate(true);
      run(scan.stage("quarters: outliers", true),
          [&](const Find& find) { return sides_.word_of(q, value->index, find.tag); });
    }
    done_[q].settled = limit;
  }

  // A unit takes every so many-th leader, so that all units are alike.
  void pair_listed(std::size_t q, std::optional<std::int64_t> cap) {
    const Pairing rule = pairing(q);
    const std::int64_t most = cap.value_or(reach(q));
    if (most <= done_[q].paired) return;
    done_[q].paired = most;
    const std::vector<ClassValue>& leaders = sides_.lists[q].leaders;
    const auto place = [&](std::int64_t weight) { return std::ranges::lower_bound(leaders, weight, {}, &ClassValue::weight); };
    const std::int64_t first = std::max(unsettled(q), rule.lightest - rule.lead);
    const std::span values(place(first), place(std::max(first, most - rule.lightest + 1)));
    if (values.empty()) return;
    const Partners partners(sides_, rule, most, search_.ceiling(), search_.budget);
    const double work = listed_work(rule, most, search_.ceiling());
    Stage stage = pairing_stage("quarters: pairing", partners, work, values.size());
    const std::size_t stride = stage.units;
    stage.worker = [&]() -> Worker {
      return [&, pairer = Pairer(partners, cap)](Sink& sink) mutable {
        for (std::size_t i = sink.unit(); i < values.size(); i += stride) pairer.add(values[i], i, sink);
        pairer.flush(sink);
      };
    };
    estimate(!cap);
    run(stage, [&](const Find& find) {
      return sides_.word_of(q, values[find.tag >> partners.place_bits()].index, partners.of(find).index);
    });
  }

  // A second transform. A unit is a run of slices.
  void pair_unlisted(std::size_t q) {
    const Pairing rule = pairing(q);
    done_[q].streamed = true;
    if (!streams(rule, reach(q))) return;
    const Partners partners(sides_, rule, reach(q), search_.ceiling(), search_.budget);
    if (partners.values.empty()) return;
    const Spectrum& spectrum = sides_.scan(q).spectrum();
    const double work = unlisted_work(rule, reach(q), search_.ceiling());
    Stage stage = pairing_stage("quarters: proving", partners, work, spectrum.slices());
    const unsigned label_bits = std::min<unsigned>(spectrum.bits() - std::bit_width(stage.units - 1), 63 - partners.place_bits());
    stage.units = std::uint64_t{1} << (spectrum.bits() - label_bits);
    stage.unit_work = work / static_cast<double>(stage.units);
    stage.worker_bytes += spectrum.stage({}, false).worker_bytes;
    const std::uint64_t slices = spectrum.slices() / stage.units;
    const std::int64_t dropped = sides_.lists[q].dropped, lightest = partners.values.front().weight;
    stage.worker = [&]() -> Worker {
      return [&, scan = sides_.scan(q).scanner(), pairer = Pairer(partners, {})](Sink& sink) mutable {
        for (std::uint64_t slice = 0; slice < slices; slice++) {
          for (const simd::Hit& hit : scan(sink.unit() * slices + slice, pairer.most(sink) - lightest, false))
            if (const std::uint64_t label = spectrum.index_of(slice, hit.index); hit.value >= dropped)
              pairer.add({sink.unit() << label_bits | label, hit.value}, label, sink);
          if (slice % 256 == 255) sink.poll();
        }
        pairer.flush(sink);
      };
    };
    estimate(true);
    run(stage, [&](const Find& find) {
      return sides_.word_of(q, find.unit << label_bits | find.tag >> partners.place_bits(), partners.of(find).index);
    });
  }

  static Stage pairing_stage(std::string_view name, const Partners& partners, double work, std::uint64_t most_units) {
    const double units = std::max(work / partners.batch_work(), std::min(work / least_unit_work, units_to_share));
    Stage stage{name, static_cast<std::uint64_t>(std::clamp(units, 1.0, static_cast<double>(most_units)))};
    stage.unit_work = work / static_cast<double>(stage.units);
    stage.worker_bytes = static_cast<double>(partners.batch_size()) * (2 * sizeof(Pairable) + 16);
    stage.plan_version = quarters_plan_version;
    return stage;
  }

  void run(Stage stage, const std::function<Values(const Find&)>& word_of) {
    stage.words = [&](const Find& find, std::size_t most) {
      return most == 1 ? std::vector{word_of(find)} : orbit_of(word_of(find), all_turns_);
    };
    search_.run(std::move(stage));
  }

  Sides& sides_;
  const std::vector<CosetTurn>& all_turns_;
  CosetSearch& search_;
  double work_after_;
  std::vector<std::size_t> originals_;
  std::array<Done, 4> done_;  // of each original
  std::optional<Forecast> forecast_;
};

}  // namespace

void search_sides(Sides& sides, const std::vector<CosetTurn>& all_turns, CosetSearch& search, double work_after) {
  Proof(sides, all_turns, search, work_after).run();
}

}  // namespace minflip::detail
