// The words of a band of levels of an information set, numbered so that any range of them can be a unit.
#include <memory>
#include <numeric>

#include "base/sorting.hpp"
#include "search/methods/digits.hpp"
#include "search/methods/information_sets/systematic.hpp"
#include "search/tuning.hpp"

namespace minflip::detail {
namespace {

constexpr double unit_work = 1e5;
constexpr std::size_t max_tabled_length = 4096;  // its tables of costs take 256 bytes for each coordinate

// Counts stop growing at a number that no search reaches.
std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b) { return std::min(a + b, tuning::max_units); }

// Numbers the choices of multiples of an information set's rows. A choice has a level if it lies under it by no more
// than the band is wide.
class Choices {
 public:
  Choices(const Code& code, std::span<const std::uint32_t> pivots, const Band& band)
      : states_(code.states), ways_(pivots.size() + 1, std::vector<std::uint64_t>(band.last + 1)) {
    std::fill_n(ways_[0].begin(), band.last - band.first + 1, 1);
    for (std::size_t row = 0; row < pivots.size(); row++)
      for (int multiple = 0; multiple < states_; multiple++) {
        const std::size_t units = std::min(code.costs[pivots[row]](multiple) / band.grain, band.last + 1);
        units_.push_back(units);
        for (std::size_t total = units; total < ways_[row].size(); total++)
          ways_[row + 1][total] = capped_sum(ways_[row + 1][total], ways_[row][total - units]);
      }
  }

  // How many choices among the first so many rows have that level.
  std::uint64_t count(std::size_t rows, std::size_t level) const { return ways_[rows][level]; }

  // Calls `visit(row, multiple)`, last row first, for the choice with that rank. For two states this is colex order.
  // Returns how far under the level it lies.
  template <typename Visit>
  std::size_t unrank(std::size_t rows, std::size_t level, std::uint64_t rank, Visit visit) const {
    assert(rank < count(rows, level));
    for (std::size_t row = rows; row > 0 && (level > 0 || rank > 0);) {
      const std::size_t* const units = &units_[--row * states_];
      int multiple = 0;
      const auto with_multiple = [&] { return units[multiple] > level ? 0 : ways_[row][level - units[multiple]]; };
      for (; rank >= with_multiple(); multiple++) rank -= with_multiple();
      if (multiple != 0) visit(row, multiple);
      level -= units[multiple];
    }
    return level;
  }

 private:
  int states_;
  std::vector<std::vector<std::uint64_t>> ways_;
  std::vector<std::size_t> units_;  // of each multiple of each row
};

// The coordinates that are no pivots.
std::vector<std::uint32_t> others_of(const Code& code, const Systematic& form) {
  std::vector<bool> is_pivot(code.length);
  for (const std::uint32_t pivot : form.pivots) is_pivot[pivot] = true;
  std::vector<std::uint32_t> others;
  for (std::uint32_t i = 0; i < code.length; i++)
    if (!is_pivot[i]) others.push_back(i);
  return others;
}

// Any code: each word is built from its number.
class PlainLevel {
 public:
  PlainLevel(const Code& code, const Systematic& form, const Band& band)
      : code_(code), form_(form), level_(band.last), choices_(code, form.pivots, band) {
    words_ = per_rest_ = choices_.count(form.rows.size(), level_);
    for (const int radix : form.rest_radices)
      words_ = words_ > tuning::max_units / radix ? tuning::max_units : words_ * radix;
    step_ = static_cast<std::uint64_t>(1 + unit_work / level_word_work(code));
  }

  std::uint64_t units() const { return (words_ + step_ - 1) / step_; }
  double work() const { return static_cast<double>(words_) * level_word_work(code_); }

  void run(Sink& sink) const {
    for (std::uint64_t tag = 0; tag < step_ && sink.unit() * step_ + tag < words_; tag++)
      sink.add(code_.costs.total(word(sink.unit(), tag)), tag);
  }

  Values word(std::uint64_t unit, std::uint64_t tag) const {
    const std::uint64_t number = unit * step_ + tag;
    Values sum = form_.base;
    choices_.unrank(form_.rows.size(), level_, number % per_rest_,
                    [&](std::size_t row, int multiple) { add_multiple(sum, form_.rows[row], multiple, code_.states); });
    add_choice(sum, form_.rest, form_.rest_radices, code_.states, number / per_rest_);
    return sum;
  }

 private:
  const Code& code_;
  const Systematic& form_;
  std::size_t level_;
  Choices choices_;
  std::uint64_t per_rest_ = 0, words_ = 0, step_ = 1;
};

// Two states and unit weights. A choice is its few lowest rows, the tail, and the others, the head. The sums of all
// tails are listed in colex order, so those that lie below a head are the start of the list: one long vector loop.
class BitLevel {
 public:
  BitLevel(const Code& code, const Systematic& form, const Band& band)
      : code_(code), form_(form), level_(band.last), choices_(code, form.pivots, band), rows_(form.rows), base_(form.base) {
    assert(band.first == band.last && band.grain == 1);
    const std::size_t level = level_;
    if (8 * form.pivots.size() >= code.length) drop_pivots();
    const std::size_t count = rows_.size(), length = base_.word_count();
    tail_ = std::min<std::size_t>(level, 1);
    while (tail_ + 2 <= level &&
           8.0 * static_cast<double>(choices_.count(count, tail_ + 1)) * static_cast<double>(length) <=
               tuning::tail_bytes)
      tail_++;
    list_tails();
    heads_ = choices_.count(count - tail_, level - tail_);
    work_ = static_cast<double>(heads_) * 4 * row_work(code) +
            static_cast<double>(choices_.count(count, level)) * level_word_work(code);
    step_ = static_cast<std::uint64_t>(1 + unit_work / (work_ / static_cast<double>(heads_)));
  }

  std::uint64_t units() const { return (heads_ + step_ - 1) / step_; }
  double work() const { return work_; }

  void run(Sink& sink) const {
    const simd::Kernels& kernels = simd::kernels();
    const simd::Strings tails{tail_words_.data(), base_.word_count(), stride_};
    std::vector<std::size_t> head = head_of(sink.unit() * step_);
    Values sum = base_;
    const auto toggle = [&](std::size_t row) { kernels.xor_into(sum.words(), rows_[row].words(), tails.length); };
    for (const std::size_t row : head) toggle(row);
    for (std::uint64_t turn = 0;;) {
      const auto end = static_cast<std::size_t>(choices_.count(head.empty() ? rows_.size() : head[0], tail_));
      for (std::size_t i = 0; (i = kernels.first_near(tails, sum.words(), i, end, sink.ceiling() - dropped_)) < end;
           i++) {
        std::int64_t cost = dropped_;
        for (std::size_t w = 0; w < tails.length; w++)
          cost += std::popcount(sum.words()[w] ^ tail_words_[w * stride_ + i]);
        sink.add(cost, turn << 32 | i);
      }
      turn++;
      if (turn == step_ || sink.unit() * step_ + turn == heads_) return;
      for (std::size_t k = 0;;
           k++) {  // the next head: the first row with room above it goes up, and those below go back
        const bool rises = k + 1 == head.size() || head[k] + 1 < head[k + 1];
        toggle(head[k]);
        head[k] = rises ? head[k] + 1 : tail_ + k;
        toggle(head[k]);
        if (rises) break;
      }
    }
  }

  Values word(std::uint64_t unit, std::uint64_t tag) const {
    Values sum = form_.base;
    const auto add = [&](std::size_t row, int) { add_multiple(sum, form_.rows[row], 1, 2); };
    for (const std::size_t row : head_of(unit * step_ + (tag >> 32))) add(row, 1);
    choices_.unrank(rows_.size(), tail_, tag & UINT32_MAX, add);
    return sum;
  }

 private:
  // The pivots weigh `level` in every word, so shorter rows without them will do.
  void drop_pivots() {
    const std::vector<std::uint32_t> others = others_of(code_, form_);
    for (Values& row : rows_) row = gathered(row, others, 2);
    base_ = gathered(base_, others, 2);
    dropped_ = static_cast<std::int64_t>(level_);
  }

  void list_tails() {
    stride_ = static_cast<std::size_t>(choices_.count(rows_.size(), tail_));
    tail_words_.resize(stride_ * base_.word_count() + 8);
    for (std::size_t w = 0; w < base_.word_count(); w++) {
      std::vector<std::uint64_t> sums = {0};
      for (std::size_t size = 1; size <= tail_; size++) {
        std::vector<std::uint64_t> longer;
        for (std::size_t row = 0; row < rows_.size(); row++)
          for (std::size_t i = 0; i < choices_.count(row, size - 1); i++)
            longer.push_back(sums[i] ^ rows_[row].words()[w]);
        sums = std::move(longer);
      }
      std::ranges::copy(sums, tail_words_.begin() + w * stride_);
    }
  }

  std::vector<std::size_t> head_of(std::uint64_t rank) const {
    std::vector<std::size_t> head;
    choices_.unrank(rows_.size() - tail_, level_ - tail_, rank,
                    [&](std::size_t row, int) { head.push_back(row + tail_); });
    std::ranges::reverse(head);
    return head;
  }

  const Code& code_;
  const Systematic& form_;
  std::size_t level_, tail_ = 0, stride_ = 0;
  Choices choices_;
  std::vector<Values> rows_;
  Values base_;
  std::int64_t dropped_ = 0;
  std::vector<std::uint64_t> tail_words_;
  std::uint64_t heads_ = 0, step_ = 1;
  double work_ = 0;
};

// Two states and any costs. The tail is a choice among the cheapest rows, and the head among the others. All tails are
// listed by level, so those that bring a head into the band are one stretch of the list. A word is weighed a byte at a
// time from tables, the dearest coordinates first, and is mostly given up after four.
class CostLevel {
 public:
  CostLevel(const Code& code, const Systematic& form, const Band& band)
      : code_(code), form_(form), band_(band), order_(form.rows.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    sort_by(order_, [&](std::size_t row) { return code.costs.weight(form.pivots[row]); });
    std::vector<std::uint32_t> pivots, others = others_of(code, form);
    sort_by(others, [&](std::uint32_t i) { return -code.costs.weight(i); });
    for (const std::size_t row : order_) {
      pivots.push_back(form.pivots[row]);
      rows_.push_back(gathered(form.rows[row], others, 2));
    }
    base_ = gathered(form.base, others, 2);
    tabulate(others);
    const auto words = static_cast<double>(Choices(code, pivots, band).count(pivots.size(), band.last));
    list_tails(words);
    heads_.emplace(code, std::span(pivots).subspan(tail_rows_), Band{band.grain, 0, band.last});
    head_count_ = heads_->count(rows_.size() - tail_rows_, band.last);
    const auto heads = static_cast<double>(head_count_);
    work_ = heads * (50 + 2 * static_cast<double>(rows_.size())) + words * level_word_work(code);
    step_ = static_cast<std::uint64_t>(1 + unit_work / (work_ / heads));
  }

  std::uint64_t units() const { return (head_count_ + step_ - 1) / step_; }
  double work() const { return work_; }

  void run(Sink& sink) const {
    const std::size_t length = base_.word_count();
    for (std::uint64_t turn = 0; turn < step_ && sink.unit() * step_ + turn < head_count_; turn++) {
      Values head = base_;
      std::int64_t head_cost = 0;
      const auto room = static_cast<std::int64_t>(for_each_head_row(sink.unit() * step_ + turn, [&](std::size_t row) {
        for (std::size_t w = 0; w < length; w++) head.words()[w] ^= rows_[row].words()[w];
        head_cost += weight_of(row);
      }));
      const std::uint64_t* const bits = head.words();
      std::int64_t most = sink.ceiling() - head_cost;
      const std::size_t end = level_starts_[room + 1];
      for (std::size_t i = level_starts_[std::max<std::int64_t>(room - (band_.last - band_.first), 0)]; i < end; i++) {
        std::int64_t cost = tails_[i].cost;
        for (std::size_t half = 0; half < 2 * length && cost <= most; half++) {
          const std::uint64_t ones = (bits[half / 2] ^ tail_words_[half / 2 * tails_.size() + i]) >> half % 2 * 32;
          const ByteCosts* const tables = &tables_[4 * half];
          cost += tables[0][ones & 255] + tables[1][ones >> 8 & 255] + tables[2][ones >> 16 & 255] +
                  tables[3][ones >> 24 & 255];
        }
        if (cost > most) continue;
        sink.add(head_cost + cost, turn << 32 | i);
        most = sink.ceiling() - head_cost;
      }
    }
  }

  Values word(std::uint64_t unit, std::uint64_t tag) const {
    Values sum = form_.base;
    const auto add = [&](std::size_t row) { add_multiple(sum, form_.rows[order_[row]], 1, 2); };
    for_each_head_row(unit * step_ + (tag >> 32), add);
    for (std::uint64_t rows = tails_[tag & UINT32_MAX].rows; rows != 0; rows &= rows - 1) add(std::countr_zero(rows));
    return sum;
  }

 private:
  using ByteCosts = std::array<std::int64_t, 256>;
  struct Tail {
    std::uint64_t rows = 0;
    std::int64_t level = 0, cost = 0;
  };

  std::int64_t weight_of(std::size_t row) const { return code_.costs.weight(form_.pivots[order_[row]]); }

  // Returns the levels that are left for a tail.
  template <typename Visit>
  std::size_t for_each_head_row(std::uint64_t rank, Visit visit) const {
    return heads_->unrank(rows_.size() - tail_rows_, band_.last, rank,
                          [&](std::size_t row, int) { visit(tail_rows_ + row); });
  }

  void tabulate(const std::vector<std::uint32_t>& others) {
    tables_.resize(8 * base_.word_count());
    for (std::size_t i = 0; i < others.size(); i++)
      for (std::size_t bit = std::size_t{1} << i % 8, lower = 0; lower < bit; lower++)
        tables_[i / 8][bit + lower] = tables_[i / 8][lower] + code_.costs.weight(others[i]);
  }

  // Listing is slow beside scanning, so few words get few tails.
  void list_tails(double words) {
    const double room = tuning::tail_bytes / static_cast<double>(sizeof(Tail) + 8 * base_.word_count());
    for (; tail_rows_ < std::min<std::size_t>(rows_.size(), 64); tail_rows_++) {
      if (static_cast<double>(tails_.size()) > std::min(room, words / 200)) break;
      const std::int64_t cost = weight_of(tail_rows_), units = cost / band_.grain;
      for (std::size_t i = 0, count = tails_.size(); i < count; i++)
        if (const Tail tail = tails_[i]; tail.level + units <= band_.last)
          tails_.push_back({tail.rows | std::uint64_t{1} << tail_rows_, tail.level + units, tail.cost + cost});
    }
    sort_by(tails_, [](const Tail& tail) { return tail.level; });
    level_starts_.resize(band_.last + 2);
    for (const Tail& tail : tails_) level_starts_[tail.level + 1]++;
    std::partial_sum(level_starts_.begin(), level_starts_.end(), level_starts_.begin());
    for (std::size_t w = 0; w < base_.word_count(); w++)
      for (const Tail& tail : tails_) {
        std::uint64_t& sum = tail_words_.emplace_back();
        for (std::uint64_t rows = tail.rows; rows != 0; rows &= rows - 1) sum ^= rows_[std::countr_zero(rows)].words()[w];
      }
  }

  const Code& code_;
  const Systematic& form_;
  Band band_;
  std::vector<std::size_t> order_;  // the form's rows, cheapest pivot first
  std::vector<Values> rows_;        // in that order, and without the pivots
  Values base_;
  std::vector<ByteCosts> tables_;
  std::size_t tail_rows_ = 0;
  std::vector<Tail> tails_ = {{}};
  std::vector<std::uint64_t> tail_words_;
  std::vector<std::size_t> level_starts_;
  std::optional<Choices> heads_;
  std::uint64_t head_count_ = 0, step_ = 1;
  double work_ = 0;
};

bool has_cost_tables(const Code& code) { return code.states == 2 && code.length <= max_tabled_length; }

template <typename Level>
Stage stage_of(const Code& code, const Systematic& form, const Band& band) {
  const auto level = std::make_shared<const Level>(code, form, band);
  Stage stage{"information-sets", level->units(), level->work() / std::max(static_cast<double>(level->units()), 1.0)};
  stage.worker = [level]() -> Worker { return [level](Sink& sink) { level->run(sink); }; };
  stage.words = [level](const Find& find, std::size_t) { return std::vector{level->word(find.unit, find.tag)}; };
  return stage;
}

}  // namespace

Stage level_stage(const Code& code, const Systematic& form, const Band& band) {
  if (code.costs.counts_bits())
    return std::cmp_greater(band.first, form.rows.size()) ? Stage() : stage_of<BitLevel>(code, form, band);
  return has_cost_tables(code) ? stage_of<CostLevel>(code, form, band) : stage_of<PlainLevel>(code, form, band);
}

double level_word_work(const Code& code) {
  const auto length = static_cast<double>(code.length), dimension = static_cast<double>(code.dimension());
  if (code.costs.counts_bits()) return tuning::word_work / 2 * (1 + (length - dimension) / 64);
  if (has_cost_tables(code)) return 2 + (length - dimension) / 64;
  return 60 + dimension + 4 * row_work(code) + length * (code.costs.sums_counts() ? 0.2 : 2);
}

}  // namespace minflip::detail
