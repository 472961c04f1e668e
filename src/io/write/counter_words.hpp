// A certificate for counters, as a sum that a reader can check.
#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

std::string counter_certificate_words(const Rules& rules, const Board& board, const Result& result);

}  // namespace minflip::detail
