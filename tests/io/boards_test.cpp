#include <random>

#include "io/import/board_reader.hpp"
#include "refusal.hpp"

namespace minflip::detail {
namespace {

using Strings = std::vector<std::string>;

// Each board as "name=inline form", or as "!error". The bytes arrive `piece` at a time.
Strings read_all(std::string_view bytes, const Puzzle& puzzle = Puzzle::load(), std::size_t piece = 64) {
  const ByteSource source = memory_source(bytes);
  LineReader lines([&](char* buffer, std::size_t capacity) { return source(buffer, std::min(capacity, piece)); }, "in");
  BoardReader reader(lines, *puzzle.spec());
  Strings found;
  for (BoardEntry entry; reader.next(entry);) {
    std::string text = entry.board.name.empty() ? "" : entry.board.name + '=';
    found.push_back(entry.error.empty() ? text + entry.puzzle.value_or(puzzle).format(entry.board) : '!' + entry.error);
  }
  return found;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text)
    for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8}) bytes += static_cast<char>(unit >> shift);
  return bytes;
}

TEST(Boards, EveryTypedFormIsTheSameBoard) {
  for (const char* text : {"010\n110\n",
                           "010\r\n110",
                           "010\r110\r",
                           "010\r\r\n110\r\r\n",
                           "\uFEFF\n \n  010 \n\t110\u200B\n\n\x1a",
                           ".#.\n##.",
                           "010/110",
                           "010 / 110/",
                           "010/\n110",
                           "0 1  0\n1\u00A01\u00A00",
                           "0,1,0\n1, 1, 0",
                           "sep=;\n0;1;0\n1;1;0\n;;\n",
                           "0\t1\t0\n1\t1\t0",
                           "\"0\",\"1\",\"0\"\n\"1\",\"1\",\"0\"\n\"\",\"\",\"\"",
                           ",,,,\n,0,1,0,\n,1,1,0,\n",
                           "0.000e+00 1.000e+00 0E+00\n１ １ ０",
                           "0.0,1.0,0.0\n1.00,1,0",
                           "[[0, 1, 0], [1, 1, 0]]",
                           "[\n [\n  0,\n  1,\n  0\n ],\n [1, 1, 0],\n]\n",
                           "[[0. 1. 0.]\n [1. 1. 0.]]",
                           "{{0,1,0},{1,1,0}};",
                           "[(0, 1, 0), (1, 1, 0)]",
                           "[0, 1, 0],\n[1, 1, 0]",
                           "['010', '110']",
                           "[0 1 0; 1 1 0]",
                           "A = [0, 1, 0;\n     1, 1, 0];",
                           "board = [ 0 1 0\n 1 1 0 ]",
                           "int board[2][3] = {{0,1,0},\n{1,1,0}};",
                           "010|110|",
                           "|0 1 0|\n|1 1 0|",
                           "[\n \"0 1 0\",\n \"1 1 0\"\n]"})
    for (const std::size_t piece : {1, 3, 64})
      EXPECT_EQ(read_all(text, Puzzle::load(), piece), Strings{"010/110"}) << text;
}

TEST(Boards, Utf16InEitherOrderWithOrWithoutAMark) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(read_all(utf16(u"\uFEFFÉté 😀\r\n01\r\n11", big_endian), Puzzle::load(), 1), Strings{"Été 😀=01/11"});
    EXPECT_EQ(read_all(utf16(u"01\r\n11", big_endian), Puzzle::load(), 1), Strings{"01/11"});
    EXPECT_EQ(read_all(utf16(u"第一关卡\n01\n11\n", big_endian)), Strings{"第一关卡=01/11"});
  }
}

TEST(Boards, HalfASurrogatePairSpoilsOnlyItsBoard) {
  for (const char16_t half : {u'\xD83D', u'\xDE00'})
    for (const std::size_t piece : {2, 64}) {
      const Strings found =
          read_all(utf16(std::u16string(u"\uFEFF011\n\n1") + half + u"\n\n10", false), Puzzle::load(), piece);
      ASSERT_EQ(found.size(), 3U);
      EXPECT_TRUE(mentions(found[1], {"line 3", "not UTF-8 or UTF-16"}));
      EXPECT_EQ((Strings{found[0], found[2]}), (Strings{"011", "10"}));
    }
}

TEST(Boards, WhatIsNotTextIsRefusedWhole) {
  EXPECT_TRUE(mentions(refusal([] { read_all(std::string(100, '\0')); }), {"in, line 1", "not text"}));
  EXPECT_TRUE(mentions(refusal([] { read_all("PK\x03\x04 sheet"); }), {"CSV"}));
}

TEST(Boards, Titles) {
  for (const std::string title :
       {"Level 12", "[Level 1]", "Stage 1/2", "3: corners, then edges", "5x5:easy", "Уровень 1"})
    EXPECT_EQ(read_all(title + "\n11\n01"), Strings{title + "=11/01"});
  EXPECT_EQ(read_all("\"Say \"\"hi\"\", then go\",,\n1,1,0"), Strings{"Say \"hi\", then go=110"});
  EXPECT_EQ(read_all("One\n[[1],[0]]\nTwo\n1/1"), (Strings{"One=1/0", "Two=1/1"}));
}

TEST(Boards, AmbiguousAndBadBoardsNameTheLineAndTheCause) {
  for (const auto& [text, parts] : std::vector<BadInput>{{"010\n11\n011", {"line 2", "'11'", "line 1 has 3"}},
                                                         {"010\n1Z0", {"line 2", "'Z'"}},
                                                         {"010\n120", {"line 2", "'2'", "--states"}},
                                                         {"01?", {"'?'", "goal"}},
                                                         {"1O101\n00000", {"line 1", "'O'"}},
                                                         {"1,O,1\n0,0,0", {"line 1", "'O'"}},
                                                         {"xox\n010", {"line 1", "title or a mistyped row"}},
                                                         {"O,O,O\n0,1,0", {"line 1", "title or a mistyped row"}},
                                                         {"Level 1", {"line 1", "directly above"}},
                                                         {"1,,0\n1,0", {"line 1", "empty cell"}},
                                                         {"1\t\t0", {"empty cell"}},
                                                         {",1,0\n1,0,", {"line 2", "same column"}},
                                                         {"\t1\t0\n1\t0\t", {"line 2", "same column"}},
                                                         {"0 1;1 0", {"mixes its separators"}},
                                                         {"010 110 011", {"packed and separated"}},
                                                         {"1.5e+00 1.0", {"'5'"}},
                                                         {",1,0\n1,0,1", {"same column"}},
                                                         {"0.1 1.0", {"packed and separated"}},
                                                         {"01//10", {"empty row"}},
                                                         {"0\xA0"
                                                          "1",
                                                          {"not UTF-8"}},
                                                         {"0\x1b[2J1", {"<U+001B>"}},
                                                         {"[[0,1],\n[1,0]", {"line 1", "not closed"}},
                                                         {"[[0,1],[1,0)]", {"closes no list"}},
                                                         {"[[[0]]]", {"three deep"}},
                                                         {"[[0,1],1]", {"outside the rows"}},
                                                         {"[0,1],[1,0]", {"follows the end"}},
                                                         {"[0, 1,\n1, 0]", {"flat list", "--size"}},
                                                         {"[0 1; 1]", {"has 1 cell"}},
                                                         {"1|0|1\n0|1|0", {"'|'", "two or more"}},
                                                         {"NaN,1,0\n1,0,0", {"line 1", "NaN"}},
                                                         {"NaN,,0\n1,0,0", {"line 1", "NaN"}},
                                                         {"nan 1.0 0.0\n1 0 0", {"line 1", "nan 1.0"}},
                                                         {"NULL\tNULL\n1\t0", {"line 1", "NULL"}},
                                                         {"[[None, 1],\n[1, 0]]", {"line 1", "None"}},
                                                         {"#N/A,1\n1,0", {"line 1", "#N/A"}},
                                                         {"#DIV/0!,1\n1,0", {"line 1", "#DIV/0!"}},
                                                         {"NaN,,\n1,0,0", {"line 1", "NaN"}},
                                                         {",a,b\n0,1,1\n1,1,0", {"line 1", "row numbers"}},
                                                         {"unknown;1\n1;0", {"line 1", "'unknown'"}},
                                                         {"[]", {"no cells"}},
                                                         {R"(["01/10", "11/00"])", {"whole board"}},
                                                         {"[[true,false]]", {"'t'", "true,false"}},
                                                         {"2x2:edb,b", {"matrix", "needs 4"}},
                                                         {"2x2:edbz,b", {"'z'"}},
                                                         {"1x1:8,9", {"padded"}},
                                                         {"3x3:d074191345d1644c17058", {"cut short"}},
                                                         {"5x5c#123456789012345", {"random seed"}},
                                                         {"99999999999x99999999999:8,8", {"4096"}}}) {
    const Strings found = read_all(text + "\n\n11");
    ASSERT_EQ(found.size(), 2U) << text;
    EXPECT_TRUE(mentions(found[0], {"!in, line"}));
    EXPECT_TRUE(mentions(found[0], parts));
    EXPECT_EQ(found[1], "11");
  }
}

TEST(Boards, ALineThatIsAWholeBoardNeedsNoBlankLine) {
  const Strings found = read_all("1/0\n1/x\n[[0],[1]]\n[[2],[1]]\n2x1:f,4\n2x1:f,z\n0/0\n1");
  ASSERT_EQ(found.size(), 8U);
  EXPECT_EQ((Strings{found[0], found[2], found[4], found[6]}), (Strings{"1/0", "0/1", "10", "0/0"}));
  for (const int bad : {1, 3, 5, 7}) EXPECT_TRUE(mentions(found[bad], {"line " + std::to_string(bad + 1)}));
  EXPECT_EQ(read_all("11\n2x1:f,4\n00"), (Strings{"11", "10", "00"}));
}

TEST(Boards, SymbolsAndLargeStates) {
  EXPECT_EQ(read_all("BWwb\n1001\n#..#\nb w _ b", Puzzle::load("flip-game")), Strings{"bwwb/bwwb/bwwb/bw_b"});
  EXPECT_EQ(read_all("11 0 _/3,10,2\n\n10\n\n[\"10\", \"2\"]", Puzzle::load("lights-out", {.states = 12})),
            (Strings{"11 0 _/3 10 2", "10", "10 2"}));
  EXPECT_EQ(read_all("⬜\uFE0F⬛Я", Puzzle::from_toml("states = 3\nsymbols = '⬛⬜я'\n[grid]")), Strings{"⬜⬛я"});
  EXPECT_EQ(read_all("1.10e+01 1e+01", Puzzle::load("lights-out", {.states = 12})), Strings{"11 10"});
  const Puzzle dials = Puzzle::from_toml("states = 4\nsymbols = '1234'\n[grid]");
  EXPECT_EQ(dials.board("41").cells[0], 3U);
  EXPECT_TRUE(mentions(refusal([&] { dials.board("1230"); }), {"'0'"}));
  EXPECT_TRUE(
      mentions(refusal([] { Puzzle::load("lights-out", {.states = 12}).board("0110"); }), {"'0110'", "spaces"}));
}

TEST(Boards, TakeThePuzzlesSizeAndHoles) {
  const Puzzle masked = Puzzle::load("lights-out", {.mask = "1_1/111"});
  EXPECT_EQ(read_all("111/11_", masked), Strings{"1_1/11_"});
  EXPECT_EQ(masked.board("111/111").cells, masked.filled(1).cells);
  EXPECT_TRUE(mentions(read_all("111", masked)[0], {"2x3"}));
  EXPECT_TRUE(mentions(read_all("11\n111", masked)[0], {"line 1", "2x3"}));
  EXPECT_EQ(read_all("0011 0101 1100", Puzzle::load("orbix")), Strings{"001101011100"});
}

TEST(Boards, AKnownSizeSettlesMoreLayouts) {
  const Puzzle sized = Puzzle::load("lights-out", {.size = "2x3"});
  for (const char* text :
       {"010110", "0, 1, 0, 1, 1, 0", "board = [0,1,0,1,1,0];", "[0, 1, 0, 1,\n 1, 0]", "010\n\n110\n\n",
        "0,1,0\r\n\r\n1,1,0", ",1,\n1,1,", "[[010],[110],]\n,,", "\t1\t\n1\t1\t\n"})
    EXPECT_EQ(read_all(text, sized, 1), Strings{"010/110"}) << text;
  EXPECT_EQ(read_all("A =\n\n   0   1   0\n   1   1   0\n"), Strings{"A ==010/110"});
  std::string wrapped = "[";
  for (int cell = 1; cell <= 49; cell++) wrapped += cell == 37 ? "1\n " : cell == 49 ? "1]" : "1 ";
  EXPECT_EQ(Puzzle::load("lights-out", {.size = "7"}).board(wrapped).rows, 7U);
  EXPECT_EQ(read_all("1,1,1\n,,\n1,,1", Puzzle::load("lights-out", {.size = "3"})), Strings{"111/000/101"});
  EXPECT_EQ(read_all("One,,\n,,\n1,,1", sized), Strings{"One=000/101"});
  EXPECT_EQ(read_all("First\n\n010\n\n110\n\n111\n\n000", sized), (Strings{"First=010/110", "111/000"}));
  EXPECT_EQ(read_all("1111111", Puzzle::load("lights-out", {.size = "2", .press = "hex"})), Strings{"11/111/11"});
  // None of these may lend a row to the good board after it.
  for (const std::string bad : {"0x0\n\n110", "010\n\n11", "010110\n010110", ",1,\n0,1,", "1,,1\n1,1,1"})
    for (const std::string good : {"\n\n111\n\n000", "\n\n111\n000"}) {
      const Strings found = read_all(bad + good, sized);
      ASSERT_EQ(found.size(), 2U) << bad;
      EXPECT_TRUE(found[0].starts_with("!in, line") && found[1] == "111/000") << bad;
    }
}

TEST(Boards, WithNoSizeALayoutThatCouldBeAnotherIsRefused) {
  for (const auto& [text, parts] : std::vector<BadInput>{{",,\n1,1\n1,1", {"2x2", "larger"}},
                                                         {"1,1\n1,1\n,", {"2x2", "larger"}},
                                                         {"1\t1\t\n1\t_\t", {"2x2", "larger"}},
                                                         {"010\n\n110\n\n\n011", {"line 1", "line 3", "rows of one"}},
                                                         {"0 1 0\n\n1 x 0", {"rows of one"}},
                                                         {"[0,1,0]\n\n[1,1,0]", {"rows of one"}},
                                                         {"010111010", {"3x3", "1x9"}},
                                                         {"[0, 1, 0, 1, 1, 1, 0, 1, 0]", {"3x3", "1x9"}}}) {
    const Strings found = read_all(text + "\n\n11/10");
    ASSERT_EQ(found.size(), 2U) << text;
    EXPECT_TRUE(mentions(found[0], parts) && mentions(found[0], {"!in, line", "--size"})) << found[0];
    EXPECT_EQ(found[1], "11/10");
  }
  EXPECT_EQ(read_all("11\n\n111\n\n11", Puzzle::load("lights-out", {.press = "hex"})).size(), 1U);
}

TEST(Boards, WhatIsSureIsStillRead) {
  EXPECT_EQ(read_all(",1,1,\n,1,0,\n\nAll on\n1,1,\n1,1,"), (Strings{"11/10", "All on=11/11"}));
  EXPECT_EQ(read_all("010\n\n0110\n\n0110\n1001\n\n0111\n\n[1 0; 0 1]\n\n1\n\n1"),
            (Strings{"010", "0110", "0110/1001", "0111", "10/01", "1", "1"}));
  EXPECT_EQ(read_all("Wide\n010111010\n\nWider\n010111011"), (Strings{"Wide=010111010", "Wider=010111011"}));
  EXPECT_EQ(read_all("010111010\n\n010111011", Puzzle::load("lights-out", {.size = "1x9"})),
            (Strings{"010111010", "010111011"}));
}

TEST(Boards, ARowOfAKnownSizeWaitsForNothing) {
  const ByteSource source = memory_source("0110\n\n");
  LineReader lines(
      [&](char* buffer, std::size_t capacity) {
        const std::size_t count = source(buffer, capacity);
        EXPECT_NE(count, 0U);
        return count;
      },
      "in");
  BoardEntry entry;
  EXPECT_TRUE(BoardReader(lines, *Puzzle::load("lights-out", {.size = "1x4"}).spec()).next(entry));
}

TEST(Boards, ALineThatCannotBeARowMayGiveTheSize) {
  for (const char* text : {"2 3\n010\n110", "2,3,\n0,1,0\n1,1,0", "2\t3\n010/110", "2 3\n[\n[0,1,0],\n[1,1,0]\n]",
                           "2 3\n010110", "2 3\n010\n\n110"})
    for (const RuleOptions& options : std::vector<RuleOptions>{{}, {.states = 4}, {.size = "2x3"}}) {
      // With four states, these start with a row.
      if (options.states == 4 && (std::string_view(text).starts_with("2 3\n[") || text[1] == ',')) continue;
      const std::string after = options.size.empty() ? "1/1" : "111/111";
      EXPECT_EQ(read_all(text + ("\n\n" + after), Puzzle::load("lights-out", options)), (Strings{"010/110", after}))
          << text;
    }
  EXPECT_EQ(read_all("Easy\n2\n10\n11\n\n3\n010111010"), (Strings{"Easy=10/11", "010/111/010"}));
  EXPECT_EQ(read_all("2\n11\n111\n11", Puzzle::load("lights-out", {.press = "hex"})), Strings{"11/111/11"});
  EXPECT_EQ(read_all("3\n101", Puzzle::load("lights-out", {.moves = "110/011"})), Strings{"101"});
  EXPECT_EQ(read_all("3\n110\n100\n000\n2 3\n111\n111\n1 1\n1"), (Strings{"110/100/000", "111/111", "1"}));
  EXPECT_TRUE(mentions(read_all("3\n110\n100\n000\n11").at(1), {"line 5", "no blank line"}));
  std::string ten = "10";
  for (int row = 0; row < 10; row++) ten += "\n1000000001";
  EXPECT_EQ(Puzzle::load().board(ten).rows, 10U);
  EXPECT_EQ(read_all("2 2\n1 0\n0 1", Puzzle::load("lights-out", {.states = 3})), Strings{"22/10/01"});
  for (const auto& [text, parts] : std::vector<BadInput>{{"3\n1001\n1000\n1111", {"line 2", "size above it is 3x3"}},
                                                         {"3\n100\n100", {"2x3", "size above it is 3x3"}},
                                                         {"3 2\n110\n100", {"size above it is 3x2"}},
                                                         {"2 1\n0 1", {"'2'", "--states"}},
                                                         {"1,1,,\n1,,,", {"line 2", "has 1 cell"}},
                                                         {"3", {"directly above"}},
                                                         {"110\n11\n011", {"line 2", "line 1 has 3"}}}) {
    const Strings found = read_all(text + "\n\n1/1");
    ASSERT_EQ(found.size(), 2U) << text;
    EXPECT_TRUE(mentions(found[0], parts));
    EXPECT_EQ(found[1], "1/1");
  }
}

TEST(Boards, ANegativeNumberCountsBackOnlyWhereListedCellsGoRound) {
  const RuleOptions dials{.states = 8, .moves = "110/011/001"};
  const Puzzle puzzle = Puzzle::load("lights-out", dials);
  for (const char* text : {"-2 3 -4", "-2,+3,-4", "[-2, 3, -4]", "−2 3 −4", "-2.0 3.0 -4.0"})
    EXPECT_EQ(read_all(text, puzzle), Strings{"634"}) << text;
  const Puzzle rings = Puzzle::load("lights-out", {.goal = "-1 -1 0", .states = {5, 12, 2}, .moves = "110/011"});
  EXPECT_EQ(read_all("-1 -11 -0", rings).at(0).substr(0, 1), "!");
  EXPECT_EQ(read_all("-1 -11 1", rings), Strings{"4 1 1"});
  EXPECT_EQ(rings.format(rings.spec()->goal.board), "4 11 0");
  EXPECT_EQ(Puzzle::from_toml("states = 8\nmoves = '11/01'\nstart = [-1, -3]").spec()->start->cells[1], 5U);

  RuleOptions sliders = dials;
  sliders.ends = "stop";
  for (const auto& [rules, text] : std::vector<std::pair<RuleOptions, std::string>>{{dials, "1-2-3"},
                                                                                    {dials, "-8 0 0"},
                                                                                    {sliders, "-2 3 -4"},
                                                                                    {{.states = 8}, "-2 3 -4"},
                                                                                    {{.moves = "110/011"}, "1 -1 1"}})
    EXPECT_TRUE(mentions(read_all(text, Puzzle::load("lights-out", rules)).at(0), {"!in, line 1"})) << text;
}

TEST(Boards, AHexagonThatIsRegularOnlyInAnotherLayoutNeedsAMask) {
  const Puzzle hex = Puzzle::load("lights-out", {.press = "hex"});
  for (const auto& [text, parts] :
       std::vector<BadInput>{{"1/10/1/10/0", {"side 2", "--press hex-columns"}},
                             {"1/10/111/00/1_1/11/000/10/1", {"side 3", "--press hex-columns"}},
                             {"_111_/11111/11111/11111/__1__", {"side 3", "--press hex-columns"}},
                             {"10_/011/_11", {"side 2", "padding"}},
                             {"__111/_1111/11_11/1111_/111__", {"side 3", "padding"}}}) {
    EXPECT_TRUE(mentions(read_all(text, hex).at(0), parts) && mentions(read_all(text, hex).at(0), {"--mask"})) << text;
    EXPECT_EQ(read_all(text, Puzzle::load("lights-out", {.mask = text, .press = "hex"})), Strings{text});
    EXPECT_EQ(read_all("Its title\n" + text, hex), Strings{"Its title=" + text});
  }
  for (const char* text : {"11/111/11", "_11/111/_11", "111/1111/11_11/1111/111", "1/11/111", "11_/111/111"})
    EXPECT_EQ(read_all(text, hex), Strings{text});
  EXPECT_TRUE(mentions(read_all("11/111/11", Puzzle::load("lights-out", {.press = "hex-columns"})).at(0),
                       {"--press hex;", "--mask"}));
  EXPECT_TRUE(mentions(read_all("1/11/1/11/1", Puzzle::load("hexagon")).at(0), {"--press hex-columns"}));
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("lights-out", {.press = "hex", .goal = "1/11/1/11/1"}); }),
                       {"--goal", "hex-columns"}));
}

TEST(Boards, AFlatGoalNeedsTheSizeToo) {
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("lights-out", {.goal = "010111010"}); }), {"--goal", "--size 3x3"}));
  const Puzzle puzzle = Puzzle::load("lights-out", {.size = "3", .goal = "010111010", .locked = "100000000"});
  EXPECT_EQ(puzzle.format(puzzle.spec()->goal.board) + ' ' + puzzle.format(puzzle.spec()->locked),
            "010/111/010 100/000/000");
  EXPECT_EQ(Puzzle::from_toml("start = '010111010'\n[grid]").spec()->start->columns, 9U);
}

TEST(Boards, AGameIdGivesItsWidthFirstAndItsOwnMoves) {
  const BoardEntry entry = read_one_board("2X1r:D,8", *Puzzle::load("alien-tiles").spec());
  EXPECT_EQ(entry.puzzle->format(entry.board), "01");  // the game draws a 1 dark
  EXPECT_EQ(entry.puzzle->describe().goal, "on");
  using Changes = std::vector<std::pair<std::size_t, int>>;
  EXPECT_EQ(entry.puzzle->spec()->moves[0].changes, (Changes{{0, 1}, {1, 1}}));
  EXPECT_EQ(entry.puzzle->spec()->moves[1].changes, (Changes{{1, 1}}));
  EXPECT_EQ(read_all("2:edb7,b"), Strings{"01/00"});
}

TEST(Boards, TheInlineFormReadsBack) {
  std::mt19937_64 random(1);
  for (const int states : {2, 3, 10, 11, 256})
    for (int round = 0; round < 100; round++) {
      const Puzzle puzzle = Puzzle::load("lights-out", {.states = states});
      Board board{1 + random() % 4, 1 + random() % 150};
      board.cells = Values(board.rows * board.columns, states);
      for (std::size_t cell = 0; cell < board.cells.size(); cell++) board.cells.set(cell, random() % states);
      if (round % 2 == 0) {
        const std::size_t hole = random() % board.cells.size();
        board.holes = Values(board.cells.size(), 2);
        board.holes.set(hole, 1);
        board.cells.set(hole, 0);
      }
      const Board again = read_one_board(puzzle.format(board), *puzzle.spec(), Reading::literal).board;
      ASSERT_TRUE(again.rows == board.rows && again.cells == board.cells && again.holes == board.holes);
    }
}

TEST(Boards, FilledMatchesTheTypedBoard) {
  for (const int states : {2, 7})
    for (const std::size_t width : {1, 8, 63, 64, 65, 200}) {
      const Puzzle puzzle = Puzzle::load("lights-out", {.size = "1x" + std::to_string(width), .states = states});
      EXPECT_EQ(puzzle.filled(states - 1).cells, puzzle.board(std::string(width, '0' + states - 1)).cells);
    }
}

}  // namespace
}  // namespace minflip::detail
