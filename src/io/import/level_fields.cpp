#include "io/import/level_fields.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {

void LevelFields::start(std::size_t first_line) {
  for (std::string* const text : {&name, &board, &par, &lit, &bits, &presses, &sequence, &places, &fault})
    text->clear();
  if (!rules.empty()) rules.clear();
  if (!typed.empty()) typed.clear();
  shared_rules.reset();
  unread_numbers.clear();
  line = first_line;
  seen_ = 0;
}

void LevelFields::refuse(std::string cause) {
  if (fault.empty()) fault = std::move(cause);
}

void LevelFields::set(KeyRole role, std::string_view key, std::string_view value) {
  if (role.kind == LevelKey::other) {
    if (!value.empty() && is_digit(value.front()) && is_real(value)) unread_numbers.emplace_back(trimmed(key));
    return;
  }
  if (role.kind == LevelKey::rule) {
    if (!rules.emplace(role.name, trimmed(value)).second) refuse(fmt::format("{} is given twice", quote(key)));
    return;
  }
  using L = LevelFields;
  static constexpr std::array texts = {&L::name, &L::board,   &L::par,      &L::lit,
                                       &L::bits, &L::presses, &L::sequence, &L::places};
  const auto kind = static_cast<unsigned>(role.kind);
  if ((seen_ & 1U << kind) != 0) return refuse(fmt::format("{} is given twice", quote(key)));
  seen_ |= 1U << kind;
  (this->*texts[kind - 1]).append(value);
}

bool LevelFields::has(KeyRole role) const {
  if (role.kind != LevelKey::rule) return (seen_ & 1U << static_cast<unsigned>(role.kind)) != 0;
  return rules.contains(role.name) || (shared_rules && shared_rules->contains(role.name));
}

void inherit_rules(LevelFields::Rules& rules, const LevelFields::Rules& shared) {
  if (rules.contains("rules")) return;  // a puzzle file leaves nothing unsaid
  const bool has_side = rules.contains("rows") || rules.contains("columns");
  const bool has_size = rules.contains("size"), has_puzzle = rules.contains("puzzle");
  for (const auto& [key, value] : shared) {
    const bool is_given = (key == "size" && has_side) || ((key == "rows" || key == "columns") && has_size) ||
                          (key == "rules" && has_puzzle);
    if (!is_given) rules.emplace(key, value);
  }
}

}  // namespace minflip::detail
