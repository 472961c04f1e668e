// Puzzle files, and the options that override them.
#include "model/rules.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/rule_options.hpp"
#include "io/write/toml_output.hpp"
#include "refusal.hpp"

namespace minflip::detail {
namespace {

std::string toml_of(std::string_view text, const RuleOptions& options = {}) {
  return to_toml(*Puzzle::from_toml(text, options).spec());
}

TEST(PuzzleFiles, EveryKeyIsReadAndWrittenBack) {
  for (const char* text : {R"(title = "A \"test\""
states = 3
symbols = "RGB"
goal = "R?G/B_R"
mode = "lit-only"
start = "GGG/B_B"

[grid]
size = "2x3"
mask = "RRR/R_R"
wrap = true
stencil = "010/021/000"

[[move]]
name = "ends"
changes = { 1 = -1, 6 = 2 }
cost = 0
when = { 2 = 1 }
)",
                           "states = 3\ncells = [\"Tür\", \"Я\"]\n\n[[move]]\nchanges = { \"Tür\" = 2, \"Я\" = 1 }\n",
                           "states = 12\ngoal = \"uniform\"\nstart = \"11 0\"\ncells = [\"A\", \"B b\"]\n\n"
                           "[[move]]\nchanges = [\"A\", \"B b\"]\n"})
    EXPECT_EQ(toml_of(text), text);
}

TEST(PuzzleFiles, CountersAndPiecesAreReadAndWrittenBack) {
  const char* const listed =
      "goal = \"? -300\"\nends = \"none\"\nstart = \"1000000000000 0\"\ncells = 2\n\n"
      "[[move]]\nchanges = { 2 = -1000000 }\n";
  for (const char* text :
       {listed, "ends = \"none\"\n\n[grid]\nsize = \"1x2\"\nmask = \"0 _\"\nstencil = \"-1 300 0\"\n",
        "ends = \"none\"\n\n[grid]\nstencil = \"[[100], [200], [300]]\"\n",
        "states = 3\n\n[grid]\npieces = [\"010/012\", [[1, -2]]]\n",
        "states = 12\n\n[grid]\npieces = [[[11], [10]], [[1, 1]]]\n"})
    EXPECT_EQ(toml_of(text), text);
}

TEST(PuzzleFiles, EveryBuiltInKeepsItsMovesWhenWrittenBack) {
  ASSERT_EQ(built_in_puzzles().size(), 20U);
  for (const BuiltIn& puzzle : built_in_puzzles()) {
    const Rules first(Puzzle::load(std::string(puzzle.name)).spec());
    const Rules second(Puzzle::from_toml(to_toml(first.spec())).spec());
    ASSERT_EQ(first.moves(), second.moves());
    for (std::size_t move = 0; move < first.moves(); move++) EXPECT_EQ(first.changes(move), second.changes(move));
  }
}

TEST(PuzzleFiles, OtherSpellingsOfOnePuzzle) {
  const std::string plain = toml_of("start = '01/10'\n[grid]\nsize = '2x2'");
  for (const char* text : {"\uFEFFformat = 1\r\nstart\u00A0= [[0, 1], [1, 0]]\r\n[grid]\r\nsize = 2",
                           "start = '''\n.#\n#.\n'''\ngrid = { size = '2 × 2', press = ['Cross'] }",
                           "start = ['01', '10']\ngoal = 'OFF'\ngrid.mask = '11/11'"})
    EXPECT_EQ(toml_of(text), plain);
}

TEST(PuzzleFiles, DotsInStringsAndCommentsAreNotKeys) {
  const std::string dots(40, '.');
  const Puzzle puzzle =
      Puzzle::from_toml("title = \"\"\"\\\"" + dots + "\"\"\"\" # it's " + dots + "\nstart = ['" + dots + "']\n[grid]");
  EXPECT_EQ(puzzle.spec()->title, '"' + dots + '"');
  EXPECT_EQ(puzzle.spec()->start->columns, 40U);
}

TEST(PuzzleFiles, FaultsNameTheLineAndTheCause) {
  std::string deep_key;
  for (int i = 0; i < 100'000; i++) deep_key += "a.";
  for (const auto& [text, parts] :
       std::vector<BadInput>{{"staets = 3\n[grid]", {"line 1", "'staets'", "states?"}},
                             {"[grid]\nstates = 3", {"line 2", "above the first table"}},
                             {"format = 2\nnew = 1", {"format 1"}},
                             {"states = 1\n[grid]", {"line 1", "2 to 256"}},
                             {"states = 4294967298\n[grid]", {"2 to 256"}},
                             {"states = '3'\n[grid]", {"the text '3'", "whole number"}},
                             {"title = “x”", {"line 1", "straight quotes"}},
                             {"[.##.]", {"line 1", "not TOML"}},
                             {"Tür = 1", {"line 1", "not TOML"}},
                             {"states = 3", {"[grid]", "cells"}},
                             {"cells = 2\n[grid]", {"not both"}},
                             {"symbols = 'abc'\n[grid]", {"3 symbols", "2 states"}},
                             {"symbols = 'aA'\n[grid]", {"twice"}},
                             {"symbols = 'a_'\n[grid]", {"'_'"}},
                             {"goal = 'onn'\n[grid]", {"'onn'", "uniform"}},
                             {"goal = '1/1'\n[grid]\nsize = 3", {"line 1", "3x3"}},
                             {"\nstart = '11'\ncells = 3", {"line 2", "1x3"}},
                             {"mode = 'lit'\n[grid]", {"lit-only"}},
                             {"[grid]\nsize = '99999x99999'", {"line 2", "limit"}},
                             {"[grid]\nsize = 3\nmask = '1_'", {"line 3", "3x3"}},
                             {"[grid]\npress = ['plus', 'crosss']", {"'plus'", "row-and-column"}},
                             {"[grid]\nsize = '2x3'\npress = ['diagonals']", {"line 3", "square"}},
                             {"[grid]\npress = []\nstencil = '1'", {"not both"}},
                             {"[grid]\nstencil = '11/11'", {"odd", "2x2"}},
                             {"cells = 2000000", {"1048576"}},
                             {"cells = ['A',\n'7']", {"line 2", "'7'"}},
                             {"cells = ['A', 'A']", {"two cells"}},
                             {"cells = 2\n[move]\nchanges = [1]", {"two brackets"}},
                             {"cells = 2\n[[move]]\nname = 'A'", {"line 2", "'changes'"}},
                             {"cells = ['Ant', 'B']\n[[move]]\nchanges = ['ant']", {"line 3", "'Ant'?"}},
                             {"cells = 2\n[[move]]\nchanges = [0]", {"'0'", "from 1 to 2"}},
                             {"cells = ['A']\n[[move]]\nchanges = ['A', 1]", {"'A' is given twice"}},
                             {"cells = 2\n[[move]]\nchanges = [1]\ncost = -1", {"line 4", "-1"}},
                             {"cells = 2\n[[move]]\nchanges = [1]\nwhen = { 1 = 2 }", {"line 4", "0 to 1"}},
                             {"x = " + std::string(100'000, '['), {"line 1"}},
                             {deep_key + "a = 1", {"too many dots"}}})
    EXPECT_TRUE(mentions(refusal([&] { Puzzle::from_toml(text); }), parts));
}

TEST(Options, OverrideTheFile) {
  EXPECT_EQ(
      toml_of("[grid]\nsize = 3\nstencil = '111'",
              {.size = "2X4", .press = "rows, x", .goal = "on", .mode = "lit-only", .states = 5, .wrap = true}),
      toml_of("states = 5\ngoal = 'on'\nmode = 'lit-only'\n[grid]\nsize = '2x4'\nwrap = true\npress = ['rows', 'x']"));
  EXPECT_EQ(toml_of("start = '11'\n[grid]\nmask = '1_'", {.mask = "_/0"}), toml_of("[grid]\nmask = '_/1'"));
}

TEST(Options, StatesDropSymbolsAndKeepTheFilesBoards) {
  EXPECT_EQ(Puzzle::load("alien-tiles", {.states = 3}).spec()->symbols, (std::vector<std::string>{"R", "G", "B"}));
  EXPECT_EQ(toml_of("symbols = 'wb'\ngoal = 'bw/wb'\n[grid]\nstencil = '010'", {.states = 12}),
            toml_of("states = 12\ngoal = '1 0/0 1'\n[grid]\nstencil = '1'"));
  EXPECT_EQ(toml_of("goal = '21'\n[grid]", {.states = 3}), toml_of("states = 3\ngoal = '21'\n[grid]"));
  EXPECT_FALSE(Puzzle::load("turning-cubes", {.states = 2}).spec()->start);
}

TEST(Options, ThatDoNotFitAreRefused) {
  const auto refused = [](const char* name, const RuleOptions& options) {
    return refusal([&] { Puzzle::load(name, options); });
  };
  EXPECT_TRUE(mentions(refused("flipgame", {}), {"flip-game"}));
  EXPECT_TRUE(mentions(refused("mini", {}), {"lights-out-mini"}));
  EXPECT_TRUE(mentions(refused("nowhere.toml", {}), {"nowhere.toml", "cannot be read"}));
  EXPECT_TRUE(mentions(refused("lights-out", {.size = "0"}), {"--size", "'0'"}));
  EXPECT_TRUE(mentions(refused("lights-out", {.size = "18446744073709551617"}), {"limit"}));
  EXPECT_TRUE(mentions(refused("lights-out", {.size = "3", .mask = "1_"}), {"1x2"}));
  EXPECT_TRUE(mentions(refused("lights-out", {.states = 257}), {"257"}));
  EXPECT_TRUE(mentions(refused("merlin", {.size = "4"}), {"3x3"}));
  EXPECT_TRUE(mentions(refused("clocks", {.size = "2"}), {"cell 5"}));
  EXPECT_TRUE(mentions(refused("orbix", {.size = "3"}), {"1x12"}));
  EXPECT_TRUE(mentions(refused("orbix", {.wrap = true}), {"--wrap", "grid"}));
}

TEST(FromMoves, ChecksEveryNumber) {
  const auto refused = [](const Move& move) { return refusal([&] { Puzzle::from_moves(3, 4, {move}); }); };
  EXPECT_EQ(refused({.changes = {{2, -9}}, .when = {{0, 3}}, .home = 1}), "(accepted)");
  EXPECT_TRUE(mentions(refused({.changes = {{3, 1}}}), {"cell 3"}));
  EXPECT_TRUE(mentions(refused({.cost = -1}), {"costs -1"}));
  EXPECT_TRUE(mentions(refused({.when = {{0, 4}}}), {"state 4"}));
  EXPECT_TRUE(mentions(refused({.home = 3}), {"cell 3"}));
}

}  // namespace
}  // namespace minflip::detail
