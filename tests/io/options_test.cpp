// The table of options, Settings, and input that is not text.
#include <set>

#include "minflip/front_end.hpp"
#include "refusal.hpp"

namespace minflip {
namespace {

using List = Input::List;

Input rows(std::initializer_list<List> lists) { return List(lists.begin(), lists.end()); }

std::string read_as(const Input& board, const Settings::Given& rules = {}) {
  Settings settings;
  settings.assign(rules);
  const Position position = settings.position(board, {});
  return position.puzzle.format(position.board);
}

TEST(Options, AreSetByName) {
  Options options;
  options.set("states", "3");
  options.set("wrap");
  options.set("time-limit", ".5 s");
  options.set("memory-limit", "1.5KiB");
  options.set("par", "3..9");
  options.set("seed", UINT64_MAX);
  EXPECT_TRUE(options.rules.states == 3 && options.rules.wrap == true && options.limits.seconds == 0.5);
  EXPECT_TRUE(options.limits.memory == 1536 && options.generate.last_par == 9 && options.generate.seed == UINT64_MAX);
  const std::vector<std::tuple<std::string, Input, std::string>> bad = {{"colour", "1", "no option 'colour'"},
                                                                        {"wrap", "rows", "neither true nor false"},
                                                                        {"size", "", "empty"},
                                                                        {"size", true, "neither text nor a number"},
                                                                        {"states", 1, "2 to 256"},
                                                                        {"states", List(), "empty"},
                                                                        {"symbols", List{"a,b", "c"}, "one word"},
                                                                        {"ends", "halt", "wrap, stop or none"},
                                                                        {"threads", 1.5, "whole number"},
                                                                        {"time-limit", "0,5", "seconds"},
                                                                        {"time-limit", "inf", "seconds"},
                                                                        {"time-limit", "0x1", "seconds"},
                                                                        {"memory-limit", "-1G", "memory"},
                                                                        {"seed", "18446744073709551616", "whole"}};
  for (const auto& each : bad)
    EXPECT_TRUE(mentions(refusal([&] { options.set(std::get<0>(each), std::get<1>(each)); }), {std::get<2>(each)}));
}

TEST(Options, TheTableAgreesWithItselfAndWithTheDefaults) {
  std::map<std::string_view, OptionInfo::Kind> kinds;
  std::set<std::pair<std::string_view, std::string_view>> meanings;
  Options set;
  for (const OptionInfo& option : option_table()) {
    EXPECT_EQ(kinds.emplace(option.name, option.kind).first->second, option.kind) << option.name;
    for (const std::string_view call : option.calls) EXPECT_TRUE(meanings.emplace(option.name, call).second);
    if (!option.by_default.empty() && option.field.store != nullptr) set.set(option.name, option.by_default);
  }
  for (const OptionInfo& option : option_table())
    for (const OptionInfo::Names& others : {option.needs, option.excludes})
      for (const std::string_view other : others) EXPECT_TRUE(kinds.contains(other)) << other;
  const auto defaults = [](const Options& options) {
    return std::tuple(options.solve.max_solutions, options.analyze.patterns, options.generate.count,
                      options.generate.seed);
  };
  EXPECT_EQ(defaults(set), defaults({}));
}

TEST(Settings, KnowWhichOptionsGoTogether) {
  const auto refused = [](const Settings::Given& given, std::string_view call) {
    return refusal([&] { Settings(FrontEnd::command).assign(given, call); });
  };
  EXPECT_TRUE(mentions(refused({{"any", true}, {"closest", true}}, "solve"), {"give --any or --closest"}));
  EXPECT_TRUE(mentions(refused({{"max-solutions", 3}, {"all", false}}, "solve"), {"--max-solutions:", "--all too"}));
  EXPECT_TRUE(mentions(refused({{"csv", true}}, "analyze"), {"--sizes or --graph"}));
  EXPECT_TRUE(mentions(refusal([] { Settings().generate({}); }), {"give --par"}));
  EXPECT_TRUE(mentions(refused({{"all", true}}, "check"), {"check has no option all"}));
  EXPECT_TRUE(mentions(refusal([] { Settings(FrontEnd::javascript).set("checkpoint", "a"); }), {"no files"}));
}

TEST(Settings, KeepTheirPuzzleUntilARuleChangesAndChangeNothingOnAnError) {
  Settings settings;
  settings.assign({{"mask", rows({{0, Input()}})}});
  const Puzzle first = settings.puzzle();
  settings.assign({{"mask", rows({{0, Input()}})}, {"any", true}});
  EXPECT_TRUE(mentions(refusal([&] { settings.set("all", true); }), {"together"}));
  EXPECT_EQ(settings.options().solve.want, Want::any);
  EXPECT_EQ(settings.clone().puzzle().spec(), first.spec());
  settings.set("states", 3);
  EXPECT_EQ(settings.puzzle().describe().states, 3);
}

TEST(TypedInput, ANumberIsOneCellWhateverItsDigits) {
  EXPECT_EQ(read_as(rows({{1, Input()}, {true, 0.0}})), "1_/10");
  EXPECT_EQ(read_as(List{"10", "01"}), "10/01");
  EXPECT_EQ(read_as(List{1, 0, 0, 1}, {{"size", List{2, 2}}}), "10/01");
  EXPECT_EQ(read_as(rows({{11}, {3}}), {{"states", 12}}), "11/3");
  EXPECT_EQ(read_as(List{1, 3}, {{"symbols", List{1, 2, 3}}}), "13");
  const auto refused = [](const Input& board, const Settings::Given& rules = {}) {
    return refusal([&] { read_as(board, rules); });
  };
  EXPECT_TRUE(mentions(refused(rows({{10}, {11}})), {"row 1, column 1 is 10", "from 0 to 1"}));
  EXPECT_TRUE(mentions(refused(List{UINT64_C(10000000000000000000)}), {"column 1"}));
  EXPECT_TRUE(mentions(refused(rows({{"01"}})), {"'01'"}));
  EXPECT_TRUE(mentions(refused(rows({{1, 0}, {1}})), {"row 2"}));
  EXPECT_TRUE(mentions(refused("11", {{"goal", 10}}), {"--goal: 10 is not a state"}));
  EXPECT_TRUE(mentions(refused("11", {{"locked", List{10}}}), {"--locked", "column 1"}));
  EXPECT_TRUE(mentions(refused("11", {{"moves", rows({{1, 0}, {1}})}}), {"--moves", "row 2 has 1 step"}));
}

TEST(TypedInput, RulesInListsAreTheRulesOfTheirTextAndLevelsCarryThem) {
  Settings typed, text;
  typed.assign({{"states", List{3, 4}}, {"moves", rows({{1, -1}, {0, 1}})}, {"goal", List{2, Input()}}, {"par", 2}});
  text.assign({{"states", "3,4"}, {"moves", "1 -1/0 1"}, {"goal", "2?"}});
  EXPECT_EQ(typed.puzzle().to_toml(), text.puzzle().to_toml());
  const std::string pack = to_json(typed.puzzle(), typed.generate({}));
  EXPECT_TRUE(mentions(pack, {R"("states":[3,4])", R"("moves":"[[1,-1],[0,1]]")"}));
  EXPECT_TRUE(mentions(Settings().check(pack, {}), {R"("verdict":"ok")"}));
}

TEST(TypedInput, ABadLevelInAListSpoilsNoOther) {
  const Input own_rules = Input::Record{{"board", List{11}}, {"states", 12}, {"par", 1}};
  std::vector<Verdict> verdicts;
  Settings().check(List{List{11}, own_rules, Input(), "11/11"}, {},
                   [&](const Finding& finding) { verdicts.push_back(finding.verdict); });
  EXPECT_EQ(verdicts, (std::vector{Verdict::invalid, Verdict::ok, Verdict::invalid, Verdict::ok}));
}

TEST(Errors, HaveFieldsAndAreWordedByEachFrontEnd) {
  InputError error("'{x}' is odd", Advice{"give {graph-format=csv} or {size}"}, {}, 3);
  error.set_place("g.txt");
  error.set_option("graph");
  EXPECT_STREQ(error.what(), "--graph: g.txt, line 3: '{x}' is odd; give --graph-format csv or --size");
  EXPECT_EQ(error.advice().option(), "graph-format");
  const Spelling plain = {
      [](std::string_view name) { return std::string(name); },
      [](std::string_view name, std::string_view value) { return std::string(name).append("=").append(value); }};
  EXPECT_EQ(error.message(plain), "graph: g.txt, line 3: '{x}' is odd; give graph-format=csv or size=");
  error.set_place("pack", 9);
  EXPECT_EQ(std::tuple(error.source(), error.line(), error.option(), error.cause()),
            std::tuple("pack", 9U, "", "graph: g.txt, line 3: '{x}' is odd"));
}

}  // namespace
}  // namespace minflip
