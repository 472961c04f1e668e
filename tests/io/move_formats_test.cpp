// The notations of --moves, and the rules as a text answer tells them back.
#include <random>

#include "minflip/front_end.hpp"
#include "refusal.hpp"

namespace minflip {
namespace {

using Table = std::vector<std::vector<int>>;

Table steps_of(const Puzzle& puzzle) {
  const Game game(puzzle);
  Table table;
  for (std::size_t move = 0; move < game.moves(); move++) table.push_back(game.steps(move));
  return table;
}

Table steps_in(const Input& moves, const char* format, const char* size = "") {
  return steps_of(
      Puzzle::load("lights-out", {.size = size, .states = 5, .ends = "stop", .moves = moves, .moves_format = format}));
}

Input listed_table(const Table& table) {
  Input::List rows;
  for (const std::vector<int>& row : table) rows.emplace_back(Input::List(row.begin(), row.end()));
  return rows;
}

std::string typed_table(const Table& table) {
  std::string text;
  for (const std::vector<int>& row : table) {
    for (const int number : row) text += std::to_string(number) + ' ';
    text += '\n';
  }
  return text;
}

TEST(MoveFormats, EachGivesTheSameMovesAsTextAndAsLists) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 100; round++) {
    const int cells = 2 + static_cast<int>(random() % 12);
    Table rows(cells, std::vector<int>(cells)), columns = rows, links = rows, lists(cells);
    for (int move = 0; move < cells; move++)
      for (int cell = 0; cell < cells; cell++) {
        const int step = move == cell ? 1 : static_cast<int>(random() % 3) - 1;
        rows[move][cell] = columns[cell][move] = step;
        links[move][cell] = move == cell ? round % 2 : step;
        if (step != 0) lists[move].push_back(step * (cell + 1));
      }
    for (const auto& [format, table] :
         {std::pair("rows", rows), {"columns", columns}, {"links", links}, {"lists", lists}}) {
      ASSERT_EQ(steps_in(typed_table(table), format), rows) << format;
      ASSERT_EQ(steps_in(listed_table(table), format), rows) << format;
    }
  }
}

TEST(MoveFormats, ListsAreReadAsPeopleTypeThem) {
  const Table wanted = {{1, 0, -1}, {0, 1, 0}, {0, 1, 1}};
  for (const char* text :
       {"1 -3/2/3 2", "1, −3\n\n2\n2, +3\n", "1;-3\n2;\n2;3", "1 -3; 2; 2 3", "[1 -3; 2; 2 3]",
        "[[1, -3],\n [2], [2,\n3]]", "(1,-3) (2) (2,3)", R"(["1 -3", "2", "2 3"])", "\"1\",\"-3\"\n2.0,\n2\t3/"})
    EXPECT_EQ(steps_in(text, "lists"), wanted) << text;
  EXPECT_EQ(steps_in("[[2], []]", "lists"), (Table{{0, 1}, {0, 0}}));
  for (const char* size : {"4", "1x4", "2x2", "2"})
    EXPECT_EQ(steps_in("1 3", "lists", size), (Table{{1, 0, 1, 0}})) << size;
  EXPECT_EQ(steps_of(Puzzle::from_toml("cells = 3\nmoves = [[1, 2], [2]]\nmoves-format = 'lists'")),
            (Table{{1, 1, 0}, {0, 1, 0}}));
}

TEST(MoveFormats, FaultsNameTheirCause) {
  for (const auto& [text, parts] : std::vector<BadInput>{{"0 1/1 2", {"cell 0", "from 1"}},
                                                         {"1 2/2 -2", {"move 2", "cell 2 twice"}},
                                                         {"1: 2 3\n2: 1", {"'1:'", "labels"}},
                                                         {"1-3/2", {"'1-3'"}},
                                                         {"1,(2)\n2,(3)", {"outside the brackets"}},
                                                         {"1.5 2", {"'1.5'"}},
                                                         {"1 2//3", {"empty"}},
                                                         {"[[1], [2]", {"not closed"}},
                                                         {"[[[1]]]", {"brackets"}},
                                                         {"99999999999", {"1048576"}}})
    EXPECT_TRUE(mentions(refusal([&] { steps_in(text, "lists"); }), parts));
  EXPECT_TRUE(mentions(refusal([] { steps_in("1 5", "lists", "1x4"); }), {"--size", "cell 5"}));
  EXPECT_TRUE(mentions(refusal([] { steps_in("0 1/1 -1", "links"); }), {"row 2, column 2", "0 or 1"}));
  EXPECT_TRUE(mentions(refusal([] { steps_in("0 1 1/1 0 1", "links"); }), {"2 rows", "3 columns"}));
  EXPECT_TRUE(mentions(refusal([] { steps_in("1", "table"); }), {"--moves-format", "'table'"}));
  EXPECT_TRUE(mentions(refusal([] { Puzzle::from_toml("moves-format = 'lists'\n[grid]"); }), {"line 1", "'moves'"}));
}

TEST(MoveFormats, ABoardOfAnotherSizeNamesWhatSetsIt) {
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("lights-out", {.states = 5, .moves = "1 2/3 4"}).board("1100"); }),
                       {"--moves-format"}));
  EXPECT_TRUE(
      mentions(refusal([] { Puzzle::load("lights-out", {.moves = "1 2/3", .moves_format = "lists"}).board("1100"); }),
               {"--size"}));
}

TEST(MoveFormats, RowsThatLookLikeAnotherNotationNeedTheFormat) {
  for (RuleOptions options : std::vector<RuleOptions>{{.moves = "1 2/2 3/3 1"},
                                                      {.states = {3, 4}, .moves = "1 -4/1 0"},
                                                      {.states = 7, .ends = "stop", .moves = "0 1/-1 0"},
                                                      {.states = 7, .moves = "0 1/0 0"}}) {
    EXPECT_TRUE(mentions(refusal([&] { Puzzle::load("lights-out", options); }), {"--moves:", "--moves-format rows"}));
    options.literal = true;
    const Table as_rows = steps_of(Puzzle::load("lights-out", options));
    options.literal = false;
    options.moves_format = "rows";
    EXPECT_EQ(steps_of(Puzzle::load("lights-out", options)), as_rows);
  }
  EXPECT_TRUE(mentions(refusal([] { Puzzle::load("lights-out", {.moves = "1 0 1/0 1"}); }), {"--moves-format lists"}));
  for (const RuleOptions& options : std::vector<RuleOptions>{{.states = {3, 4}, .moves = "3 1/1 0"},
                                                             {.states = 3, .ends = "stop", .moves = "1 5/0 1"},
                                                             {.moves = "0 1/1 0"},
                                                             {.moves = listed_table({{0, 2}, {0, 0}})}})
    EXPECT_EQ(refusal([&] { Puzzle::load("lights-out", options); }), "(accepted)");
  EXPECT_EQ(refusal([] { Puzzle::from_toml("moves = '0 3/0 0'"); }), "(accepted)");
}

// The last paragraph, with each run of blanks as one space.
std::string rules_told(const Puzzle& puzzle) {
  const Board board = Game(puzzle).board();
  const std::string text = render(puzzle, board, {}, Format::text);
  std::string told;
  for (const char byte : text.substr(text.rfind("\n\n") + 2))
    if ((byte != ' ' && byte != '\n') || !told.ends_with(' ')) told += byte == '\n' ? ' ' : byte;
  told.pop_back();
  return told;
}

TEST(MoveFormats, ATextAnswerTellsTheRulesAsTheyWereRead) {
  EXPECT_EQ(rules_told(Puzzle::load()),
            "Rules: 5x5, states 0 and 1. Goal: every cell 0. A press turns a cell and the 4 beside it.");
  EXPECT_EQ(
      rules_told(Puzzle::load(
          "lights-out", {.goal = "3", .states = 7, .ends = "stop", .moves = "1 0/-2 1", .moves_format = "columns"})),
      "Rules: 2 cells, states 0 to 6, which stop at the ends. Goal: every cell 3. "
      "move 1 turns cell 1 up 1, and cell 2 down 2 move 2 turns cell 2 up 1");
  EXPECT_TRUE(mentions(
      rules_told(Puzzle::load("lights-out", {.mask = "1/1_/1/11/1", .press = "hex-columns", .goal = "uniform"})),
      {"side 2 in columns with 1 hole", "all cells alike", "stand in columns"}));
  EXPECT_TRUE(
      mentions(rules_told(Puzzle::from_toml("cells = ['A', 'B']\nstates = [3, 5]\nsymbols = 'vwxyz'\ngoal = '?z'\n"
                                            "[[move]]\nname = 'lever'\nchanges = ['A']\ncost = 4\nwhen = { B = 'w' }")),
               {"with 3 and 5 states from v", "Goal: ?z.", "lever turns A up 1, only while B is w, at a cost of 4"}));
  EXPECT_TRUE(mentions(
      rules_told(Puzzle::load("lights-out", {.states = {5, 3, 5, 5}, .moves = "1 3 2 2", .moves_format = "rows"})),
      {"move 1 turns cell 1 up 1, and cells 3 and 4 up 2"}));
  EXPECT_TRUE(mentions(rules_told(Puzzle::from_toml("states = 3\n[grid]\nstencil = '0 1 0/0 2 -1/0 0 0'")),
                       {"adds 0 1 0/0 2 -1/0 0 0"}));
  EXPECT_TRUE(mentions(rules_told(Puzzle::load("lights-out", {.mask = "1/11/1/11/1", .press = "hex"})),
                       {"7 cells in 5 lines"}));
  std::string many;
  for (int move = 1; move <= 40; move++) many += std::to_string(move) + '/';
  EXPECT_TRUE(rules_told(Puzzle::load("lights-out", {.moves = many, .moves_format = "lists"}))
                  .ends_with("move 3 turns cell 3 and 37 more moves"));
}

}  // namespace
}  // namespace minflip
