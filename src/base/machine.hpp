// What the machine, or the container in it, really offers.
#pragma once

#include <cstdint>

namespace minflip::detail {

unsigned usable_cores();
std::uint64_t usable_memory();

}  // namespace minflip::detail
