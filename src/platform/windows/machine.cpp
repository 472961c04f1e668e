#include "platform/machine.hpp"

#include <algorithm>
#include <bit>

#include "platform/windows/win32.hpp"

namespace minflip::platform {

unsigned count_cores() {
  // The masks cover one group of up to 64 processors, so they count only where they leave some out.
  DWORD_PTR allowed = 0, all = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed != all) return std::popcount(allowed);
  return std::max<unsigned>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

std::uint64_t count_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  std::uint64_t bytes = std::min(status.ullTotalPhys, status.ullTotalVirtual);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};  // a container is a job
  if (QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr)) {
    const DWORD limits = job.BasicLimitInformation.LimitFlags;
    if (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) bytes = std::min<std::uint64_t>(bytes, job.ProcessMemoryLimit);
    if (limits & JOB_OBJECT_LIMIT_JOB_MEMORY) bytes = std::min<std::uint64_t>(bytes, job.JobMemoryLimit);
  }
  return bytes;
}

}  // namespace minflip::platform
