#include "design/generate.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "base/sorting.hpp"
#include "design/candidates.hpp"
#include "design/motif_layouts.hpp"
#include "design/tuning.hpp"
#include "model/orbit_set.hpp"

namespace minflip::detail {
namespace {

// Takes the candidate boards that are new and that the solver confirms, and makes a pack of them.
class Generator final : Collector {
 public:
  Generator(const Puzzle& puzzle, const Rules& rules, const GenerateOptions& options, const Motif* motif,
            const Limits& limits, Pack& pack)
      : puzzle_(puzzle),
        rules_(rules),
        options_(options),
        motif_(motif),
        budget_(limits, rules_.held_bytes()),
        solver_(puzzle),
        seen_(puzzle.spec(), true),
        pack_(pack),
        last_par_(options.last_par.value_or(options.par)) {}

  void run() {
    if (const Stop why = limit_on_symmetries(rules_.spec(), rules_.places(), budget_.limits()); why != Stop::none)
      throw Stopped{why};
    for (const Board& board : options_.avoid) avoid(board);
    if (rules_.has_pieces()) return lay_pieces();
    if (motif_ != nullptr) return seek_motif();
    const bool by_boards = rules_.order_matters() || rules_.mixed() || (options_.unique && rules_.has_twin_counts());
    const auto source = (by_boards ? board_candidates : class_candidates)(rules_, options_, budget_);
    CandidateSource& candidates = *source;
    auto [pars, proved] = pars_asked(candidates);
    const bool clipped = pars.empty() || pars.back() < last_par_;
    if (!pars.empty()) lowest_par_ = pars.front();
    while (missing() != 0 && !pars.empty()) proved = fill(pars, candidates) && proved;
    if (missing() != 0 && !proved) {
      pack_.stopped = Stop::count;
    } else {
      add_shifts();
    }
    if (!pack_.levels.empty() && !clipped) return;
    try {
      const auto [low, high] = candidates.largest_par();
      if (low == high && low >= 0) pack_.largest_par = low;
      if (low != high) pack_.largest_par_bounds = {std::max<std::int64_t>(low, 0), high};
    } catch (const Stopped& stop) {
      if (stop.why == Stop::signal) throw;  // other limits leave the pack whole, and only its footnote unknown
    }
  }

  /// Levels above the lowest par get their places, and so their names, only now: a par that runs short sends the
  /// search back to lower ones.
  void finish() {
    if (handed_over_ == pack_.levels.size()) return;
    sort_by(pack_.levels, [](const Level& level) { return level.par; });
    while (handed_over_ < pack_.levels.size()) hand_over_next();
  }

 private:
  std::size_t missing() const { return options_.count - pack_.levels.size(); }
  bool full() const override { return is_scouting_ ? has_scouted_ : pack_.levels.size() >= target_; }

  CandidateSource::Pars pars_asked(CandidateSource& candidates) const {
    return options_.par == last_par_ ? CandidateSource::Pars{{last_par_}, true}
                                     : candidates.pars(options_.par, last_par_);
  }

  void seek_motif() {
    const auto candidates = motif_candidates(rules_, *motif_, options_, budget_);
    const CandidateSource::Pars asked = pars_asked(*candidates);
    const std::vector<std::int64_t>& pars = asked.first;
    if (!pars.empty()) lowest_par_ = pars.front();
    const auto fill_all = [&] {
      bool proved = true;
      for (std::vector open = pars; missing() != 0 && !open.empty();) proved = fill(open, *candidates) && proved;
      return proved;
    };
    bool proved = fill_all() && asked.second;
    // A shift of a level may have lost the motif, so those that keep it are sought like any other board.
    if (missing() != 0 && proved && shifts_of(rules_).size() > 1) {
      seen_ = OrbitSet(puzzle_.spec());
      for (const Board& board : options_.avoid) avoid(board);
      for (const Level& level : pack_.levels) seen_.insert(level.board, 0);
      proved = fill_all();
    }
    if (missing() != 0 && !proved) pack_.stopped = Stop::count;
    if (!pack_.levels.empty() || !proved) return;
    if (until_stopped([&] { name_nearest_pars(*candidates); }) == Stop::signal) throw Stopped{Stop::signal};
  }

  // A limit leaves those that have been found, as not proved to be the nearest.
  void name_nearest_pars(CandidateSource& candidates) {
    is_scouting_ = true;
    bool proved = true;
    if (options_.par > 0) {
      auto [lower, all_lower] = candidates.pars(0, options_.par - 1);
      std::ranges::reverse(lower);
      proved = name_first_par(lower, candidates) && all_lower;
    }
    // The end of the pars may be dear to find, and is needed only if the next few have no board.
    const std::size_t below = pack_.nearest_pars.size();
    std::int64_t last = last_par_;
    for (const std::int64_t span : {reach::near_pars, INT64_MAX}) {
      if (pack_.nearest_pars.size() != below || last == INT64_MAX) break;
      const std::int64_t first = last + 1;
      last += std::min(span, INT64_MAX - last);
      const auto [higher, all_higher] = candidates.pars(first, last);
      proved = name_first_par(higher, candidates) && (all_higher || pack_.nearest_pars.size() != below) && proved;
    }
    pack_.nearest_proved = proved;
    if (proved && below == 1 && pack_.nearest_pars.size() == 1 && options_.avoid.empty())
      pack_.largest_par = pack_.nearest_pars.front();
  }

  // Names the first of these pars that has a board, and returns whether all before it are proved to have none. After
  // one that is not, it goes on in growing strides.
  bool name_first_par(const std::vector<std::int64_t>& pars, CandidateSource& candidates) {
    bool proved = true;
    for (std::size_t next = 0, end = pars.size(), stride = 1; next < end;) {
      const std::size_t at = std::min(next + stride, end) - 1;
      par_ = pars[at];
      has_scouted_ = false;
      const bool exhausted = candidates.seek(par_, *this);
      if (has_scouted_) {
        if (end != pars.size()) pack_.nearest_pars.pop_back();
        pack_.nearest_pars.push_back(par_);
        end = at;
        stride = 1;
      } else {
        proved = proved && exhausted;
        next = at + 1;
        stride *= exhausted ? 1 : 2;
      }
    }
    return proved;
  }

  // A board of another shape, or with other states, cannot come up.
  void avoid(const Board& board) {
    budget_.spend(board.cells.size() + 100, "preparing");
    if (!rules_.fits(board) || board.cells.size() != rules_.places()) return;
    Board own = rules_.blank();
    if (std::optional<Values> cells = repacked(board.cells, rules_.states())) {
      own.cells = std::move(*cells);
      seen_.insert(own, 0);
    }
  }

  // Every solution lays all the pieces, so the layout that a board is made from proves its par.
  void lay_pieces() {
    constexpr int patience = 200;  // after so many repeats in a row, the boards are few enough to list
    const PieceLayouts layouts(rules_, budget_);
    if (!layouts.exist()) return;
    lowest_par_ = par_ = std::ssize(rules_.pieces());
    if (par_ < options_.par || par_ > last_par_) {
      pack_.largest_par = par_;
      return;
    }
    int repeats = 0;
    const PieceLayouts::Visit take = [&](const Values& cells, const Values& presses) {
      budget_.spend(cells.size() + 1000, "generating");
      Board board = rules_.blank();
      board.cells = cells;
      const bool is_new = rules_.misses(cells) != 0 && !seen_.insert(board, 0);  // none may look solved
      repeats = is_new ? 0 : repeats + 1;
      if (is_new) add_level({as_printed(board), par_, presses, std::nullopt, rules_.piece_places(presses)});
      return missing() != 0;
    };
    Random random(options_.seed);
    if (motif_ != nullptr) {
      if (!seek_layouts(rules_, layouts, *motif_, random, budget_, take) && missing() != 0) pack_.stopped = Stop::count;
      return;
    }
    while (layouts.draw(random, take))
      if (repeats == patience) return layouts.list(take);
  }

  // Spreads the missing levels evenly: over the pars above the pack's highest if those are enough, and else over all.
  std::vector<std::size_t> shares_of(const std::vector<std::int64_t>& pars) const {
    std::int64_t highest = -1;
    for (const Level& level : pack_.levels) highest = std::max(highest, level.par);
    const auto above = static_cast<std::size_t>(pars.end() - std::ranges::upper_bound(pars, highest));
    const std::size_t first = above >= missing() ? pars.size() - above : 0;
    const std::uint64_t kinds = pars.size() - first, extra = missing() % kinds;
    std::vector<std::size_t> shares(first);
    shares.resize(pars.size(), static_cast<std::size_t>(missing() / kinds));
    for (std::uint64_t i = 0; i < extra; i++)
      shares[first +
             static_cast<std::size_t>(extra == 1 ? kinds / 2 : (i * (kinds - 1) + (extra - 1) / 2) / (extra - 1))]++;
    return shares;
  }

  // Seeks each par's share, and drops the pars that run short.
  // Returns whether those are proved to have no more.
  bool fill(std::vector<std::int64_t>& pars, CandidateSource& candidates) {
    const std::vector<std::size_t> shares = shares_of(pars);
    bool proved = true;
    std::vector<std::int64_t> open;
    for (std::size_t i = 0; i < pars.size(); i++) {
      par_ = pars[i];
      target_ = pack_.levels.size() + shares[i];
      const bool exhausted = shares[i] != 0 && candidates.seek(par_, *this);
      if (full()) {
        open.push_back(par_);
        continue;
      }
      proved = proved && exhausted;
      const auto has_par = [&](const Level& level) { return level.par == par_; };
      if (candidates.gapless() && options_.avoid.empty() && std::ranges::none_of(pack_.levels, has_par)) break;
    }
    pars = std::move(open);
    return proved;
  }

  Reply offer(const Values& cells) override {
    Board board = rules_.blank();
    board.cells = cells;
    if (seen_.find(board)) return {};
    Reply reply = prove(board);
    if (reply.taken && !is_scouting_) seen_.insert(board, 0);
    return reply;
  }

  Board as_printed(const Board& meant) const {
    Board board;
    try {
      board = puzzle_.board(puzzle_.format(meant));
    } catch (const InputError&) {
      board = {};  // the fault is not the user's
    }
    if (board.cells != meant.cells || !rules_.fits(board)) throw std::logic_error("a board was misprinted");
    return board;
  }

  // Solves the board as its printed form reads, and adds it to the pack if it has the par.
  Reply prove(const Board& meant) {
    Board board = as_printed(meant);
    Result result = solve(board, {});
    if (result.status == Status::unsolvable) throw std::logic_error("a generated board has no solution");
    if (result.cost != par_) return {false, {result.presses}};
    if (options_.unique && !rules_.order_matters())
      if (Result all = solve(board, {.want = Want::all, .max_solutions = 2, .breaks_ties = false});
          all.solutions.size() != 1)
        return {false, std::move(all.solutions)};
    has_scouted_ = is_scouting_;
    if (!is_scouting_) add_level({std::move(board), par_, std::move(result.presses), std::move(result.sequence)});
    return {true};
  }

  void add_level(Level level) {
    held_bytes_ += static_cast<double>(sizeof(Level) + 8 * (3 * level.board.cells.word_count() +
                                                            level.presses.word_count() + 2 * level.places.size()));
    budget_.require(held_bytes_);
    pack_.levels.push_back(std::move(level));
    if (par_ == lowest_par_ && handed_over_ + 1 == pack_.levels.size()) hand_over_next();
    budget_.restart();  // the time limit is for each board
    if (missing() != 0)
      budget_.pulse("generating", static_cast<double>(pack_.levels.size()) / static_cast<double>(options_.count));
  }

  Result solve(const Board& board, const SolveOptions& options) {
    budget_.check();
    Limits limits = budget_.limits();
    if (limits.seconds > 0) limits.seconds = std::max(limits.seconds - budget_.elapsed(), 1e-6);
    Result result = solver_.solve(board, options, limits);
    if (result.stopped == Stop::count && result.solutions.size() > 1) return result;
    if (result.stopped != Stop::none) throw Stopped{result.stopped};
    if (result.status == Status::feasible || result.status == Status::unknown) throw Stopped{Stop::count};
    return result;
  }

  // Once every board is like one in the pack, what is left are their shifts round a torus. Those that are a turn or a
  // mirror of a level as well would be duplicates.
  void add_shifts() {
    const std::vector<Shift> shifts = shifts_of(rules_);
    if (missing() == 0 || shifts.size() < 2) return;
    const std::size_t originals = pack_.levels.size();
    OrbitSet given(puzzle_.spec());
    for (const Level& level : pack_.levels) given.insert(level.board, 0);
    for (const Shift& shift : shifts)
      for (std::size_t index = 0; index < originals && missing() != 0; index++) {
        budget_.pulse("generating");
        Board copy = rules_.blank();
        copy.cells = shift(pack_.levels[index].board.cells, rules_.columns());
        par_ = pack_.levels[index].par;
        if (!given.insert(copy, 0)) prove(copy);
      }
  }

  void hand_over_next() {
    Level& level = pack_.levels[handed_over_++];
    level.board.name = fmt::format("Level {}", options_.avoid.size() + handed_over_);
    if (options_.on_level) options_.on_level(level);
  }

  const Puzzle& puzzle_;
  const Rules& rules_;
  const GenerateOptions& options_;
  const Motif* motif_;
  Budget budget_;
  Solver solver_;
  OrbitSet seen_;
  Pack& pack_;
  std::int64_t last_par_, lowest_par_ = 0, par_ = 0;
  std::size_t target_ = 0, handed_over_ = 0;
  double held_bytes_ = 0;
  bool is_scouting_ = false, has_scouted_ = false;  // whether a board is only sought, to name its par; and was found
};

}  // namespace

Pack make_pack(const Puzzle& puzzle, const Rules& rules, const GenerateOptions& options, const Motif* motif,
               const Limits& limits) {
  Pack pack;
  Generator generator(puzzle, rules, options, motif, limits, pack);
  if (const Stop stopped = until_stopped([&] { generator.run(); }); stopped != Stop::none) pack.stopped = stopped;
  generator.finish();
  return pack;
}

}  // namespace minflip::detail
