#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

/// Of the levels that `generate` makes. Where the puzzle has no size, they take the size of `keep`.
Rules rules_of_levels(const Puzzle& puzzle, const GenerateOptions& options);

}  // namespace minflip::detail
