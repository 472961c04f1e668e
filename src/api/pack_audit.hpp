// Checks a pack's entries as they are read, and keeps their names and lines for those that later repeat them.
#pragma once

#include <map>

#include "io/read/pack_reader.hpp"
#include "io/write/check_output.hpp"

namespace minflip::detail {

class PackAudit {
 public:
  explicit PackAudit(const Puzzle& puzzle) : own_(puzzle) {}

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

  Group own_;
  std::map<std::vector<std::size_t>, Group> games_;  // a game ID brings its own rules
  std::string names_;                                // of every level so far, end to end
  std::size_t levels_ = 0;
};

}  // namespace minflip::detail
