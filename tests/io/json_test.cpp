// What becomes of a pack that is not JSON, and that the fast path reads a line as the library does.
#include <random>

#include "io/import/json_value.hpp"
#include "io/import/plain_level.hpp"
#include "io/text/text.hpp"
#include "refusal.hpp"

namespace minflip::detail {
namespace {

// Each level as "line:board", or as "line!fault".
std::vector<std::string> json_levels_in(std::string_view text) {
  LineReader lines(memory_source(text), "in");
  LevelKeys keys;
  const auto reader = json_levels(lines, keys);
  std::vector<std::string> found;
  for (LevelFields level; reader->next(level);)
    found.push_back(std::to_string(level.line) + (level.fault.empty() ? ':' + level.board : '!' + level.fault));
  return found;
}

std::vector<BadInput> broken_levels() {
  return {{R"({"board": "1" "par": 1})", {"not JSON", "comma"}},
          {R"({"board": "1", "par": 01})", {"not JSON"}},
          {R"({"board": "1", "par": 1e999})", {"too large"}},
          {R"({"board": "1", "presses": [1,0,]})", {"comma too many"}},
          {R"({"board": "1", "presses": [1,01]})", {"not JSON"}},
          {R"({"board": "1)", {"not JSON"}},
          {R"({"board": "1"} x)", {"not JSON"}},
          {"{\"board\": \"1\", \"name\": \"\xE9\"}", {"not UTF-8"}},
          {"{\"board\": \"1\", \"\xF0\": 1}", {"not UTF-8"}},
          {R"({"x": )" + std::string(300, '[') + std::string(300, ']') + '}', {"200 deep"}}};
}

TEST(Json, ABrokenLineSpoilsNoOther) {
  std::vector<BadInput> lines = broken_levels();
  for (const char* cut : {R"({"board":)", R"({"board": [1,)", R"({"board": "1",)", R"({"board": "1")"})
    lines.push_back({cut, {"not closed on its line"}});
  for (const auto& [bad, parts] : lines)
    for (std::size_t place = 0; place < 3; place++) {
      std::string text;
      for (std::size_t line = 0; line < 3; line++) text += (line == place ? bad : R"({"board": "10"})") + '\n';
      const std::vector<std::string> found = json_levels_in(text);
      ASSERT_EQ(found.size(), 3U) << text;
      for (std::size_t line = 0; line < 3; line++)
        EXPECT_TRUE(found[line].starts_with(std::to_string(line + 1) + (line == place ? "!" : ":10"))) << text;
      EXPECT_TRUE(mentions(found[place], parts));
    }
}

TEST(Json, ABrokenDocumentIsRefusedWholeWithItsLine) {
  for (const auto& [bad, parts] : broken_levels())
    for (const char* start : {"[", R"({"levels": [)", R"({"pack": {"levels": [)"}) {
      const std::string text = start + std::string("\n{\"board\": \"1\"},\n") + bad + ",\n{\"board\": \"0\"}\n]}}";
      const std::string error = refusal([&] { json_levels_in(text); });
      EXPECT_TRUE(mentions(error, parts)) << text;
      EXPECT_TRUE(mentions(error, {"in, line 3", "none of its levels"})) << text;
    }
  EXPECT_TRUE(mentions(refusal([] { json_levels_in("{\n \"par\": x,\n \"board\": \"1\"\n}"); }), {"line 2"}));
  EXPECT_TRUE(mentions(refusal([] { json_levels_in("\n[\n{\"board\": \"1\"},\n"); }), {"line 2", "not closed"}));
}

TEST(Json, ValuesMayFollowEachOtherInAnyLayout) {
  EXPECT_EQ(
      json_levels_in("{\"board\": 1}, {\"board\": 2}\n{\n\"board\": 3\n}\n\uFEFF[{\"board\": 4}][]\n[{\"board\": 5}]"),
      (std::vector<std::string>{"1:1", "1:2", "2:3", "5:4", "6:5"}));
  const std::vector<std::string> found = json_levels_in("[7,\n{\"board\": 1}, [2], -1.5]");
  ASSERT_EQ(found.size(), 4U);
  EXPECT_TRUE(found[0].starts_with("1!'7' is not a level"));
  EXPECT_TRUE(found[2].starts_with("2!'[2]' is not a level"));
  EXPECT_TRUE(found[3].starts_with("2!'-1.5' is not a level"));
}

// The fast path leaves the blanks in a list.
auto fields_of(LevelFields level) {
  for (std::string* text : {&level.board, &level.lit, &level.presses, &level.sequence}) std::erase(*text, ' ');
  for (auto& [name, text] : level.rules) std::erase(text, ' ');
  return std::tuple(level.name, level.board, level.par, level.lit, level.presses, level.sequence, level.rules,
                    level.fault);
}

TEST(Json, TheFastPathReadsALineAsTheLibraryDoes) {
  const std::string sample =
      R"({"name":"a 1","board": "01/10", "par":20,"wrap":true,"lit":[],"par2":[3],"presses":[1,0,1,10, 0,1]})";
  constexpr std::string_view marks = "01[]{},:\" \\.-e\t\xC3";
  std::mt19937 random(1);
  LevelKeys keys;
  int plain = 0;
  for (int round = 0; round < 20'000; round++) {
    std::string line = sample;
    for (int edit = 0; edit <= round % 2; edit++) {
      const std::size_t place = random() % line.size(), removed = random() % 2, added = random() % 2;
      line.replace(place, removed, added, marks[random() % marks.size()]);
    }
    LevelFields fast, slow;
    if (!read_plain_level(line, fast, keys)) continue;
    plain++;
    const JsonValue value = read_json_value(line, 0, [] { return false; }, slow, keys);
    ASSERT_EQ(value.fault, "") << line;
    ASSERT_EQ(value.end, trimmed(line).size()) << line;
    ASSERT_EQ(fields_of(fast), fields_of(slow)) << line;
  }
  EXPECT_GT(plain, 3000);
}

TEST(Json, AStringHoldsNothingThatATerminalWouldObey) {
  EXPECT_EQ(json_string("é\"\\\n\x1B\x7F\u009B\xE2\x80\xAE\xE2\x80\xAC😀\xFF"),
            "\"é\\\"\\\\\\n\\u001b\\u007f\\u009b\\u202e\\u202c😀\uFFFD\"");
}

TEST(Text, CharactersAreKnownInEveryScript) {
  EXPECT_EQ(lower_case("ÀΆЀԱİ"), "àάѐաİ");
  EXPECT_EQ(display_width("a⭐灯e\u0301\u200B"), 6U);
  EXPECT_EQ(trimmed("\u1680\uFEFFa\u2060\u3000"), "a");
  for (const char32_t letter : std::u32string_view(U"éЖ灯\u093F")) EXPECT_TRUE(is_letter(letter));
  for (const char32_t sign : std::u32string_view(U"×●\u0660\uFE0F")) EXPECT_FALSE(is_letter(sign));
}

}  // namespace
}  // namespace minflip::detail
