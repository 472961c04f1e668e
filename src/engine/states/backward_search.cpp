#include "engine/states/backward_search.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t dense_bits = 30;
constexpr double work_per_byte = 30;
constexpr double most_numbers = 1e9;  // the set numbers its keys in 32 bits

std::size_t width_of(const Problem& problem) { return Transitions(problem, Transitions::least_bits(problem)).words(); }

}  // namespace

void add_press(PressTally& presses, const Problem& problem, std::size_t move) {
  auto& [times, net] = presses[problem.forward(move)];
  times += problem.order_matters() ? 1 : 0;
  net += problem.is_backward(move) ? -1 : 1;
  if (!problem.end_stops()) net = reduced(net, static_cast<int>(problem.order(move)));
  if (times == 0 && net == 0) presses.erase(problem.forward(move));
}

double BackwardSearch::capacity(const Problem& problem, double work) {
  const bool dense = problem.places() * Transitions::least_bits(problem) <= dense_bits;
  const double step = (dense ? 4 : 30) + (problem.states() == 2 && problem.places() <= 64 ? 0 : 15) +
                      static_cast<double>(width_of(problem) - 1);
  const double held = work / work_per_byte / (8 * static_cast<double>(width_of(problem)));
  return std::min({work / step / static_cast<double>(problem.directed_moves() + 1), held, most_numbers});
}

BackwardSearch::BackwardSearch(const Problem& problem, double most_boards, bool indexed)
    : problem_(problem),
      most_boards_(most_boards),
      bits_(Transitions::least_bits(problem)),
      transitions_(problem, bits_),
      width_(transitions_.words()),
      dense_(!indexed && problem.places() * bits_ <= dense_bits && (1 << problem.places() * bits_) < 256 * most_boards),
      boards_(width_),
      scratch_(width_) {}

void BackwardSearch::group_moves(Budget& budget) {
  transitions_.tabulate(budget);
  std::map<std::int64_t, CostGroup> by_cost;
  for (const std::uint32_t move : problem_.distinct_moves()) {
    CostGroup& group = by_cost.try_emplace(problem_.cost(move), CostGroup{problem_.cost(move)}).first->second;
    group.moves.push_back(move);
    if (bits_ == 1 && width_ == 1) group.masks.push_back(transitions_.masks(move));
  }
  for (auto& [cost, group] : by_cost) groups_.push_back(std::move(group));
}

const BackwardSearch::Word* BackwardSearch::packed(const Values& cells) {
  std::ranges::fill(scratch_, 0);
  for_each_nonzero(cells, [&](std::size_t cell, int state) { transitions_.add(scratch_.data(), cell, state); });
  return scratch_.data();
}

void BackwardSearch::add(const Word* board) {
  if (!dense_) {
    boards_.insert(board);
  } else if (std::uint64_t& word = seen_[*board / 64]; (word >> *board % 64 & 1) == 0) {
    word |= std::uint64_t{1} << *board % 64;
    boards_.append(board);
  }
}

bool BackwardSearch::seed(Budget& budget) {
  const GoalBoards goals(problem_);
  if (goals.size().value() > most_boards_) return false;
  budget.require(goals.size().value() * 24 * static_cast<double>(width_));
  group_moves(budget);
  if (dense_) {
    const std::size_t words = (std::size_t{1} << problem_.places() * bits_) / 64 + 1;
    budget.require(8 * static_cast<double>(words));
    seen_.resize(words);
  }
  Values cells = goals.first();
  do {
    if (boards_.size() % 4096 == 0) budget.pulse("searching the boards");
    add(packed(cells));
  } while (goals.advance(cells));
  return true;
}

bool BackwardSearch::undo_from(std::size_t number, const CostGroup& group, Budget& budget) {
  if (number % 1024 == 0 || width_ > 16) {
    budget.pulse("searching the boards");
    // While a list grows it is held twice.
    budget.require(static_cast<double>(boards_.size()) * (16 * static_cast<double>(width_) + (dense_ ? 0 : 32)) +
                   static_cast<double>(2 * sizeof(Layer) * layers_.size()));
  }
  if (!group.masks.empty()) {
    const std::uint64_t after = *boards_[number];
    std::array<std::uint64_t, 64> found;  // gathered without a branch, which half of the moves would mispredict
    for (std::size_t at = 0; at < group.moves.size();) {
      std::size_t count = 0;
      for (const std::size_t end = std::min(at + found.size(), group.moves.size()); at < end; at++) {
        const Transitions::Masks& move = group.masks[at];
        found[count] = after ^ move.flips;
        count += static_cast<std::size_t>((found[count] & move.tested) == move.expected);
      }
      for (std::size_t i = 0; i < count; i++) add(&found[i]);
    }
  } else {
    for (const std::uint32_t move : group.moves) {
      std::copy_n(boards_[number], width_, scratch_.begin());
      transitions_.undo(scratch_.data(), move);
      if (transitions_.allows(scratch_.data(), move)) add(scratch_.data());
      if (static_cast<double>(boards_.size()) > most_boards_) break;
    }
  }
  return static_cast<double>(boards_.size()) <= most_boards_;
}

std::optional<std::int64_t> BackwardSearch::next_par(const CostGroup& group) const {
  if (group.cost == 0 || group.next_layer == layers_.size()) return std::nullopt;
  return layers_[group.next_layer].par + group.cost;
}

bool BackwardSearch::add_layer(std::int64_t par, Budget& budget) {
  assert(layers_.empty() || par > layers_.back().par);
  const std::size_t first = boards_.size();
  if (layers_.empty() && !seed(budget)) return false;
  for (CostGroup& group : groups_) {
    if (next_par(group) != par) continue;
    const Layer& from = layers_[group.next_layer++];
    for (std::size_t number = from.first; number < from.last; number++)
      if (!undo_from(number, group, budget)) return false;
  }
  if (!groups_.empty() && groups_.front().cost == 0)
    for (std::size_t number = first; number < boards_.size(); number++)
      if (!undo_from(number, groups_.front(), budget)) return false;
  if (boards_.size() > first) layers_.push_back({par, first, boards_.size()});
  return true;
}

bool BackwardSearch::grow(std::int64_t par, Budget& budget) {
  if (full_) return !layers_.empty() && par <= layers_.back().par;
  for (;;) {
    std::optional<std::int64_t> next = layers_.empty() ? std::optional<std::int64_t>(0) : std::nullopt;
    for (const CostGroup& group : groups_)
      if (const auto cost = next_par(group); cost && (!next || *cost < *next)) next = cost;
    if (!next || *next > par) return true;
    full_ = true;  // until the layer is whole
    if (!add_layer(*next, budget)) return false;
    full_ = false;
  }
}

bool BackwardSearch::contains(const Values& cells) {
  assert(!dense_);
  return boards_.find(packed(cells)).has_value();
}

Values BackwardSearch::board(std::size_t number) const {
  Values cells(problem_.places(), problem_.states());
  for (std::size_t cell = 0; cell < cells.size(); cell++) cells.set(cell, transitions_.state(boards_[number], cell));
  return cells;
}

std::int64_t BackwardSearch::par_of(std::size_t number) const {
  const auto layer = std::ranges::upper_bound(layers_, number, {}, &Layer::last);
  return layer == layers_.end() ? -1 : layer->par;
}

// Follows every shortest solution. They agree if each board on them, and the goal, is only reached by one set of
// presses.
bool BackwardSearch::unique(std::size_t number, Budget& budget) const {
  assert(!dense_);
  std::map<std::size_t, PressTally> reached = {{number, {}}};
  std::optional<PressTally> solution;
  const GoalBoards goals(problem_);
  const auto goal_count = static_cast<std::size_t>(goals.size().value());
  std::vector<std::uint64_t> state(width_);
  for (std::vector<std::size_t> open = {number}; !open.empty();) {
    budget.check();
    const std::size_t from = open.back();
    open.pop_back();
    const PressTally& presses = reached[from];
    if (from < goal_count && presses != (solution ? *solution : solution.emplace(presses))) return false;
    for (const CostGroup& group : groups_)
      for (const std::uint32_t move : group.moves) {
        if (group.cost > par_of(from) || !transitions_.allows(boards_[from], move)) continue;
        std::copy_n(boards_[from], width_, state.begin());
        transitions_.press(state.data(), move);
        const auto to = boards_.find(state.data());
        if (!to || par_of(*to) != par_of(from) - group.cost) continue;
        PressTally longer = presses;
        add_press(longer, problem_, move);
        const auto [known, fresh] = reached.try_emplace(*to, longer);
        if (known->second != longer) return false;
        if (fresh) open.push_back(*to);
      }
  }
  return true;
}

}  // namespace minflip::detail
