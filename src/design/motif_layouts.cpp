#include "design/motif_layouts.hpp"

#include "design/candidates.hpp"
#include "design/motif_boards.hpp"
#include "design/par_probe.hpp"
#include "design/tuning.hpp"

namespace minflip::detail {
namespace {

class LayoutSearch {
 public:
  LayoutSearch(const Problem& problem, const PieceLayouts& layouts, const Motif& motif, Random& random, Budget& budget,
               const PieceLayouts::Visit& visit)
      : problem_(problem), layouts_(layouts), motif_(motif), random_(random), budget_(budget), visit_(visit) {}

  bool run() {
    for (const double turn : {reach::motif_turns.front(), reach::motif_turns.back(), reach::last_climb / 10}) {
      sample(turn);
      if (!wants_more_) return false;
      if (list_layouts(20 * turn) || list_boards(20 * turn)) return true;
    }
    sample(reach::allowance(reach::last_climb, budget_));
    return false;
  }

 private:
  // Returns whether the board is new.
  bool offer(const Values& cells, const Values& presses) {
    if (!offered_.insert(cells.words()).second) return false;
    budget_.require(2 * offered_.bytes());
    wants_more_ = visit_(cells, presses);
    return true;
  }

  void sample(double patience) {
    const double first_run = 2000 * static_cast<double>(problem_.moves());
    for (double work = patience; wants_more_ && work > 0;) {
      const double length = std::min(work, first_run + (patience - work) / 2);
      if (anneal(length, work)) work = patience;
    }
  }

  // Lays the piece, or with -1 takes it off, and keeps the count of faults.
  void lay(std::size_t move, int sign) {
    problem_.list_changes(move, changes_);
    for (const auto& [cell, step] : changes_) {
      faults_ -= motif_.faults(cells_, motif_.group_of(cell));
      cells_.set(cell, reduced(cells_[cell] - sign * step, problem_.states(cell)));
      faults_ += motif_.faults(cells_, motif_.group_of(cell));
    }
    spent_ += 40 + 25 * static_cast<double>(changes_.size());
  }

  // Returns whether it found a new board.
  bool anneal(double length, double& work) {
    cells_ = goals_.random(random_);
    faults_ = motif_.faults(cells_);
    spent_ = 1000 + 10 * static_cast<double>(cells_.size());
    const auto random_place = [&](std::size_t piece) {
      return layouts_.places(piece)[random_.below(layouts_.places(piece).size())];
    };
    std::vector<std::uint32_t> laid;
    for (std::size_t piece = 0; piece < problem_.pieces().size(); piece++)
      lay(laid.emplace_back(random_place(piece)), 1);
    const double heat = 0.2 * static_cast<double>(1 + random_.below(4));
    while (faults_ != 0 && spent_ < length) {
      budget_.spend(500, "searching for boards");
      const std::size_t piece = random_.below(laid.size());
      const std::uint32_t place = random_place(piece);
      const double most = static_cast<double>(faults_) + heat * Annealer::luck(random_);
      lay(laid[piece], -1);
      lay(place, 1);
      if (static_cast<double>(faults_) <= most) {
        laid[piece] = place;
      } else {
        lay(place, -1);
        lay(laid[piece], 1);
      }
    }
    work -= spent_;
    if (faults_ != 0) return false;
    words_.draw_spare_groups(cells_, random_);
    motif_.complete(cells_);
    Values presses(problem_.moves(), 2);
    for (const std::uint32_t move : laid) presses.set(move, 1);
    return offer(cells_, presses);
  }

  // These two return whether they ran to their end, or need not.
  bool list_layouts(double work) {
    double boards = goals_.size().value(), steps = boards;
    for (std::size_t piece = 0; piece < problem_.pieces().size(); piece++) {
      boards *= static_cast<double>(layouts_.places(piece).size());
      steps += boards;
      boards = std::min(boards, count_boards(problem_));
    }
    if (500 * steps > work || boards > reach::listed_motif_boards) return false;
    layouts_.list([&](const Values& cells, const Values& presses) {
      if (motif_.holds(cells)) offer(cells, presses);
      return wants_more_;
    });
    return true;
  }

  bool list_boards(double work) {
    const MotifBoards boards(problem_, motif_, nullptr, words_, budget_);
    ParProbe probe(problem_, budget_);
    if (boards.size() * probe.least_work() > work) return false;
    bool settled = true;
    scatter(static_cast<std::size_t>(boards.size()), random_, [&](std::size_t number) {
      const Values cells = boards.board(boards.digits_of(number));
      const ParProbe::Known known = probe.measure(cells, ParProbe::Known::unsolvable, work, work);
      if (known.is(std::ssize(problem_.pieces()))) offer(cells, probe.presses());
      settled = known.exact && work > 0;
      return settled && wants_more_;
    });
    return settled || !wants_more_;
  }

  const Problem& problem_;
  const PieceLayouts& layouts_;
  const Motif& motif_;
  Random& random_;
  Budget& budget_;
  const PieceLayouts::Visit& visit_;
  Transitions transitions_{problem_};
  MotifWords words_{problem_, motif_, transitions_};
  GoalBoards goals_{problem_};
  BoardSet offered_{goals_.first().word_count()};
  bool wants_more_ = true;

  Values cells_;
  std::vector<Change> changes_;
  std::int64_t faults_ = 0;
  double spent_ = 0;
};

}  // namespace

bool seek_layouts(const Problem& problem, const PieceLayouts& layouts, const Motif& motif, Random& random,
                  Budget& budget, const PieceLayouts::Visit& visit) {
  return LayoutSearch(problem, layouts, motif, random, budget, visit).run();
}

}  // namespace minflip::detail
