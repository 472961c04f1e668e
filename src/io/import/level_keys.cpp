#include "io/import/level_keys.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"
#include "minflip/options.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_met_keys = 100;

const std::vector<KeyRole>& known_keys() {
  static const std::vector<KeyRole> keys = [] {
    using enum LevelKey;
    std::vector<KeyRole> all = {{name, "name"},       {board, "board"},       {par, "par"},   {lit, "lit"},
                                {presses, "presses"}, {sequence, "sequence"}, {rule, "rows"}, {rule, "columns"}};
    for (const OptionInfo& option : option_table())
      if (option.group == "rules") all.push_back({rule, option.name});
    return all;
  }();
  return keys;
}

KeyRole known_key(std::string_view name) {
  const auto found = std::ranges::find(known_keys(), name, &KeyRole::name);
  return found != known_keys().end() ? *found : KeyRole();
}

}  // namespace

LevelKeys::LevelKeys(std::string_view own_names) {
  for (std::size_t first = 0, last = 0; first < own_names.size(); first = last + 1) {
    last = std::min(own_names.find(',', first), own_names.size());
    const std::string_view pair = own_names.substr(first, last - first);
    const std::size_t mark = pair.find('=');
    if (mark == std::string_view::npos)
      throw InputError(quote(pair) + " is not a key, = and the pack's name for it, such as par=MinMoves");
    const std::string name = lower_case(trimmed(pair.substr(0, mark))),
                      own = lower_case(trimmed(pair.substr(mark + 1)));
    const KeyRole role = known_key(name);
    if (role.kind == LevelKey::other) {
      std::vector<std::string_view> names(known_keys().size());
      std::ranges::transform(known_keys(), names.begin(), &KeyRole::name);
      throw InputError(known_key(own).kind != LevelKey::other
                           ? fmt::format("minflip's key comes first: write {}={}", own, trimmed(pair.substr(0, mark)))
                           : fmt::format("there is no key {}; did you mean {}?", quote(name), nearest(name, names)));
    }
    if (!own.empty() && std::ranges::count(own_, own, &Roles::value_type::first) != 0)
      throw InputError(quote(own) + " is given for two keys");
    own_.emplace_back(own, role);
  }
}

KeyRole LevelKeys::role_of(std::string_view key) const {
  const std::string plain = lower_case(trimmed(key));
  if (plain.empty()) return {};
  if (const auto own = std::ranges::find(own_, plain, &Roles::value_type::first); own != own_.end()) return own->second;
  const bool renamed = std::ranges::any_of(own_, [&](const auto& own) { return own.second.name == plain; });
  return renamed ? KeyRole() : known_key(plain);
}

KeyRole LevelKeys::meet_out_of_turn(std::string_view key) {
  next_ = std::ranges::find(met_, key, &Roles::value_type::first) - met_.begin();
  if (next_ < met_.size()) return met_[next_].second;
  const KeyRole role = role_of(key);
  if (met_.size() < most_met_keys * (role.kind == LevelKey::other ? 1 : 2)) met_.emplace_back(key, role);
  return role;
}

std::string LevelKeys::spelling_of(std::string_view name) const {
  const auto found = std::ranges::find(met_, name, [](const auto& key) { return key.second.name; });
  return quote(found != met_.end() ? trimmed(found->first) : name);
}

std::vector<std::string> LevelKeys::notes() const {
  std::vector<std::string> notes, others, unread, absent;
  for (const auto& [key, role] : met_)
    if (role.kind == LevelKey::other && !trimmed(key).empty() && !lists_.contains(key))
      others.push_back(quote(trimmed(key)));
  if (met_.size() >= most_met_keys) others.emplace_back("perhaps more");
  for (const std::string& name : unread_) unread.push_back(spelling_of(name));
  for (const auto& own : own_)
    if (!own.first.empty() &&
        std::ranges::none_of(met_, [&](const auto& key) { return lower_case(trimmed(key.first)) == own.first; }))
      absent.push_back(quote(own.first));
  if (!others.empty())
    notes.push_back(
        fmt::format("not read: {}; --key gives a pack's own names for keys, as in par=best", listed(others)));
  if (!unread.empty())
    notes.push_back(
        fmt::format("not read, where it has another form or stands outside the levels: {}", listed(unread)));
  if (!absent.empty()) notes.push_back(fmt::format("--key: no level has {}", listed(absent, " or ")));
  return notes;
}

}  // namespace minflip::detail
