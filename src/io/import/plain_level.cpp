#include "io/import/plain_level.hpp"

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// Each step moves past what it names, and says whether that was there.
class PlainLine {
 public:
  explicit PlainLine(std::string_view line) : next_(line.data()), end_(line.data() + line.size()) {}

  bool has_ended() const { return next_ == end_; }
  bool is_at(char wanted) const { return !has_ended() && *next_ == wanted; }

  // With one blank after it, if there is one.
  bool mark(char wanted) {
    if (!is_at(wanted)) return false;
    next_++;
    if (is_at(' ')) next_++;
    return true;
  }

  bool string(std::string_view& text) {
    if (!is_at('"')) return false;
    const char* const first = next_ + 1;
    next_ = std::find_if_not(first, end_, [](char byte) { return is_plain_in_json(byte); });
    text = {first, next_};
    return mark('"');
  }

  bool value(std::string_view& text) {
    if (is_at('"')) return string(text);
    const char* const first = next_;
    const bool found = is_at('[') ? list() : number() || word("true") || word("false");
    text = {first, next_};
    return found;
  }

 private:
  bool number() {
    constexpr std::ptrdiff_t most_digits = 18;
    const char* const first = next_;
    const char* last = first;
    while (last != end_ && is_digit(*last)) last++;
    if (last == first || (last - first > 1 && (*first == '0' || last - first > most_digits))) return false;
    next_ = last;
    return true;
  }

  bool word(std::string_view wanted) {
    if (!std::string_view(next_, end_).starts_with(wanted)) return false;
    next_ += wanted.size();
    return true;
  }

  bool list() {
    next_++;
    if (word("]")) return true;
    // Most of a level's text is its `presses`, and most of those have one digit.
    while (end_ - next_ > 2 && next_[1] == ',' && is_digit(next_[0]) && is_digit(next_[2])) next_ += 2;
    do {
      if (!number()) return false;
    } while (mark(','));
    return word("]");
  }

  const char* next_;
  const char* end_;
};

}  // namespace

bool read_plain_level(std::string_view line, LevelFields& level, LevelKeys& keys) {
  PlainLine rest(line);
  if (!rest.mark('{')) return false;
  do {
    std::string_view key, value;
    if (!rest.string(key) || !rest.mark(':')) return false;
    const KeyRole role = keys.meet(key);
    const bool must_be_text = role.kind == LevelKey::name || role.kind == LevelKey::par;
    if ((must_be_text && rest.is_at('[')) || !rest.value(value)) return false;
    level.set(role, key, value);
  } while (rest.mark(','));
  return rest.mark('}') && rest.has_ended();
}

}  // namespace minflip::detail
