#include "platform/machine.hpp"

#ifdef __EMSCRIPTEN__

namespace minflip::platform {

unsigned count_cores() { return 1; }
std::uint64_t count_memory() { return std::uint64_t{1} << 30; }  // phones grant a page little more

}  // namespace minflip::platform

#else

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace minflip::platform {
namespace {

// The folders of this process's control groups and of their parents, any of which may set a limit.
std::vector<std::string> control_groups(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t first = line.find(':'), second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string names = line.substr(first + 1, second - first - 1);
    if (!names.empty() && ("," + names + ",").find("," + controller + ",") == std::string::npos) continue;
    const std::string root = names.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    for (std::string path = line.substr(second + 1); path.size() > 1; path.resize(path.rfind('/')))
      folders.push_back(root + path);
    folders.push_back(root);
  }
  return folders;
}

// The numbers at the start of a file; none if it is missing or says "max".
std::vector<std::int64_t> numbers_in(const std::string& path) {
  std::vector<std::int64_t> numbers;
  std::ifstream file(path);
  for (std::int64_t number = 0; file >> number;) numbers.push_back(number);
  return numbers;
}

}  // namespace

unsigned count_cores() {
  std::int64_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  for (const std::string& folder : control_groups("cpu")) {
    std::vector<std::int64_t> quota = numbers_in(folder + "/cpu.max");
    for (const char* file : {"/cpu.cfs_quota_us", "/cpu.cfs_period_us"})
      for (const std::int64_t number : numbers_in(folder + file)) quota.push_back(number);
    if (quota.size() == 2 && quota[0] > 0 && quota[1] > 0) cores = std::min(cores, (quota[0] - 1) / quota[1] + 1);
  }
  return static_cast<unsigned>(std::max<std::int64_t>(cores, 1));
}

std::uint64_t count_memory() {
  std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const std::string& folder : control_groups("memory")) bytes = std::min(bytes, group_memory(folder));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  return bytes;
}

// Past memory.high a process is not killed, but slowed to a crawl.
std::uint64_t group_memory(const std::string& folder) {
  std::uint64_t bytes = UINT64_MAX;
  for (const char* file : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"})
    for (const std::int64_t limit : numbers_in(folder + file)) bytes = std::min<std::uint64_t>(bytes, limit);
  return bytes;
}

}  // namespace minflip::platform

#endif
