#include <gtest/gtest.h>

#include "design/motif_annealer.hpp"
#include "design/motif_lists.hpp"
#include "design/plain_search.hpp"
#include "design/unique_play.hpp"
#include "model/orbit_set.hpp"

namespace minflip::testing {
namespace {

using namespace detail;

// A symmetry and kept cells at random, and which boards have them, by where the cells are drawn.
class Wishes {
 public:
  Wishes(const Rules& rules, std::uint64_t seed) : rules_(rules), kept_(rules.places(), -1) {
    Random random(seed);
    symmetry = std::array{"", "mirror", "mirror", "turn", "both"}[random.below(5)];
    if (!symmetry.empty() && random.below(2) == 0) return;
    Input::List rows, row;
    for (std::size_t cell = 0; cell < rules.places(); cell++) {
      if (!rules.is_hole(cell) && random.below(symmetry.empty() ? 3 : 5) == 0)
        kept_[cell] = static_cast<int>(random.below(rules.states(cell)));
      row.push_back(kept_[cell] < 0 ? Input() : Input(kept_[cell]));
      if (cell + 1 == rules.places() || rules.topology().spot(cell + 1).column == 0)
        rows.emplace_back(std::exchange(row, {}));
    }
    keep = rows;
  }

  bool met_by(const Values& cells) const {
    for (std::size_t cell = 0; cell < cells.size(); cell++) {
      if (rules_.is_hole(cell)) continue;
      if (kept_[cell] >= 0 && cells[cell] != kept_[cell]) return false;
      for (const bool turned : {false, true}) {
        if (symmetry != "both" && symmetry != (turned ? "turn" : "mirror")) continue;
        if (const auto other = image(cell, turned); !other || cells[*other] != cells[cell]) return false;
      }
    }
    return true;
  }

  void fill(std::optional<Motif>& motif) const {
    motif.emplace(rules_,
                  Motif::Images{symmetry == "mirror" || symmetry == "both", symmetry == "turn" || symmetry == "both"});
    Values cells(kept_.size(), max_states), open(kept_.size(), 2);
    for (std::size_t cell = 0; cell < kept_.size(); cell++)
      kept_[cell] < 0 ? open.set(cell, 1) : cells.set(cell, kept_[cell]);
    motif->keep(cells, open);
  }

  std::string symmetry;
  Input keep;

 private:
  std::optional<std::size_t> image(std::size_t cell, bool turned) const {
    std::vector<double> xs, ys;
    for (std::size_t each = 0; each < rules_.places(); each++)
      if (!rules_.is_hole(each)) {
        xs.push_back(rules_.topology().centre(each).x);
        ys.push_back(rules_.topology().centre(each).y);
      }
    const Point own = rules_.topology().centre(cell);
    const double x = std::ranges::min(xs) + std::ranges::max(xs) - own.x;
    const double y = turned ? std::ranges::min(ys) + std::ranges::max(ys) - own.y : own.y;
    for (std::size_t each = 0; each < rules_.places(); each++)
      if (const Point other = rules_.topology().centre(each);
          !rules_.is_hole(each) && std::hypot(other.x - x, other.y - y) < 0.01)
        return each;
    return std::nullopt;
  }

  const Rules& rules_;
  std::vector<int> kept_;
};

using BoardsByPar = std::map<std::int64_t, std::set<Cells>>;

// Those with no solution are under -1.
BoardsByPar boards_by_par(const PlainSearch& truth, const Wishes& wishes, bool unique) {
  BoardsByPar found;
  for (const Values& cells : truth.boards())
    if (wishes.met_by(cells))
      found[truth.par(cells) >= 0 && unique && !truth.unique(cells) ? -1 : truth.par(cells)].insert(listed(cells));
  return found;
}

Values packed_cells(const Rules& rules, const Cells& cells) {
  Values packed = rules.blank().cells;
  for (std::size_t cell = 0; cell < cells.size(); cell++) packed.set(cell, cells[cell]);
  return packed;
}

void expect_nearest_pars(const Pack& pack, const BoardsByPar& boards, std::int64_t low, std::int64_t high) {
  std::vector<std::int64_t> nearest;
  if (const auto next = boards.lower_bound(low); next != boards.begin() && std::prev(next)->first >= 0)
    nearest.push_back(std::prev(next)->first);
  if (const auto above = boards.upper_bound(high); above != boards.end()) nearest.push_back(above->first);
  EXPECT_EQ(pack.nearest_pars, nearest);
  EXPECT_TRUE(pack.nearest_proved);
}

TEST(Motifs, GenerateFindsEveryBoardAndNoOther) {
  int refused = 0, empty = 0, made = 0;
  for (std::uint64_t seed = 0; seed < 1200; seed++) {
    SCOPED_TRACE(seed);
    const Puzzle puzzle = random_puzzle(seed, seed % 3 == 0);
    const PlainSearch truth(puzzle);
    const Wishes wishes(truth.rules(), seed);
    Random random(seed + 1);
    GenerateOptions options{.par = static_cast<std::int64_t>(random.below(truth.worst_case() + 2)),
                            .count = truth.boards().size() + 1,
                            .seed = seed,
                            .unique = random.below(4) == 0,
                            .symmetry = wishes.symmetry,
                            .keep = wishes.keep};
    const std::int64_t last = options.par + (random.below(4) == 0 ? truth.worst_case() / 2 : 0);
    options.last_par = last;
    const BoardsByPar boards = boards_by_par(truth, wishes, options.unique);
    if (boards.empty()) {
      EXPECT_THROW(generate(puzzle, options), InputError);
      refused++;
      continue;
    }
    OrbitSet unlike(puzzle.spec());
    std::size_t expected = 0;
    Board board = truth.rules().blank();
    for (auto each = boards.lower_bound(options.par); each != boards.upper_bound(last); ++each)
      for (const Cells& cells : each->second) {
        board.cells = packed_cells(truth.rules(), cells);
        expected += unlike.insert(board, 0) ? 0 : 1;
      }

    const Pack pack = generate(puzzle, options);
    ASSERT_EQ(pack.stopped, Stop::none);
    ASSERT_EQ(pack.levels.size(), expected);
    EXPECT_TRUE(std::ranges::is_sorted(pack.levels, {}, &Level::par));
    Checker checker(puzzle);
    for (const Level& level : pack.levels) {
      EXPECT_TRUE(boards.at(level.par).contains(listed(level.board.cells)));
      EXPECT_EQ(checker.check(level.board, level.par).verdict, Verdict::ok);
    }
    if (expected == 0) expect_nearest_pars(pack, boards, options.par, last);
    (expected == 0 ? empty : made)++;
  }
  EXPECT_GT(std::min({refused, empty, made}), 50);
}

class Gatherer final : public Collector {
 public:
  Reply offer(const Values& cells) override { return {boards.insert(listed(cells)).second}; }
  bool full() const override { return false; }

  std::set<Cells> boards;
};

// On puzzles this small, `generate` needs only the first way of listing, and seldom depends on a draw.
TEST(Motifs, EachWayAgreesWithAPlainSearch) {
  std::array<int, 3> ended{};
  int drawn = 0;
  for (std::uint64_t seed = 2000; seed < 2500; seed++) {
    SCOPED_TRACE(seed);
    const PlainSearch truth(random_puzzle(seed, seed % 3 == 0));
    const Rules& rules = truth.rules();
    const Wishes wishes(rules, seed);
    BoardsByPar boards = boards_by_par(truth, wishes, false);
    if (boards.empty()) continue;
    std::optional<Motif> motif;
    wishes.fill(motif);
    const Limits limits;
    Budget budget(limits);
    const std::optional<MotifCode> code = MotifCode::make(rules, *motif, budget);
    if (code && code->bases.empty()) {
      EXPECT_EQ(boards.rbegin()->first, -1);
      continue;
    }
    const Transitions transitions(rules);
    const MotifWords words(rules, *motif, transitions);
    Random random(seed);
    for (const std::int64_t par : {std::max<std::int64_t>(boards.rbegin()->first, 0), truth.worst_case() / 2}) {
      const std::array ways = {&MotifLists::list_boards, &MotifLists::list_layer, &MotifLists::list_words};
      for (std::size_t way = 0; way < ways.size(); way++) {
        MotifLists lists(rules, *motif, code ? &*code : nullptr, words, false, random, budget);
        Gatherer gatherer;
        if (!(lists.*ways[way])(par, 1e9, gatherer)) continue;
        ended[way]++;
        EXPECT_EQ(gatherer.boards, boards[par]) << way;
      }
      if (!code) continue;
      MotifAnnealer annealer(rules, *motif, *code, transitions, nullptr, nullptr);
      double work = 0;
      if (const auto cells = annealer.draw(par, MotifAnnealer::Start::random, 1e5, random, work, budget)) {
        drawn++;
        EXPECT_TRUE(wishes.met_by(*cells));
        EXPECT_GE(truth.par(*cells), 0);
        EXPECT_LE(truth.par(*cells), par);
      }
      if (boards[par].empty()) boards.erase(par);
      if (boards.empty()) break;
    }
  }
  EXPECT_GT(std::min(std::ranges::min(ended), drawn), 100);
}

TEST(Motifs, AForwardSearchTellsUniqueSolutions) {
  std::array<int, 2> told{};
  for (std::uint64_t seed = 3000; seed < 3150; seed++) {
    SCOPED_TRACE(seed);
    const PlainSearch truth(random_puzzle(seed, true));
    if (truth.rules().least_cost() == 0 || !truth.rules().order_matters()) continue;
    const Limits limits;
    Budget budget(limits);
    const Transitions transitions(truth.rules());
    for (const Values& cells : truth.boards()) {
      if (truth.par(cells) < 0) continue;
      double work = 1e9;
      const bool unique = truth.unique(cells);
      EXPECT_EQ(plays_uniquely(truth.rules(), transitions, cells, truth.par(cells), work, budget), unique);
      told[unique ? 1 : 0]++;
    }
  }
  EXPECT_GT(std::ranges::min(told), 200);
}

// The upper half says where the walker is. Each step turns the tile under it, in the lower half.
Puzzle walker(std::size_t side) {
  const std::size_t tiles = side * side;
  std::vector<Move> moves;
  for (std::size_t from = 0; from < tiles; from++)
    for (const std::size_t to : Topology({side, side}).neighbours(from)) {
      Move& move = moves.emplace_back();
      move.changes = {{from, 1}, {to, 1}, {tiles + to, 1}};
      move.when = {{from, 1}};
    }
  return Puzzle::from_moves(2 * tiles, 2, std::move(moves),
                            {.goal = std::string(tiles, '?') + std::string(tiles, '0')});
}

TEST(Motifs, KeepsOneWalkerOnAFloor) {
  const Puzzle puzzle = walker(4);
  const std::string start = "1" + std::string(15, '0');
  for (const bool unique : {false, true}) {
    const Pack pack = generate(puzzle, {.par = 7, .count = 4, .unique = unique, .keep = start + std::string(16, '?')});
    ASSERT_EQ(pack.levels.size(), 4U);
    for (const Level& level : pack.levels) {
      EXPECT_TRUE(puzzle.format(level.board).starts_with(start));
      EXPECT_EQ(Solver(puzzle).solve(level.board).cost, 7);
    }
  }
}

// Its boards do not fit in a word, and its unordered optimum is out of reach.
TEST(Motifs, KeepsOneWalkerOnALargeFloor) {
  const Puzzle puzzle = walker(7);
  const Pack pack =
      generate(puzzle, {.par = 12, .count = 2, .keep = "1" + std::string(48, '0') + std::string(49, '?')});
  ASSERT_EQ(pack.levels.size(), 2U);
  for (const Level& level : pack.levels) EXPECT_EQ(Solver(puzzle).solve(level.board).cost, 12);
}

std::vector<std::int64_t> nearest_pars(const RuleOptions& rules, const GenerateOptions& options) {
  const Pack pack = generate(Puzzle::load("lights-out", rules), options);
  EXPECT_TRUE(pack.levels.empty() && pack.stopped == Stop::none && pack.nearest_proved);
  return pack.nearest_pars;
}

// These sizes have no quiet pattern, so a symmetric board has one solution, which is symmetric.
TEST(Motifs, RulesOutParsAmongTooManyBoardsToSolve) {
  using Pars = std::vector<std::int64_t>;
  EXPECT_EQ(nearest_pars({.size = "8"}, {.par = 21, .symmetry = "mirror"}), (Pars{20, 22}));
  EXPECT_EQ(nearest_pars({.size = "20"}, {.par = 101, .last_par = 103, .symmetry = "both"}), (Pars{100, 104}));
  EXPECT_EQ(nearest_pars({.size = "10"}, {.par = 500, .symmetry = "turn"}), (Pars{100}));
  EXPECT_EQ(nearest_pars({.size = "8", .mode = "lit-only"}, {.par = 21, .symmetry = "mirror"}), (Pars{20, 22}));
  // Two of the 32 pairs of presses. 16 such boards are the same upside down, and 12 of those are turns of each other.
  const Pack pack = generate(Puzzle::load("lights-out", {.size = "8"}), {.par = 4, .count = 999, .symmetry = "mirror"});
  EXPECT_EQ(pack.levels.size(), (32 * 31 / 2 + 16) / 2 - 6);
  EXPECT_EQ(pack.stopped, Stop::none);
}

// A locked cell spoils the symmetry of the rules, and so of the solutions.
TEST(Motifs, TheRulesNeedNotBeSymmetric) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.size = "5", .locked = "01000/00000/00000/00000/00001"});
  Solver solver(puzzle);
  std::map<std::int64_t, std::size_t> boards;
  Board board = Rules(puzzle.spec()).blank();
  for (unsigned half = 0; half < 1 << 13; half++) {
    for (std::size_t cell = 0; cell < 25; cell++) board.cells.set(cell, half >> std::min(cell, 24 - cell) & 1);
    if (const Result result = solver.solve(board); result.has_answer()) boards[result.cost]++;
  }
  for (std::int64_t par = 0; par <= 25; par++) {
    const Pack pack = generate(puzzle, {.par = par, .count = 9999, .symmetry = "turn"});
    EXPECT_EQ(pack.levels.size(), boards[par]) << par;
    EXPECT_EQ(pack.stopped, Stop::none);
  }
}

TEST(Motifs, PiecesGiveEveryBoardAndNoOther) {
  int made = 0;
  for (std::uint64_t seed = 0; seed < 120; seed++) {
    SCOPED_TRACE(seed);
    const Puzzle puzzle =
        Puzzle::load("lights-out", {.size = "3",
                                    .goal = seed % 3 == 0 ? "?00/000/0?1" : "off",
                                    .states = 2 + static_cast<int>(seed % 2),
                                    .pieces = std::array{"11/10,11,1", "111,1/1", "11/11,01/11,1,1"}[seed / 6 % 3]});
    const Rules rules(puzzle.spec());
    const Wishes wishes(rules, seed);
    // The plain pack has one of each board's turns, which may be another than those that qualify.
    OrbitSet unlike(puzzle.spec());
    std::size_t expected = 0;
    const auto par = std::ssize(rules.pieces());
    for (const Level& level : generate(puzzle, {.par = par, .count = 100000}).levels)
      for (const Symmetry& turn : symmetries_of(rules)) {
        Board board = level.board;
        board.cells = turn(board.cells);
        if (wishes.met_by(board.cells) && !unlike.insert(board, 0)) expected++;
      }
    Pack pack;
    try {
      pack = generate(puzzle,
                      {.par = par, .count = 100000, .seed = seed, .symmetry = wishes.symmetry, .keep = wishes.keep});
    } catch (const InputError& error) {
      EXPECT_EQ(error.option(), "keep");
    }
    EXPECT_EQ(pack.levels.size(), expected);
    EXPECT_EQ(pack.stopped, Stop::none);
    Checker checker(puzzle);
    for (const Level& level : pack.levels) {
      EXPECT_TRUE(wishes.met_by(level.board.cells));
      EXPECT_EQ(checker.check(level.board, par).verdict, Verdict::ok);
      made++;
    }
  }
  EXPECT_GT(made, 500);
}

TEST(Motifs, LevelsDoNotDependOnTheThreads) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.size = "19"});
  const GenerateOptions options{.par = 120, .count = 3, .seed = 5, .symmetry = "mirror"};
  const Pack one = generate(puzzle, options, {.threads = 1}), three = generate(puzzle, options, {.threads = 3});
  ASSERT_EQ(one.levels.size(), 3U);
  for (std::size_t i = 0; i < one.levels.size(); i++)
    EXPECT_EQ(one.levels[i].board.cells, three.levels.at(i).board.cells);
}

TEST(Motifs, ObeyTheStopFlag) {
  const std::atomic<bool> stop = true;
  EXPECT_EQ(generate(Puzzle::load(), {.par = 9, .symmetry = "turn"}, {.stop = &stop}).stopped, Stop::signal);
}

}  // namespace
}  // namespace minflip::testing
