// Reading and writing the rules of real games.
#include "io/import/move_table.hpp"
#include "io/import/steps.hpp"
#include "io/refusal.hpp"
#include "minflip/front_end.hpp"
#include "random_mechanism.hpp"

namespace minflip {
namespace {

using Rows = std::vector<std::vector<std::pair<std::size_t, int>>>;

Rows rows_in(std::string_view text, const std::string& source = {}) {
  const Limits limits;
  detail::Allowance allowance(limits, source);
  Rows rows;
  for (const Move& move : detail::read_moves(text, {}, detail::max_states, allowance, source).moves)
    rows.push_back(move.changes);
  return rows;
}

std::string shown(const Puzzle& puzzle, const std::string& board, Format format = Format::text) {
  return render(puzzle, puzzle.board(board), Solver(puzzle).solve(puzzle.board(board)), format);
}

TEST(Steps, AreReadAsPeopleTypeAndSaveThem) {
  for (const char* text : {"1 -1 0/0 1 1", "1-10/011", "+1 −1 0\n0 +1 +1\n", "1,-1,0\r\n0,1,1\r\n",
                           "\"1\";\"-1\";\"0\"\n\"0\";\"1\";\"1\"", "[[1, -1, 0], [0, 1, 1]]",
                           "1.0e+00 -1.0e+00 0.0e+00\n0.0e+00 1.0e+00 1.0e+00", " 1\t-1\t0\n 0\t1\t1"})
    EXPECT_EQ(rows_in(text), (Rows{{{0, 1}, {1, -1}}, {{1, 1}, {2, 1}}})) << text;
  EXPECT_EQ(rows_in("10 -255"), (Rows{{{0, 10}, {1, -255}}}));
  EXPECT_EQ(rows_in("10/11"), (Rows{{{0, 1}}, {{0, 1}, {1, 1}}}));
  EXPECT_EQ(rows_in("[[10], [11]]"), (Rows{{{0, 10}}, {{0, 11}}}));
  for (const auto& [text, parts] : std::vector<BadInput>{{"1 1 0/0 1", {"'0 1'", "2 cells"}},
                                                         {"1 - 1", {"'-'", "step"}},
                                                         {"1 0.5", {"'.'"}},
                                                         {"1 256", {"'256'"}},
                                                         {"1,,0", {"empty"}},
                                                         {"110 011 001", {"starts with 0"}},
                                                         {"NaN,NaN,0\n0,1,1", {"'NaN,NaN,0'"}},
                                                         {"a,b,c\n0,1,1", {"headings"}}})
    EXPECT_TRUE(mentions(refusal([&] { rows_in(text); }), parts));
}

TEST(Mechanisms, EachOptionIsAKeyOfAFile) {
  const RuleOptions options{.goal = "mid",
                            .states = {2, 3},
                            .reversible = true,
                            .ends = "stop",
                            .moves = "1 -1/0 1",
                            .symbols = "low,mid,high"};
  const Puzzle file = Puzzle::from_toml(
      "states = [2, 3]\nsymbols = ['low', 'mid', 'high']\ngoal = 'MID'\nreversible = true\nends = 'stop'\nmoves = '1 "
      "-1/0 1'");
  EXPECT_EQ(file.to_toml(), Puzzle::load("lights-out", options).to_toml());
  EXPECT_EQ(Puzzle::from_toml("[grid]\npress = []\n[[move]]\nchanges = '1 0/-1 2'").to_toml(),
            Puzzle::from_toml("states = 2\n[grid]\nsize = 2\npress = []\n[[move]]\nchanges = { 1 = 1, 3 = -1, 4 = 2 }")
                .to_toml());
}

TEST(Mechanisms, AFileThatIsWrittenReadsBackAsTheSameRules) {
  for (std::uint64_t seed = 0; seed < 400; seed++) {
    const Puzzle puzzle = minflip::testing::random_mechanism(seed, seed % 2 == 0, 1000);
    const detail::Rules first(puzzle.spec()), second(Puzzle::from_toml(puzzle.to_toml()).spec());
    SCOPED_TRACE(puzzle.to_toml());
    ASSERT_EQ(second.size(), first.size());
    ASSERT_EQ(second.distinct_moves(), first.distinct_moves());
    for (const std::uint32_t move : first.distinct_moves())
      ASSERT_EQ(first.spec().end_stops ? second.steps(move) : second.changes(move),
                first.spec().end_stops ? first.steps(move) : first.changes(move));
    for (std::size_t cell = 0; cell < first.places(); cell++)
      ASSERT_EQ(std::pair(second.states(cell), second.target(cell)), std::pair(first.states(cell), first.target(cell)));
  }
}

TEST(Mechanisms, FaultsNameTheLineAndTheCause) {
  for (const auto& [text, parts] :
       std::vector<BadInput>{{"cells = 3\nstates = [2, 3]", {"line 2", "2 counts", "3 cells"}},
                             {"cells = 2\nstates = [2, 300]", {"line 2", "256"}},
                             {"cells = 2\nstates = [2, 3]\nstart = '21'", {"line 3", "cell 1", "0 to 1"}},
                             {"cells = 2\nends = 'stops'", {"line 2", "wrap"}},
                             {"cells = 2\nreversible = 'yes'", {"line 2", "true or false"}},
                             {"cells = 2\ndirections = ['left']", {"line 2", "backward"}},
                             {"cells = 2\nsymbols = ['dark blue', 'red']", {"line 2", "'dark blue'"}},
                             {"cells = 2\nsymbols = ['red', 'RED']", {"line 2", "twice"}},
                             {"cells = 2\nmoves = '1 1 0'", {"line 2", "3 cells", "2 cells"}},
                             {"cells = 2\n[[moves]]\nchanges = [1]", {"line 2", "[[move]]"}},
                             {"cells = 2\n[[move]]\nchanges = '1 1 0'", {"line 3", "1x3", "1x2"}},
                             {"locked = '10'\n[grid]", {"line 1", "under [grid]"}},
                             {"[grid]\nsize = 2\nlocked = '10'", {"line 3", "1x2", "2x2"}},
                             {"[grid]\npress = ['hex', 'cross']", {"line 2", "no other shape"}},
                             {"[grid]\npress = ['hex']\nwrap = true", {"line 3", "hex"}}})
    EXPECT_TRUE(mentions(refusal([&] { Puzzle::from_toml(text); }), parts)) << text;
  EXPECT_TRUE(
      mentions(refusal([] { Puzzle::load("clocks", {.locked = "100/000/000"}); }), {"no move belongs to a cell"}));
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("lights-out", {.symbols = "light blue,red"}); }), {"'light blue'"}));
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("plate-lock", {.states = 9}); }), {"--goal"}));
  EXPECT_TRUE(mentions(refusal([] { rows_in("0,1,2\n1,1,0\n", "m.csv"); }), {"m.csv, line 1", "headings"}));
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("flip-game", {.symbols = "abc"}); }), {"3 symbols", "2 states"}));
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("hexagon", {.press = "cross"}); }), {"hexagon of side 3", "--size"}));
}

TEST(HexBoards, AreReadAsTheyLook) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.press = "hex"});
  for (const char* text : {"10/011/00", " 1 0\n0 1 1\n 0 0\n", "[[1, 0], [0, 1, 1], [0, 0]]", "1,0,\n0,1,1\n0,0,\n",
                           "Level 7\n#.\n.##\n.."})
    EXPECT_EQ(puzzle.format(puzzle.board(text)), "10/011/00") << text;
  EXPECT_EQ(puzzle.board("1 1\n 0 0\n1 1").rows, 3U);
  for (const auto& [text, parts] : std::vector<BadInput>{{"11/1111", {"'1111'", "odd"}},
                                                         {"11/11/111", {"'111'", "equally long"}},
                                                         {"11/111/111", {"'111'", "equally long"}},
                                                         {" 1 1\n1 1\n 1 1", {"line 2", "indented"}},
                                                         {"1 1\n 1 1\n  1 1", {"line 3", "indented"}},
                                                         {"1 1\n 1 1 1\n  1 1", {"line 2", "indented"}},
                                                         {"OO\n111\n11", {"'OO'", "mistyped"}}})
    EXPECT_TRUE(mentions(refusal([&] { puzzle.board(text); }), parts)) << text;
}

TEST(Words, NeedSeparatorsAndAreNeverTakenForATitle) {
  const Puzzle puzzle = Puzzle::load("lights-out", {.symbols = "N,NE,E"});
  for (const char* text : {"ne e/n NE", "NE,E\nN,NE", R"([["NE", "E"], ["N", "NE"]])", R"(["NE E", "N NE"])", "12/01",
                           "The first level\nNE E\nN NE"})
    EXPECT_EQ(puzzle.format(puzzle.board(text)), "NE E/N NE") << text;
  EXPECT_EQ(puzzle.format(puzzle.board(R"(["NE", "E"])")), "NE E");
  EXPECT_TRUE(mentions(refusal([&] { puzzle.board("NEE N"); }), {"'NEE'"}));
  EXPECT_TRUE(mentions(refusal([&] { puzzle.board("NW SW\nN NE"); }), {"'NW SW'", "mistyped"}));
  EXPECT_EQ(Game(Puzzle::load("lights-out", {.goal = "off", .symbols = "on,off"})).target(0), 1);
}

TEST(Mechanisms, TheTextSaysWhichWayAndHowOften) {
  EXPECT_TRUE(mentions(shown(Puzzle::load("plate-lock"), "44474"), {"<7>x3", "15 moves", "plate 4 left ×3"}));
  EXPECT_TRUE(mentions(shown(Puzzle::load("dials"), "0001"), {"Press D anticlockwise."}));
  EXPECT_TRUE(mentions(shown(Puzzle::load("lights-out", {.states = 4, .reversible = true}), "2"),
                       {"row 1, column 1 forwards twice"}));
  EXPECT_TRUE(mentions(shown(Puzzle::load("lights-out", {.press = "hex", .locked = "01/000/00"}), "10/110/10"),
                       {" 1     1  (0)\n 2  [1]  1   0\n 3     1   0\n"}));
  EXPECT_TRUE(
      mentions(shown(Puzzle::load("lights-out", {.press = "hex"}), "10/110/10", Format::svg), {"<path", "1 press"}));
  EXPECT_TRUE(mentions(shown(Puzzle::load("lights-out", {.states = {4, 6}, .moves = "1 1"}), "10", Format::json),
                       {"\"modulus\":4"}));
}

TEST(Levels, CarryTheirRules) {
  const auto verdicts = [](const std::string& pack, const RuleOptions& options = {}, bool fixed = false) {
    std::string found;
    const std::string lines = check_pack(Puzzle::load("lights-out", options), pack, {}, {options, fixed});
    for (std::size_t at = 0; (at = lines.find("\"verdict\":\"", at)) != std::string::npos;) {
      at += 11;
      found += lines.substr(at, lines.find('"', at) - at) + ' ';
    }
    return found;
  };
  EXPECT_EQ(
      verdicts(
          R"({"board": "060", "par": 18, "moves": [[1,1,0],[0,1,1],[0,0,1]], "states": 7, "ends": "stop", "reversible": true, "goal": 3}
                        {"board": "1 2", "par": 1, "moves": "1 1", "states": [2, 3]}
                        {"board": "b r", "par": 1, "symbols": ["r", "g", "b"], "press": ["neighbours"]}
                        {"board": "11/111/11", "par": 1, "Press": "hex", "size": 2}
                        {"board": "1", "par": 2, "rules": "states = 3\n[grid]"})"),
      "ok ok ok ok ok ");
  EXPECT_EQ(verdicts("board,states,reversible,par\n1,4,TRUE,1\n1,4.0,0.0,3\n1,,,1\n1,4,,3\n1,2,,1\n"),
            "ok ok ok duplicate duplicate ");
  EXPECT_EQ(verdicts(R"({"board": "1", "states": 3, "par": 4})", {.states = 5}), "ok ");
  EXPECT_EQ(verdicts(R"({"board": "1100/1000/0000/0000", "puzzle": "lights-out-mini", "wrap": false, "par": 1})"),
            "ok ");
  EXPECT_EQ(verdicts(R"({"board": "11/10", "puzzle": "merlin"} {"board": "11/10", "moves": [[1, 0, 0, 0]]})"),
            "invalid invalid ");
  EXPECT_EQ(verdicts(R"({"board": "11/10", "locked": [[true, false], [false, false]]})"), "unsolvable ");
  EXPECT_EQ(verdicts(R"({"board": "11/10", "puzzle": "merlin"})", {}, true), "ok ");
  for (const char* own :
       {R"("moves": 3)", R"("moves": [0, 3])", R"("moves": [[0, 0]])", R"("moves": "a1 b2")", R"("moves": [{"r": 1}])",
        R"("locked": false)", R"("rules": "put them out")", R"("symbols": {"on": "*"})"})
    EXPECT_EQ(verdicts(std::string(R"({"board": "11/10", "par": 1, )") + own + "}"), "ok ") << own;
}

}  // namespace
}  // namespace minflip
