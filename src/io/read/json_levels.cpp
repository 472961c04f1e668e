// The text is first cut into levels, so that one bad level spoils no other and each has a line number.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/read/level_fields.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_depth = 200;

// Keeps the text of each field of one object. A board that is a list is spelt out again for the board reader.
class FieldCollector {
 public:
  explicit FieldCollector(LevelFields& level) : level_(level) {}

  bool null() { return scalar(depth_ == 1 ? "" : "null"); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return scalar(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return scalar(std::to_string(value)); }
  bool number_float(double, const std::string& text) { return scalar(text); }
  bool string(std::string& text) { return scalar(depth_ == 1 ? text : json_string(text)); }
  static bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open('{'); }
  bool start_array(std::size_t) { return open('['); }
  bool end_object() { return close('}'); }
  bool end_array() { return close(']'); }

  bool key(std::string& text) {
    if (depth_ != 1) return true;
    key_ = text;
    role_ = level_key(key_);
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    cause_ = printable(cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120)));
    return false;
  }
  const std::string& cause() const { return cause_; }

 private:
  void append(std::string_view text) {
    if (role_ == LevelKey::other) return;
    if (!value_.empty() && value_.back() != '[' && text != "]") value_ += ',';
    value_ += text;
  }

  bool scalar(std::string_view text) {
    append(text);
    if (depth_ == 1) level_.set(role_, key_, std::exchange(value_, {}));
    return true;
  }

  bool open(char bracket) {
    if (depth_++ == 0) return true;
    if (role_ == LevelKey::name || role_ == LevelKey::par || (role_ == LevelKey::board && bracket == '{')) {
      level_.refuse(fmt::format("{} cannot be {}", quote(key_), bracket == '[' ? "a list" : "an object"));
      role_ = LevelKey::other;
      value_.clear();
    }
    append("[");
    return true;
  }

  bool close(char) { return --depth_ == 0 || scalar("]"); }

  LevelFields& level_;
  std::size_t depth_ = 0;
  LevelKey role_ = LevelKey::other;
  std::string key_, value_, cause_;
};

// Reads the objects that `generate` writes, and most others, ten times as fast as the full parser: flat ones with
// plain ASCII strings, whole numbers and lists of them. It accepts nothing that is not JSON.
class FlatObject {
 public:
  explicit FlatObject(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  bool read(LevelFields& level) {
    if (!take('{')) return false;
    do {
      std::string_view key, value;
      if (!string(key) || !take(':')) return false;
      const LevelKey role = level_key(key);
      if (!string(value) && !number(value) && !(role == LevelKey::other && numbers())) return false;
      level.set(role, key, value);
    } while (take(','));
    return take('}');
  }
  std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }

 private:
  bool take(char mark) {
    while (at_ != end_ && *at_ == ' ') at_++;
    if (at_ == end_ || *at_ != mark) return false;
    at_++;
    return true;
  }

  bool string(std::string_view& text) {
    if (!take('"')) return false;
    const char* last = at_;
    while (last != end_ && static_cast<signed char>(*last) >= ' ' && *last != '"' && *last != '\\') last++;
    if (last == end_ || *last != '"') {
      at_ = end_;
      return false;
    }
    text = {at_, static_cast<std::size_t>(last - at_)};
    at_ = last + 1;
    return true;
  }

  bool number(std::string_view& text) {
    while (at_ != end_ && *at_ == ' ') at_++;
    const char* last = at_;
    while (last != end_ && is_digit(*last)) last++;
    if (last == at_ || (*at_ == '0' && last - at_ > 1) || last - at_ > 18) return false;
    text = {at_, static_cast<std::size_t>(last - at_)};
    at_ = last;
    return true;
  }

  bool numbers() {
    if (!take('[')) return false;
    std::string_view text;
    do {
      while (end_ - at_ > 2 && is_digit(at_[0]) && at_[1] == ',') at_ += 2;
      if (!number(text)) return false;
    } while (take(','));
    return take(']');
  }

  const char *at_, *end_;
};

class JsonLevels final : public FieldReader {
 public:
  explicit JsonLevels(LineReader& lines) : lines_(lines) {}

  bool next(LevelFields& level) override {
    if (!find_level()) {
      if (array_line_ == 0) return false;
      level.start(std::exchange(array_line_, 0));
      level.refuse("the array that starts here is not closed, so levels may be missing");
      return true;
    }
    level.start(lines_.number());
    if (FlatObject flat(rest_); flat.read(level) && (flat.rest().empty() || ends_level(flat.rest()))) {
      rest_ = flat.rest();
      return true;
    }
    level.start(lines_.number());
    const std::string text = cut_level(level);
    if (text.front() != '{') {
      level.refuse(fmt::format(R"({} is not a level; write {{"board": "010/110/011"}})", quote(trimmed(text))));
    } else if (FieldCollector fields(level); level.fault.empty() && !nlohmann::json::sax_parse(text, &fields)) {
      level.fault = fmt::format("{} is not JSON: {}", quote(trimmed(text)), fields.cause());
    }
    return true;
  }

 private:
  bool next_line() {
    if (!lines_.next(rest_)) {
      rest_ = {};
      return false;
    }
    indent_ = rest_.find_first_not_of(" \t");
    return true;
  }

  bool find_level() {
    do {
      while (!rest_.empty()) {
        const char mark = rest_.front();
        if (mark == '{') return true;
        std::string_view after = rest_;
        const char32_t character = take_character(after);
        if (mark == '[' && array_line_ == 0 && opens_array(trimmed(after))) {
          array_line_ = lines_.number();
        } else if (mark == ']' && array_line_ != 0) {
          array_line_ = 0;
        } else if (mark != ',' && !is_blank(character) && !is_invisible(character)) {
          return true;
        }
        rest_ = after;
      }
    } while (next_line());
    return false;
  }

  // Among JSON Lines, a line such as [1, 2] is one bad level.
  static bool opens_array(std::string_view after) {
    return after.empty() || after.front() == ']' || after.find('{') != std::string_view::npos;
  }

  // A level that is left open ends where a line starts with a brace no further in than its own.
  std::string cut_level(LevelFields& level) {
    const bool object = rest_.front() == '{';
    if (!object && array_line_ == 0) return std::string(std::exchange(rest_, {}));
    const std::size_t indent = indent_;
    std::string text;
    for (std::size_t depth = 0;; text += '\n') {
      const std::size_t length = scan(depth, object, level);
      if (text.size() + length > max_line_bytes) throw lines_.error("a level is over the limit of 128 MiB");
      text += rest_.substr(0, length);
      rest_.remove_prefix(length);
      if (depth == 0) break;
      // In an array with no indents at all, that would cut good levels apart.
      const bool may_nest = array_line_ != 0 && indent == 0 && text.starts_with("{\n") && depth > 1;
      if (!next_line() || (indent_ <= indent && rest_[indent_] == '{' && !may_nest)) break;
      if (indent_ < indent && rest_[indent_] == ']' && depth == 1) break;
    }
    // What follows a broken level on its line is a part of it.
    if (lines_.number() == level.line && !ends_level(rest_)) text += std::exchange(rest_, {});
    return text;
  }

  bool ends_level(std::string_view after) const {
    if (array_line_ != 0) return true;
    after = trimmed(after);
    if (after.starts_with(',')) after = trimmed(after.substr(1));
    return after.empty() || after.starts_with('{');
  }

  // How much of the line belongs to the level.
  std::size_t scan(std::size_t& depth, bool object, LevelFields& level) const {
    bool quoted = false;
    for (std::size_t at = 0; at < rest_.size(); at++) {
      const char mark = rest_[at];
      if (quoted) {
        at += mark == '\\' ? 1 : 0;
        quoted = mark != '"';
      } else if (mark == '"') {
        quoted = true;
      } else if (mark == '{' || mark == '[') {
        if (++depth == max_depth) level.refuse(fmt::format("the level is nested over {} deep", max_depth));
      } else if (depth == 0 && at != 0 && !object && (mark == ',' || mark == ']')) {
        return at;
      } else if ((mark == '}' || mark == ']') && depth != 0) {
        if (--depth == 0) return at + 1;
      }
    }
    return rest_.size();
  }

  LineReader& lines_;
  std::string_view rest_;  // of the line in hand
  std::size_t indent_ = 0, array_line_ = 0;
};

}  // namespace

std::unique_ptr<FieldReader> json_levels(LineReader& lines) { return std::make_unique<JsonLevels>(lines); }

}  // namespace minflip::detail
