// The fewest moves that are pressed at all, for any problem in which order does not matter. It tries the sets of each
// size in turn, and solves the problem that has just those moves.
//
// While a set is too small, a wrong cell that it does not touch, or else its certificate, names moves of which one must
// be added. A move that has been tried is barred from the later branches, and those end once the moves that are left
// cannot solve the board. The work is an elimination for each set, and grows exponentially with the spare moves.
#include "base/integer.hpp"
#include "engine/runs/searches.hpp"
#include "engine/solve.hpp"

namespace minflip::detail {
namespace {

class Supports {
 public:
  Supports(Prepared& prepared, const Values& cells, const Job& job, Standing& standing)
      : problem_(prepared.problem()), cells_(cells), job_(job.aside({})), standing_(standing) {
    job_.report = standing.job_for_search(false).report;
  }

  void run() {
    for (std::int64_t size = standing_.covered(); size <= standing_.best().runs; size++) {
      standing_.cover(size);
      too_large_ = false;
      try_sets(static_cast<std::size_t>(size));
      if (too_large_ && standing_.best().runs > size)
        throw InputError("the fewest runs would cost over the limit of 2^53; lower the costs or the counters");
    }
  }

 private:
  struct Branching {
    std::vector<std::uint32_t> moves;
    std::size_t tried = 0;
  };

  Prepared less(const Values& moves) const { return Prepared(std::make_shared<Problem>(problem_.without(moves))); }

  void try_sets(std::size_t size) {
    std::vector<Branching> path;
    const auto enter = [&] {
      if (path.size() == size) return solve_chosen();
      path.push_back({needed_moves()});
    };
    for (enter(); !path.empty() && !standing_.is_settled();) {
      standing_.poll("runs");
      Branching& last = path.back();
      if (last.tried != 0) {
        unchosen_.set(last.moves[last.tried - 1], 1);
        barred_.set(last.moves[last.tried - 1], 1);
      }
      if (last.tried == last.moves.size() || (last.tried != 0 && is_hopeless())) {
        for (std::size_t i = 0; i < last.tried; i++) barred_.set(last.moves[i], 0);
        path.pop_back();
        continue;
      }
      unchosen_.set(last.moves[last.tried++], 0);
      enter();
    }
  }

  void solve_chosen() {
    Prepared chosen = less(unchosen_);
    const Result found = shortest(chosen, cells_, job_);
    standing_.offer(found);
    if (found.stopped != Stop::none) throw Stopped{found.stopped};
    too_large_ = too_large_ || found.status == Status::unknown;
  }

  bool is_hopeless() const { return less(barred_).eliminate(cells_, job_.budget, false).status == Status::unsolvable; }

  bool is_free(std::size_t move) const { return problem_.exists(move) && unchosen_[move] != 0 && barred_[move] == 0; }

  // Of the wrong cells that no chosen move touches, the one that the fewest others do.
  std::optional<std::size_t> neediest_cell() const {
    if (problem_.uniform()) return std::nullopt;
    std::vector<std::size_t> touching(problem_.places());
    for (std::size_t move = 0; move < problem_.moves(); move++) {
      if (barred_[move] != 0) continue;
      for (const Change& change : problem_.changes(move)) touching[change.cell] += is_free(move) ? 1 : problem_.moves();
    }
    std::optional<std::size_t> neediest;
    for (std::size_t cell = 0; cell < touching.size(); cell++)
      if (problem_.is_wrong(cells_, cell, 0) && touching[cell] < (neediest ? touching[*neediest] : problem_.moves()))
        neediest = cell;
    return neediest;
  }

  bool breaks(const Result& refuted, std::size_t move) const {
    Integer sum;
    for (const auto& [cell, step] : problem_.changes(move)) sum.add_product(refuted.certificate[cell], step);
    if (const std::int64_t modulus = refuted.modulus != 0 ? refuted.modulus : problem_.states(); modulus != 0)
      return !residue_of(sum, modulus).is_zero();
    return sum.sign() > 0 || (sum.sign() < 0 && problem_.reversible(move));
  }

  std::vector<std::uint32_t> needed_moves() const {
    const std::optional<std::size_t> cell = neediest_cell();
    const Result refuted = cell ? Result() : less(unchosen_).eliminate(cells_, job_.budget);
    std::vector<std::uint32_t> moves;
    for (std::uint32_t move = 0; move < problem_.moves(); move++) {
      if (!is_free(move)) continue;
      if (cell && std::ranges::count(problem_.changes(move), *cell, &Change::cell) == 0) continue;
      if (refuted.certificate.empty() || breaks(refuted, move)) moves.push_back(move);
    }
    return moves;
  }

  static Values ones(std::size_t count) {
    Values all(count, 2);
    for (std::size_t i = 0; i < count; i++) all.set(i, 1);
    return all;
  }

  const Problem& problem_;
  const Values& cells_;
  Job job_;
  Standing& standing_;
  Values unchosen_ = ones(problem_.moves()), barred_{problem_.moves(), 2};
  bool too_large_ = false;  // whether a set of this size has only answers that cannot be given
};

}  // namespace

void search_supports(Prepared& prepared, const Values& cells, const Job& job, Standing& standing) {
  Supports(prepared, cells, job, standing).run();
}

}  // namespace minflip::detail
