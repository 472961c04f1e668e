#include <gtest/gtest.h>

#include "design/census.hpp"
#include "design/class_table.hpp"
#include "design/plain_search.hpp"
#include "design/subspace_search.hpp"
#include "model/orbit_set.hpp"

namespace minflip::testing {
namespace {

using namespace detail;
using Texts = std::vector<std::string>;

TEST(Analyze, AgreesWithAPlainSearch) {
  for (std::uint64_t seed = 0; seed < 900; seed++) {
    SCOPED_TRACE(seed);
    const Puzzle puzzle = random_puzzle(seed, seed % 3 == 0);
    const PlainSearch truth(puzzle);
    const Analysis facts = analyze(puzzle);
    ASSERT_EQ(facts.distribution, truth.distribution());
    const auto solvable = std::ranges::count_if(truth.boards(), [&](auto& cells) { return truth.par(cells) >= 0; });
    EXPECT_EQ(facts.solvable_boards, std::to_string(solvable));
    EXPECT_EQ(facts.one_in.value_or(""),
              truth.boards().size() % solvable == 0 ? std::to_string(truth.boards().size() / solvable) : "");
    EXPECT_EQ(facts.worst_case, truth.worst_case());
    EXPECT_EQ(truth.par(facts.hardest->cells), truth.worst_case());
    EXPECT_EQ(facts.stopped, Stop::none);

    const Analysis brief = analyze(puzzle, {.distribution = false});
    ASSERT_EQ(brief.worst_case, truth.worst_case());
    EXPECT_EQ(truth.par(brief.hardest->cells), truth.worst_case());
  }
}

// By a table of the classes.
Texts distribution_of(const ClassTable& table) {
  std::vector<int> counts;
  for (std::size_t index = 0; index < table.size(); index++) {
    counts.resize(std::max<std::size_t>(counts.size(), table.par(index) + 1));
    counts[table.par(index)]++;
  }
  Texts texts(counts.size());
  std::ranges::transform(counts, texts.begin(), [](int count) { return std::to_string(count); });
  return texts;
}

// The classes by par, and a worst case. With no room for a table, that takes the walk.
std::pair<Texts, WorstCase> walked(const Rules& rules, const Quotient& part, Budget& budget) {
  std::vector<WorstCase> worsts = {worst_case_bounds(part)};
  const Decomposition pieces{{Code({part.states(), 0})}, {part}};
  return {take_census(rules, pieces, {}, worsts, {1e10, 0}, budget).value(), worsts[0]};
}

TEST(Analyze, TheSearchOfSubspacesAgreesWithTheTable) {
  const Limits limits;
  Budget budget(limits);
  int searched = 0;
  for (std::uint64_t seed = 0; seed < 400; seed++) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::size_t cells = 2 + random.below(10);
    std::vector<Move> moves(cells + 1 + random.below(8));
    for (Move& move : moves) {
      move.cost = seed % 3 == 0 ? 1 + static_cast<std::int64_t>(random.below(5)) : 1;
      for (std::size_t cell = 0; cell < cells; cell++) move.changes.emplace_back(cell, random.below(2));
    }
    const Rules rules(Puzzle::from_moves(cells, 2, moves).spec());
    for (const Quotient& part : decompose(quotient_of(rules, LinearSystem(rules, budget), budget), budget).parts) {
      if (!SubspaceSearch::applies(part)) continue;
      searched++;
      const std::int64_t worst = std::ssize(distribution_of(ClassTable(rules, part, budget))) - 1;
      SubspaceSearch search(part, budget);
      double work = 1e9;
      EXPECT_FALSE(search.seek(worst + 1, work));
      const Counts witness = search.seek(worst, work).value();
      std::int64_t par = part.cost(witness);
      for (std::size_t word = 0; word < part.column(0).size(); word++) {
        Counts other = witness;
        for (std::size_t i = 0; i < other.size(); i++) other[i] ^= part.column(i)[word];
        par = std::min(par, part.cost(other));
      }
      EXPECT_EQ(par, worst);
    }
  }
  EXPECT_GT(searched, 200);
}

TEST(Analyze, ProvesTheWorstCasesOf9x9And16x16) {
  for (const auto& [side, worst] : {std::pair(9, 37), {11, 65}, {16, 124}}) {
    const Puzzle puzzle = Puzzle::load("lights-out", {.size = std::to_string(side)});
    const Analysis facts = analyze(puzzle, {.distribution = false});
    ASSERT_EQ(facts.worst_case, worst);
    EXPECT_EQ(Solver(puzzle).solve(*facts.hardest).cost, worst);
  }
}

TEST(Analyze, TheWalkTheTableAndTheBoundsAgree) {
  const Limits limits;
  Budget budget(limits);
  int walks = 0;
  for (std::uint64_t seed = 1000; seed < 1750; seed++) {
    SCOPED_TRACE(seed);
    const Rules rules(random_puzzle(seed, false).spec());
    if (rules.mixed()) continue;
    const Quotient part = quotient_of(rules, LinearSystem(rules, budget), budget);
    const ClassTable table(rules, part, budget);
    const Texts expected = distribution_of(table);
    std::int64_t deepest_unique = -1;
    for (std::size_t index = 0; index < table.size(); index++) {
      if (table.unique(index)) deepest_unique = std::max(deepest_unique, table.par(index));
    }
    WorstCase worst = worst_case_bounds(part);
    EXPECT_LE(worst.low, std::ssize(expected) - 1);
    EXPECT_GE(worst.high, std::ssize(expected) - 1);
    if (!part.listable(4096)) continue;
    walks++;
    EXPECT_EQ(walked(rules, part, budget).first, expected);
    tighten(worst, rules, part, true, {1e10, 0}, budget);
    EXPECT_EQ(worst.low, deepest_unique);
    EXPECT_EQ(worst.high, deepest_unique);
  }
  EXPECT_GT(walks, 500);
}

// Large enough for the walk to be shared out and to use its table of leaves.
TEST(Analyze, TheLongWalkAgreesWithTheTable) {
  const Limits limits{.threads = 3};
  Budget budget(limits);
  Random random(1);
  for (const auto [states, cells, count] : {std::array<std::size_t, 3>{2, 22, 28}, {3, 14, 18}, {4, 11, 14}}) {
    std::vector<Move> moves(count);
    for (Move& move : moves) {
      move.cost = 1 + static_cast<std::int64_t>(random.below(2));
      move.reversible = states == 4 && random.below(2) == 0;
      for (std::size_t cell = 0; cell < cells; cell++) move.changes.emplace_back(cell, random.below(states));
    }
    const Rules rules(Puzzle::from_moves(cells, static_cast<int>(states), moves).spec());
    const Quotient part = quotient_of(rules, LinearSystem(rules, budget), budget);
    const ClassTable table(rules, part, budget);
    const Texts expected = distribution_of(table);
    const auto [counted, hardest] = walked(rules, part, budget);
    EXPECT_EQ(counted, expected);
    EXPECT_EQ(part.cost(*hardest.witness), std::ssize(expected) - 1);
    WorstCase worst = worst_case_bounds(part);
    tighten(worst, rules, part, false, {1e10, 0}, budget);
    EXPECT_TRUE(worst.exact());
    EXPECT_EQ(worst.high, std::ssize(expected) - 1);
  }
}

TEST(Analyze, GivesThePublishedDistributionOfTheToy) {  // OEIS A079873
  const Analysis facts = analyze(Puzzle::load(), {.patterns = 9});
  EXPECT_EQ(facts.distribution, (Texts{"1", "25", "300", "2300", "12650", "53130", "176176", "467104", "982335",
                                       "1596279", "1935294", "1684446", "1004934", "383670", "82614", "7350"}));
  EXPECT_EQ(facts.one_in, "4");
  EXPECT_EQ(facts.patterns.size(), 2U);
}

TEST(Analyze, BigCountsAddUpOnAnyNumberOfThreads) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.size = "17"});
  const Analysis one = analyze(puzzle, {}, {.threads = 1}), three = analyze(puzzle, {}, {.threads = 3});
  EXPECT_EQ(one.distribution, three.distribution);
  EXPECT_EQ(one.hardest->cells, three.hardest->cells);
  EXPECT_EQ(Solver(puzzle).solve(*one.hardest).cost, one.worst_case);
  constexpr std::uint64_t prime = 1'000'000'007;
  const auto residue = [](const std::string& decimal) {
    std::uint64_t rest = 0;
    for (const char digit : decimal) rest = (10 * rest + (digit - '0')) % prime;
    return rest;
  };
  std::uint64_t sum = 0, power = 1;
  for (const std::string& count : *one.distribution) sum = (sum + residue(count)) % prime;
  for (int i = 0; i < 287; i++) power = 2 * power % prime;
  EXPECT_EQ(sum, power);
  EXPECT_EQ(residue(*one.solvable_boards), power);
}

TEST(Analyze, TheGoalLeavesTheQuietPatternsAlone) {
  for (const char* goal : {"off", "uniform", "???0/0000/0000/000?"}) {
    const Analysis facts = analyze(Puzzle::load("lights-out", {.size = "4", .goal = goal}), {.quick = true});
    EXPECT_EQ(facts.quiet_patterns, "16");
    EXPECT_EQ(facts.nullity, 4U);
    EXPECT_FALSE(facts.worst_case || facts.worst_case_bounds);
  }
  EXPECT_FALSE(analyze(Puzzle::load("alien-tiles"), {.quick = true}).nullity);
}

TEST(Analyze, SaysWhatIsOutOfReach) {
  const Analysis facts = analyze(Puzzle::load("lights-out", {.size = "30"}));
  EXPECT_EQ(facts.stopped, Stop::count);
  EXPECT_FALSE(facts.worst_case || facts.distribution || facts.hardest);
  EXPECT_LT(facts.worst_case_bounds->first, facts.worst_case_bounds->second);

  const Analysis vast = analyze(Puzzle::load("lights-out", {.size = "600"}));
  EXPECT_FALSE(vast.solvable_boards || vast.distribution);
  EXPECT_EQ(vast.worst_case, 360000);
}

TEST(Design, ObeysTheStopFlag) {
  const std::atomic<bool> stop = true;
  EXPECT_EQ(analyze(Puzzle::load("lights-out-cube"), {}, {.stop = &stop}).stopped, Stop::signal);
  EXPECT_EQ(generate(Puzzle::load(), {.par = 9}, {.stop = &stop}).stopped, Stop::signal);
}

std::size_t count_unlike(const Puzzle& puzzle, const std::vector<Board>& boards, bool shifted = true) {
  OrbitSet seen(puzzle.spec(), shifted);
  return std::ranges::count_if(boards, [&](const Board& board) { return !seen.insert(board, 0); });
}

void expect_every_board(const Puzzle& puzzle, const PlainSearch& truth, GenerateOptions options) {
  std::vector<Board> expected;
  std::int64_t largest = -1;
  for (const Values& cells : truth.boards()) {
    if (truth.par(cells) < 0 || (options.unique && !truth.unique(cells))) continue;
    largest = std::max(largest, truth.par(cells));
    if (truth.par(cells) < options.par || truth.par(cells) > options.last_par.value_or(options.par)) continue;
    expected.push_back(truth.rules().blank());
    expected.back().cells = cells;
  }
  const std::size_t unlike = count_unlike(puzzle, expected);
  for (const std::size_t count : {expected.size() + 1, std::max<std::size_t>(unlike, 1)}) {
    options.count = count;
    const Pack pack = generate(puzzle, options);
    ASSERT_EQ(pack.stopped, Stop::none);
    ASSERT_EQ(pack.levels.size(), std::min(count, count_unlike(puzzle, expected, false)));
    EXPECT_TRUE(std::ranges::is_sorted(pack.levels, {}, &Level::par));
    Checker checker(puzzle);
    std::vector<Board> boards;
    for (const Level& level : pack.levels) {
      EXPECT_EQ(truth.par(level.board.cells), level.par);
      EXPECT_TRUE(std::ranges::count(expected, level.board.cells, &Board::cells) == 1);
      EXPECT_EQ(checker.check(level.board, level.par).verdict, Verdict::ok);
      boards.push_back(level.board);
    }
    EXPECT_EQ(count_unlike(puzzle, boards), unlike);
    if (expected.empty()) {
      EXPECT_EQ(pack.largest_par.value_or(-1), largest);
    }
  }
}

TEST(Generate, FindsEveryBoardAndNoOther) {
  for (std::uint64_t seed = 2000; seed < 2600; seed++) {
    SCOPED_TRACE(seed);
    const Puzzle puzzle = random_puzzle(seed, seed % 3 == 0);
    const PlainSearch truth(puzzle);
    const std::int64_t worst = truth.worst_case();
    GenerateOptions options{.par = std::array{worst, worst, worst / 2, worst + 1, worst - worst / 3}[seed % 5],
                            .seed = seed,
                            .unique = seed / 5 % 2 == 0};
    if (seed % 5 == 4) options.last_par = worst + 2;
    expect_every_board(puzzle, truth, options);
  }
}

TEST(Generate, FindsAllOfTheRarestPar) {
  const Pack pack = generate(Puzzle::load(), {.par = 15, .count = 8000});
  std::set<std::uint32_t> images;
  for (const Level& level : pack.levels)
    for (int turn = 0; turn < 8; turn++) {
      std::uint32_t image = 0;
      for (int cell = 0; cell < 25; cell++) {
        const int row = (turn & 1) != 0 ? 4 - cell / 5 : cell / 5, column = (turn & 2) != 0 ? 4 - cell % 5 : cell % 5;
        image |= level.board.cells[cell] << ((turn & 4) != 0 ? 5 * column + row : 5 * row + column);
      }
      EXPECT_TRUE(images.insert(image).second || turn != 0);
    }
  EXPECT_EQ(images.size(), 7350U);
  EXPECT_EQ(pack.stopped, Stop::none);
}

TEST(Generate, SpreadsARangeEvenly) {
  std::map<std::int64_t, int> levels;
  for (const Level& level : generate(Puzzle::load(), {.par = 3, .last_par = 15, .count = 100}).levels)
    levels[level.par]++;
  EXPECT_EQ(levels.size(), 13U);
  for (const auto& [par, count] : levels) EXPECT_TRUE(count == 7 || count == 8) << par;
}

TEST(Generate, LearnsTheWordsOfALargeKernel) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.size = "19"});
  const GenerateOptions options{.par = 140, .count = 3, .seed = 5, .unique = true};
  const Pack one = generate(puzzle, options, {.threads = 1}), three = generate(puzzle, options, {.threads = 3});
  ASSERT_EQ(one.levels.size(), 3U);
  for (std::size_t i = 0; i < one.levels.size(); i++) {
    const Result result = Solver(puzzle).solve(one.levels[i].board, {.want = Want::all});
    EXPECT_EQ(result.cost, 140);
    EXPECT_EQ(result.solutions.size(), 1U);
    EXPECT_EQ(one.levels[i].board.cells, three.levels.at(i).board.cells);
  }
}

bool alike(const RuleOptions& options, const char* first, const char* second) {
  Checker checker(Puzzle::load("lights-out", options));
  EXPECT_NE(checker.check(first).verdict, Verdict::invalid);
  return checker.check(second).duplicate_of == 1U;
}

TEST(Check, CountsOnlyTheTurnsThatKeepTheRulesAndTheGoal) {
  EXPECT_TRUE(alike({}, "110/000/000", "000/001/001"));
  EXPECT_FALSE(alike({}, "110/000/000", "000/011/000"));
  EXPECT_TRUE(alike({}, "110/000", "01/01/00"));
  EXPECT_TRUE(alike({}, "_10/000", "000/01_"));
  EXPECT_FALSE(alike({}, "_10/000", "010/000"));
  EXPECT_TRUE(alike({.states = 3}, "210/000/000", "000/001/002"));
  EXPECT_FALSE(alike({.states = 3}, "210/000/000", "000/002/001"));
  EXPECT_TRUE(alike({.press = "rows"}, "111/000/000", "000/000/111"));
  EXPECT_FALSE(alike({.press = "rows"}, "111/000/000", "100/100/100"));
  EXPECT_TRUE(alike({.goal = "1?0/?00/000"}, "010/000/000", "000/100/000"));
  EXPECT_FALSE(alike({.goal = "1?0/000/000"}, "010/000/000", "000/100/000"));
  EXPECT_FALSE(alike({.mask = "_00/000/000"}, "_10/000/000", "_00/000/010"));
}

TEST(Check, GivesTheFirstVerdictThatApplies) {
  Checker checker(Puzzle::load("lights-out", {.size = "5"}));
  const char* corner = "11000/10000/00000/00000/00000";
  EXPECT_EQ(checker.check("11/10").verdict, Verdict::invalid);
  EXPECT_EQ(checker.check(corner, 1).verdict, Verdict::ok);
  EXPECT_EQ(checker.check(corner, 2).verdict, Verdict::wrong_par);
  EXPECT_EQ(checker.check(corner).duplicate_of, 2U);
  for (int again = 0; again < 2; again++)
    EXPECT_EQ(checker.check("10000/00000/00000/00000/00000", 3).verdict, Verdict::unsolvable);
}

}  // namespace
}  // namespace minflip::testing
