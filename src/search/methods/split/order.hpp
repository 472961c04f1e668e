#pragma once

#include "algebra/code.hpp"
#include "base/budget.hpp"

namespace minflip::detail {

/// Orders of the coordinates that may suit a sweep: as they are, by grid column, and along the code's own links.
std::vector<std::vector<std::uint32_t>> sweep_orders(const Code& code, Budget& budget);

}  // namespace minflip::detail
