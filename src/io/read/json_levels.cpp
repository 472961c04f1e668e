// RapidJSON reads each level. What is here finds where one starts, so that each has a line number and a bad one spoils
// no other, in JSON Lines and in an array of any layout.
#ifdef __SSE2__
#define RAPIDJSON_SSE2  // it reads ahead to a multiple of 16 bytes
#endif
#include <fmt/format.h>
#include <rapidjson/error/en.h>
#ifdef __clang__  // RapidJSON 1.1 adds to a null pointer to learn that its stack is empty
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <numeric>

#include "io/read/level_fields.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_depth = 200, quoted_bytes = 256;

// Its own check of UTF-8 is left off: after a bad byte that takes up to three more, even past the end of the text.
constexpr unsigned parse_flags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;
constexpr unsigned in_place_flags = parse_flags | rapidjson::kParseInsituFlag;

// The parser's input: the rest of a line, and then what `more` gives until that is empty.
struct LineStream : rapidjson::StringStream {
  std::string_view rest;
  std::function<std::string_view()> more;

  char Peek() { return !rest.empty() || !(rest = more()).empty() ? rest.front() : '\0'; }
  char Take() { return Peek() == '\0' ? '\0' : std::exchange(rest, rest.substr(1)).front(); }
};

// Keeps the text of each field of one object. A board that is a list is spelt out again for the board reader.
class FieldCollector : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, FieldCollector> {
 public:
  // `place` is where the parser reads next, if it reads from memory.
  explicit FieldCollector(LevelFields& level, char** place = nullptr) : level_(level), place_(place) {}

  bool Null() { return scalar(depth == 1 ? "" : "null"); }
  bool Bool(bool value) { return scalar(value ? "true" : "false"); }
  bool RawNumber(const char* text, unsigned length, bool) { return scalar({text, length}); }
  bool String(const char* text, unsigned length, bool) {
    check_encoding({text, length});
    return depth == 1 ? scalar({text, length}) : scalar(json_string({text, length}));
  }
  bool Key(const char* text, unsigned length, bool is_passing) {
    check_encoding({text, length});
    if (depth != 1) return true;
    key_ = is_passing ? std::string_view(kept_key_.assign(text, length)) : std::string_view(text, length);
    role_ = level_key(key_);
    return true;
  }
  bool StartObject() { return open("an object"); }
  bool StartArray() {
    // Most of a level's text is its `presses`. The parser need see only the last of a run of digits that nobody reads.
    if (role_ == LevelKey::other && place_ != nullptr && is_digit(**place_)) {
      char* next = *place_;
      while (next[1] == ',' && is_digit(next[2])) next += 2;
      *place_ = next;
    }
    return open("a list");
  }
  bool EndObject(unsigned) { return --depth == 0 || scalar("]"); }
  bool EndArray(unsigned count) { return EndObject(count); }

  std::size_t depth = 0;
  bool is_ascii = false;  // whether every string is known to be

 private:
  void check_encoding(std::string_view text) {
    if (!is_ascii && !is_utf8(text)) level_.refuse(quote(text) + " is not UTF-8; save the file in that encoding");
  }

  bool scalar(std::string_view text) { return role_ == LevelKey::other || keep(text); }

  bool keep(std::string_view text) {
    if (!list_.empty()) text = list_.append(list_.back() == '[' || text == "]" ? "" : ",").append(text);
    if (depth != 1) return true;
    level_.set(role_, key_, text);
    list_.clear();
    return true;
  }

  bool open(std::string_view kind) {
    if (++depth == max_depth) level_.refuse(fmt::format("the level is nested over {} deep", max_depth));
    if (role_ == LevelKey::name || role_ == LevelKey::par || (role_ != LevelKey::other && kind != "a list")) {
      if (role_ == LevelKey::rule) {
        level_.set(role_, key_, object_value);
      } else {
        level_.refuse(fmt::format("{} cannot be {}", quote(key_), kind));
      }
      role_ = LevelKey::other;
      list_.clear();
    }
    if (role_ != LevelKey::other) list_ += list_.empty() || list_.back() == '[' ? "[" : ",[";
    return depth < max_depth;
  }

  LevelFields& level_;
  char** place_;
  LevelKey role_ = LevelKey::other;
  std::string_view key_;
  std::string kept_key_, list_;
};

class JsonLevels final : public FieldReader {
 public:
  explicit JsonLevels(LineReader& lines) : lines_(lines) {}

  bool next(LevelFields& level) override {
    if (std::exchange(unfinished_, false) && !skip_to_level()) return false;
    const bool found = find_level();
    if (!found && array_line_ == 0) return false;
    level.start(found ? lines_.number() : std::exchange(array_line_, 0));
    if (found && !read_within_line(level)) read_level(level);
    if (!found) level.refuse("the array that starts here is not closed, so levels may be missing");
    return true;
  }

 private:
  // A sound level on one line, as most are, is parsed in place, which is several times as fast.
  bool read_within_line(LevelFields& level) {
    if (rest_.front() != '{') return false;
    rapidjson::InsituStringStream stream(copy_.data() + copy_.size() - rest_.size());
    FieldCollector fields(level, &stream.src_);
    fields.is_ascii = is_ascii_;
    if (!reader_.Parse<in_place_flags>(stream, fields) || !ends_level(rest_.substr(stream.Tell()))) return false;
    rest_.remove_prefix(stream.Tell());
    return true;
  }

  void read_level(LevelFields& level) {
    level.start(level.line);
    const bool object = rest_.front() == '{';
    opens_alone_ = rest_ == "{";
    own_ = rest_;
    own_indent_ = indent_;
    level_bytes_ = 0;
    head_.clear();
    FieldCollector fields(level);
    LineStream stream{{""}, rest_, [&] { return more_of_level(fields.depth); }};
    const bool parsed = (object || array_line_ != 0) && reader_.Parse<parse_flags>(stream, fields);
    rest_ = stream.rest;
    if (object && parsed && ends_level(rest_)) return;

    if (!parsed || object) skip_in_line();
    head_ += own_.substr(0, own_.size() - std::min(own_.size(), rest_.size()));
    const bool closed = lines_.number() == level.line && head_[head_.find_last_not_of(" ,\n")] == '}';
    unfinished_ = !parsed && fields.depth != 0 && rest_.empty() && !closed;
    const std::string text = quote(trimmed(head_));
    if (!object) level.fault = fmt::format(R"({} is not a level; write {{"board": "010/110/011"}})", text);
    if (object && fields.depth < max_depth)
      level.fault =
          fmt::format("{} is not JSON: {}", text,
                      parsed ? "Something follows its end." : rapidjson::GetParseError_En(reader_.GetParseErrorCode()));
  }

  bool next_line() {
    const bool more = lines_.next(rest_);
    if (!more) rest_ = {};
    indent_ = rest_.starts_with('{') ? 0 : rest_.find_first_not_of(" \t");
    copy_.reserve(rest_.size() + 32);
    copy_ = rest_;
    is_ascii_ = std::accumulate(rest_.begin(), rest_.end(), std::uint8_t{0}, std::bit_or<std::uint8_t>()) < 0x80 &&
                rest_.find('\\') == std::string_view::npos;
    return more;
  }

  // A level that is left open ends where a line starts with a brace no further in than its own.
  bool line_ends_level(std::size_t depth) const {
    // In an array with no indents at all, that would cut good levels apart.
    const bool may_nest = array_line_ != 0 && own_indent_ == 0 && opens_alone_ && depth > 1;
    return (indent_ <= own_indent_ && rest_[indent_] == '{' && !may_nest) ||
           (indent_ < own_indent_ && rest_[indent_] == ']' && depth == 1);
  }

  // Gives the parser the end of the line first, so that a string that is left open needs no more input.
  std::string_view more_of_level(std::size_t depth) {
    if (!own_.empty()) {
      level_bytes_ += own_.size();
      if (level_bytes_ > max_line_bytes) throw lines_.error("a level is over the limit of 128 MiB");
      if (head_.size() < quoted_bytes) head_.append(own_) += '\n';
      own_ = {};
      return "\n";
    }
    if (!held_ && (!next_line() || line_ends_level(depth))) held_ = rest_;
    return held_ ? "" : rest_.empty() ? "\n" : own_ = rest_;
  }

  // Past a broken level, to the next one on the line of an array or else to the line's end.
  void skip_in_line() {
    for (std::size_t at = 0; array_line_ != 0 && (at = rest_.find('}', at)) != std::string_view::npos; at++)
      if (const std::size_t next = rest_.find_first_not_of(", ", at + 1); next < rest_.size() && rest_[next] == '{') {
        rest_.remove_prefix(at + 1);
        return;
      }
    rest_ = {};
  }

  bool skip_to_level() {
    while (!held_ && next_line())
      if (line_ends_level(1)) return true;
    return held_.has_value();
  }

  bool find_level() {
    if (held_) rest_ = *std::exchange(held_, std::nullopt);
    do {
      for (std::string_view after = rest_; !rest_.empty(); rest_ = after) {
        const char32_t mark = rest_.front() == '{' ? U'{' : take_character(after);
        if (mark == '[' && array_line_ == 0 && opens_array(trimmed(after))) {
          array_line_ = lines_.number();
        } else if (mark == ']' && array_line_ != 0 && closes_array(trimmed(after))) {
          array_line_ = 0;
        } else if (mark != ',' && !is_blank(mark) && !is_invisible(mark)) {
          return true;
        }
      }
    } while (next_line());
    return false;
  }

  // Among JSON Lines, a line such as [1, 2] is one bad level.
  static bool opens_array(std::string_view after) {
    return after.empty() || after.front() == ']' || after.find('{') != std::string_view::npos;
  }

  // Any other bracket belongs to a broken level.
  static bool closes_array(std::string_view after) {
    return after.find('}') == std::string_view::npos || after.find_first_of("[{") < after.find_first_of("}\"");
  }

  bool ends_level(std::string_view after) const {
    if (after.empty() || array_line_ != 0) return true;
    after = trimmed(after);
    if (after.starts_with(',')) after = trimmed(after.substr(1));
    return after.empty() || after.starts_with('{');
  }

  LineReader& lines_;
  rapidjson::Reader reader_;
  std::string_view rest_, own_;           // of the line in hand: what is not read yet, and from the level's start on
  std::optional<std::string_view> held_;  // a line that is not the open level's
  std::string copy_;                      // of the line in hand, for the parser to write over
  std::string head_;                      // the level's first lines, to quote
  std::size_t indent_ = 0, own_indent_ = 0, array_line_ = 0, level_bytes_ = 0;
  bool opens_alone_ = false, is_ascii_ = false;
  bool unfinished_ = false;  // the rest of a broken level is skipped on the next call, so that its error does not wait
};

}  // namespace

std::unique_ptr<FieldReader> json_levels(LineReader& lines) { return std::make_unique<JsonLevels>(lines); }

}  // namespace minflip::detail
