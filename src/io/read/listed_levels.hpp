// The levels of a pack that a binding holds as a list.
#pragma once

#include "io/import/level_fields.hpp"

namespace minflip::detail {

/// `levels` is a list of boards and of records.
std::unique_ptr<FieldReader> listed_levels(Input levels, LevelKeys& keys);

}  // namespace minflip::detail
