#include "io/import/level_fields.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {

void LevelFields::start(std::size_t first_line) {
  for (std::string* const text : {&name, &board, &par, &lit, &presses, &sequence, &fault}) text->clear();
  if (!rules.empty()) rules.clear();
  if (!typed.empty()) typed.clear();
  line = first_line;
  seen_ = 0;
}

void LevelFields::refuse(std::string cause) {
  if (fault.empty()) fault = std::move(cause);
}

void LevelFields::set(KeyRole role, std::string_view key, std::string_view value) {
  if (role.kind == LevelKey::other) return;
  if (role.kind == LevelKey::rule) {
    if (!rules.emplace(role.name, trimmed(value)).second) refuse(fmt::format("{} is given twice", quote(key)));
    return;
  }
  using L = LevelFields;
  static constexpr std::array texts = {&L::name, &L::board, &L::par, &L::lit, &L::presses, &L::sequence};
  const unsigned index = static_cast<unsigned>(role.kind) - 1, bit = 1U << index;
  if ((seen_ & bit) != 0) return refuse(fmt::format("{} is given twice", quote(key)));
  seen_ |= bit;
  (this->*texts[index]).append(value);
}

}  // namespace minflip::detail
