// The rules as they were read, in a player's words, so that a slip in them shows.
#pragma once

#include "io/write/text_output.hpp"

namespace minflip::detail {

/// The size, the states and the goal; and what a press turns, or what the first few listed moves do.
std::string rules_text(const Rules& rules, const TextStyle& style);

}  // namespace minflip::detail
