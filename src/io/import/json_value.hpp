// One JSON value, parsed by nlohmann's library: its fields as a level, and the lists in it that could hold levels.
#pragma once

#include "io/import/level_fields.hpp"

namespace minflip::detail {

struct JsonValue {
  struct Span {
    std::size_t begin = 0, end = 0;  ///< in the text
  };
  struct List {
    std::string key;
    std::vector<Span> items;
  };

  std::size_t end = 0;  ///< of what was read: the whole value, or as far as the fault
  std::string fault;    ///< why it is not JSON; empty if it is
  bool is_cut = false;  ///< whether the fault is that the text ended
  /// Those that hold an object, and are in no other list. An object in which one lies deeper stands for it, as one
  /// item.
  std::vector<List> lists;
};

/// Reads the value that starts at `begin`. At the end of `text` it calls `extend`, which adds to that or returns false.
JsonValue read_json_value(const std::string& text, std::size_t begin, const std::function<bool()>& extend,
                          LevelFields& level, LevelKeys& keys);

}  // namespace minflip::detail
