// Checks a pack's entries as they are read, and keeps their names and lines for those that later repeat them.
#pragma once

#include <map>

#include "io/read/pack_reader.hpp"
#include "io/write/check_output.hpp"

namespace minflip::detail {

class PackAudit {
 public:
  explicit PackAudit(const Puzzle& puzzle) : puzzle_(puzzle), own_(puzzle) {}

  /// The names in the result are valid until the next call.
  CheckedLevel check(const PackEntry& entry, const Limits& limits);
  std::size_t levels() const { return levels_; }

 private:
  // The levels that share one set of rules.
  struct Group {
    explicit Group(const Puzzle& puzzle) : checker(puzzle) {}

    struct Place {
      std::size_t name_start = 0, name_size = 0, line = 0;
    };
    Checker checker;
    std::vector<Place> places;
  };
  Group& group_for(const PackEntry& entry);

  Puzzle puzzle_;
  Group own_;
  std::optional<std::string> own_key_;
  std::map<std::string, Group> others_;  // of the rules that levels and game IDs bring
  std::pair<std::shared_ptr<const Spec>, Group*> last_;
  std::string names_;  // of every level so far, end to end
  std::size_t levels_ = 0;
};

}  // namespace minflip::detail
