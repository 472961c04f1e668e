#include "search/minimiser.hpp"

#include <numeric>

#include "algebra/echelon.hpp"
#include "base/sorting.hpp"
#include "search/methods/digits.hpp"

namespace minflip::detail {

Minimiser::Minimiser(Code code, Budget& budget) : whole_(std::move(code)), paid_(whole_.length) {
  put_free_coordinates_last();
  Echelon echelon(whole_.states);
  for (Values& generator : whole_.generators) {
    budget.pulse("preparing");
    echelon.insert(order_.empty() ? std::move(generator)
                                  : gathered(std::exchange(generator, {}), order_, whole_.states));
  }
  echelon.clear_above_pivots(budget);
  whole_.radices.clear();
  for (std::size_t i = 0; i < echelon.size(); i++) {
    whole_.radices.push_back(echelon.radix(i));
    if (echelon.pivot(i) < paid_) paid_rows_++;
  }
  whole_.generators = std::move(echelon).release();
  find_parts(budget);
}

void Minimiser::put_free_coordinates_last() {
  if (std::ranges::count(whole_.weights, 0) == 0) return;
  order_.resize(whole_.length);
  std::iota(order_.begin(), order_.end(), 0);
  sort_by(order_, [&](std::uint32_t i) { return whole_.weights[i] == 0; });
  paid_ -= std::erase(whole_.weights, 0);
  whole_.weights.resize(whole_.length);
  whole_.places = order_;
}

// In reduced echelon form, rows that share no coordinate, even through others, are all the splitting that there is.
void Minimiser::find_parts(Budget& budget) {
  if (paid_rows_ == 0) return;
  constexpr std::uint32_t none = UINT32_MAX;
  budget.require(2 * whole_.bytes() + 16 * static_cast<double>(paid_));
  std::vector<std::uint32_t> owner(paid_, none), parent(paid_rows_);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t row) {
    while (parent[row] != row) row = parent[row] = parent[parent[row]];
    return row;
  };
  for (std::uint32_t row = 0; row < paid_rows_; row++) {
    budget.pulse("preparing");
    for_each_nonzero(whole_.generators[row], [&](std::size_t i, int) {
      if (i >= paid_) return;
      if (owner[i] != none && parent[owner[i]] != row) parent[root(owner[i])] = row;
      owner[i] = row;
    });
  }

  std::vector<Part*> part_of(paid_rows_);
  for (std::uint32_t row = 0; row < paid_rows_; row++) {
    Part*& part = part_of[root(row)];
    if (part == nullptr) part = parts_.emplace_back(std::make_unique<Part>()).get();
    part->rows.push_back(row);
  }
  for (std::uint32_t i = 0; i < paid_; i++)
    if (owner[i] != none) part_of[root(owner[i])]->coordinates.push_back(i);
  for (const auto& part : parts_) {
    Code& code = part->code = {whole_.states, part->coordinates.size(), {}, whole_.flat, {}, {}, whole_.grid_columns};
    for (const std::uint32_t i : part->coordinates) {
      if (!whole_.weights.empty()) code.weights.push_back(whole_.weights[i]);
      if (code.grid_columns != 0) code.places.push_back(whole_.places.empty() ? i : whole_.places[i]);
    }
    if (std::ranges::all_of(code.weights, [](std::int64_t weight) { return weight == 1; })) code.weights.clear();
    for (const std::uint32_t row : part->rows) {
      budget.pulse("preparing");
      code.generators.push_back(gathered(whole_.generators[row], part->coordinates, code.states));
      code.radices.push_back(whole_.radices[row]);
    }
  }
  // Small parts go first, so that a stopped search has finished as many as it could.
  sort_by(parts_, [](const auto& part) { return part->rows.size(); });
}

std::vector<const Method*> Minimiser::plans(const Request& request, Budget& budget) {
  std::vector<const Method*> methods;
  methods.reserve(parts_.size());
  for (const auto& part : parts_) methods.push_back(part->planner.choose(request, budget));
  return methods;
}

void Minimiser::settle(Values& word, const Part& part, const Values& wanted) const {
  const int states = whole_.states;
  for (std::size_t i = 0; i < part.rows.size(); i++) {
    const Values& generator = part.code.generators[i];
    const std::size_t pivot = next_nonzero(generator, 0);
    const auto gap = (wanted[pivot] + states - word[part.coordinates[pivot]]) % states;
    add_multiple(word, whole_.generators[part.rows[i]], static_cast<int>(gap / generator[pivot]), states);
  }
}

Values Minimiser::in_first_order(Values word) const {
  if (order_.empty()) return word;
  Values restored(word.size(), whole_.states);
  for_each_nonzero(word, [&](std::size_t i, int digit) { restored.set(order_[i], digit); });
  return restored;
}

std::vector<Values> Minimiser::all_ties(const Values& word, const std::vector<std::vector<Values>>& choices,
                                        std::size_t most, Budget& budget) const {
  std::vector<Values> ties = {word};
  const auto multiply = [&](std::size_t count, auto change) {
    const std::size_t before = ties.size();
    for (std::size_t choice = 1; choice < count; choice++)
      for (std::size_t i = 0; i < before && ties.size() < most; i++) {
        budget.require(static_cast<double>(ties.size()) * row_bytes(static_cast<double>(word.size()), whole_.states));
        budget.pulse("listing");
        Values tie = ties[i];
        change(tie, choice);
        ties.push_back(std::move(tie));
      }
  };
  for (std::size_t p = 0; p < parts_.size(); p++)
    multiply(choices[p].size(), [&](Values& tie, std::size_t choice) { settle(tie, *parts_[p], choices[p][choice]); });
  for (std::size_t row = paid_rows_; row < whole_.dimension(); row++)
    multiply(whole_.radices[row], [&](Values& tie, std::size_t times) {
      add_multiple(tie, whole_.generators[row], static_cast<int>(times), whole_.states);
    });
  for (Values& tie : ties) tie = in_first_order(std::move(tie));
  std::ranges::sort(ties, comes_before);
  return ties;
}

Minimum Minimiser::minimise(const Values& start, const Request& request, LocalRunner& runner, Budget& budget,
                            const Observer& observer) {
  Minimum found{order_.empty() ? start : gathered(start, order_, whole_.states)};
  found.cost = found.lower_bound = whole_.cost(found.word);
  std::vector<Values> bases;
  for (const auto& part : parts_) {
    bases.push_back(gathered(found.word, part->coordinates, whole_.states));
    found.lower_bound -= part->code.cost(bases.back());
  }
  std::vector<std::vector<Values>> choices;
  try {
    std::vector<double> work_after(parts_.size() + 1);
    for (std::size_t p = parts_.size(); p-- > 1;)
      work_after[p - 1] = work_after[p] + parts_[p]->planner.estimate(request, budget);

    for (std::size_t p = 0; p < parts_.size() && found.stopped == Stop::none; p++) {
      Part& part = *parts_[p];
      CosetSearch search(part.code, std::move(bases[p]), request, budget, runner);
      const std::int64_t others = found.cost - search.best();
      const auto so_far = [&](const StageProgress& glimpse) {
        Minimum now{found.word, others + glimpse.best, found.lower_bound + search.lower_bound(), {},
                    Stop::none, search.method};
        settle(now.word, part, glimpse.word());
        now.word = in_first_order(std::move(now.word));
        return now;
      };
      const auto report = [&](const StageProgress& glimpse) {
        const double left = glimpse.work_left + work_after[p];
        observer({glimpse.stage, glimpse.work_done / (glimpse.work_done + left + 1), left / glimpse.work_a_second,
                  others + glimpse.best, found.lower_bound + search.lower_bound()},
                 [&] { return so_far(glimpse); });
      };
      const LocalRunner::Scope scope(runner, search,
                                     {observer ? report : std::function<void(const StageProgress&)>(),
                                      [&](const StageProgress& glimpse) { return so_far(glimpse).word; }});
      try {
        part.planner.run(search);
      } catch (const Stopped& stop) {
        found.stopped = stop.why;
      }
      settle(found.word, part, search.words().front());
      found.cost = others + search.best();
      found.lower_bound += search.lower_bound();
      if (!search.method.empty()) found.method = search.method;
      if (request.keep > 1) choices.push_back(search.words());
    }
    if (request.keep > 1 && found.stopped == Stop::none)
      found.ties = all_ties(found.word, choices, request.keep, budget);
  } catch (const Stopped& stop) {
    found.stopped = stop.why;
  }
  found.word = in_first_order(std::move(found.word));
  return found;
}

}  // namespace minflip::detail
