#include "io/import/json_value.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_json_depth = 200;

struct GrowingText {
  const std::string& text;
  const std::function<bool()>& extend;
  std::size_t position = 0;  // of the parser
  bool has_ended = false;
};

// How the parser reads a GrowingText. The iterator that has no text is the end.
struct GrowingTextIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return input->text[input->position]; }
  GrowingTextIterator& operator++() {
    input->position++;
    return *this;
  }
  bool operator==(const GrowingTextIterator& /*end*/) const {
    input->has_ended = input->position == input->text.size() && !input->extend();
    return input->has_ended;
  }

  GrowingText* input = nullptr;
};

// The library's message is "[id] parse error at ...: syntax error ... - CAUSE; last read: ...".
std::string cause_in(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  if (dash == std::string_view::npos) return "a number is too large";
  const std::string_view cause = message.substr(dash + 3, message.find("; last read") - (dash + 3));
  if (cause.ends_with("; expected '}'") || cause.ends_with("; expected ']'")) return std::string(cause) + " or a comma";
  const bool ends_early = cause.starts_with("unexpected '}'") || cause.starts_with("unexpected ']'");
  return ends_early ? "a value is missing, or there is a comma too many" : std::string(cause);
}

// Takes the parser's events. It keeps the text of each field of the outermost object, and spells a list out again for
// the reader of boards. The library's own documents would lose a key that is given twice, and how a number was written.
class LevelCollector {
 public:
  LevelCollector(const GrowingText& input, LevelFields& level, LevelKeys& keys, JsonValue& value)
      : input_(input), level_(level), keys_(keys), value_(value) {}

  bool null() { return scalar(depth_ == 1 ? "" : "null"); }
  bool boolean(bool truth) { return scalar(truth ? "true" : "false"); }
  bool string(const std::string& text) { return scalar(depth_ == 1 || !is_kept() ? text : json_string(text)); }
  bool number_integer(std::int64_t whole) { return number(std::to_string(whole)); }
  bool number_unsigned(std::uint64_t whole) { return number(std::to_string(whole)); }
  bool number_float(double /*real*/, const std::string& spelt) {
    // `spelt` has the decimal point of the host's locale.
    return number(std::string_view(input_.text).substr(input_.position - 1 - spelt.size(), spelt.size()));
  }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool key(const std::string& name) {
    if (depth_ == 1) {
      key_ = name;
      role_ = keys_.meet(name);
      if (is_in_rules_ && role_.kind != LevelKey::rule) role_ = {};
    }
    return true;
  }

  bool start_object(std::size_t /*size*/) {
    // The keys of {"rules": {"states": 3}} are read as if they stood in its place.
    if (depth_ == 1 && role_.name == "rules" && !is_in_rules_) return is_in_rules_ = true;
    if (depth_ == 1) member_begin_ = input_.position - 1;
    if (is_in_outer_list()) has_objects_ = true;
    if (role_.kind == LevelKey::name) {
      leave_out_name();
    } else if (role_.kind == LevelKey::par || role_.kind == LevelKey::board) {
      refuse_field("an object");
    } else if (is_kept()) {
      level_.set(std::exchange(role_, {}), key_, object_value);
    }
    return descend();
  }
  bool end_object() {
    if (depth_ == 1 && std::exchange(is_in_rules_, false)) return true;
    depth_--;
    if (depth_ == 1 && std::exchange(member_has_list_, false))
      value_.lists.push_back({key_, {{member_begin_, input_.position}}});
    return end_item(input_.position);
  }

  bool start_array(std::size_t /*size*/) {
    if (list_depth_ == 0) {
      list_depth_ = depth_ + 1;
      item_begin_ = input_.position;
      has_objects_ = false;
      items_.clear();
      spelling_.clear();
    }
    if (role_.kind == LevelKey::name) leave_out_name();
    if (role_.kind == LevelKey::par) refuse_field("a list");
    if (is_kept()) spell("[");
    return descend();
  }
  bool end_array() {
    if (is_in_outer_list()) {
      if (has_objects_ && depth_ <= 2) value_.lists.push_back({key_, std::exchange(items_, {})});
      if (has_objects_ && depth_ > 2) member_has_list_ = true;
      list_depth_ = 0;
    }
    depth_--;
    if (is_kept()) spelling_ += ']';
    if (depth_ == 1) level_.set(role_, key_, spelling_);
    return end_item(input_.position);
  }

  bool parse_error(std::size_t /*position*/, const std::string& token, const nlohmann::json::exception& error) {
    value_.fault = is_utf8(token) ? cause_in(error.what()) : "it is not UTF-8; save the file in that encoding";
    return false;
  }

 private:
  bool is_kept() const { return role_.kind != LevelKey::other; }
  bool is_in_outer_list() const { return list_depth_ != 0 && depth_ == list_depth_; }

  bool scalar(std::string_view text) {
    keep(text);
    return end_item(input_.position);
  }
  // The parser has read one character past a number.
  bool number(std::string_view text) {
    keep(text);
    return end_item(input_.position - 1);
  }

  void keep(std::string_view text) {
    if (depth_ == 1) {
      level_.set(role_, key_, text);
    } else if (is_kept()) {
      spell(text);
    }
  }

  void spell(std::string_view piece) {
    if (!spelling_.empty() && spelling_.back() != '[') spelling_ += ',';
    spelling_ += piece;
  }

  // Such as one in each of several languages.
  void leave_out_name() { level_.set(std::exchange(role_, {}), key_, ""); }

  void refuse_field(std::string_view kind) {
    level_.refuse(fmt::format("{} cannot be {}", quote(key_), kind));
    role_ = {};
  }

  bool descend() {
    if (++depth_ == max_json_depth) value_.fault = fmt::format("it is nested over {} deep", max_json_depth);
    return depth_ < max_json_depth;
  }

  bool end_item(std::size_t end) {
    if (!is_in_outer_list()) return true;
    items_.push_back({input_.text.find_first_not_of(", \t\n", item_begin_), end});
    item_begin_ = end;
    return true;
  }

  const GrowingText& input_;
  LevelFields& level_;
  LevelKeys& keys_;
  JsonValue& value_;
  std::size_t depth_ = 0;

  // The field in hand.
  std::string key_, spelling_;
  KeyRole role_;
  std::size_t member_begin_ = 0;  // if it is an object
  bool member_has_list_ = false, is_in_rules_ = false;

  // The outermost list that is open. Its depth is 0 if there is none.
  std::size_t list_depth_ = 0, item_begin_ = 0;
  std::vector<JsonValue::Span> items_;
  bool has_objects_ = false;
};

}  // namespace

JsonValue read_json_value(const std::string& text, std::size_t begin, const std::function<bool()>& extend,
                          LevelFields& level, LevelKeys& keys) {
  GrowingText input{text, extend, begin};
  JsonValue value;
  LevelCollector collector(input, level, keys, value);
  nlohmann::json::sax_parse(GrowingTextIterator{&input}, GrowingTextIterator{}, &collector,
                            nlohmann::json::input_format_t::json, /*strict=*/false);
  value.end = input.position;
  value.is_cut = input.has_ended;
  return value;
}

}  // namespace minflip::detail
