// What the machine, or the container in it, really offers.
#pragma once

#include <cstdint>
#include <string>

namespace minflip::platform {

unsigned usable_cores();
std::uint64_t usable_memory();
/// On Linux: the least limit that a control group's folder sets; UINT64_MAX if there is none.
std::uint64_t group_memory(const std::string& folder);

}  // namespace minflip::platform
