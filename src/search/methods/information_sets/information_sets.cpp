// Disjoint information sets, after Brouwer and Zimmermann. The counts on some d coordinates decide a word, so the words
// that cost L units there, a level, can be listed (levels.cpp).
//
// It is a proof because once every level up to L has been tried on a set, any other word has L + 1 units there, and
// over disjoint sets those bounds add up. With s sets and an optimum of w it lists about s C(d, w / s) words: the work
// depends on how small the optimum is, not on the size of the code.
#include "search/methods/information_sets/information_sets.hpp"

#include "simd/kernels.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view stage_name = "information-sets";
constexpr std::uint16_t no_owner = UINT16_MAX;
constexpr double max_drawing_work = 3e6;  // spent on redrawing small sets until none borrows
constexpr double forever = 1e40;

// Visits the words near the base of an information set: two rows added for two states, and one row's multiples
// otherwise.
template <typename Visit>
void for_each_near(const Code& code, const Systematic& form, Visit visit) {
  for (std::size_t row = 0; row < form.rows.size(); row++) {
    Values word = form.base;
    for (int multiple = 1; multiple < code.states; multiple++) {
      add_multiple(word, form.rows[row], 1, code.states);
      visit(code.costs.total(word), row, multiple, row);
    }
    for (std::size_t other = 0; code.costs.counts_bits() && other < row; other++)
      visit(static_cast<std::int64_t>(
                simd::kernels().distance(word.words(), form.rows[other].words(), word.word_count())),
            row, 1, other);
  }
  visit(code.costs.total(form.base), 0, 0, 0);
}

}  // namespace

InformationSets::InformationSets(CosetSearch& search)
    : search_(search),
      code_(search.code),
      least_weight_(code_.costs.by_weight().begin()->first),
      sets_(std::clamp<std::size_t>(code_.length / code_.dimension(), 1, tuning::max_information_sets)),
      free_dimensions_(static_cast<double>(code_.dimension())) {}

Systematic InformationSets::form_of(std::size_t set, std::uint64_t seed, const std::vector<std::uint16_t>& owners) {
  Values avoid(code_.length, 2);
  for (std::size_t i = 0; i < code_.length; i++)
    if (owners[i] < set) avoid.set(i, 1);
  search_.budget.require(3 * code_.bytes());
  search_.budget.pulse(stage_name);
  return systematic(code_, search_.base, avoid, seed, [&] { search_.budget.pulse(stage_name); });
}

std::vector<InformationSets::Set> InformationSets::draw_sets(std::uint64_t seed, std::vector<std::uint16_t>& owners) {
  std::vector<Set> sets;
  owners.assign(code_.length, no_owner);
  const auto wanted = std::min<std::int64_t>(tuning::max_information_sets, search_.ceiling() / least_weight_ + 1);
  while (static_cast<std::int64_t>(sets.size()) < wanted) {
    const Systematic form = form_of(sets.size(), ++seed, owners);
    if (sets.empty()) {
      free_dimensions_ = static_cast<double>(form.pivots.size());
      rest_size_ = 1;
      for (const int radix : form.rest_radices) rest_size_ *= radix;
    } else if (2 * form.borrowed >= form.pivots.size()) {
      break;  // it would count only from a level that is as hard as trying everything
    }
    for (const std::uint32_t pivot : form.pivots) owners[pivot] = std::min<std::size_t>(owners[pivot], sets.size());
    sets.push_back({seed, static_cast<std::int64_t>(form.borrowed) * code_.costs.most_units()});
  }
  return sets;
}

void InformationSets::choose_sets() {
  const auto full = [](const std::vector<Set>& sets) { return std::ranges::count(sets, 0, &Set::handicap); };
  const std::ptrdiff_t possible = std::min<std::int64_t>(full(sets_), search_.ceiling() / least_weight_ + 1);
  const double each_draw = static_cast<double>(sets_.size() + 1) * systematic_work(code_);
  sets_ = draw_sets(0, owners_);
  for (std::uint64_t draw = 1;
       full(sets_) < possible && draw < 32 && static_cast<double>(draw + 1) * each_draw < max_drawing_work; draw++) {
    std::vector<std::uint16_t> owners;
    if (std::vector<Set> sets = draw_sets(draw << 32, owners); full(sets) > full(sets_)) {
      sets_ = std::move(sets);
      owners_ = std::move(owners);
    }
  }
  chosen_ = true;
}

double InformationSets::work_until(std::int64_t last_level) const {
  const double rebuilding = systematic_work(code_) + 2 * static_cast<double>(code_.length);
  const double deepest = free_dimensions_ * code_.costs.most_units();
  double total = chosen_ ? 0 : rebuilding * static_cast<double>(sets_.size());
  double words = rest_size_, words_so_far = 0;
  std::int64_t presses = presses_proved_;
  for (std::int64_t level = 0; level <= last_level && static_cast<double>(level) <= deepest && total < forever;
       level++) {
    words_so_far += words;
    for (const Set& set : sets_) {
      if (presses * least_weight_ > search_.ceiling()) return total;
      if (level < set.handicap || level < set.levels_done) continue;
      total += rebuilding + (level == set.handicap ? words_so_far : words) * level_word_work(code_);
      presses++;
    }
    const auto done = static_cast<double>(level);
    const bool subsets = code_.costs.most_units() == 1;  // otherwise multisets, which overestimates
    words = std::min(
        code_.size(),
        words * (subsets ? (free_dimensions_ - done) * (code_.states - 1) : free_dimensions_ + done) / (done + 1));
  }
  return total;
}

void InformationSets::round() {
  if (!chosen_) choose_sets();
  const std::int64_t level = next_level_++;
  for (std::size_t index = 0; index < sets_.size() && !search_.finished(); index++) {
    Set& set = sets_[index];
    if (level < set.handicap) continue;
    const Systematic form = form_of(index, set.seed, owners_);
    const double beyond = search_.work_ahead;
    while (set.levels_done <= level) {
      const Stage stage = level_stage(code_, form, set.levels_done);
      search_.work_ahead = std::min(beyond, std::max(0.0, work() - stage.work()));
      search_.run(stage);
      set.levels_done++;
    }
    search_.work_ahead = beyond;
    search_.cover(++presses_proved_ * least_weight_);
    if (level >= static_cast<std::int64_t>(form.pivots.size()) * code_.costs.most_units()) search_.cover_all();
  }
}

void InformationSets::scout(double effort) {
  constexpr std::uint64_t most_stages = 8;
  const auto dimension = static_cast<double>(code_.dimension());
  const double weighing =
      dimension * code_.states *
      (row_work(code_) + static_cast<double>(code_.length) * (code_.costs.counts_bits() ? 0.03 : 1));
  const double each = 2 * systematic_work(code_) + weighing;
  const auto tries = static_cast<std::uint64_t>(std::min(effort / each, static_cast<double>(tuning::max_units)));
  for (std::uint64_t turn = 0; turn < std::min(tries, most_stages); turn++) {
    // Every other set lies where the best word is 0, so that it searches around that word; the rest are anywhere.
    const std::array<Values, 2> avoid = {Values(code_.length, 2), search_.words().front()};
    const auto form_in = [&](std::uint64_t unit, const std::function<void()>& poll) {
      return systematic(code_, search_.base, avoid[(scouted_ + unit) % 2], ~(scouted_ + unit), poll);
    };
    Stage stage{"scouting", std::max<std::uint64_t>(tries / most_stages, 1), each, code_.bytes()};
    stage.worker = [&]() -> Worker {
      return [&](Sink& sink) {
        const Systematic form = form_in(sink.unit(), [&] { sink.poll(); });
        for_each_near(code_, form,
                      [&](std::int64_t cost, std::uint64_t row, std::uint64_t multiple, std::uint64_t other) {
                        if (cost <= sink.ceiling()) sink.add(cost, row << 36 | other << 8 | multiple);
                      });
      };
    };
    stage.words = [&](const Find& find, std::size_t) {
      Systematic form = form_in(find.unit, [] {});
      const std::size_t row = find.tag >> 36, other = find.tag >> 8 & 0xfffffff;
      if (const int multiple = static_cast<int>(find.tag & 255))
        add_multiple(form.base, form.rows[row], multiple, code_.states);
      if (other != row) add_multiple(form.base, form.rows[other], 1, code_.states);
      return std::vector{std::move(form.base)};
    };
    search_.run(stage);
    scouted_ += stage.units;
  }
}

}  // namespace minflip::detail
