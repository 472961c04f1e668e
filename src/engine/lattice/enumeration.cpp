// The lattice: its basis is triangular, so the counts can be chosen one move at a time, the cheapest first. A branch
// ends when it costs more than the limit.
//
// It is a proof because every solution is one choice of a count at each pivot. The work is under the kernel's size, and
// under the number of combinations that are as cheap as the answer.
#include "algebra/lattice.hpp"
#include "engine/methods.hpp"
#include "engine/tree_search.hpp"

namespace minflip::detail {
namespace {

constexpr double small_kernel = 1e3;  // a rising limit would only repeat the work
constexpr double count_work = 1.5, choice_work = 8;
constexpr std::int64_t cost_bands = 128, few_counts = 4;

using Basis = std::vector<Lattice::Generator>;

// Its unknowns are the levels of the basis, and their counts are ranks: 0 is the cheapest that the pivot can have.
class LatticeNode final : public Node {
 public:
  LatticeNode(const Lattice& lattice, const Basis& basis, std::optional<Lattice::Word> word)
      : lattice_(lattice),
        basis_(basis),
        solvable_(word),
        word_(std::move(word).value_or(Lattice::Word())),
        levels_(basis.size() + 1) {
    const Costs& costs = lattice.equations().costs;
    prices_.reserve(word_.size());
    for (const std::uint32_t unknown : lattice.unknowns())
      prices_.push_back({costs.weight(unknown), costs.order(unknown), costs.metric(unknown)});
    if (!prices_.empty()) least_rise_ = prices_.back().weight;
  }

  std::unique_ptr<Node> copy() const override { return std::make_unique<LatticeNode>(*this); }

  void decide([[maybe_unused]] std::uint32_t level, int rank) override {
    assert(level == depth_);
    const Level& above = settled();
    const std::size_t pivot = basis_[depth_].pivot;
    const std::int64_t count = count_of_rank(basis_[depth_], above.next_least, rank);
    levels_[++depth_] = {.count = count, .cost = above.cost + prices_[pivot](count)};
  }

  void release(std::uint32_t /*level*/) override { depth_--; }

  Outlook examine(Descent& descent) override {
    descent.spend(choice_work);
    if (!solvable_) return {};
    if (const Level& level = levels_[depth_]; depth_ != 0 && !level.settled && level.cost > descent.limit())
      return {.bound = level.cost, .rising = true};
    descent.spend(count_work * static_cast<double>(word_.size() - first_open()));
    const std::int64_t cost = settled().cost;
    if (cost > descent.limit()) return {cost};
    if (depth_ == basis_.size()) {
      descent.found.offer(lattice_.counts_of(word_), cost);
      return {};
    }
    if (cost + least_rise_ > descent.limit()) return {take_cheapest_counts(descent)};
    return affordable_counts(descent.limit());
  }

 private:
  struct Price {
    std::int64_t weight, order;
    Metric metric;

    std::int64_t operator()(std::int64_t count) const { return weight * units_of(metric, count, order); }
  };
  // The root, or the choice of a count at one pivot.
  struct Level {
    std::int64_t count = 0;
    std::int64_t cost = 0;        // of all counts up to its pivot; once it is settled, up to the next pivot
    std::int64_t next_least = 0;  // the least count that the next pivot can have
    bool settled = false;         // whether the word has taken the count
  };

  std::size_t first_open() const { return depth_ == 0 ? 0 : basis_[depth_ - 1].pivot + 1; }

  // The pivot's counts lie a stride apart. If the move goes both ways, they are taken from either side of 0 in turn.
  std::int64_t count_of_rank(const Lattice::Generator& generator, std::int64_t least, std::int64_t rank) const {
    const std::int64_t stride = generator.stride;
    const Price& price = prices_[generator.pivot];
    if (price.metric != Metric::lee) return least + rank * stride;
    const bool forwards = (rank % 2 == 0) == (2 * least <= stride);
    return forwards ? least + rank / 2 * stride : price.order + least - (rank / 2 + 1) * stride;
  }

  // Most nodes can afford few counts, and it is quicker to price the next one here than to visit it.
  Outlook affordable_counts(std::int64_t limit) const {
    const Lattice::Generator& generator = basis_[depth_];
    const Level& level = levels_[depth_];
    for (int rank = 0; rank < std::min(generator.radix, few_counts); rank++) {
      const std::int64_t cost = level.cost + prices_[generator.pivot](count_of_rank(generator, level.next_least, rank));
      if (cost > limit)
        return rank == 0 ? Outlook{cost} : Outlook{.unknown = depth_, .others = rank - 1, .beyond = cost};
    }
    return {.unknown = depth_, .others = static_cast<int>(generator.radix - 1)};
  }

  // Most of the tree is nodes that can afford no further press, so each has one word left to try. Returns a bound on
  // the node's other words.
  std::int64_t take_cheapest_counts(Descent& descent) {
    const std::int64_t cost = levels_[depth_].cost;
    auto generator = basis_.begin() + depth_;
    for (std::size_t i = generator->pivot; i < word_.size(); i++) {
      if (generator != basis_.end() && generator->pivot == i) {
        if (word_[i] != 0 && (generator->stride == 1 || word_[i] % generator->stride == 0)) move_to(*generator, 0);
        generator++;
      }
      if (word_[i] != 0) return cost + least_rise_;
    }
    descent.found.offer(lattice_.counts_of(word_), cost);
    return cost + least_rise_;
  }

  // Most choices are too dear by their own count, so the word takes one only when it must.
  const Level& settled() {
    Level& level = levels_[depth_];
    if (std::exchange(level.settled, true)) return level;
    if (depth_ != 0) move_to(basis_[depth_ - 1], level.count);
    const bool last = depth_ == basis_.size();
    const std::size_t end = last ? word_.size() : basis_[depth_].pivot;
    for (std::size_t i = first_open(); i < end; i++) level.cost += prices_[i](word_[i]);
    if (!last && basis_[depth_].stride != 1) level.next_least = word_[end] % basis_[depth_].stride;
    return level;
  }

  // Only the counts from the pivot on change, and any word that agrees before it will do for the next choice.
  void move_to(const Lattice::Generator& generator, std::int64_t count) {
    const Lattice::Word &orders = lattice_.orders(), &steps = generator.word;
    const std::int64_t gap = count - word_[generator.pivot];
    if (gap == generator.stride) {  // the usual case, which needs no division
      for (std::size_t i = generator.pivot; i < word_.size(); i++) {
        const std::int64_t sum = word_[i] + steps[i];
        word_[i] = sum < orders[i] ? sum : sum - orders[i];
      }
    } else if (gap != 0) {
      const std::int64_t times =
          (generator.stride == 1 ? gap : gap / generator.stride) + (gap < 0 ? generator.radix : 0);
      for (std::size_t i = generator.pivot; i < word_.size(); i++) word_[i] = (word_[i] + times * steps[i]) % orders[i];
    }
  }

  const Lattice& lattice_;
  const Basis& basis_;
  bool solvable_;
  Lattice::Word word_;
  std::vector<Price> prices_;
  std::vector<Level> levels_;
  std::int64_t least_rise_ = 0;  // of any press
  std::uint32_t depth_ = 0;
};

// Of a lattice whose other counts fell at random: by bands of cost, the nodes of the tree and its words.
struct Expected {
  std::vector<double> nodes, words;
};

Expected expected_up_to(const Lattice& lattice, const Basis& basis, std::int64_t band) {
  const Costs& costs = lattice.equations().costs;
  Expected expected{std::vector<double>(cost_bands), std::vector<double>(cost_bands)};
  expected.words[0] = 1;
  auto generator = basis.begin();
  for (std::size_t i = 0; i < lattice.unknowns().size(); i++) {
    const bool is_pivot = generator != basis.end() && generator->pivot == i;
    const std::int64_t order = lattice.orders()[i], step = order / (4 * cost_bands) + 1;
    const double each = static_cast<double>((is_pivot ? generator++->radix : 1) * step) / static_cast<double>(order);
    std::vector<double> next(cost_bands);
    for (std::int64_t count = 0; count < order; count += step) {
      const std::int64_t rise = (costs.of_count(lattice.unknowns()[i], count) + band / 2) / band;
      for (std::int64_t at = rise; at < cost_bands; at++) next[at] += each * expected.words[at - rise];
    }
    expected.words = std::move(next);
    for (std::int64_t at = 0; is_pivot && at < cost_bands; at++) expected.nodes[at] += expected.words[at];
  }
  return expected;
}

// The nodes within the cost at which a word is expected, or within the best so far.
double expected_nodes(const Lattice& lattice, const Basis& basis, std::int64_t best) {
  for (std::int64_t band = 1;; band *= 2) {
    const Expected expected = expected_up_to(lattice, basis, band);
    double nodes = 0, words = 0;
    for (std::int64_t at = 0; at < cost_bands; at++) {
      nodes += expected.nodes[at];
      words += expected.words[at];
      if (words >= 1 || at * band >= best) return nodes;
    }
  }
}

}  // namespace

std::unique_ptr<Method> plan_enumeration(Lattice& lattice, const Values& need, Budget& budget) {
  const Basis& basis = lattice.basis(budget);
  const auto length = static_cast<double>(lattice.unknowns().size());
  Tree tree{
      .root = [&lattice, &basis, need] { return std::make_unique<LatticeNode>(lattice, basis, lattice.solve(need)); },
      .node_bytes = 32 * length + 32 * static_cast<double>(basis.size()),
      .word_bytes = 4 * static_cast<double>(lattice.equations().columns.size()),
      .grain = lattice.equations().costs.common_factor(),
      .one_pass = lattice.kernel_size().value() <= small_kernel};
  tree.work = [&lattice, &basis, length](std::int64_t best) {
    return expected_nodes(lattice, basis, best) * (2 * choice_work + count_work * length);
  };
  return plan_tree_search("lattice", std::move(tree));
}

}  // namespace minflip::detail
