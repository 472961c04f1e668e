// Seeded random puzzles: every method against a plain search, and against every other method.
#include "engine/registry.hpp"
#include "engine/support.hpp"
#include "simd/buffer.hpp"

namespace minflip::testing {
namespace {

using Properties = OnEveryTarget;
INSTANTIATE_TEST_SUITE_P(Targets, Properties, ::testing::ValuesIn(simd::supported_targets()));

std::vector<std::string_view> planner_and_methods() {
  std::vector<std::string_view> methods = detail::method_names();
  methods.emplace_back();
  return methods;
}

// The most cells for which a plain search stays quick.
int small_size(int states) { return states == 2 ? 9 : states == 3 ? 6 : states <= 5 ? 4 : 3; }

void expect_true_answers(const Spec& spec, Dice& dice) {
  const Puzzle puzzle = puzzle_of(spec);
  const Rules rules(puzzle.spec());
  for (const Board& board : {random_board(rules, dice), scrambled(rules, dice)}) {
    const Truth truth = search_states(rules, board.cells);
    for (const std::string_view method : planner_and_methods()) {
      SCOPED_TRACE(method);
      if (const auto result = solve_by(puzzle, board, method)) {
        ASSERT_EQ(result->status, truth.cost < 0 ? Status::unsolvable : Status::optimal);
        ASSERT_EQ(result->cost, std::max<std::int64_t>(truth.cost, 0));
        ASSERT_EQ(result->lower_bound, result->cost);
        ASSERT_NO_FATAL_FAILURE(expect_fewest_presses(rules, *result, truth));
      }
      if (const auto result = solve_by(puzzle, board, method, Want::closest)) {
        ASSERT_EQ(result->status, Status::optimal);
        ASSERT_EQ(result->misses, truth.misses);
      }
    }
    const Result any = *solve_by(puzzle, board, "", Want::any);
    ASSERT_EQ(any.status == Status::unsolvable, truth.cost < 0);
    ASSERT_LE(any.lower_bound, std::max<std::int64_t>(truth.cost, 0));
  }
}

TEST_P(Properties, WiringsMatchASearchOfTheStates) {
  for (int round = 0; round < 130; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const int states = round % 3 == 0 ? 2 : dice.between(3, 12), cells = dice.between(1, small_size(states));
    const std::array<std::int64_t, 4> max_costs = {1, 9, 100'000, detail::max_move_cost};  // each width of score
    Spec spec = random_wiring(dice, states, cells, dice.between(1, cells + small_size(states)), dice.between(2, 3),
                              max_costs[round % 4]);
    add_random_goal(spec, dice);
    ASSERT_NO_FATAL_FAILURE(expect_true_answers(spec, dice));
  }
}

TEST_P(Properties, GridsMatchASearchOfTheStates) {
  for (int round = 0; round < 130; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const int states = round % 2 == 0 ? 2 : dice.between(3, 6), rows = dice.between(1, 3);
    ASSERT_NO_FATAL_FAILURE(
        expect_true_answers(random_grid(dice, states, rows, dice.between(1, small_size(states) / rows)), dice));
  }
}

TEST_P(Properties, OrderedPuzzlesMatchASearchOfTheStates) {
  for (int round = 0; round < 50; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const int states = dice.between(2, 4), cells = dice.between(2, small_size(states) - 1);
    Spec spec = random_grid(dice, states, 2, cells / 2);
    spec.mode = detail::Mode::lit_only;
    if (round % 2 == 0) {
      spec = random_wiring(dice, states, cells, dice.between(2, 8), 2, round % 4 == 0 ? 5 : 1);
      add_random_goal(spec, dice);
      for (Move& move : spec.moves) move.when.emplace_back(dice.between(0, cells - 1), dice.between(0, states - 1));
    }
    ASSERT_NO_FATAL_FAILURE(expect_true_answers(spec, dice));
  }
}

std::vector<std::vector<int>> shortest_by_trying_all(const Rules& rules, const Board& board) {
  const detail::Referee referee(rules.shared_spec(), board);
  std::map<std::int64_t, std::vector<std::vector<int>>> by_cost;
  Values presses(rules.moves(), rules.states());
  for (std::size_t move = rules.moves(); move > 0;) {
    if (const auto outcome = referee.replay(board.cells, presses); outcome && outcome->misses == 0)
      by_cost[outcome->cost].push_back(listed(presses));
    for (move = rules.moves(); move > 0; move--) {
      presses.set(move - 1, (presses[move - 1] + 1) % rules.states());
      if (presses[move - 1] != 0) break;
    }
  }
  return by_cost.begin()->second;
}

TEST_P(Properties, AllShortestSolutionsAreListedInOrder) {
  for (int round = 0; round < 60; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const int states = round % 2 == 0 ? 2 : dice.between(3, 6);
    Spec spec = random_wiring(dice, states, dice.between(1, 3), small_size(states) + 1, 2, round % 3 + 1);
    if (round % 4 == 0) spec = grid(dice.between(2, 3), 3, dice.one_in(2) ? Shape::row_and_column : Shape::cross);
    add_random_goal(spec, dice);
    const Puzzle puzzle = puzzle_of(spec);
    const Rules rules(puzzle.spec());
    const Board board = scrambled(rules, dice);
    const auto truth = shortest_by_trying_all(rules, board);
    for (const std::string_view method : planner_and_methods())
      if (const auto result = solve_by(puzzle, board, method, Want::all)) {
        std::vector<std::vector<int>> solutions(result->solutions.size());
        std::ranges::transform(result->solutions, solutions.begin(), listed);
        ASSERT_EQ(solutions, truth) << method;
      }
    ASSERT_EQ(Solver(puzzle).solve(board, {.want = Want::all}).solution_count, truth.size());
    // One search counts them too, on a small board of two states.
    const std::optional<std::uint64_t> counted = Solver(puzzle).solve(board).solution_count;
    if (counted || (rules.states() == 2 && rules.unit_costs())) {
      ASSERT_EQ(counted, truth.size());
    }
    const Result cut = Solver(puzzle).solve(board, {.want = Want::all, .max_solutions = 2});
    ASSERT_EQ(cut.solutions.size(), std::min<std::size_t>(truth.size(), 2));
    ASSERT_EQ(cut.stopped, truth.size() > 2 ? Stop::count : Stop::none);
  }
}

// Too large for a plain search. A wrong answer or certificate fails its replay, and `solve` then throws.
TEST_P(Properties, ChasingAgreesWithTheSameMovesListed) {
  for (int round = 0; round < 40; round++) {
    SCOPED_TRACE(seed(round));
    Dice dice(seed(round));
    const int states = round % 2 == 0 ? 2 : round % 5 == 0 ? 256 : dice.between(3, 12);
    Spec spec = random_grid(dice, states, dice.between(1, round % 8 == 0 ? 70 : 12), dice.between(1, 12));
    const Puzzle puzzle = puzzle_of(spec);
    const Rules rules(puzzle.spec());
    spec.shapes.clear();
    spec.stencil.reset();
    for (std::size_t move = 0; move < rules.moves(); move++) {
      spec.moves.emplace_back();
      for (const auto& [cell, step] : rules.changes(move)) spec.moves.back().changes.emplace_back(cell, step);
    }
    const auto solvable = [](const Puzzle& which, const Board& board) {
      return solve_by(which, board, "", Want::any)->status != Status::unsolvable;
    };
    const Board board = random_board(rules, dice);
    ASSERT_EQ(solvable(puzzle, board), solvable(puzzle_of(spec), board));
    ASSERT_TRUE(solvable(puzzle, scrambled(rules, dice)));
  }
}

void expect_agreement(const Spec& spec, const std::vector<std::string_view>& methods, std::uint64_t seed,
                      int presses = -1) {
  Dice dice(seed);
  const Puzzle puzzle = puzzle_of(spec);
  const Board board = scrambled(Rules(puzzle.spec()), dice, presses);
  const Result planned = Solver(puzzle).solve(board, {.want = Want::all});
  ASSERT_EQ(planned.status, Status::optimal);
  for (const std::string_view method : methods) {
    SCOPED_TRACE(::testing::Message() << spec.rows << "x" << spec.columns << " by " << method << ", seed " << seed);
    const auto one = solve_by(puzzle, board, method);
    ASSERT_TRUE(one);
    EXPECT_EQ(one->status, Status::optimal);
    EXPECT_EQ(one->cost, planned.cost);
    if (method != "table" && planned.stopped == Stop::none) {
      EXPECT_TRUE(solve_by(puzzle, board, method, Want::all)->solutions == planned.solutions);
    }
  }
}

TEST_P(Properties, QuartersAgreeWithTheOtherMethods) {
  for (const auto& [rows, columns] :
       {std::pair(9, 9), {16, 16}, {19, 19}, {14, 19}, {11, 23}, {30, 30}, {23, 47}, {33, 33}})
    for (int round = 0; round < 4; round++) {
      Spec spec = grid(rows, columns);
      if (round == 1) spec.goal.kind = Goal::Kind::uniform;
      expect_agreement(spec, {"quarters", "transform"}, seed(round), round == 2 ? rows : -1);
    }
  for (int round = 0; round < 12; round++) {  // open cells, holes and tori make the classes uneven
    Dice dice(seed(round));
    Spec spec = grid(round % 2 == 0 ? 10 : 9, round % 2 == 0 ? 10 : 19);
    spec.wrap = round % 2 == 0;
    if (round % 3 == 0) (spec.holes = Values(spec.rows * spec.columns, 2)).set(dice.between(0, 99), 1);
    add_random_goal(spec, dice);
    expect_agreement(spec, {"quarters", "transform"}, seed(round));
  }
}

TEST_P(Properties, MethodsAgreeOnDenseAndSparseWiring) {
  for (int round = 0; round < 6; round++) {
    Dice dice(seed(round));
    expect_agreement(random_wiring(dice, 2, 16, 32, 2), {"table", "walk", "transform", "split", "information-sets"},
                     seed(round));
    expect_agreement(random_wiring(dice, 2, 130, 144, 2), {"walk", "transform", "information-sets"}, seed(round), 30);
    expect_agreement(random_wiring(dice, 2, 30, 44, 8, 50), {"walk", "transform", "split"}, seed(round));
    expect_agreement(random_wiring(dice, 3, 12, 20, 3), {"walk", "split", "information-sets"}, seed(round));
    expect_agreement(random_wiring(dice, 6, 8, 12, 3, round + 1), {"walk", "split", "information-sets"}, seed(round));
  }
  expect_agreement(grid(9, 11, Shape::row_and_column), {"split", "transform"}, seed(0));
  expect_agreement(grid(19, 19), {"walk", "information-sets"}, seed(0), 40);
}

template <typename Score>
void expect_plain_transform(Dice& dice, unsigned bits) {
  std::vector<simd::Term> terms(dice.between(1, 12));
  for (simd::Term& term : terms)
    term = {dice.raw(), dice.between(-900, 900) * (std::int64_t{1} << (8 * sizeof(Score) - 16))};
  const std::size_t size = std::size_t{1} << bits;
  std::ranges::sort(terms, {}, [&](const simd::Term& term) { return term.column % size; });
  const std::uint64_t first = dice.raw() << bits;
  std::vector<Score> plain(size);
  for (std::size_t i = 0; i < size; i++)
    for (const simd::Term& term : terms)
      plain[i] += std::popcount(term.column & (first + i)) % 2 == 0 ? term.weight : -term.weight;

  simd::Buffer<Score> scores(size);
  simd::kernels().scores<Score>().walsh(terms, bits, first, scores.data(), nullptr);
  EXPECT_TRUE(std::equal(plain.begin(), plain.end(), scores.data())) << bits;
  simd::Selection selection{plain[dice.raw() % size]};
  simd::kernels().scores<Score>().walsh(terms, bits, first, scores.data(), &selection);
  EXPECT_EQ(std::ssize(selection.hits),
            std::ranges::count_if(plain, [&](Score value) { return value >= selection.floor; }));
  EXPECT_TRUE(std::ranges::all_of(selection.hits, [&](const simd::Hit& hit) { return plain[hit.index] == hit.value; }));
}

TEST_P(Properties, TheTransformMatchesItsDefinitionAtEverySize) {
  Dice dice(seed(0));
  for (unsigned bits = 0; bits <= 16; bits++) {
    expect_plain_transform<std::int16_t>(dice, bits);
    expect_plain_transform<std::int32_t>(dice, bits);
    expect_plain_transform<std::int64_t>(dice, bits);
  }
}

}  // namespace
}  // namespace minflip::testing
