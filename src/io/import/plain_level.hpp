// The fast path for JSON Lines as `generate` and most programs write them. A pack may have millions.
#pragma once

#include "io/import/level_fields.hpp"

namespace minflip::detail {

/// Reads a line that is one object of plain ASCII strings, whole numbers, truths and flat lists of whole numbers, just
/// as `read_json_value` would. For any other line it returns false, and `level` must be started again.
bool read_plain_level(std::string_view line, LevelFields& level, LevelKeys& keys);

}  // namespace minflip::detail
