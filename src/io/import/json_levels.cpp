// Finds the levels among JSON values, each with its line. A value is a level, an array of levels, or an object that
// wraps one list of them. In JSON Lines a line that does not parse is one bad level. A document that does not parse is
// refused whole, since nothing shows where its levels begin and end.
#include <fmt/format.h>

#include <cassert>

#include "io/import/json_value.hpp"
#include "io/import/plain_level.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_document_bytes = std::size_t{1} << 30;
constexpr std::size_t max_wrappers = 8;  // each has its text parsed once more

std::string not_a_level(std::string_view text) {
  return fmt::format(R"({} is not a level; write {{"board": "010/110/011"}})", quote(text));
}

class JsonLevels final : public FieldReader {
 public:
  JsonLevels(LineReader& lines, LevelKeys& keys) : lines_(lines), keys_(keys) {}

  bool next(LevelFields& level) override {
    while (true) {
      if (!items_.empty()) {
        if (read_item(level)) return true;
      } else if (find_value()) {
        if (read_value(level)) return true;
      } else {
        std::string_view line;
        if (!lines_.next(line)) return false;
        if (read_line(line, level)) return true;
      }
    }
  }

 private:
  // Of a list that has been parsed, and stands for its levels.
  struct Item {
    JsonValue::Span span;
    std::size_t wrappers = 0;                         // around it
    std::shared_ptr<const LevelFields::Rules> rules;  // of those
  };

  // Each `read_` says whether it has filled `level`. If not, it has left more to read in `text_` or `items_`.
  bool read_line(std::string_view line, LevelFields& level) {
    level.start(lines_.number());
    if (read_plain_level(line, level, keys_)) {
      is_json_lines_ = true;
      return true;
    }
    text_.assign(line) += '\n';
    unread_ = counted_ = 0;
    counted_line_ = lines_.number();
    return false;
  }

  bool read_value(LevelFields& level) {
    const std::size_t begin = unread_;
    level.start(line_at(begin));
    if (text_[begin] != '{' && text_[begin] != '[') return refuse_line(level, not_a_level(line_from(begin)));

    const JsonValue value = read_json_value(text_, begin, [&] { return add_line(); }, level, keys_);
    const std::string_view text = text_of({begin, value.end});
    const auto more_lines = static_cast<std::size_t>(std::count(text.begin(), text.end() - 1, '\n'));
    if (!value.fault.empty()) {
      if (is_document(begin, more_lines)) refuse_document(value, level.line, level.line + more_lines);
      const std::string cause = value.is_cut || more_lines != 0 ? "it is not closed on its line" : value.fault;
      return refuse_line(level, fmt::format("{} is not JSON: {}", quote(line_from(begin)), cause));
    }

    unread_ = value.end;
    if (text.front() == '[') {
      if (!value.lists.empty()) add_items(value.lists.front(), 0, nullptr);
      if (!value.lists.empty() || trimmed(text.substr(1)) == "]") return false;
      level.refuse(not_a_level(text));
      return true;
    }
    if (is_followed_by_junk())
      return refuse_line(level, fmt::format("{} is not JSON: something follows its end", quote(line_from(begin))));
    if (unwrap(value, level, 0)) return false;
    is_json_lines_ = is_json_lines_ || more_lines == 0;
    return true;
  }

  bool read_item(LevelFields& level) {
    const Item item = items_.back();
    items_.pop_back();
    level.start(line_at(item.span.begin));
    if (text_[item.span.begin] != '{') {
      level.refuse(not_a_level(text_of(item.span)));
      return true;
    }
    JsonValue value;
    if (!read_plain_level(text_of(item.span), level, keys_)) {
      level.start(level.line);
      value = read_json_value(text_, item.span.begin, [] { return false; }, level, keys_);
    }
    level.shared_rules = item.rules;
    level.unread_numbers.insert(level.unread_numbers.end(), outer_numbers_.begin(), outer_numbers_.end());
    outer_numbers_.clear();
    return !unwrap(value, level, item.wrappers);
  }

  // Whether the object stands for the items of its list, which are then read next.
  bool unwrap(const JsonValue& object, LevelFields& fields, std::size_t wrappers) {
    if (fields.has_board() || object.lists.empty() || wrappers == max_wrappers) return false;
    if (object.lists.size() > 1) {
      fields.refuse(fmt::format("the object has no board, and {} lists that could be the levels; give one alone",
                                object.lists.size()));
      return false;
    }
    keys_.take_as_list(object.lists.front().key);
    if (!fields.par.empty() && !keys_.is_named("par")) keys_.leave_unread("par", {});
    if (!fields.par.empty()) fields.unread_numbers.push_back(keys_.spelling_of("par"));
    outer_numbers_.insert(outer_numbers_.end(), fields.unread_numbers.begin(), fields.unread_numbers.end());
    LevelFields::Rules rules = std::move(fields.rules);
    std::erase_if(rules, [](const auto& rule) { return rule.second.empty(); });
    if (fields.shared_rules) inherit_rules(rules, *fields.shared_rules);
    add_items(object.lists.front(), wrappers + 1,
              rules.empty() ? nullptr : std::make_shared<const LevelFields::Rules>(std::move(rules)));
    return true;
  }

  void add_items(const JsonValue::List& list, std::size_t wrappers,
                 const std::shared_ptr<const LevelFields::Rules>& rules) {
    for (auto span = list.items.rbegin(); span != list.items.rend(); ++span) items_.push_back({*span, wrappers, rules});
  }

  // Of a value that does not parse, whose fault lies so many lines below its first.
  bool is_document(std::size_t begin, std::size_t more_lines) const {
    if (is_json_lines_) return false;
    if (text_[begin] == '[') return true;
    if (more_lines == 0) return false;
    // Otherwise it may be a first line that was cut short, with the next level below it.
    const std::string_view below = trimmed(std::string_view(text_).substr(text_.find('\n', begin)));
    return line_from(begin).ends_with('[') || !below.starts_with('{');
  }

  [[noreturn]] void refuse_document(const JsonValue& value, std::size_t first_line, std::size_t faulty_line) const {
    const Advice advice{"none of its levels is read until that is mended"};
    if (value.is_cut) throw InputError("the JSON that starts here is not closed", advice, lines_.name(), first_line);
    // A whole document may be on one line.
    const std::size_t shown = std::min<std::size_t>(value.end - unread_, 40);
    const std::string place = quote(trimmed(text_of({value.end - shown, value.end})));
    throw InputError(fmt::format("the document is not JSON at the end of {}: {}", place, value.fault), advice,
                     lines_.name(), faulty_line);
  }

  // Reading goes on below the line in hand, even if the parser has been further.
  bool refuse_line(LevelFields& level, std::string fault) {
    level.fault = std::move(fault);
    unread_ = text_.find('\n', unread_);
    if (unread_ > text_.size() / 2) {
      line_at(unread_);
      text_.erase(0, unread_);
      unread_ = counted_ = 0;
    }
    return true;
  }

  // Moves past what may stand between values, and says whether one follows in the text in hand.
  bool find_value() {
    for (std::string_view rest = std::string_view(text_).substr(unread_); !rest.empty();) {
      const char32_t mark = take_character(rest);
      if (mark != ',' && !is_blank(mark) && !is_invisible(mark)) return true;
      unread_ = text_.size() - rest.size();
    }
    return false;
  }

  bool is_followed_by_junk() const {
    for (std::string_view rest = std::string_view(text_).substr(unread_); rest.front() != '\n';)
      if (const char32_t mark = take_character(rest); mark != ',' && !is_blank(mark) && !is_invisible(mark))
        return mark != '{';
    return false;
  }

  bool add_line() {
    std::string_view line;
    if (!lines_.next(line)) return false;
    if (text_.size() + line.size() > max_document_bytes)
      throw lines_.error("the JSON document is over the limit of 1 GiB; write a level on each line, in no array");
    text_.append(line) += '\n';
    return true;
  }

  std::string_view text_of(JsonValue::Span span) const {
    return std::string_view(text_).substr(span.begin, span.end - span.begin);
  }
  std::string_view line_from(std::size_t begin) const { return trimmed(text_of({begin, text_.find('\n', begin)})); }

  // Places are asked for in order.
  std::size_t line_at(std::size_t place) {
    assert(place >= counted_);
    counted_line_ += std::ranges::count(text_of({counted_, place}), '\n');
    counted_ = place;
    return counted_line_;
  }

  LineReader& lines_;
  LevelKeys& keys_;
  std::string text_;                            // whole lines, from the one on which the value in hand starts
  std::size_t unread_ = 0;                      // the place in it where the next value is sought
  std::size_t counted_ = 0, counted_line_ = 0;  // a place in it, and the number of its line
  std::vector<Item> items_;                     // still to be read, the next one last
  std::vector<std::string> outer_numbers_;      // unread keys beside the list, which go with its first level
  bool is_json_lines_ = false;                  // whether a level has stood on one line, and in no list
};

}  // namespace

std::unique_ptr<FieldReader> json_levels(LineReader& lines, LevelKeys& keys) {
  return std::make_unique<JsonLevels>(lines, keys);
}

}  // namespace minflip::detail
