// The options of `read`.
#pragma once

#include "vision/board_search.hpp"

namespace minflip::detail {

/// Throws InputError, which names the option.
vision::Help parse_help(const ReadOptions& options, const Picture& picture);

}  // namespace minflip::detail
