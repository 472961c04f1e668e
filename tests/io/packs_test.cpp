// The readers of level packs: plain boards, JSON and CSV.
#include <random>

#include "io/read/pack_reader.hpp"
#include "io/write/pack_output.hpp"
#include "refusal.hpp"

namespace minflip::detail {
namespace {

using Levels = std::vector<std::string>;

// Each level as "line name=board:par", or as "!error". The bytes arrive `piece` at a time.
Levels levels_in(std::string_view bytes, const Puzzle& puzzle = Puzzle::load(), std::size_t piece = 7) {
  const ByteSource source = memory_source(bytes);
  PackReader reader([&](char* buffer, std::size_t capacity) { return source(buffer, std::min(capacity, piece)); }, "in",
                    puzzle);
  Levels found;
  for (PackEntry entry; reader.next(entry);)
    found.push_back(!entry.error.empty() ? '!' + entry.error
                                         : std::to_string(entry.line) + ' ' + entry.board.name + '=' +
                                               entry.puzzle.value_or(puzzle).format(entry.board) +
                                               (entry.par ? ':' + std::to_string(*entry.par) : ""));
  return found;
}

Levels without_lines(Levels levels) {
  for (std::string& level : levels) level.erase(0, level.find(' ') + 1);
  return levels;
}

TEST(Packs, EveryFormIsTheSamePack) {
  for (
      const char* text :
      {"Première (par 2)\n01\n10\n\nSecond - par 0\n00/00\n", "name,board,par\nPremière,01/10,2\nSecond,00/00,0",
       "My pack\r\n\r\nPar;Board;note;NAME\r\n2,0;\"01\r\n10\";\"a;b\";Première\r\n;;;\r\n0E+00;00/00;;Second\r\n",
       "name\tboard\tpar\nPremière\t0 1/1 0\t2.0\nname\tboard\tpar\nSecond\t00/00\t0\n",
       R"({"name":"Première","board":"01/10","par":2,"presses":[1,0,0,1]})"
       "\n"
       R"({"name":"Second","board":"00/00","par":0,"presses":[]})",
       R"([{"Board": [[0, 1], [1, 0]], "name": "Premi\u00e8re", "par": 2.0}, {"name": "Second", "board": ["00", "00"], "par": "0"}])",
       "\uFEFF[\r\n\t{\r\n\t\t\"name\": \"Première\",\r\n\r\n\t\t\"board\": [\r\n\t\t\t[0.0, 1.0],\r\n\t\t\t[1, "
       "0]\r\n\t\t],\r\n"
       "\t\t\"x\": [{\"par\": 9}, null],\r\n\t\t\"par\": 0.2e1\r\n\t},\r\n\t{\"name\": \"Second\", \"board\": "
       "\"00/00\", \"par\": 0}\r\n]"})
    for (const std::size_t piece : {1, 64})
      EXPECT_EQ(without_lines(levels_in(text, Puzzle::load(), piece)), (Levels{"Première=01/10:2", "Second=00/00:0"}))
          << text;
}

TEST(Packs, ALevelKnowsItsLineAndKeepsItsNameAsWritten) {
  EXPECT_EQ(levels_in("[\n\n{\"board\": \"1\",\n \"name\": 1.10},\n{\"board\": \"0\", \"par\": null}]"),
            (Levels{"3 1.10=1", "5 =0"}));
  EXPECT_EQ(levels_in("name,board\n\"two\nlines\",1\n'=sum,0"), (Levels{"2 two\nlines=1", "4 =sum=0"}));
  EXPECT_EQ(levels_in("board\n01/10\n11/11"), (Levels{"2 =01/10", "3 =11/11"}));
  EXPECT_EQ(levels_in("board\n01\n10"), Levels{"1 board=01/10"});
  EXPECT_EQ(levels_in("[]"), Levels{});
}

TEST(Packs, AParInATitleIsToldFromAName) {
  for (const char* title : {"A (par 7)", "A [Par: 7] hard", "A - par 7", "A, par 7 hard", "A par 7", "A par: 7 hard"})
    EXPECT_EQ(levels_in(title + std::string("\n11")), Levels{"1 A=11:7"}) << title;
  EXPECT_EQ(levels_in("Level 3 par 7 hard\n11"), Levels{"1 Level 3=11:7"});
  for (const std::string title :
       {"Under par 3 times", "Two par 4 holes", "A (par 7-9)", "A par 7.5", "Spar 3", "A part 2"})
    EXPECT_EQ(levels_in(title + "\n11"), Levels{"1 " + title + "=11"});
  EXPECT_EQ(levels_in("Under par 3 times (par 5)\n11"), Levels{"1 Under par 3 times=11:5"});
}

// One bad level between two good ones.
void expect_only_the_middle_refused(const std::string& text, const std::vector<std::string>& parts) {
  const Levels found = levels_in(text);
  ASSERT_EQ(found.size(), 3U) << text;
  EXPECT_EQ(without_lines({found[0], found[2]}), (Levels{"=1", "=0"})) << text;
  EXPECT_TRUE(mentions(found[1], parts));
}

TEST(Packs, BadJsonNamesItsCauseAndSpoilsNoOtherLevel) {
  for (const auto& [bad, parts] :
       std::vector<BadInput>{{R"({"board": "1" "par": 1})", {"not JSON", "comma"}},
                             {R"({"board": "1", "par": 01})", {"not JSON"}},
                             {R"({"board": "1", "presses": [1,0,]})", {"not JSON"}},
                             {R"({"board": "1", "presses": [1,01]})", {"not JSON"}},
                             {"{\"board\": \"1\", \"name\": \"\xE9\"}", {"not UTF-8"}},
                             {"{\"board\": \"1\", \"\xF0\": 1}", {"not UTF-8"}},
                             {R"({"board": "1", "par": 1.5})", {"'1.5'", "whole number"}},
                             {R"({"board": "1", "par": 1e30})", {"'1e30'"}},
                             {R"({"board": "1", "par": [1]})", {"'par' cannot be a list"}},
                             {R"({"board": {"a": 1}})", {"cannot be an object"}},
                             {R"({"board": "1", "Board": "0"})", {"given twice"}},
                             {R"({"board": "1", "wrap": "often"})", {"wrap", "'often'"}},
                             {R"({"board": "1", "graph": "g.txt"})", {"graph", "names none"}},
                             {R"({"board": "1", "moves": "m.txt"})", {"moves", "names none"}},
                             {R"({"board": "1", "puzzle": "p.toml"})", {"names none"}},
                             {R"({"board": [[1, 2]]})", {"'2'"}},
                             {R"({"name": "x"})", {"no board"}},
                             {R"("11/11")", {"not a level"}},
                             {R"({"x": )" + std::string(300, '[') + std::string(300, ']') + '}', {"200 deep"}}}) {
    expect_only_the_middle_refused("{\"board\": \"1\"}\n" + bad + "\n{\"board\": \"0\"}", parts);
    expect_only_the_middle_refused(R"([{"board": "1"}, )" + bad + R"(, {"board": "0"}])", parts);
    expect_only_the_middle_refused("[\n  {\"board\": \"1\"},\n  " + bad + ",\n  {\"board\": \"0\"}\n]", parts);
  }
  for (const std::string open : {R"({"board": "1)", "{\"board\": \"\xF0", R"({"board":)", R"({"board": [)",
                                 "{\n  \"par\": x,\n  \"board\": \"1\"\n}", R"({"board": "1"} x)"})
    expect_only_the_middle_refused("{\"board\": \"1\"}\n" + open + "\n{\"board\": \"0\"}", {"in, line 2", "not JSON"});
  EXPECT_TRUE(mentions(levels_in("[\n{\"board\": \"1\"},\n").at(1), {"line 1", "not closed"}));
}

TEST(Packs, BadCsvNamesItsCauseAndSpoilsNoOtherLevel) {
  for (const auto& [bad, parts] : std::vector<BadInput>{{"\"1,1", {"line 3", "quote"}},
                                                        {"1,1,1", {"line 3", "beyond the 2 headings"}},
                                                        {"1,7.000", {"'7.000'"}},
                                                        {"1,-1", {"'-1'"}},
                                                        {"10/1,1", {"has 1 cell"}},
                                                        {",4", {"no board"}}})
    expect_only_the_middle_refused("board,par\n1,\n" + bad + "\n0,", parts);
  EXPECT_TRUE(mentions(refusal([] { levels_in("name,cells,par\na,1,1"); }), {"line 1", "no column named board"}));
}

TEST(Packs, ALevelIsGivenBeforeMoreInputIsAskedFor) {
  for (const std::string_view text :
       {"{\"board\": \"1\"}\n", "{\"board\": \"1\n", "[\n {\n  \"board\": \"1\"\n },\n", "board,par\n1,1\n"}) {
    const ByteSource source = memory_source(text);
    const Puzzle puzzle = Puzzle::load();
    PackReader reader(
        [&](char* buffer, std::size_t capacity) {
          const std::size_t count = source(buffer, capacity);
          EXPECT_NE(count, 0U) << text;
          return count;
        },
        "in", puzzle);
    PackEntry entry;
    EXPECT_TRUE(reader.next(entry));
  }
}

TEST(Packs, WhatIsWrittenReadsBack) {
  std::mt19937_64 random(1);
  for (const int states : {2, 3, 12})
    for (const PackFormat format :
         {PackFormat::text, PackFormat::json_lines, PackFormat::json_array, PackFormat::csv}) {
      const Puzzle puzzle = Puzzle::load("lights-out", {.mask = "1_1/111", .states = states});
      const Rules rules(puzzle.spec());
      Levels wanted;
      const std::string text = written([&](Writer& out) {
        PackWriter writer(out, rules, format);
        for (const char* name : {"Level 1", "Quotes \" and, commas", "Ещё один"}) {
          Level level{rules.blank(), static_cast<std::int64_t>(random() % 99), Values(rules.moves(), states)};
          for (const std::size_t cell : {0, 2, 3, 4, 5}) level.board.cells.set(cell, random() % states);
          level.presses.set(0, states - 1);
          level.board.name = name;
          writer.add(level);
          wanted.push_back(level.board.name + '=' + puzzle.format(level.board) + ':' + std::to_string(level.par));
        }
        writer.finish();
      });
      EXPECT_EQ(without_lines(levels_in(text, puzzle)), wanted) << text;
    }
}

}  // namespace
}  // namespace minflip::detail
