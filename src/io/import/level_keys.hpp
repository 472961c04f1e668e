// What the keys of a pack's levels, or the headings of its columns, stand for.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace minflip::detail {

enum class LevelKey { other, name, board, par, lit, bits, presses, sequence, places, rule };

struct KeyRole {
  LevelKey kind = LevelKey::other;
  std::string_view name;  ///< minflip's own; static text

  bool gives_board() const { return kind == LevelKey::board || kind == LevelKey::lit || kind == LevelKey::bits; }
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
  /// Whether `--key` gives the pack's name for one of minflip's keys; and whether it says that the pack has none.
  bool is_named(std::string_view name) const;
  bool is_waived(std::string_view name) const;
  /// Those that it names, each with that name.
  using Roles = std::vector<std::pair<std::string, KeyRole>>;
  Roles named() const;
  /// As the pack has it.
  std::string spelling_of(std::string_view name) const;

  /// For a known key whose value was not used. Throws InputError, with the reason, if `--key` names it.
  void leave_unread(std::string_view name, std::string_view reason);
  /// For a key with no role, whose value is the levels.
  void take_as_list(std::string_view key) { lists_.emplace(key); }

  /// Of what was not read.
  std::vector<std::string> notes() const;

 private:
  KeyRole meet_out_of_turn(std::string_view key);

  Roles own_, met_;  // as the user spells them, and as the pack does
  std::size_t next_ = 0;
  std::set<std::string, std::less<>> unread_, lists_;
};

}  // namespace minflip::detail
