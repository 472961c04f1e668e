// The rules that a level of a pack carries, under the names of the options.
#pragma once

#include <set>

#include "io/read/level_fields.hpp"
#include "minflip/front_end.hpp"

namespace minflip::detail {

class LevelRules {
 public:
  LevelRules(Puzzle puzzle, CheckOptions options) : puzzle_(std::move(puzzle)), options_(std::move(options)) {}

  const Puzzle& pack_puzzle() const { return puzzle_; }
  /// Nothing if the level has no rules of its own. Neighbours that have the same share one Spec. Throws InputError.
  std::optional<Puzzle> of(const LevelFields& level);
  /// The names of rules that some level used for something else.
  const std::set<std::string>& unread() const { return unread_; }

 private:
  Puzzle build(const LevelFields::Rules& keys) const;

  Puzzle puzzle_;
  CheckOptions options_;
  LevelFields::Rules last_keys_;
  std::optional<Puzzle> last_;
  std::set<std::string> unread_;
};

}  // namespace minflip::detail
