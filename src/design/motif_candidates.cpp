// Boards with a motif are drawn from among those boards, and never filtered from plain ones. Drawing and listing take
// turns that grow, as nothing tells beforehand whether a par is common, rare or impossible.
#include "design/board_climb.hpp"
#include "design/motif_annealer.hpp"
#include "design/motif_lists.hpp"
#include "design/random_play.hpp"
#include "design/tuning.hpp"
#include "design/unique_play.hpp"

namespace minflip::detail {
namespace {

class MotifCandidates final : public CandidateSource {
 public:
  MotifCandidates(const Problem& problem, const Motif& motif, const GenerateOptions& options, Budget& budget);

  bool seek(std::int64_t par, Collector& collector) override;
  Pars pars(std::int64_t low, std::int64_t high) override;
  std::pair<std::int64_t, std::int64_t> largest_par() override;
  bool gapless() const override { return false; }

 private:
  /// A way to draw, and how it has fared at this par.
  struct Way {
    enum class Kind : std::uint8_t { random_word, cheapest_word, random_board, board_near_goal, random_play };
    Kind kind = Kind::random_word;
    double handicap = 1, first_run = 0;
    double work = 0, boards = 0;

    bool anneals_words() const { return kind == Kind::random_word || kind == Kind::cheapest_word; }
    double work_a_board() const { return (first_run + work) / (1 + boards); }
  };

  std::optional<Values> draw(std::int64_t par, double& work) override;
  std::optional<Values> draw_by(Way::Kind kind, std::int64_t par, double length, double& work);
  bool may_offer(const Values& cells, const Way& way, std::int64_t par, double& work);
  double refused(const std::vector<Values>& rivals) override;
  void choose_ways();
  bool has_no_board() const { return code_ && code_->bases.empty(); }
  bool seek_in_turns(std::int64_t par, Collector& collector);
  /// The same rules with no motif, whose pars include these.
  CandidateSource& plain();

  const Motif& motif_;
  std::optional<MotifCode> code_;
  std::optional<Quotient> whole_;
  std::optional<Annealer> loads_;
  MotifWords words_;
  MotifLists lists_;
  std::optional<MotifAnnealer> annealer_;
  std::unique_ptr<CandidateSource> plain_;
  std::vector<Way> ways_;
  Way* last_way_ = nullptr;
  BoardSet drawn_;
  std::int64_t lowest_met_ = INT64_MAX, highest_met_ = -1;
  std::vector<std::int64_t> given_up_;
};

MotifCandidates::MotifCandidates(const Problem& problem, const Motif& motif, const GenerateOptions& options,
                                 Budget& budget)
    : CandidateSource(problem, options, budget),
      motif_(motif),
      code_(MotifCode::make(problem, motif, budget)),
      words_(problem, motif, transitions_),
      lists_(problem, motif, code_ ? &*code_ : nullptr, words_, unique_, random_, budget),
      drawn_(goals_.first().word_count()) {
  if (!code_ || has_no_board()) return;
  if (!problem.mixed() && !problem.end_stops()) {
    whole_ = quotient_of(problem, LinearSystem(problem, budget), budget);
    const bool sees_false_ties = !problem.order_matters() && problem.has_twin_counts();
    // Where order matters, a word that ties may not be playable. That is known only of a board, by a search.
    const bool may_tie = problem.order_matters() && !whole_->listable(reach::climb_words);
    loads_.emplace(*whole_, unique_ && !sees_false_ties && !may_tie, reach::climb_words);
  }
  annealer_.emplace(problem, motif, *code_, transitions_, whole_ ? &*whole_ : nullptr, loads_ ? &*loads_ : nullptr);
}

void MotifCandidates::choose_ways() {
  using enum Way::Kind;
  ways_.clear();
  drawn_ = BoardSet(goals_.first().word_count());
  if (unique_ && problem_.order_matters() && problem_.least_cost() == 0) return;  // only a listing can tell
  if (annealer_) {
    ways_.push_back({random_word, 1, annealer_->short_run()});
    ways_.push_back({cheapest_word, reach::variety, annealer_->short_run()});
  }
  if (problem_.order_matters()) ways_.push_back({random_play, 1, reach::first_board_climb});
  if (problem_.order_matters() || problem_.mixed()) {
    ways_.push_back({board_near_goal, 1, reach::first_board_climb});
    ways_.push_back({random_board, 1, reach::first_board_climb});
  }
}

// The way that has needed least work for each board goes next, and for as long again.
std::optional<Values> MotifCandidates::draw(std::int64_t par, double& work) {
  Way& way = *std::ranges::min_element(ways_, {}, [](const Way& each) { return each.handicap * each.work_a_board(); });
  const double before = work;
  std::optional<Values> cells =
      draw_by(way.kind, par, std::min(work, std::max(way.first_run, way.work_a_board())), work);
  if (cells && !may_offer(*cells, way, par, work)) cells.reset();
  way.work += before - work;
  last_way_ = nullptr;
  if (cells && drawn_.bytes() > reach::drawn_bytes) drawn_ = BoardSet(cells->word_count());
  if (cells && drawn_.insert(cells->words()).second) {
    way.boards++;
    last_way_ = &way;
  }
  return cells;
}

// The solver cannot say whether an ordered solution is unique. If the loads know every word, they have proved it.
bool MotifCandidates::may_offer(const Values& cells, const Way& way, std::int64_t par, double& work) {
  if (!unique_ || !problem_.order_matters() || (way.anneals_words() && loads_ && loads_->complete())) return true;
  const double allowed = std::min(work, 4 * way.work_a_board());
  double left = allowed;
  const bool passes = lists_.probe().measure(cells, par, left, left).is(par) &&
                      plays_uniquely(problem_, transitions_, cells, par, left, budget_).value_or(false);
  work -= allowed - left;
  return passes;
}

std::optional<Values> MotifCandidates::draw_by(Way::Kind kind, std::int64_t par, double length, double& work) {
  using enum Way::Kind;
  if (kind == random_word || kind == cheapest_word)
    return annealer_->draw(par, kind == random_word ? MotifAnnealer::Start::random : MotifAnnealer::Start::cheapest,
                           length, random_, work, budget_);
  const MotifBoards& boards = lists_.boards();
  MotifBoards::Digits digits = boards.digits_near(goals_.random(random_));
  for (std::size_t index = 0; kind != board_near_goal && index < digits.size(); index++)
    digits[index] = static_cast<int>(random_.below(boards.radices()[index]));
  if (kind != random_play) return climb_boards(boards, std::move(digits), par, lists_.probe(), length, random_, work);
  const Values goal = goals_.random(random_);
  const std::optional<Values> cells =
      board_by_play(problem_, transitions_, boards.board(digits), goal, par, random_, work, budget_);
  const bool has_par = cells && motif_.holds(*cells) && lists_.probe().measure(*cells, par, length, work).is(par);
  return has_par ? cells : std::nullopt;
}

double MotifCandidates::refused(const std::vector<Values>& rivals) {
  const bool by_word = last_way_ != nullptr && last_way_->anneals_words();
  const double work = lists_.probe().least_work() + (by_word && loads_ ? teach(*loads_, *whole_, rivals) : 0);
  if (last_way_ != nullptr) {
    last_way_->boards--;
    last_way_->work += work;
  }
  return work;
}

bool MotifCandidates::seek(std::int64_t par, Collector& collector) {
  if (has_no_board() || lists_.rules_out(par)) return true;
  const auto lies_below = [&](std::int64_t other) { return other > highest_met_ && other < par; };
  if (std::ranges::count_if(given_up_, lies_below) >= reach::pars_given_up) return false;
  choose_ways();
  const bool proved = seek_in_turns(par, collector);
  if (!proved && !collector.full()) given_up_.push_back(par);
  return proved;
}

// Once a par has been given up, one beyond those that have been met has only the short turns.
bool MotifCandidates::seek_in_turns(std::int64_t par, Collector& collector) {
  const auto draws_enough = [&](double patience) {
    if (!ways_.empty() && sample(par, patience, collector)) {
      lowest_met_ = std::min(lowest_met_, par);
      highest_met_ = std::max(highest_met_, par);
    }
    return collector.full();
  };
  for (const double turn : reach::motif_turns) {
    if (draws_enough(turn)) return false;
    if (lists_.list(par, 2 * turn, collector) || collector.full()) return !collector.full();
  }
  if (!problem_.order_matters() && par > highest_met_ && par > largest_par().second) return true;
  if ((!given_up_.empty() && (par < lowest_met_ || par > highest_met_)) || draws_enough(reach::last_climb / 10))
    return false;
  if (lists_.list(par, reach::allowance(reach::listing, budget_), collector) || collector.full())
    return !collector.full();
  draws_enough(reach::allowance(reach::last_climb, budget_));
  return false;
}

CandidateSource& MotifCandidates::plain() {
  const bool by_boards = problem_.order_matters() || problem_.mixed();
  if (!plain_) plain_ = (by_boards ? board_candidates : class_candidates)(problem_, {}, budget_);
  return *plain_;
}

CandidateSource::Pars MotifCandidates::pars(std::int64_t low, std::int64_t high) {
  if (has_no_board()) return {{}, true};
  const bool modest = problem_.unit_costs() && std::cmp_less_equal(high, problem_.moves());
  std::optional<std::vector<std::int64_t>> known = lists_.pars_up_to(high, reach::motif_turns.front());
  for (const double work : {reach::motif_turns.back(), reach::listing})
    if (!known && !modest) known = lists_.pars_up_to(high, work);
  if (known) {
    std::erase_if(*known, [&](std::int64_t par) { return par < low; });
    return {std::move(*known), true};
  }
  if (modest) {
    Pars possible = multiples_of_costs(low, high);
    std::erase_if(possible.first, [&](std::int64_t par) { return lists_.rules_out(par); });
    return possible;
  }
  Pars possible = plain().pars(low, high);
  if (possible.second && possible.first.size() <= reach::unproved_pars) return possible;
  const std::int64_t reach = reach::unproved_pars * problem_.costs().common_factor();
  return {multiples_of_costs(low, high - low > reach ? low + reach : high).first, false};
}

std::pair<std::int64_t, std::int64_t> MotifCandidates::largest_par() {
  if (problem_.mixed()) return {highest_met_, problem_.costs().highest()};
  return {highest_met_, plain().largest_par().second};
}

}  // namespace

std::unique_ptr<CandidateSource> motif_candidates(const Problem& problem, const Motif& motif,
                                                  const GenerateOptions& options, Budget& budget) {
  return std::make_unique<MotifCandidates>(problem, motif, options, budget);
}

}  // namespace minflip::detail
