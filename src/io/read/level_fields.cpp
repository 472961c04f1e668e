#include "io/read/level_fields.hpp"

#include <fmt/format.h>

#include <cstring>

#include "io/text/text.hpp"
#include "minflip/front_end.hpp"

namespace minflip::detail {

LevelKey level_key(std::string_view key) {
  // With its length known, the comparison is inlined. Every key of every level comes here.
  const auto is = [&](const auto& word) {
    return key.size() == sizeof word - 1 && std::memcmp(key.data(), word, key.size()) == 0;
  };
  if (is("name")) return LevelKey::name;
  if (is("board")) return LevelKey::board;
  if (is("par")) return LevelKey::par;
  if (is("presses")) return LevelKey::other;
  if (const std::string plain = lower_case(trimmed(key)); plain != key) return level_key(plain);
  const auto sets_it = [&](const OptionInfo& option) { return option.group == "rules" && option.name == key; };
  return key == "puzzle" || key == "rules" || std::ranges::any_of(option_table(), sets_it) ? LevelKey::rule
                                                                                           : LevelKey::other;
}

void LevelFields::start(std::size_t first_line) {
  name.clear();
  board.clear();
  par.clear();
  fault.clear();
  if (!rules.empty()) rules.clear();
  line = first_line;
  seen_ = 0;
}

void LevelFields::refuse(std::string cause) {
  if (fault.empty()) fault = std::move(cause);
}

void LevelFields::set(LevelKey role, std::string_view key, std::string_view value) {
  if (role == LevelKey::other) return;
  if (role == LevelKey::rule) {
    if (!rules.emplace(lower_case(trimmed(key)), trimmed(value)).second)
      refuse(fmt::format("{} is given twice", quote(key)));
    return;
  }
  const unsigned bit = 1U << static_cast<unsigned>(role);
  if ((seen_ & bit) != 0) return refuse(fmt::format("{} is given twice", quote(key)));
  seen_ |= bit;
  (role == LevelKey::name ? name : role == LevelKey::board ? board : par).append(value);
}

}  // namespace minflip::detail
