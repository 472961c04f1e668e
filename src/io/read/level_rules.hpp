// The rules that a level of a pack carries, under the names of the options.
#pragma once

#include "io/import/level_fields.hpp"
#include "minflip/options.hpp"

namespace minflip::detail {

class LevelRules {
 public:
  LevelRules(Puzzle puzzle, CheckOptions options, Limits limits = {})
      : puzzle_(std::move(puzzle)), options_(std::move(options)), limits_(std::move(limits)) {}

  const Puzzle& pack_puzzle() const { return puzzle_; }
  /// Nothing if the level has no rules of its own. Neighbours that have the same share one Spec. Throws InputError.
  /// `keys` is told of those that mean something else, and `level` of any that hold a number.
  const std::optional<Puzzle>& of(LevelFields& level, LevelKeys& keys);
  /// For an error of the last level: how else its keys could be read.
  const Advice& advice() const { return advice_; }

 private:
  LevelFields::Rules readable(const LevelFields::Rules& rules, const LevelFields& level, LevelKeys& keys) const;
  Puzzle build(const LevelFields::Rules& keys, const LevelFields& level, bool literal) const;

  Puzzle puzzle_;
  CheckOptions options_;
  Limits limits_;
  LevelFields::Rules last_keys_;
  Advice advice_;
  std::optional<Puzzle> last_;
};

}  // namespace minflip::detail
