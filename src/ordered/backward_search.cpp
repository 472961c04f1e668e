#include "ordered/backward_search.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t dense_bits = 30;
constexpr double work_per_byte = 30;
constexpr double most_numbers = 1e9;  // the set numbers its keys in 32 bits

unsigned bits_of(const Rules& rules) {
  unsigned bits = 1;
  while (bits < 8 && 1 << bits < rules.states()) bits++;
  return bits;
}
std::size_t width_of(const Rules& rules) { return (rules.places() - 1) / (64 / bits_of(rules)) + 1; }

}  // namespace

double BackwardSearch::capacity(const Rules& rules, double work) {
  const bool dense = rules.places() <= dense_bits / bits_of(rules);
  const double step = (dense ? 4 : 30) + (rules.states() == 2 && rules.places() <= 64 ? 0 : 15) +
                      static_cast<double>(width_of(rules) - 1);
  const double held = work / work_per_byte / (8 * static_cast<double>(width_of(rules)));
  return std::min({work / step / static_cast<double>(rules.moves() + 1), held, most_numbers});
}

BackwardSearch::BackwardSearch(const Rules& rules, double most_boards, bool indexed)
    : rules_(rules),
      most_boards_(most_boards),
      bits_(bits_of(rules)),
      mask_((std::uint64_t{1} << bits_) - 1),
      width_(width_of(rules)),
      dense_(!indexed && rules.places() <= dense_bits / bits_ && (1 << rules.places() * bits_) < 256 * most_boards),
      boards_(width_),
      scratch_(width_) {}

BackwardSearch::Field BackwardSearch::field(std::size_t cell, std::uint64_t value) const {
  const std::size_t per_word = 64 / bits_;
  return {static_cast<std::uint32_t>(cell / per_word), static_cast<std::uint32_t>(cell % per_word * bits_), value};
}

void BackwardSearch::pack_moves() {
  std::map<std::int64_t, std::vector<PackedMove>> by_cost;
  for (std::uint32_t number = 0; number < rules_.moves(); number++) {
    if (!rules_.exists(number)) continue;
    PackedMove move{number};
    for (const auto& [cell, step] : rules_.changes(number)) move.steps.push_back(field(cell, step));
    if (const MoveSite site = rules_.site(number); site.kind == MoveSite::Kind::listed)
      for (const auto& [cell, state] : rules_.spec().moves[site.index].when) move.needs.push_back(field(cell, state));
    if (const auto home = rules_.home(number); home && rules_.spec().lit_only) move.lit = field(*home, 1);

    std::uint64_t off = 0;
    for (const Field& step : move.steps) move.flips |= std::uint64_t{1} << step.shift;
    for (const Field& need : move.needs) (need.value == 0 ? off : move.expected) |= std::uint64_t{1} << need.shift;
    if (move.lit) move.expected |= std::uint64_t{1} << move.lit->shift;
    move.tested = off ^ move.expected;  // a cell that must be both on and off is left out, so the test always fails
    by_cost[rules_.cost(number)].push_back(std::move(move));
  }
  for (auto& [cost, moves] : by_cost) prices_.push_back({cost, std::move(moves)});
}

bool BackwardSearch::allowed(const std::uint64_t* state, const PackedMove& move) const {
  return (!move.lit || read(state, *move.lit) != 0) &&
         std::ranges::all_of(move.needs, [&](const Field& need) { return read(state, need) == need.value; });
}

void BackwardSearch::press(std::uint64_t* state, const PackedMove& move, bool undo) const {
  const auto states = static_cast<std::uint64_t>(rules_.states());
  for (const Field& step : move.steps) {
    const std::uint64_t old = read(state, step), sum = old + (undo ? states - step.value : step.value);
    state[step.word] ^= (old ^ (sum >= states ? sum - states : sum)) << step.shift;
  }
}

void BackwardSearch::add(const std::uint64_t* state) {
  if (!dense_) {
    boards_.insert(state);
  } else if (std::uint64_t& word = seen_[*state / 64]; (word >> *state % 64 & 1) == 0) {
    word |= std::uint64_t{1} << *state % 64;
    boards_.append(state);
  }
}

bool BackwardSearch::seed(Budget& budget) {
  const GoalBoards goals(rules_);
  if (goals.size().value() > most_boards_) return false;
  budget.require(goals.size().value() * 24 * static_cast<double>(width_) + 300 * static_cast<double>(rules_.moves()));
  pack_moves();
  if (dense_) {
    const std::size_t words = (std::size_t{1} << rules_.places() * bits_) / 64 + 1;
    budget.require(8 * static_cast<double>(words));
    seen_.resize(words);
  }
  Values cells = goals.first();
  do {
    if (boards_.size() % 4096 == 0) budget.pulse("searching the boards");
    std::ranges::fill(scratch_, 0);
    for (std::size_t cell = 0; cell < cells.size(); cell++) {
      const Field at = field(cell, cells[cell]);
      scratch_[at.word] |= at.value << at.shift;
    }
    add(scratch_.data());
  } while (goals.advance(cells));
  return true;
}

bool BackwardSearch::undo_from(std::size_t number, const Price& price, Budget& budget) {
  if (number % 1024 == 0 || width_ > 16) {
    budget.pulse("searching the boards");
    // While a list grows it is held twice.
    budget.require(static_cast<double>(boards_.size()) * (16 * static_cast<double>(width_) + (dense_ ? 0 : 32)));
  }
  if (bits_ == 1 && width_ == 1) {
    const std::uint64_t after = *boards_[number];
    std::array<std::uint64_t, 64> found;  // gathered without a branch, which half of the moves would mispredict
    for (std::size_t at = 0; at < price.moves.size();) {
      std::size_t count = 0;
      for (const std::size_t end = std::min(at + found.size(), price.moves.size()); at < end; at++) {
        const PackedMove& move = price.moves[at];
        found[count] = after ^ move.flips;
        count += static_cast<std::size_t>((found[count] & move.tested) == move.expected);
      }
      for (std::size_t i = 0; i < count; i++) add(&found[i]);
    }
  } else {
    for (const PackedMove& move : price.moves) {
      std::copy_n(boards_[number], width_, scratch_.begin());
      press(scratch_.data(), move, true);
      if (allowed(scratch_.data(), move)) add(scratch_.data());
      if (static_cast<double>(boards_.size()) > most_boards_) break;
    }
  }
  return static_cast<double>(boards_.size()) <= most_boards_;
}

bool BackwardSearch::grow(std::int64_t par, Budget& budget) {
  for (;;) {
    std::optional<std::int64_t> next = layers_.empty() ? std::optional<std::int64_t>(0) : std::nullopt;
    const auto reached = [&](const Price& price) {
      const bool waiting = price.cost != 0 && price.next_layer < layers_.size();
      return waiting ? std::optional(layers_[price.next_layer].par + price.cost) : std::nullopt;
    };
    for (const Price& price : prices_)
      if (const auto cost = reached(price); cost && (!next || *cost < *next)) next = cost;
    if (full_) return !layers_.empty() && par <= layers_.back().par;
    if (!next || *next > par) return true;

    full_ = true;  // until the layer is whole
    const std::size_t first = boards_.size();
    if (layers_.empty() && !seed(budget)) return false;
    for (Price& price : prices_) {
      if (reached(price) != next) continue;
      const Layer& from = layers_[price.next_layer++];
      for (std::size_t number = from.first; number < from.last; number++)
        if (!undo_from(number, price, budget)) return false;
    }
    if (!prices_.empty() && prices_.front().cost == 0)
      for (std::size_t number = first; number < boards_.size(); number++)
        if (!undo_from(number, prices_.front(), budget)) return false;
    if (boards_.size() > first) layers_.push_back({*next, first, boards_.size()});
    full_ = false;
  }
}

Values BackwardSearch::board(std::size_t number) const {
  Values cells(rules_.places(), rules_.states());
  for (std::size_t cell = 0; cell < cells.size(); cell++)
    cells.set(cell, static_cast<std::uint32_t>(read(boards_[number], field(cell, 0))));
  return cells;
}

std::int64_t BackwardSearch::par_of(std::size_t number) const {
  const auto layer = std::ranges::upper_bound(layers_, number, {}, &Layer::last);
  return layer == layers_.end() ? -1 : layer->par;
}

// Follows every shortest solution. They agree if each board on them, and the goal, is only reached by one set of
// presses.
bool BackwardSearch::unique(std::size_t number, Budget& budget) const {
  using Presses = std::vector<std::uint32_t>;  // in ascending order
  std::map<std::size_t, Presses> reached = {{number, {}}};
  std::optional<Presses> solution;
  const GoalBoards goals(rules_);
  const auto goal_count = static_cast<std::size_t>(goals.size().value());
  std::vector<std::uint64_t> state(width_);
  for (std::vector<std::size_t> open = {number}; !open.empty();) {
    budget.check();
    const std::size_t from = open.back();
    open.pop_back();
    const Presses& presses = reached[from];
    if (from < goal_count && presses != (solution ? *solution : solution.emplace(presses))) return false;
    for (const Price& price : prices_)
      for (const PackedMove& move : price.moves) {
        if (price.cost > par_of(from) || !allowed(boards_[from], move)) continue;
        std::copy_n(boards_[from], width_, state.begin());
        press(state.data(), move, false);
        const auto to = boards_.find(state.data());
        if (!to || par_of(*to) != par_of(from) - price.cost) continue;
        Presses longer = presses;
        longer.insert(std::ranges::upper_bound(longer, move.number), move.number);
        const auto [known, fresh] = reached.try_emplace(*to, longer);
        if (known->second != longer) return false;
        if (fresh) open.push_back(*to);
      }
  }
  return true;
}

}  // namespace minflip::detail
