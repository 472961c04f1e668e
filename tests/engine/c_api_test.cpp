// The C API against the C++ one, and under misuse. The sanitizer builds show that nothing leaks.
#include <filesystem>
#include <fstream>
#include <thread>

#include "engine/support.hpp"
#include "minflip/front_end.hpp"
#include "minflip/minflip.h"

namespace minflip::testing {
namespace {

class CApi : public ::testing::Test {
 protected:
  ~CApi() override { minflip_free(solver); }

  void set(const char* name, const char* value) {
    EXPECT_EQ(minflip_set(solver, name, value), MINFLIP_OK) << minflip_error(solver);
  }
  void expect_refusal(int status, std::string_view words) {
    EXPECT_EQ(status, MINFLIP_BAD_INPUT) << words;
    EXPECT_NE(std::string_view(minflip_error(solver)).find(words), std::string_view::npos) << minflip_error(solver);
  }
  int check(std::string_view pack) { return minflip_check(solver, pack.data(), pack.size()); }
  int solve_endless() {  // 2^128 solutions
    const std::vector<std::uint8_t> cells(159 * 159, 1);
    return minflip_solve_cells(solver, cells.data(), 159, 159);
  }

  minflip_solver* const solver = minflip_new();
};

TEST_F(CApi, CountersHaveNumbersPast32Bits) {
  for (const auto& [name, value] : {std::pair("ends", "none"), {"moves", "11/01"}, {"goal", "5 7"}}) set(name, value);
  const std::int64_t cells[] = {-999'999'999'995, -1'000'000'000'000}, past[] = {0, 1'000'000'000'001};
  ASSERT_EQ(minflip_solve_numbers(solver, cells, 1, 2), MINFLIP_OPTIMAL);
  EXPECT_EQ(minflip_cost(solver), 1'000'000'000'007);
  EXPECT_EQ(minflip_press_count(solver, 0), 1'000'000'000'000);
  EXPECT_EQ(minflip_presses(solver, 0), UINT32_MAX);
  EXPECT_EQ(minflip_presses(solver, 1), 7U);
  EXPECT_EQ(minflip_piece_count(solver), 0U);
  const std::uint8_t bytes[] = {1, 2};
  ASSERT_EQ(minflip_solve_cells(solver, bytes, 1, 2), MINFLIP_OPTIMAL);
  EXPECT_EQ(minflip_cost(solver), 5);
  expect_refusal(minflip_solve_numbers(solver, past, 1, 2), "10^12");
  expect_refusal(minflip_solve_numbers(solver, nullptr, 1, 2), "null");
}

TEST_F(CApi, PiecesHaveTheirPlacesAndLevelsWithNoPar) {
  set("pieces", "11,1/1");
  const std::int64_t cells[] = {0, 1, 1, 1, 0, 0, 1, 0, 0}, negative[] = {0, -1};
  ASSERT_EQ(minflip_solve_numbers(solver, cells, 3, 3), MINFLIP_OPTIMAL);
  ASSERT_EQ(minflip_piece_count(solver), 2U);
  EXPECT_EQ(std::pair(minflip_piece_row(solver, 0), minflip_piece_column(solver, 0)),
            (std::pair<int64_t, int64_t>(0, 1)));
  EXPECT_EQ(std::pair(minflip_piece_row(solver, 1), minflip_piece_column(solver, 1)),
            (std::pair<int64_t, int64_t>(1, 0)));
  EXPECT_EQ(minflip_piece_row(solver, 2), -1);
  EXPECT_EQ(minflip_piece_column(nullptr, 0), -1);
  expect_refusal(minflip_solve_numbers(solver, negative, 1, 2), "states are 0 to 1");
  ASSERT_EQ(minflip_generate(solver), MINFLIP_OK);
  EXPECT_EQ(minflip_level_par(solver, 0), 2);
}

TEST_F(CApi, EveryBuiltInPuzzleHasTheLevelsAndAnswersOfCppAndItsHintsLeadToTheGoal) {
  for (const auto& [name, value] : {std::pair("par", "4"), {"count", "2"}, {"seed", "7"}}) set(name, value);
  for (const std::string& name : Puzzle::built_in_names()) {
    SCOPED_TRACE(name);
    set("puzzle", name.c_str());
    const Puzzle puzzle = Puzzle::built_in(name);
    if (puzzle.describe().counters || !puzzle.describe().pieces.empty()) continue;  // they have no levels of this par
    const Pack pack = generate(puzzle, {.par = 4, .count = 2, .seed = 7});
    ASSERT_EQ(minflip_generate(solver), MINFLIP_OK);
    EXPECT_EQ(minflip_json(solver), to_json(puzzle, pack));
    ASSERT_EQ(minflip_level_count(solver), 2U);

    Game game(puzzle, pack.levels[1].board);
    const Result result = Solver(puzzle).solve(game.board());
    ASSERT_EQ(minflip_solve(solver, minflip_level_board(solver, 1)), MINFLIP_OPTIMAL);
    EXPECT_EQ(minflip_json(solver), to_json(result));
    ASSERT_EQ(minflip_move_count(solver), result.presses.size());
    for (std::size_t move = 0; move < result.presses.size(); move++)
      EXPECT_EQ(minflip_presses(solver, move), result.presses[move]);
    std::vector<std::uint32_t> sequence;
    while (minflip_sequence(solver, sequence.size()) >= 0)
      sequence.push_back(minflip_sequence(solver, sequence.size()));
    EXPECT_EQ(sequence, result.sequence.value_or(std::vector<std::uint32_t>()));

    std::vector<std::uint8_t> cells(minflip_level_cells(solver, 1, nullptr, 0));
    minflip_level_cells(solver, 1, cells.data(), cells.size());
    for (std::int64_t left = minflip_level_par(solver, 1);; left -= game.press(minflip_hint(solver))) {
      if (left != 4)
        for (std::size_t cell = 0; cell < cells.size(); cell++) cells[cell] = game.board().cells[cell];
      ASSERT_EQ(minflip_solve_cells(solver, cells.data(), game.board().rows, game.board().columns), MINFLIP_OPTIMAL);
      ASSERT_EQ(minflip_cost(solver), left);
      if (minflip_hint(solver) < 0) break;
    }
    EXPECT_TRUE(game.wrong_cells().empty());
  }
}

TEST_F(CApi, CellsOfAnyNumberAreReadAsTheirText) {
  Dice dice(16);
  for (std::size_t columns = 1; columns < 140; columns++) {
    std::vector<std::uint8_t> cells(columns);
    std::string text;
    set("size", ("1x" + std::to_string(columns)).c_str());
    for (std::uint8_t& cell : cells) text += static_cast<char>('0' + (cell = dice.raw() % 2));
    ASSERT_GT(minflip_solve(solver, text.c_str()), 0);
    const std::string expected = minflip_json(solver);
    ASSERT_GT(minflip_solve_cells(solver, cells.data(), 1, columns), 0);
    EXPECT_EQ(minflip_json(solver), expected);
    const std::size_t bad = dice.raw() % columns;
    cells[bad] = 2;
    expect_refusal(minflip_solve_cells(solver, cells.data(), 1, columns), "cell " + std::to_string(bad) + " is 2");
  }
}

TEST_F(CApi, OptionsHoldUntilTheyAreChangedOrTakenAway) {
  expect_refusal(minflip_solve(solver, "111111111"), "3x3");
  EXPECT_EQ(minflip_solve(solver, "10"), MINFLIP_UNSOLVABLE);
  EXPECT_STREQ(minflip_warnings(solver), "");
  EXPECT_EQ(minflip_cost(solver), -1);
  set("closest", "true");
  EXPECT_EQ(minflip_solve(solver, "10"), MINFLIP_OPTIMAL);
  EXPECT_EQ(minflip_misses(solver), 1);
  expect_refusal(minflip_set(solver, "any", "true"), "together");
  set("closest", "false");
  set("goal", "01");
  EXPECT_EQ(minflip_solve(solver, "10"), MINFLIP_OPTIMAL);
  set("goal", nullptr);
  set("mask", "0_");
  const std::array<std::uint8_t, 2> cells = {1, 200};
  EXPECT_EQ(minflip_solve_cells(solver, cells.data(), 1, 2), MINFLIP_OPTIMAL);
  EXPECT_EQ(minflip_solve(solver, "2:edb7,f"), MINFLIP_OPTIMAL);
  EXPECT_EQ(minflip_cost(solver), 4);
}

TEST_F(CApi, RulesComeAsTextAsUtf16OrFromAPathInUtf8) {
  const std::string rules = "states = 3\nstart = \"1\"\n[grid]\n";
  const auto expect_rules = [&] {
    EXPECT_EQ(minflip_solve(solver, nullptr), MINFLIP_OPTIMAL) << minflip_error(solver);
    EXPECT_EQ(minflip_cost(solver), 2);
    set("puzzle", "merlin");
  };
  set("rules", rules.c_str());
  expect_rules();

  std::string wide = "\xFF\xFE";
  for (const char character : rules) wide += {character, '\0'};
  EXPECT_EQ(minflip_set_bytes(solver, "rules", wide.data(), wide.size()), MINFLIP_OK);
  expect_rules();

  const std::string path = ::testing::TempDir() + "minflip-пазл-灯-" + std::to_string(std::random_device()()) + ".toml";
  const std::filesystem::path file(std::u8string(path.begin(), path.end()));
  std::ofstream(file) << rules;
  set("puzzle", path.c_str());
  expect_rules();
  std::filesystem::remove(file);
}

TEST_F(CApi, LevelsAreCheckedAndAvoidedAndAnImpossibleParIsNoError) {
  ASSERT_EQ(check(R"({"board": "11/11", "par": 3, "stars": 2}
                     {"board": "1x"}
                     {"board": "1", "states": 3, "par": 2})"),
            MINFLIP_OK);
  EXPECT_EQ(minflip_level_verdict(solver, 0), MINFLIP_LEVEL_WRONG_PAR);
  EXPECT_EQ(minflip_level_par(solver, 0), 4);
  EXPECT_EQ(minflip_level_verdict(solver, 1), MINFLIP_LEVEL_INVALID);
  EXPECT_TRUE(std::string_view(minflip_level_error(solver, 1)).starts_with("line 2"));
  EXPECT_EQ(minflip_level_verdict(solver, 2), MINFLIP_LEVEL_OK);
  EXPECT_NE(std::string_view(minflip_warnings(solver)).find("stars"), std::string_view::npos);

  set("size", "2");
  set("par", "4");
  ASSERT_EQ(minflip_generate(solver), MINFLIP_OK);
  EXPECT_STREQ(minflip_level_board(solver, 0), "11/11");
  set("avoid", minflip_json(solver));
  ASSERT_EQ(check(minflip_json(solver)), MINFLIP_OK);
  EXPECT_EQ(minflip_level_verdict(solver, 0), MINFLIP_LEVEL_OK);
  ASSERT_EQ(minflip_generate(solver), MINFLIP_OK);
  EXPECT_EQ(minflip_level_count(solver), 0U);
  set("par", "5");
  ASSERT_EQ(minflip_generate(solver), MINFLIP_OK);
  EXPECT_EQ(minflip_largest_par(solver), 4);
}

TEST_F(CApi, AParWithNoSymmetricBoardGivesTheNearest) {
  set("size", "6");
  set("symmetry", "mirror");
  set("par", "5");
  ASSERT_EQ(minflip_generate(solver), MINFLIP_OK);
  EXPECT_EQ(minflip_level_count(solver), 0U);
  EXPECT_EQ(minflip_nearest_par(solver, 0), 4);
  EXPECT_EQ(minflip_nearest_par(solver, 1), 6);
  EXPECT_EQ(minflip_nearest_par(solver, 2), -1);
  EXPECT_EQ(minflip_nearest_proved(solver), 1);
  set("par", "6");
  set("keep", ("1" + std::string(35, '?')).c_str());
  ASSERT_EQ(minflip_generate(solver), MINFLIP_OK);
  EXPECT_EQ(minflip_level_board(solver, 0)[5], '1');
  EXPECT_EQ(minflip_nearest_par(solver, 0), -1);
}

TEST_F(CApi, TheFewestRunsMayTakeMorePresses) {
  set("moves", "1 0/0 1/-1 -1");
  set("states", "7");
  ASSERT_EQ(minflip_solve(solver, "55"), MINFLIP_OPTIMAL);
  EXPECT_EQ(minflip_runs(solver), -1);
  EXPECT_EQ(minflip_cost(solver), 4);
  set("fewest", "runs");
  ASSERT_EQ(minflip_solve(solver, "55"), MINFLIP_OPTIMAL);
  EXPECT_EQ(minflip_runs(solver), 1);
  EXPECT_EQ(minflip_cost(solver), 5);
}

TEST_F(CApi, BadInputHasAMessageLeavesNoOldAnswerAndSpoilsNothing) {
  const std::array<std::uint8_t, 1> cell = {1};
  ASSERT_EQ(minflip_solve(solver, "1"), MINFLIP_OPTIMAL);
  expect_refusal(minflip_solve(solver, "10/1\xFF"), "not UTF-8");
  EXPECT_EQ(minflip_hint(solver), -1);
  EXPECT_EQ(minflip_json(solver), nullptr);
  expect_refusal(minflip_solve(solver, ""), "no board");
  expect_refusal(minflip_solve(solver, nullptr), "null");
  expect_refusal(minflip_solve_cells(solver, nullptr, 1, 1), "null");
  expect_refusal(minflip_solve_cells(solver, cell.data(), 0, 1), "no cells");
  for (const std::size_t side : {SIZE_MAX, SIZE_MAX / 2 + 1, std::size_t{1} << 16})
    EXPECT_EQ(minflip_solve_cells(solver, cell.data(), side, side), MINFLIP_BAD_INPUT);
  expect_refusal(minflip_set(solver, nullptr, "1"), "null");
  expect_refusal(minflip_set(solver, "time_limit", "1"), "did you mean \"time-limit\"?");
  expect_refusal(minflip_set(solver, "states", "1"), "states: '1'");
  expect_refusal(minflip_set(solver, "wrap", "perhaps"), "neither true nor false");
  expect_refusal(minflip_set(solver, "puzzle", ""), "empty");
  expect_refusal(minflip_set_bytes(solver, "rules", nullptr, 1), "null");
  expect_refusal(minflip_set_bytes(solver, "puzzle", "merlin\0x", 8), "NUL");
  expect_refusal(minflip_generate(solver), "par");
  expect_refusal(minflip_check(solver, nullptr, 1), "null");
  expect_refusal(check("\n"), "no level");
  set("puzzle", "flipgame");
  expect_refusal(minflip_prepare(solver), "flip-game");
  set("rules", "[grid]\nsise = 3");
  expect_refusal(minflip_solve(solver, "1"), "line 2");
  set("rules", nullptr);
  EXPECT_EQ(minflip_solve(solver, "1"), MINFLIP_OPTIMAL);
  EXPECT_STREQ(minflip_error(solver), "");
}

TEST_F(CApi, HexagonsInColumnsAreOneRowOfCells) {
  set("press", "hex-columns");
  set("size", "2");
  const std::vector<std::uint8_t> cells(7, 1);
  ASSERT_EQ(minflip_solve_cells(solver, cells.data(), 1, 7), MINFLIP_OPTIMAL) << minflip_error(solver);
  EXPECT_EQ(minflip_cost(solver), 1);
  EXPECT_EQ(minflip_hint(solver), 3);
}

TEST_F(CApi, AnErrorHasItsParts) {
  expect_refusal(minflip_solve(solver, "10\n12\n"), "; \"states\" sets the number of states");
  EXPECT_TRUE(std::string_view(minflip_error_cause(solver)).starts_with("'2' in the row '12'"));
  EXPECT_EQ(minflip_error_line(solver), 2U);
  EXPECT_STREQ(minflip_error_advice(solver), "\"states\" sets the number of states");
  EXPECT_STREQ(minflip_error_advised_option(solver), "states");
  set("goal", "sideways");
  expect_refusal(minflip_prepare(solver), "goal: 'sideways'");
  EXPECT_STREQ(minflip_error_option(solver), "goal");
  set("puzzle", "no/such.toml");
  expect_refusal(minflip_prepare(solver), "cannot be read");
  EXPECT_STREQ(minflip_error_source(solver), "no/such.toml");
  set("puzzle", nullptr);
  for (minflip_solver* each : {static_cast<minflip_solver*>(nullptr), solver}) {
    for (const auto part : {minflip_error_cause, minflip_error_option, minflip_error_source, minflip_error_advice,
                            minflip_error_advised_option})
      EXPECT_STREQ(part(each), "");
    EXPECT_EQ(minflip_error_line(each), 0U);
  }
}

TEST_F(CApi, AnOptionIsRefusedWithoutTheOneThatItNeedsAndOnlyByItsOwnWork) {
  set("max-solutions", "2");
  expect_refusal(minflip_solve(solver, "11"), "max-solutions: it has no meaning alone; give \"all\" too");
  set("all", "true");
  EXPECT_EQ(minflip_solve(solver, "11"), MINFLIP_OPTIMAL);
  set("par", "1");
  set("key", "par=best");  // for minflip_check, so it needs no "avoid"
  EXPECT_EQ(minflip_generate(solver), MINFLIP_OK);
  EXPECT_NE(std::string_view(minflip_warnings(solver)).find("\"all\" has no effect"), std::string_view::npos);
  set("graph-format", "csv");
  expect_refusal(minflip_prepare(solver), "give \"graph\" too");
}

TEST_F(CApi, ANullSolverAndANewOneHaveNothingToGive) {
  for (minflip_solver* each : {static_cast<minflip_solver*>(nullptr), solver}) {
    for (const auto getter :
         {minflip_cost, minflip_hint, minflip_misses, minflip_runs, minflip_lower_bound, minflip_largest_par})
      EXPECT_EQ(getter(each), -1);
    for (const auto getter : {minflip_move_count, minflip_sequence_length, minflip_level_count})
      EXPECT_EQ(getter(each), 0U);
    for (const auto getter : {minflip_sequence, minflip_level_par, minflip_nearest_par}) EXPECT_EQ(getter(each, 0), -1);
    EXPECT_EQ(minflip_presses(each, 0), 0U);
    EXPECT_EQ(minflip_level_verdict(each, 0), MINFLIP_LEVEL_INVALID);
    EXPECT_STREQ(minflip_level_error(each, 0), "there is no such level");
    EXPECT_EQ(minflip_level_board(each, 0), nullptr);
    EXPECT_EQ(minflip_level_cells(each, 0, nullptr, 9), 0U);
    EXPECT_EQ(minflip_stopped(each), MINFLIP_STOP_NONE);
    EXPECT_EQ(minflip_json(each), nullptr);
    EXPECT_STREQ(minflip_warnings(each), "");
    minflip_cancel(each);
    minflip_resume(each);
  }
  for (const int status :
       {minflip_set(nullptr, "size", "1"), minflip_set_bytes(nullptr, "size", "1", 1), minflip_prepare(nullptr),
        minflip_on_progress(nullptr, nullptr, nullptr), minflip_solve(nullptr, "1"),
        minflip_solve_cells(nullptr, nullptr, 1, 1), minflip_generate(nullptr), minflip_check(nullptr, "1", 1)})
    EXPECT_EQ(status, MINFLIP_BAD_INPUT);
  EXPECT_STREQ(minflip_error(nullptr), "the solver is a null pointer");
  minflip_free(nullptr);
  EXPECT_EQ(minflip_version(), version());
}

TEST_F(CApi, TheCallbackStopsOnePieceOfWorkAndCannotStartAnother) {
  const minflip_progress stop_at_an_answer = [](void* context, double, double, std::int64_t best, std::int64_t) {
    EXPECT_EQ(minflip_solve(static_cast<minflip_solver*>(context), "1"), MINFLIP_BAD_INPUT);
    return static_cast<int>(best >= 0);
  };
  ASSERT_EQ(minflip_on_progress(solver, stop_at_an_answer, solver), MINFLIP_OK);
  EXPECT_EQ(solve_endless(), MINFLIP_FEASIBLE);
  EXPECT_EQ(minflip_stopped(solver), MINFLIP_STOP_SIGNAL);
  EXPECT_LT(minflip_lower_bound(solver), minflip_cost(solver));

  ASSERT_EQ(minflip_on_progress(solver, nullptr, nullptr), MINFLIP_OK);
  set("time-limit", "0.05");
  EXPECT_GT(solve_endless(), 0);
  EXPECT_EQ(minflip_stopped(solver), MINFLIP_STOP_TIME);
}

TEST_F(CApi, CancellingFromAnotherThreadHoldsUntilResuming) {
  std::atomic<bool> is_running = false;
  const minflip_progress tell = [](void* context, double, double, std::int64_t, std::int64_t) {
    *static_cast<std::atomic<bool>*>(context) = true;
    return 0;
  };
  ASSERT_EQ(minflip_on_progress(solver, tell, &is_running), MINFLIP_OK);
  std::thread searcher([&] { EXPECT_GT(solve_endless(), 0); });
  while (!is_running) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  minflip_cancel(solver);
  searcher.join();
  EXPECT_EQ(minflip_stopped(solver), MINFLIP_STOP_SIGNAL);

  EXPECT_EQ(check("11/11"), MINFLIP_OK);
  EXPECT_EQ(minflip_stopped(solver), MINFLIP_STOP_SIGNAL);
  minflip_resume(solver);
  EXPECT_EQ(check("11/11"), MINFLIP_OK);
  EXPECT_EQ(minflip_level_par(solver, 0), 4);
}

}  // namespace
}  // namespace minflip::testing
