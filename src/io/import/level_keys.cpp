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
    std::vector<KeyRole> all = {{name, "name"}, {board, "board"},     {par, "par"},           {lit, "lit"},
                                {bits, "bits"}, {presses, "presses"}, {sequence, "sequence"}, {places, "places"},
                                {rule, "rows"}, {rule, "columns"}};
    for (const OptionInfo& option : option_table())
      if (option.group == "rules") all.push_back({rule, option.name});
    return all;
  }();
  return keys;
}

// Python and JavaScript write _ for -.
KeyRole known_key(std::string name) {
  std::ranges::replace(name, '_', '-');
  const auto found = std::ranges::find(known_keys(), name, &KeyRole::name);
  return found != known_keys().end() ? *found : KeyRole();
}

std::string plain_spelling(const LevelKeys::Roles::value_type& key) { return lower_case(key.first); }

}  // namespace

LevelKeys::LevelKeys(std::string_view own_names) {
  for (std::size_t first = 0, last = 0; first < own_names.size(); first = last + 1) {
    last = std::min(own_names.find(',', first), own_names.size());
    const std::string_view pair = own_names.substr(first, last - first);
    const std::size_t mark = pair.find('=');
    if (mark == std::string_view::npos)
      throw InputError(quote(pair) + " is not a key, = and the pack's name for it, such as par=MinMoves");
    const std::string name = lower_case(trimmed(pair.substr(0, mark))), own(trimmed(pair.substr(mark + 1)));
    const KeyRole role = known_key(name);
    if (role.kind == LevelKey::other) {
      std::vector<std::string_view> names(known_keys().size());
      std::ranges::transform(known_keys(), names.begin(), &KeyRole::name);
      throw InputError(known_key(lower_case(own)).kind != LevelKey::other
                           ? fmt::format("minflip's key comes first: write {}={}", own, trimmed(pair.substr(0, mark)))
                           : fmt::format("there is no key {}; did you mean {}?", quote(name), nearest(name, names)));
    }
    if (!own.empty() && std::ranges::count(own_, lower_case(own), plain_spelling) != 0)
      throw InputError(quote(own) + " is given for two keys");
    own_.emplace_back(own, role);
  }
}

KeyRole LevelKeys::role_of(std::string_view key) const {
  const std::string plain = lower_case(trimmed(key));
  if (plain.empty()) return {};
  if (const auto own = std::ranges::find(own_, plain, plain_spelling); own != own_.end()) return own->second;
  const KeyRole role = known_key(plain);
  return is_named(role.name) || is_waived(role.name) ? KeyRole() : role;
}

bool LevelKeys::is_named(std::string_view name) const {
  return std::ranges::any_of(own_, [&](const auto& own) { return own.second.name == name && !own.first.empty(); });
}

bool LevelKeys::is_waived(std::string_view name) const {
  return std::ranges::any_of(own_, [&](const auto& own) { return own.second.name == name && own.first.empty(); });
}

LevelKeys::Roles LevelKeys::named() const {
  Roles named = own_;
  std::erase_if(named, [](const auto& own) { return own.first.empty(); });
  return named;
}

void LevelKeys::leave_unread(std::string_view name, std::string_view reason) {
  if (is_named(name))
    throw InputError(fmt::format("{} cannot be read as {}: {}", quote(spelling_of(name)), name, reason));
  if (!unread_.contains(name)) unread_.emplace(name);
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
  return std::string(found != met_.end() ? trimmed(found->first) : name);
}

std::vector<std::string> LevelKeys::notes() const {
  std::vector<std::string> notes, others, unread;
  for (const auto& [key, role] : met_)
    if (role.kind == LevelKey::other && !trimmed(key).empty() && !lists_.contains(key))
      others.push_back(quote(trimmed(key)));
  if (met_.size() >= most_met_keys) others.emplace_back("perhaps more");
  for (const std::string& name : unread_) unread.push_back(quote(spelling_of(name)));
  if (!others.empty())
    notes.push_back(
        fmt::format("not read: {}; --key gives a pack's own names for keys, as in par=best", listed(others)));
  if (!unread.empty())
    notes.push_back(
        fmt::format("not read, where it has another form or stands outside the levels: {}", listed(unread)));
  return notes;
}

}  // namespace minflip::detail
