// The readers of level packs: plain boards, JSON and CSV.
#include <bitset>
#include <random>

#include "io/read/pack_reader.hpp"
#include "io/write/pack_output.hpp"
#include "minflip/front_end.hpp"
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
       std::vector<BadInput>{{R"({"board": "1", "par": 1.5})", {"'1.5'", "whole number"}},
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
                             {R"("11/11")", {"not a level"}}}) {
    expect_only_the_middle_refused("{\"board\": \"1\"}\n" + bad + "\n{\"board\": \"0\"}", parts);
    expect_only_the_middle_refused(R"([{"board": "1"}, )" + bad + R"(, {"board": "0"}])", parts);
    expect_only_the_middle_refused("[\n  {\"board\": \"1\"},\n  " + bad + ",\n  {\"board\": \"0\"}\n]", parts);
  }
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
       {"{\"board\": \"1\"}\n", "{\"board\": \"1\n", "[\n {\n  \"board\": \"1\"\n }\n]\n", "board,par\n1,1\n"}) {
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

TEST(Packs, AnObjectWithNoBoardIsItsOneListOfObjects) {
  const std::string one = R"({"board": "1"})", zero = R"({"board": "0"})";
  EXPECT_EQ(levels_in("{\"v\": [1],\n \"pack\": {\"levels\": [\n" + one + ",\n\n  " + zero + "]}}"),
            (Levels{"3 =1", "5 =0"}));
  EXPECT_EQ(levels_in(R"([{"levels": [)" + one + R"(]}, {"levels": [)" + zero + "]}]"), (Levels{"1 =1", "1 =0"}));
  EXPECT_TRUE(mentions(levels_in("{\"a\": [" + one + "], \"b\": [" + zero + "]}").at(0), {"2 lists"}));
  EXPECT_EQ(levels_in(R"({"board": "0", "hints": [)" + one + "]}"), Levels{"1 =0"});
}

TEST(Packs, ALevelMayGiveItsSizeAndItsLitCells) {
  for (const char* text :
       {R"({"Size": "2x3", "board": [0,1,0,1,1,0]})", R"({"rows": 2, "columns": 3, "lit": [1,3,4]})",
        R"({"board": "010/110", "lit": 3, "rows": 7, "size": "small", "puzzle": 12})",
        R"({"size": "2x3", "lit": [[0, 1], [1, 0], [1, 1]]})", R"({"size": "2x3", "bits": 26})",
        R"({"size": "2x3", "bits": "0x1A"})", "size,bits\n2x3,0b011010",
        R"({"name": {"en": "A"}, "board": "010/110", "bits": 1})", R"({"name": ["A"], "board": "010/110"})",
        "rows,columns,lit\n2.0,3E+00,1 3 4", "board,par\nsize,board\n2x3,010110"})
    EXPECT_EQ(without_lines(levels_in(text)), Levels{"=010/110"}) << text;
  for (const auto& [bad, parts] :
       std::vector<BadInput>{{R"({"size": 2, "lit": [4]})", {"0 to 3"}},
                             {R"({"size": 2, "lit": [1, 1]})", {"twice"}},
                             {R"({"lit": "a1"})", {"list of numbers"}},
                             {R"({"lit": [[1, 2, 3]]})", {"a row and a column"}},
                             {R"({"size": "2x3", "lit": [[2, 1]]})", {"no cell [2, 1]"}},
                             {R"({"size": 2, "bits": 16})", {"bit 4", "0 to 3"}},
                             {R"({"mask": "1_", "bits": 2})", {"hole"}},
                             {R"({"bits": "0110"})", {"0b"}},
                             {R"({"bits": -1})", {"whole number"}},
                             {R"({"size": "small", "lit": [0]})", {"5x5", "--size"}},
                             {"size,bits\n,1", {"5x5", "--size"}},
                             {R"({"bits": 1.2e+20})", {"plain digits"}},
                             {R"({"size": 3, "rows": 2, "columns": 2, "lit": []})", {"2x2"}}})
    EXPECT_TRUE(mentions(levels_in(bad).at(0), parts));
  EXPECT_TRUE(levels_in(R"({"size": "1x71", "bits": 1180591620717411303425})")
                  .at(0)
                  .ends_with("=1" + std::string(69, '0') + '1'));
  for (const std::string own :
       {R"("symbols": true)", R"("locked": [4])", R"("locked": "WAHR")", R"("ends": 3)", R"("rules": "3 stars = par")"})
    EXPECT_EQ(levels_in(R"({"board": "01/10", )" + own + '}'), Levels{"1 =01/10"}) << own;
  EXPECT_TRUE(mentions(levels_in(R"({"board": "01/10", "moves": "1,1"})").at(0), {"--key moves="}));
  EXPECT_TRUE(mentions(levels_in("id,Start,Best\n1,110/100,1").at(0), {"--key board=NAME"}));
  for (const std::string mangled : {"110", "10.0", "10/11/2026", "1.01E+24", "11-Oct"})
    EXPECT_TRUE(mentions(levels_in("size,board\n2," + mangled).at(0), {"spreadsheet", "leading zeros"}));
}

// The verdicts, and then the warnings.
std::string audit_of(std::string_view pack, const CheckOptions& options = {}, Limits limits = {}) {
  std::string verdicts, warnings;
  limits.warn = [&](const std::string& message) { warnings += message + '\n'; };
  const std::string json = check_pack(Puzzle::load(), pack, limits, options);
  constexpr std::string_view key = R"("verdict":")";
  for (std::size_t at = 0; (at = json.find(key, at)) != std::string::npos;) {
    at += key.size();
    verdicts += json.substr(at, json.find('"', at) - at) + ' ';
  }
  return verdicts + warnings;
}

TEST(Packs, OwnNamesAreReadAndOtherKeysAreNamedOnce) {
  const std::string pack = R"({"Start": "11/10", "best": 2, "par": 1, "by": 0}{"start": "11/11", "best": 4, "by": 1})";
  EXPECT_EQ(audit_of(pack, {.keys = "board=start, par=BEST"}),
            "wrong-par ok not read: 'par' and 'by'; --key gives a pack's own names for keys, as in par=best\n");
  EXPECT_TRUE(audit_of("start;best\n11/10;1", {.keys = "board=start,par=best"}) == "ok ");
  for (const BadInput& bad :
       std::vector<BadInput>{{"best=par", {"par=best"}}, {"bord=x", {"board?"}}, {"par", {"par=MinMoves"}}})
    EXPECT_TRUE(mentions(refusal([&] { Options().set("key", bad.text); }), bad.parts));
}

TEST(Packs, AKeyThatIsNamedMustBeRead) {
  for (const auto& [key, value] : {std::pair<std::string, std::string>("moves", R"("A:B-;B:C+")"),
                                   {"moves", R"({"A": "B"})"},
                                   {"moves", "3"},
                                   {"presses", "2"},
                                   {"symbols", "true"},
                                   {"locked", "[4]"},
                                   {"rows", "2"},
                                   {"lit", "[0]"},
                                   {"rules", R"("prose")"}})
    EXPECT_EQ(
        audit_of(R"({"board": "11/10", "par": 1, "own": )" + value + R"(}{"board": "11/10"})", {.keys = key + "=own"}),
        "invalid ok ")
        << key;
  for (const char* pack :
       {R"({"board": "11/10", "par": 1})", "board,par\n11/10,1", "11/10", R"({"Best": 1, "levels": [{"board": "1"}]})"})
    EXPECT_TRUE(mentions(refusal([&] { audit_of(pack, {.keys = "par=Best"}); }), {"no level has 'Best'"})) << pack;
}

TEST(Packs, OwnKeysAreTakenAtTheirWordAndRenamedOnesAreNot) {
  const auto level = [](const std::string& key, const std::string& rest) { return "{\"" + key + "\": " + rest + '}'; };
  for (const auto& [key, rest] : {std::pair<std::string, std::string>("board", R"("000000000")"),
                                  {"board", R"("0/00/0/00/0", "press": "hex")"},
                                  {"lit", "[]"},
                                  {"moves", R"("0 1/0 0", "board": "00")"},
                                  {"goal", R"("000000000", "board": "000000000")"}}) {
    EXPECT_TRUE(audit_of(level(key, rest)).starts_with("ok ")) << rest;
    EXPECT_EQ(audit_of(level("own", rest), {.keys = key + "=own"}), "invalid ") << rest;
  }
  const std::string lock = R"({"board": "11", "par": 1, "links": [[0, 1], [0, 0]])";
  EXPECT_EQ(audit_of(lock + '}', {.rules = {.moves_format = "links"}, .keys = "moves=links"}), "ok ");
  EXPECT_EQ(audit_of(lock + R"(, "moves_format": "links"})", {.keys = "moves=links"}), "ok ");
  EXPECT_EQ(audit_of(R"({"board": "11/10", "size": 2, "par": 1, "moves": [[1, 2, 3]], "moves-format": "lists"})"),
            "ok ");
  EXPECT_TRUE(
      mentions(refusal([&] { audit_of(lock + '}', {.rules = {.moves_format = "links"}}); }), {"--key moves=NAME"}));
  EXPECT_TRUE(audit_of(R"({"rows": 3, "cols": 3, "board": "110100000", "par": 1})").starts_with("invalid "));
  EXPECT_EQ(audit_of("start,par\n110,1", {.keys = "board=start"}), "invalid ");
}

TEST(Packs, WithNoParANumberThatGoesUnreadIsAskedAbout) {
  for (const char* pack : {R"({"board": "11/10", "id": 4}{"board": "1", "best": "2"})", "id,board,best\n4,11/10,2.0",
                           R"([{"id": 4, "board": "1", "best": 2.5}])"}) {
    EXPECT_TRUE(mentions(refusal([&] { audit_of(pack); }), {"'id' or 'best'", "--key par="})) << pack;
    EXPECT_TRUE(audit_of(pack, {.keys = "par="}).starts_with("ok "));
  }
  for (const std::string key : {"par", "best"})
    EXPECT_TRUE(
        mentions(refusal([&] { audit_of("{\"" + key + R"(": 2, "levels": [{"board": "1"}]})"); }), {'\'' + key}));
  for (const std::string key : {"moves", "presses", "lit"})
    EXPECT_TRUE(mentions(refusal([&] { audit_of(R"({"board": "1", ")" + key + "\": 2}"); }), {key}));
  for (const char* pack : {R"({"board": "11/10", "id": 4}{"board": "1", "par": 1})",
                           R"({"name": 4, "board": "1", "states": 2, "by": "me"})"})
    EXPECT_TRUE(audit_of(pack).starts_with("ok ")) << pack;
}

TEST(Packs, RulesBesideTheListApplyToEachLevelThatLacksThem) {
  const std::string levels = R"([{"board": "1", "par": 2}, {"board": "1", "par": 4, "states": 5}])";
  for (const std::string& pack :
       {R"({"states": 3, "levels": )" + levels + '}', R"({"levels": )" + levels + R"(, "States": 3})",
        R"({"states": 4, "pack": {"states": 3, "levels": )" + levels + "}}",
        R"({"states": 3, "worlds": [{"wrap": false, "levels": )" + levels + "}]}",
        R"({"rules": {"states": 3}, "levels": )" + levels + '}'})
    EXPECT_EQ(audit_of(pack), "ok ok ") << pack;
  EXPECT_EQ(audit_of(R"({"states": 3, "levels": [{"board": "1", "par": 1, "rules": "states = 2\n[grid]"}]})"), "ok ");
  EXPECT_TRUE(mentions(levels_in(R"({"mode": "classic", "levels": [{"board": "1"}]})").at(0),
                       {"beside the list", "--key mode="}));
  EXPECT_EQ(audit_of(R"({"colours": 3, "levels": [{"board": "1", "par": 2}]})", {.keys = "states=colours"}), "ok ");
  EXPECT_EQ(without_lines(levels_in(
                R"([{"size": 2, "a": [{"lit": [0]}, {"rows": 1, "columns": 3, "lit": [0]}]}, {"board": "1"}])")),
            (Levels{"=10/00", "=100", "=1"}));
  EXPECT_TRUE(audit_of(R"({"moves": "11/01", "levels": [{"board": "01", "par": 1, "moves": 1}]})").starts_with("ok "));
}

TEST(Packs, StoredPressesAreReplayed) {
  for (const std::string good : {R"("presses": [1,0,0,0,0,1])", R"("presses": [[1, 0, 0], [0, 0, 1.0]])",
                                 R"("sequence": [5, 0])", R"("presses": "1 0 0 0 0 1", "sequence": null)"})
    EXPECT_EQ(audit_of(R"({"board": "111/111", )" + good + '}'), "ok ") << good;
  for (const std::string bad :
       {R"("presses": [1,0,0,0,0,0])", R"("presses": [1,2,0,0,0,1])", R"("presses": [0,5])", R"("presses": [])",
        R"("sequence": [0,1,1,5])", R"("sequence": [0,6])", R"("sequence": [0,5], "presses": [0,0,0,0,0,0])",
        R"("locked": "100/000", "presses": [1,0,0,0,0,1])"})
    EXPECT_EQ(audit_of(R"({"board": "111/111", )" + bad + '}'), "wrong-presses ") << bad;
  const std::string dials = R"({"board": "10", "moves": "-1 1/0 -1", "ends": "stop", "sequence": )";
  EXPECT_EQ(audit_of(dials + "[1,0]}" + dials + "[0,1]}"), "wrong-presses duplicate ");
  for (const std::string other : {"2", "[[0, 0], [1, 2], [1, 1]]", R"([{"row": 0}])", R"("a1 b3")"})
    EXPECT_TRUE(mentions(audit_of(R"({"board": "111/111", "par": 2, "presses": )" + other + '}'),
                         {"ok not read", "'presses'"}));
}

TEST(Packs, LevelsThatThereIsNoRoomToCompareAreUnknown) {
  std::string pack;
  std::mt19937_64 random(1);
  for (int level = 0; level < 1200; level++)
    pack += std::string(1000, 'x') + '\n' + std::bitset<30>(random()).to_string() + "\n\n";
  const std::string found = audit_of(pack + pack.substr(0, 1033), {}, {.memory = 1 << 20});
  EXPECT_TRUE(found.starts_with("ok ok ") && found.find("unknown unknown duplicate ") != std::string::npos);
  EXPECT_EQ(audit_of(pack).find("unknown"), std::string::npos);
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
