// Quarters: about 2^(d/2) steps for a code that falls into four classes of rank d/2, as those of `cross` grids do.
//
// A word is a pair of values on either side (layout.hpp), and one that beats the best so far has under half of
// that weight on one side. So it is enough to try the light pairs of each side:
// 1. A transform of each class lists its lightest values.
// 2. Listed values are paired, lightest pairs first, which soon gives a good word.
// 3. A second transform pairs the unlisted values that could still matter with the listed ones.
// 4. That is a proof if two unlisted values are too heavy together. If not, it all runs again with longer lists.
#include "search/method.hpp"
#include "search/methods/quarters/pairs.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t pairs_a_unit = 1 << 16;
constexpr unsigned max_list_bits = 28;
// For each value wanted: a list may be four times as long, and its finds are held twice while their array grows.
constexpr double listed_value_bytes = 4 * (4 * 16 + 4 * sizeof(Find));
constexpr double light_pair_share = 0.6;  // of 2^(d/2), as measured on random boards
constexpr double unlisted_share = 0.6;    // of those pairs, that hold an unlisted value
constexpr double value_work = 8;          // to take up one value, however few its partners

class QuarterSearch {
 public:
  QuarterSearch(const QuarterTables& tables, CosetSearch& search, Values base)
      : tables_(tables), search_(search), base_(std::move(base)), sides_(tables, base_) {}

  // `work_after` is what the caller has left to do afterwards.
  void run(double pairing_work, double work_after) {
    double transforms = 0;
    for (std::size_t q = 0; q < 4; q++) {
      spectra_.push_back(spectrum_of(quarter(q), base_, quarter(q).bits()));
      transforms += tables_.transform_work(q);
    }
    for (unsigned surplus = 1;; surplus += 3) {
      search_.work_ahead = work_after + pairing_work + 2 * transforms;
      std::int64_t floor = 0;
      for (std::size_t q = 0; q < 4; q++) {
        search_.work_ahead -= tables_.transform_work(q);
        list(q, surplus);
        floor += lists_[q].lightest;
        if (tables_.layout.shared.empty()) search_.cover(floor);
      }
      if (floor > search_.ceiling()) return;
      const double proving = transforms + unlisted_share * pairing_work;
      pair_lists(work_after + proving);
      for (std::size_t q = 0; q < 4; q++) {
        search_.work_ahead = work_after + proving * static_cast<double>(3 - q) / 4;
        pair_unlisted(q, settle_outliers(q), unlisted_share * pairing_work / 4);
      }
      if (proved(0) && proved(1)) return;
    }
  }

  // Pairs short lists of side 0, made from the low bits of the indexes alone.
  void scout(unsigned bits, unsigned list_bits) {
    for (std::size_t q = 0; q < 2; q++)
      lists_[q] = list_lightest(search_, tables_, q, spectrum_of(quarter(q), base_, std::min(bits, quarter(q).bits())),
                                list_bits);
    const LightList &first = lists_[0], &second = lists_[1];
    Stage stage{"quarters: scouting", first.indexes.size(),
                static_cast<double>(second.indexes.size()) * row_work(search_.code)};
    stage.worker = [&]() -> Worker {
      return [&, pairer = Pairer(sides_)](Sink& sink) mutable {
        pairer.take(0, first.indexes[sink.unit()], 0, 0);
        const std::int64_t own = first.weight_at(sink.unit());
        for (std::int64_t weight = second.lightest; weight < second.dropped; weight++)
          for (std::size_t i = second.start(weight); i < second.start(weight + 1); i++)
            sink.add(own + weight + pairer.far_weight(i), i);
      };
    };
    stage.words = [&](const Find& find, std::size_t) {
      return word_of(0, first.indexes[find.unit], second.indexes[find.tag]);
    };
    search_.run(stage);
  }

 private:
  const Quarter& quarter(std::size_t q) const { return tables_.layout.quarters[q]; }
  std::int64_t reach(std::size_t side) const { return sides_.reach(side, search_.ceiling()); }

  bool proved(std::size_t side) const {
    const LightList &a = lists_[2 * side], &b = lists_[2 * side + 1];
    return a.whole || b.whole || a.dropped + b.dropped > reach(side);
  }

  void list(std::size_t q, unsigned surplus) {
    unsigned wanted = std::min(quarter(q).bits() / 2 + surplus, quarter(q).bits());
    const auto fits = [&] {
      return wanted <= max_list_bits && search_.budget.fits(listed_value_bytes * power_of_two(wanted));
    };
    while (surplus == 1 && wanted > 0 && !fits()) wanted--;
    if (!fits()) throw Stopped{Stop::memory};
    lists_[q] = LightList();
    lists_[q] = list_lightest(search_, tables_, q, spectra_[q], wanted);
  }

  std::vector<Values> word_of(std::size_t q, std::uint64_t index, std::uint64_t partner) const {
    std::vector words{base_};
    add_recipe(words[0], search_.code,
               recipe_of(quarter(q).recipes, index) ^ recipe_of(quarter(q ^ 1).recipes, partner));
    return words;
  }

  double level_work(std::size_t side, std::int64_t near) const {
    const LightList &a = lists_[2 * side], &b = lists_[2 * side + 1];
    const bool bounded = near + lists_[2 - 2 * side].dropped + lists_[3 - 2 * side].dropped > search_.ceiling();
    double work = 0;
    for (std::int64_t weight = a.lightest; weight < a.dropped; weight++) {
      const auto [few, many] = std::minmax({a.count(weight), b.count(near - weight)});
      if (few != 0)
        work += static_cast<double>(many) *
                (value_work + static_cast<double>(few) * (bounded ? tuning::pair_work : row_work(search_.code)));
    }
    return work;
  }

  void pair_lists(double work_after) {
    std::array<std::int64_t, 2> next{}, last{}, slack{};
    for (std::size_t side = 0; side < 2; side++) next[side] = lists_[2 * side].lightest + lists_[2 * side + 1].lightest;
    while (true) {
      for (std::size_t side = 0; side < 2; side++) {
        last[side] = std::min(reach(side), lists_[2 * side].dropped + lists_[2 * side + 1].dropped - 2);
        slack[side] = next[side] > last[side] ? -1 : reach(side) - next[side];
      }
      const std::size_t side = slack[1] > slack[0] ? 1 : 0;
      if (slack[side] < 0) return;
      const std::int64_t near = next[side]++;
      if (level_work(side, near) > tuning::threaded_work) {
        search_.work_ahead = work_after;
        for (std::size_t each = 0; each < 2; each++)
          for (std::int64_t later = next[each]; later <= last[each]; later++)
            search_.work_ahead += level_work(each, later);
      }
      pair_level(side, near);
    }
  }

  // All listed pairs of one side that weigh `near`. A unit is some values of one weight, each with all its partners.
  // The partners are the fewer, and so the lighter, of the two: theirs are the images that the lists hold.
  void pair_level(std::size_t side, std::int64_t near) {
    struct Block {
      std::uint64_t first_unit;
      std::size_t q, begin, end, step, partners_begin, partners_end;
    };
    std::vector<Block> blocks;
    Stage stage{"quarters: pairing"};
    for (std::int64_t weight = lists_[2 * side].lightest; weight < lists_[2 * side].dropped; weight++) {
      const bool swap = lists_[2 * side].count(weight) < lists_[2 * side + 1].count(near - weight);
      const std::size_t q = 2 * side + (swap ? 1 : 0);
      const std::int64_t own = swap ? near - weight : weight;
      const std::size_t count = lists_[q].count(own), partners = lists_[q ^ 1].count(near - own);
      if (partners == 0) continue;
      const std::size_t begin = lists_[q].start(own), partners_begin = lists_[q ^ 1].start(near - own);
      const std::size_t step = 1 + pairs_a_unit / (partners + 16);
      blocks.push_back({stage.units, q, begin, begin + count, step, partners_begin, partners_begin + partners});
      stage.units += (count + step - 1) / step;
    }
    if (blocks.empty()) return;
    stage.unit_work = level_work(side, near) / static_cast<double>(stage.units);
    const auto block_of = [&](std::uint64_t unit) {
      return *std::prev(std::ranges::upper_bound(blocks, unit, {}, &Block::first_unit));
    };
    stage.worker = [&]() -> Worker {
      return [&, pairer = Pairer(sides_)](Sink& sink) mutable {
        const Block block = block_of(sink.unit());
        const LightList& list = lists_[block.q];
        const std::size_t begin = block.begin + (sink.unit() - block.first_unit) * block.step;
        for (std::size_t i = begin; i < std::min(begin + block.step, block.end); i++) {
          pairer.take(block.q, list.indexes[i], list.far_slots[i], i);
          pairer.pair(block.partners_begin, block.partners_end, near, false, sink);
        }
      };
    };
    stage.words = [&](const Find& find, std::size_t) {
      const std::size_t q = block_of(find.unit).q;
      return word_of(q, lists_[q].indexes[find.tag >> 32], lists_[q ^ 1].indexes[find.tag & UINT32_MAX]);
    };
    search_.run(stage);
  }

  // Symmetric boards have a few values so light that much of the partner class is in reach of them. For each of those,
  // one transform of the whole word is cheaper than the pairs. Returns the weight of the lightest partner that is left.
  std::int64_t settle_outliers(std::size_t q) {
    const LightList& partners = lists_[q ^ 1];
    std::size_t settled = 0;
    for (; settled < partners.indexes.size() && !lists_[q].whole; settled++) {
      // From 1.3 deviations, a tenth is in reach, and the pairs cost more; from 2.4, picking out the values does.
      const auto within = [&](double deviations) {
        return partners.start(reach(q / 2) - spectra_[q].cost_below_mean(deviations) + 1);
      };
      const bool mid_weight = settled != partners.start(partners.weight_at(settled));
      if (!mid_weight && settled >= within(1.3) && (settled >= within(2.4) || within(2.4) > settled + 4)) break;
      const Values word = word_of(q, 0, partners.indexes[settled]).front();
      const Spectrum whole(weighted_terms(search_.code, columns_for(q), word), quarter(q).bits());
      Stage stage = whole.stage("quarters: outliers", true);
      stage.words = [&](const Find& find, std::size_t) {
        return word_of(q, whole.index_of(find.unit, find.tag), partners.indexes[settled]);
      };
      search_.run(stage);
    }
    return partners.weight_at(settled);
  }

  const std::vector<std::uint64_t>& columns_for(std::size_t q) {
    if (whole_columns_[q].empty()) {
      std::vector<Values> rows(quarter(q).bits(), Values(search_.code.length, 2));
      for (std::size_t bit = 0; bit < rows.size(); bit++) add_recipe(rows[bit], search_.code, quarter(q).recipes[bit]);
      whole_columns_[q] = columns_of(rows, search_.code.length);
    }
    return whole_columns_[q];
  }

  // Pairs the unlisted values of a class with the listed partners that weigh `lightest` or more.
  void pair_unlisted(std::size_t q, std::int64_t lightest, double pairing_work) {
    const LightList &list = lists_[q], &partners = lists_[q ^ 1];
    if (list.whole || lightest == partners.dropped || list.dropped + lightest > reach(q / 2)) return;
    const Spectrum& spectrum = spectra_[q];
    std::vector<std::int64_t> weights;
    for (std::int64_t weight = lightest; weight < partners.dropped; weight++)
      if (partners.count(weight) != 0) weights.push_back(weight);

    Stage stage = spectrum.stage("quarters: proving", true);
    stage.unit_work += pairing_work / static_cast<double>(stage.units);
    stage.worker = [&]() -> Worker {
      return [&, scan = spectrum.scanner(), pairer = Pairer(sides_)](Sink& sink) mutable {
        const std::int64_t most = sides_.reach(q / 2, sink.ceiling());
        std::size_t paired = 0;
        for (const simd::Hit& hit : scan(sink.unit(), most - lightest, false)) {
          if (hit.value < list.dropped) continue;
          const std::uint64_t index = spectrum.index_of(sink.unit(), hit.index);
          pairer.take(q, index, tables_.far_slots[q](index), hit.index);
          for (auto weight = weights.begin(); weight != weights.end() && hit.value + *weight <= most; weight++) {
            pairer.pair(partners.start(*weight), partners.start(*weight + 1), hit.value + *weight, true, sink);
            paired += partners.count(*weight);
          }
          if (paired > pairs_a_unit) {
            sink.poll();
            paired = 0;
          }
        }
      };
    };
    stage.words = [&](const Find& find, std::size_t) {
      return word_of(q, spectrum.index_of(find.unit, find.tag >> 32), partners.indexes[find.tag & UINT32_MAX]);
    };
    search_.run(stage);
  }

  const QuarterTables& tables_;
  CosetSearch& search_;
  Values base_;
  Sides sides_;
  std::array<LightList, 4>& lists_ = sides_.lists;
  std::vector<Spectrum> spectra_;
  std::array<std::vector<std::uint64_t>, 4> whole_columns_;
};

class Quarters final : public Method {
 public:
  Quarters(const Code& code, QuarterLayout layout, Budget& budget)
      : Method("quarters", 0), tables_(code, std::move(layout), budget) {
    const std::size_t shared = tables_.layout.shared.size();
    pairing_work_ = light_pair_share * power_of_two((code.dimension() - shared) / 2) * tuning::pair_work;
    double each = 3e4 + 60 * static_cast<double>(code.length) + pairing_work_;
    for (std::size_t q = 0; q < 4; q++)
      each += 2 * tables_.transform_work(q) + 300 * power_of_two(tables_.layout.quarters[q].bits() / 2 + 1);
    work = power_of_two(shared) * each;
  }

  void run(CosetSearch& search) override {
    const std::uint64_t choices = std::uint64_t{1} << tables_.layout.shared.size();
    for (std::uint64_t choice = 0; choice < choices; choice++) {
      Values base = search.base;
      add_recipe(base, search.code, recipe_of(tables_.layout.shared, choice));
      QuarterSearch(tables_, search, std::move(base))
          .run(pairing_work_, work / static_cast<double>(choices) * static_cast<double>(choices - 1 - choice));
    }
  }

  void scout(CosetSearch& search, double effort) override {
    unsigned bits = 8, list_bits = 0;
    while (bits < 64 && power_of_two(bits + 1) * 4 * tuning::transform_work < effort) bits++;
    while (list_bits < 14 && power_of_two(2 * list_bits + 3) * row_work(search.code) < effort) list_bits++;
    if (effort > work_to_set_up_) QuarterSearch(tables_, search, search.words().front()).scout(bits, list_bits);
  }

 private:
  QuarterTables tables_;
  double pairing_work_ = 0;
  double work_to_set_up_ =
      200 * static_cast<double>(tables_.far_coordinates[1].size()) + power_of_two(tables_.slot_bits[0]);
};

}  // namespace

std::unique_ptr<Method> plan_quarters(const Code& code, Budget& budget) {
  // For each coordinate: its columns, its terms, and its bits in the far images.
  if (!budget.fits(2 * (code.bytes() * 5 + 96 * static_cast<double>(code.length)))) return nullptr;
  std::optional<QuarterLayout> layout = lay_out_quarters(code, budget);
  if (!layout) return nullptr;
  return std::make_unique<Quarters>(code, std::move(*layout), budget);
}

}  // namespace minflip::detail
