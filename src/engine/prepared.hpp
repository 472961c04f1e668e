// All that is worked out from a problem alone, and so serves any number of boards. Each part is made when it is first
// needed, and throws Stopped if the budget runs out.
#pragma once

#include "algebra/lattice.hpp"
#include "engine/sources.hpp"
#include "engine/word_solver.hpp"
#include "problem/twins.hpp"

namespace minflip::detail {

class CounterSystem;
class PieceSet;
class StateSpace;

class Prepared {
 public:
  explicit Prepared(std::shared_ptr<const Problem> problem);
  Prepared(const Prepared&) = delete;
  Prepared& operator=(const Prepared&) = delete;
  ~Prepared();

  const Problem& problem() const { return *problem_; }
  const std::shared_ptr<const Problem>& shared_problem() const { return problem_; }
  /// For small two-state puzzles in which order does not matter.
  const std::optional<WordSolver>& word_solver() const { return word_; }

  /// Some solution with the order ignored, as a count for each forward move; or that there is none, with a certificate
  /// if one is asked for. For counters and pieces it may leave that `unknown`.
  Result eliminate(const Values& cells, Budget& budget, bool certify = true);
  /// Rough estimates, which take no work themselves: of what that has still to prepare, and of one search.
  double preparing_work() const;
  double board_work(Budget& budget);

  // For one number of states.
  const LinearSystem& system(Budget& budget);
  Sources& sources(Aim aim, Budget& budget);

  CounterSystem& counters(Budget& budget);
  PieceSet& pieces(Budget& budget);

  // For any number of states.
  Lattice& lattice(Budget& budget);
  /// What the lattice's searches cost.
  const Code& priced_by_order(Aim aim);
  StateSpace& states();

  const Twins& twins();
  /// The same problem with the conditions ignored, and so with just the first of each move's twins.
  Prepared& unordered();
  /// As `Problem::by_support`.
  Prepared& by_support();
  /// The same with a press of cost c costing c / `unit` * `scale` + `base`, and no c counted as over `dearest`.
  struct Prices {
    std::int64_t unit = 1, scale = 1, dearest = 1, base = 1;

    std::int64_t operator()(std::int64_t cost) const { return std::min(cost / unit, dearest) * scale + base; }
    friend bool operator==(const Prices&, const Prices&) = default;
  };
  Prepared& repriced(const Prices& prices);

 private:
  Result eliminate_modulo_states(const Values& cells, Budget& budget);
  Result eliminate_in_lattice(const Values& cells, Budget& budget, bool certify);
  Result refute_pieces(const Values& cells, Budget& budget);
  std::int64_t counting_bound(const Values& cells) const;

  std::shared_ptr<const Problem> problem_;
  std::optional<WordSolver> word_;
  std::optional<Costs> costs_;
  std::unique_ptr<LinearSystem> system_;
  std::array<std::unique_ptr<Sources>, 2> sources_;  // by aim
  std::unique_ptr<Equations> lattice_equations_;
  std::unique_ptr<Lattice> lattice_;
  std::array<std::unique_ptr<Code>, 2> priced_by_order_;
  std::unique_ptr<StateSpace> states_;
  std::unique_ptr<CounterSystem> counters_;
  std::unique_ptr<PieceSet> pieces_;
  std::optional<Twins> twins_;
  std::unique_ptr<Prepared> unordered_, by_support_, repriced_;
  Prices prices_;
};

}  // namespace minflip::detail
