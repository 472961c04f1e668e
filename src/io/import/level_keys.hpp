// What the keys of a pack's levels, or the headings of its columns, stand for.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace minflip::detail {

enum class LevelKey { other, name, board, par, lit, presses, sequence, rule };

struct KeyRole {
  LevelKey kind = LevelKey::other;
  std::string_view name;  ///< minflip's own; static text
};

class LevelKeys {
 public:
  /// As `--key` takes them: "par=MinMoves,board=start". Throws InputError.
  explicit LevelKeys(std::string_view own_names = {});

  /// Letter case and blanks aside.
  KeyRole role_of(std::string_view key) const;
  /// The same, for a key that the pack has. Every key of every level comes here.
  KeyRole meet(std::string_view key) {
    if (++next_ >= met_.size()) next_ = 0;
    return next_ < met_.size() && met_[next_].first == key ? met_[next_].second : meet_out_of_turn(key);
  }
  /// For a known key whose value was not used.
  void leave_unread(std::string_view name) {
    if (!unread_.contains(name)) unread_.emplace(name);
  }
  /// For a key with no role, whose value is the levels.
  void take_as_list(std::string_view key) { lists_.emplace(key); }

  /// Of what was not read, and of names that were given but not met.
  std::vector<std::string> notes() const;

 private:
  KeyRole meet_out_of_turn(std::string_view key);
  std::string spelling_of(std::string_view name) const;

  using Roles = std::vector<std::pair<std::string, KeyRole>>;
  Roles own_, met_;  // the first in lower case, and the second as the pack spells them
  std::size_t next_ = 0;
  std::set<std::string, std::less<>> unread_, lists_;
};

}  // namespace minflip::detail
