// Checks a pack's entries as they are read, and keeps their names and lines for those that later repeat them.
#pragma once

#include <deque>
#include <map>

#include "design/check.hpp"
#include "io/read/pack_reader.hpp"
#include "io/write/check_output.hpp"
#include "verify/referee.hpp"

namespace minflip::detail {

class PackAudit {
 public:
  PackAudit(const Puzzle& puzzle, bool tells_unique) : own_(puzzle) { own_.tells_unique = tells_unique; }

  /// The names in the result are valid until the next call, and while the entry is.
  CheckedLevel check(const PackEntry& entry, const Limits& limits);
  std::size_t levels() const { return levels_; }

 private:
  struct Place {
    std::size_t name_end = 0, line = 0;
  };
  struct Replayer {
    Rules rules;
    Referee referee;
  };

  CheckerState& checker_for(const PackEntry& entry, const Limits& limits);
  bool is_cleared_by_pieces(const PackEntry& entry);
  /// Empty if the stored presses solve the level at this cost.
  std::string fault_of_presses(const PackEntry& entry, std::int64_t par);

  CheckerState own_;
  std::optional<std::string> own_key_;
  std::map<std::string, CheckerState> others_;  // of the rules that levels and game IDs bring
  std::optional<CheckerState> passing_;         // of rules that there is no room to keep
  std::deque<CheckerState*> prepared_;          // those of `others_` whose solvers may hold tables
  std::pair<std::shared_ptr<const Spec>, CheckerState*> last_;
  std::optional<Replayer> replayer_;
  PackMemory memory_;
  std::deque<Place> places_;  // of each level that there is room for
  std::string names_, number_, original_number_;
  std::size_t levels_ = 0;
};

/// What `check --json` prints for the rest of the reader's levels.
std::string check_levels(PackReader& reader, const Puzzle& puzzle, const CheckOptions& options, const Limits& limits);
/// For `GenerateOptions::avoid`, as `pack_boards` describes it.
std::vector<Board> read_pack_boards(PackReader& reader, const Limits& limits);

}  // namespace minflip::detail
