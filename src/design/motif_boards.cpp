#include "design/motif_boards.hpp"

#include <numeric>

#include "algebra/echelon.hpp"

namespace minflip::detail {
namespace {

void set_group(Values& cells, const Motif::Group& group, std::int64_t state) {
  for (const std::uint32_t cell : group.cells) cells.set(cell, state);
}

}  // namespace

Values MotifWords::board(const Values& counts, int goal) const {
  Values cells(problem_.places(), problem_.states());
  if (goal != 0 || problem_.has_targets())
    for (std::size_t cell = 0; cell < cells.size(); cell++)
      if (problem_.counts(cell)) cells.set(cell, problem_.target(cell) + goal);
  cells = transitions_.before(std::move(cells), counts);
  for (const Motif::Group* group : motif_.spare_groups()) set_group(cells, *group, 0);
  motif_.complete(cells);
  return cells;
}

Values MotifWords::board(const MotifCode& code, const MotifCode::Word& word) const {
  Values counts(problem_.moves(), code.modulus);
  for (std::size_t coordinate = 0; coordinate < code.size(); coordinate++)
    if (word.counts[coordinate] != 0) counts.set(code.moves[coordinate], word.counts[coordinate]);
  return board(counts, word.goal);
}

void MotifWords::draw_spare_groups(Values& cells, Random& random) const {
  for (const Motif::Group* group : motif_.spare_groups())
    set_group(cells, *group, static_cast<std::int64_t>(random.below(group->states)));
}

bool MotifWords::advance_spare_groups(Values& cells) const {
  for (const Motif::Group* group : motif_.spare_groups()) {
    const std::int64_t state = (cells[group->cells.front()] + 1) % group->states;
    set_group(cells, *group, state);
    if (state != 0) return true;
  }
  return false;
}

MotifBoards::MotifBoards(const Problem& problem, const Motif& motif, const MotifCode* code, const MotifWords& words,
                         Budget& budget)
    : states_(problem.states()), first_(problem.places(), states_) {
  budget.require(static_cast<double>(motif.groups().size()) * row_bytes(static_cast<double>(first_.size()), states_));
  if (code != nullptr && !problem.mixed()) {
    span_code(motif, *code, words, budget);
    return;
  }
  for (const Motif::Group& group : motif.groups())
    if (group.kept) {
      set_group(first_, group, *group.kept);
    } else {
      rows_.push_back(indicator(group));
      radices_.push_back(group.states);
    }
}

// The boards differ from the first by what the generators do, by the choice of goal, and on the spare groups.
void MotifBoards::span_code(const Motif& motif, const MotifCode& code, const MotifWords& words, Budget& budget) {
  first_ = words.board(code, code.bases.front());
  Echelon span(states_);
  const auto add = [&](const MotifCode::Word& word) {
    budget.spend(64 * (code.size() + first_.size()), "preparing");
    Values difference = words.board(code, word);
    add_multiple(difference, first_, states_ - 1, states_);
    span.insert(std::move(difference));
  };
  std::ranges::for_each(code.bases, add);
  for (const MotifCode::Generator& generator : code.generators) {
    MotifCode::Word word = code.bases.front();
    for (const auto& [coordinate, count] : generator)
      word.counts[coordinate] = static_cast<std::uint8_t>((word.counts[coordinate] + count) % states_);
    add(word);
  }
  for (const Motif::Group* group : motif.spare_groups()) span.insert(indicator(*group));
  span.clear_above_pivots(budget);
  for (std::size_t index = 0; index < span.size(); index++) radices_.push_back(span.radix(index));
  rows_ = std::move(span).release();
}

Values MotifBoards::indicator(const Motif::Group& group) const {
  Values cells(first_.size(), states_);
  set_group(cells, group, 1);
  return cells;
}

double MotifBoards::size() const { return std::accumulate(radices_.begin(), radices_.end(), 1.0, std::multiplies<>()); }

MotifBoards::Digits MotifBoards::digits_of(std::size_t number) const {
  Digits digits;
  digits.reserve(radices_.size());
  for (const int radix : radices_) {
    digits.push_back(static_cast<int>(number % radix));
    number /= radix;
  }
  return digits;
}

MotifBoards::Digits MotifBoards::digits_near(const Values& cells) const {
  Digits digits;
  digits.reserve(radices_.size());
  for (std::size_t index = 0; index < rows_.size(); index++) {
    const std::size_t pivot = next_nonzero(rows_[index], 0);
    const int gap = reduced(cells[pivot] - first_[pivot], states_);
    digits.push_back(std::min(gap / static_cast<int>(rows_[index][pivot]), radices_[index] - 1));
  }
  return digits;
}

Values MotifBoards::board(const Digits& digits) const {
  Values cells = first_;
  for (std::size_t index = 0; index < digits.size(); index++)
    if (digits[index] != 0) add_multiple(cells, rows_[index], digits[index], states_);
  return cells;
}

}  // namespace minflip::detail
