// What the machine, or the container in it, really offers.
#pragma once

#include <cstdint>
#include <string>

namespace minflip::platform {

/// These ask the system, which is slow. The two below ask once.
unsigned count_cores();
std::uint64_t count_memory();

inline unsigned usable_cores() {
  static const unsigned cores = count_cores();
  return cores;
}

inline std::uint64_t usable_memory() {
  static const std::uint64_t bytes = count_memory();
  return bytes;
}

/// On Linux: the least limit that a control group's folder sets; UINT64_MAX if there is none.
std::uint64_t group_memory(const std::string& folder);

}  // namespace minflip::platform
