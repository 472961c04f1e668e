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

constexpr std::size_t max_depth = 200, max_wrappers = 8, quoted_bytes = 256;

// Its own check of UTF-8 is left off: after a bad byte that takes up to three more, even past the end of the text.
constexpr unsigned parse_flags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;
constexpr unsigned in_place_flags = parse_flags | rapidjson::kParseInsituFlag;

// The parser's input: the rest of a line, and then what `more` gives until that is empty.
struct LineStream : rapidjson::StringStream {
  std::string_view rest;
  std::function<std::string_view()> more;
  std::string taken;

  char Peek() { return !rest.empty() || !(rest = more()).empty() ? rest.front() : '\0'; }
  char Take() { return Peek() == '\0' ? '\0' : (taken += std::exchange(rest, rest.substr(1)).front()).back(); }
};

// Keeps the text of each field of one object. A board that is a list is spelt out again for the board reader.
class FieldCollector : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, FieldCollector> {
 public:
  // `place` is where the parser reads next, if it reads from memory. Otherwise `taken` is what it has read.
  FieldCollector(LevelFields& level, LevelKeys& keys, std::string& room, char** place,
                 const std::string* taken = nullptr)
      : level_(level), keys_(keys), place_(place), taken_(taken), list_(room) {
    list_.clear();
  }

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
    role_ = keys_.meet(key_);
    return true;
  }
  bool StartObject() {
    if (depth != 0 && depth == list_depth_ && !std::exchange(has_objects_, true))
      lists.push_back({std::string(key_), list_start_});
    return open("an object");
  }
  bool StartArray() {
    if (list_depth_ == 0) {
      list_depth_ = depth + 1;
      list_start_ = taken_ != nullptr ? taken_->size() - 1 : 0;
      has_objects_ = false;
    }
    const bool opened = open("a list");
    // Most of a level's text is its `presses`. The parser need see only the last of a run of digits.
    if (place_ != nullptr && is_digit(**place_)) {
      char* next = *place_;
      while (next[1] == ',' && is_digit(next[2])) next += 2;
      if (!list_.empty() && next != *place_) list_.append(*place_, next - 1);
      *place_ = next;
    }
    return opened;
  }
  bool EndObject(unsigned) { return --depth == 0 || scalar("]"); }
  bool EndArray(unsigned count) {
    if (depth == list_depth_) {
      list_depth_ = 0;
      if (has_objects_ && taken_ != nullptr) lists.back().end = taken_->size();
    }
    return EndObject(count);
  }

  // Whether an object that starts here could be one of the levels that this one holds.
  bool awaits_level() const {
    return depth != 0 && depth == list_depth_ && role_.kind == LevelKey::other && !level_.has_board();
  }

  struct Span {
    std::string key;
    std::size_t start = 0, end = 0;  // in `taken`; the end is 0 until it is reached
  };
  std::vector<Span> lists;  // of objects, and inside no other list
  std::size_t depth = 0;
  bool is_ascii = false;  // whether every string is known to be

 private:
  void check_encoding(std::string_view text) {
    if (!is_ascii && !is_utf8(text)) level_.refuse(quote(text) + " is not UTF-8; save the file in that encoding");
  }

  bool scalar(std::string_view text) { return role_.kind == LevelKey::other || keep(text); }

  bool keep(std::string_view text) {
    if (!list_.empty()) text = list_.append(list_.back() == '[' || text == "]" ? "" : ",").append(text);
    if (depth != 1) return true;
    level_.set(role_, key_, text);
    list_.clear();
    return true;
  }

  bool open(std::string_view kind) {
    if (++depth == max_depth) level_.refuse(fmt::format("the level is nested over {} deep", max_depth));
    const bool is_text = role_.kind == LevelKey::name || role_.kind == LevelKey::par;
    if (is_text || (role_.kind != LevelKey::other && kind != "a list")) {
      if (is_text || role_.kind == LevelKey::board) {
        level_.refuse(fmt::format("{} cannot be {}", quote(key_), kind));
      } else {
        level_.set(role_, key_, object_value);
      }
      role_ = {};
      list_.clear();
    }
    if (role_.kind != LevelKey::other) list_ += list_.empty() || list_.back() == '[' ? "[" : ",[";
    return depth < max_depth;
  }

  LevelFields& level_;
  LevelKeys& keys_;
  char** place_;
  const std::string* taken_;
  KeyRole role_;
  std::size_t list_depth_ = 0, list_start_ = 0;  // of the outermost list that is open
  bool has_objects_ = false;
  std::string_view key_;
  std::string kept_key_;
  std::string& list_;
};

class JsonLevels final : public FieldReader {
 public:
  JsonLevels(LineReader& lines, LevelKeys& keys, std::size_t wrappers = 0)
      : lines_(lines), keys_(keys), wrappers_(wrappers) {}

  bool next(LevelFields& level) override {
    do {
      if (inner_ && inner_->levels->next(level)) return true;
      if (inner_) inner_.reset();
      if (std::exchange(unfinished_, false) && !skip_to_level()) return false;
      const bool found = find_level();
      if (!found && array_line_ == 0) return false;
      level.start(found ? lines_.number() : std::exchange(array_line_, 0));
      if (found && !read_within_line(level)) read_level(level);
      if (!found) level.refuse("the array that starts here is not closed, so levels may be missing");
    } while (inner_);
    return true;
  }

 private:
  // The list that an object stands for. Only the object's end shows that it has no board, so the list is read again.
  struct Inner {
    std::string text;
    std::optional<LineReader> lines;
    std::unique_ptr<JsonLevels> levels;
  };

  void unwrap(const LevelFields& wrapper, FieldCollector::Span list, std::string text) {
    if (list.end == 0) {  // a level in it is broken, and must spoil no other
      if (!text.append(std::exchange(rest_, {})).ends_with('\n')) text += '\n';
      while (!held_ && next_line()) {
        if (line_ends_level(1) && !lacks_indents_) held_ = rest_;
        if (!held_) text.append(std::exchange(rest_, {})) += '\n';
        if (text.size() > max_line_bytes) throw lines_.error("a level is over the limit of 128 MiB");
      }
      const std::size_t last = text.rfind(']');
      list.end = last > text.rfind('{') && last != std::string::npos ? last + 1 : text.size();
    }
    keys_.take_as_list(list.key);
    for (const auto& [name, value] : wrapper.rules) keys_.leave_unread(name);
    if (!wrapper.par.empty()) keys_.leave_unread("par");
    const std::size_t above = wrapper.line - 1 + std::count(text.begin(), text.begin() + list.start, '\n');
    inner_ = std::make_unique<Inner>(Inner{std::move(text)});
    inner_->lines.emplace(memory_source(std::string_view(inner_->text).substr(list.start, list.end - list.start)),
                          lines_.name(), above);
    inner_->levels = std::make_unique<JsonLevels>(*inner_->lines, keys_, wrappers_ + 1);
  }

  // A sound level on one line, as most are, is parsed in place, which is several times as fast.
  bool read_within_line(LevelFields& level) {
    if (rest_.front() != '{') return false;
    rapidjson::InsituStringStream stream(copy_.data() + copy_.size() - rest_.size());
    FieldCollector fields(level, keys_, room_, &stream.src_);
    fields.is_ascii = is_ascii_;
    if (!reader_.Parse<in_place_flags>(stream, fields) || !ends_level(rest_.substr(stream.Tell()))) return false;
    if (!fields.lists.empty() && !level.has_board()) return false;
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
    lacks_indents_ = false;
    head_.clear();
    LineStream stream{{""}, rest_};
    FieldCollector fields(level, keys_, room_, nullptr, &stream.taken);
    stream.more = [&] { return more_of_level(fields); };
    const bool parsed = (object || array_line_ != 0) && reader_.Parse<parse_flags>(stream, fields);
    rest_ = stream.rest;
    const bool sound = object && parsed && ends_level(rest_), wraps = object && !level.has_board();
    if (wraps && fields.lists.size() == 1 && (sound || fields.lists[0].end == 0) && wrappers_ < max_wrappers)
      return unwrap(level, fields.lists[0], std::move(stream.taken));
    if (wraps && fields.lists.size() > 1)
      level.refuse(fmt::format("the object has no board, and {} lists that could be the levels; give one alone",
                               fields.lists.size()));
    if (sound) return;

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
  std::string_view more_of_level(const FieldCollector& fields) {
    if (!own_.empty()) {
      level_bytes_ += own_.size();
      if (level_bytes_ > max_line_bytes) throw lines_.error("a level is over the limit of 128 MiB");
      if (head_.size() < quoted_bytes) head_.append(own_) += '\n';
      own_ = {};
      return "\n";
    }
    if (!held_ && (!next_line() || (line_ends_level(fields.depth) && !fields.awaits_level()))) held_ = rest_;
    lacks_indents_ = lacks_indents_ || (!held_ && line_ends_level(1));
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
  LevelKeys& keys_;
  std::size_t wrappers_;  // around these levels
  std::unique_ptr<Inner> inner_;
  rapidjson::Reader reader_;
  std::string_view rest_, own_;           // of the line in hand: what is not read yet, and from the level's start on
  std::optional<std::string_view> held_;  // a line that is not the open level's
  std::string copy_;                      // of the line in hand, for the parser to write over
  std::string room_;                      // in which each level's lists are spelt
  std::string head_;                      // the level's first lines, to quote
  std::size_t indent_ = 0, own_indent_ = 0, array_line_ = 0, level_bytes_ = 0;
  bool opens_alone_ = false, lacks_indents_ = false, is_ascii_ = false;
  bool unfinished_ = false;  // the rest of a broken level is skipped on the next call, so that its error does not wait
};

}  // namespace

std::unique_ptr<FieldReader> json_levels(LineReader& lines, LevelKeys& keys) {
  return std::make_unique<JsonLevels>(lines, keys);
}

}  // namespace minflip::detail
