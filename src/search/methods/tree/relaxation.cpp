// Branch and cut on the linear relaxation (parity_program.hpp), for two states and any costs.
//
// Where the answer is short for its wiring, the relaxation's optimum is a word, and the root is the whole proof. Where
// it is not, as with many open cells, sums of equations give further checks (parity_rows.hpp) that close most of the
// gap, and the tree closes the rest. Each clause holds for every word, so all nodes share them.
#include "search/methods/tree/parity_rows.hpp"

namespace minflip::detail {
namespace {

const int sweeps = P("sweeps", 8);
const int patience = P("patience", 6);
const double settled = P("settled", 0.02);  // of a press: a step that gains less has stalled
const int root_stall = P("rootstall", 4), node_cuts = P("nodecuts", 1), node_steps = P("nodesteps", 6), max_steps = P("maxsteps", 6);
const double root_gain = P("rootgain", 0.05);
constexpr double max_row_bytes = 1 << 26;
const bool trace = P("trace", 0);

class Relaxation final : public Brancher {
 public:
  Relaxation(const Equations& equations, const Values& need)
      : Brancher(equations, need), need_(need), program_(equations.costs) {}

  std::unique_ptr<Brancher> copy() const override { return std::make_unique<Relaxation>(*this); }

  std::optional<std::int64_t> prepare(Descent& descent) override {
    if (stalls_ >= root_stall) return std::nullopt;
    const bool moving = step(descent);
    if (bound_.proved <= descent.limit() || true) {
      if (!moving || ++steps_ >= max_steps * (cut_ ? 1 : 8)) {
        steps_ = 0;
        cut_ = true;
        const std::size_t cuts = cut(descent);
        if (trace) fprintf(stderr, "root %.3f cuts %zu sweep %.0f best %ld\n", bound_.rough, cuts, program_.work_of_sweep(), descent.limit() + 1);
        stalls_ = bound_.rough > record_ + root_gain * press_ ? 0 : stalls_ + 1;
        if (stalls_ == 0) record_ = bound_.rough;
      }
    }
    return bound_.proved;
  }

 private:
  // Returns whether the bound is still moving.
  bool step(Descent& descent) {
    std::size_t added = 0, pressed = 0;
    std::vector<std::uint32_t> unknowns;
    for (std::size_t row = 0; row < need_.size(); row++) {
      unknowns.clear();
      for (const auto& entry : equations_.rows[row]) unknowns.push_back(entry.index);
      if (!unknowns.empty() && program_.separate(unknowns, need_[row] != 0)) added++;
    }
    const double moved = program_.improve(sweeps), before = bound_.rough;
    program_.forget_idle(patience);
    bound_ = program_.bound();
    Values word(decided_.size(), 2);
    for (std::size_t unknown = 0; unknown < word.size(); unknown++)
      if (program_.value(unknown) > 0.5) word.set(unknown, 1), pressed++;
    const std::int64_t cost = equations_.costs.total(word);
    press_ = std::max(1.0, static_cast<double>(cost) / static_cast<double>(pressed + 1));
    if (equations_.product(word) == need_) descent.found.offer(std::move(word), cost);
    descent.spend((sweeps + 3) * program_.work_of_sweep() + 4 * equations_.entries());
    if (trace && P("trace", 0) > 1) fprintf(stderr, "  step %.3f added %zu moved %.3f\n", bound_.rough, added, moved);
    return std::abs(bound_.rough - before) > settled * press_;
  }

  // Returns the number of new clauses.
  std::size_t cut(Descent& descent) {
    if (ParityRows::bytes(equations_) > max_row_bytes) return 0;
    ParityRows rows(equations_, need_, program_, descent);
    const std::size_t cuts = rows.eliminate(random_);
    if (std::optional<Values> word = rows.word()) {
      assert(equations_.product(*word) == need_);
      const std::int64_t cost = equations_.costs.total(*word);
      descent.found.offer(std::move(*word), cost);
    } else {
      bound_.proved = no_word;
    }
    return cuts;
  }

  Outlook bound_and_branch(Descent& descent) override {
    for (std::size_t unknown = 0; unknown < decided_.size(); unknown++)
      if (decided_[unknown] != 0)
        program_.fix(unknown, static_cast<int>(counts_[unknown]));
      else if (program_.fixed(unknown))
        program_.free(unknown);
    bound_ = program_.bound();
    const auto left = [&] { return bound_.proved > descent.limit(); };
    for (int cuts = 0; !left(); cuts++) {
      for (int steps = 0; steps < node_steps && !left() && step(descent); steps++) continue;
      if (left() || cuts == node_cuts || cut(descent) == 0) break;
    }
    if (trace) fprintf(stderr, "node depth %ld %.3f limit %ld sweep %.0f\n", std::ranges::count(decided_, 1), bound_.rough, descent.limit(), program_.work_of_sweep());
    return left() ? Outlook{bound_.proved} : branch();
  }

  // On an unsure unknown that bears on much of the bound; failing that, on a pressed one of a wrong equation.
  Outlook branch() const {
    const std::vector<double> loads = program_.loads();
    std::pair<double, std::uint32_t> best(0, 0);
    static const double bias = P("bias", 0);
    for (std::uint32_t unknown = 0; unknown < decided_.size(); unknown++)
      if (const double at = program_.value(unknown); std::min(at, 1 - at) > 0.01)
        best = std::max(best, {(at * (1 - at) + bias * at) * loads[unknown], unknown});
    static const double first = P("first", 0.5);
    if (best.first > 0) return {bound_.proved, best.second, program_.value(best.second) > first ? 1 : 0};
    best.first = -1;
    for (const auto& entry : equations_.rows[wrong_.front()])
      if (decided_[entry.index] == 0) best = std::max(best, {program_.value(entry.index), entry.index});
    return best.first < 0 ? Outlook{} : Outlook{bound_.proved, best.second, 1};
  }

  const Values& need_;
  ParityProgram program_;
  ParityProgram::Bound bound_;
  Random random_{1};
  double press_ = 1;  // about what one press of the point costs

  // The root.
  int steps_ = 0, stalls_ = 0;
  bool cut_ = false;
  double record_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> plan_relaxation(const Equations& equations, const Values& need) {
  if (equations.states != 2) return nullptr;
  const double bytes = 64 * static_cast<double>(equations.columns.size()) + 64 * equations.entries() +
                       std::min(ParityRows::bytes(equations), max_row_bytes);
  return plan_tree_search(
      "relaxation", equations, need,
      [](const Equations& system, const Values& needed) -> std::unique_ptr<Brancher> {
        return std::make_unique<Relaxation>(system, needed);
      },
      bytes);
}

}  // namespace minflip::detail
