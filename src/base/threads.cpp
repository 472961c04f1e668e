#include "base/threads.hpp"

#include <cassert>
#include <system_error>

namespace minflip::detail {

void ThreadGroup::guard(const std::function<void(unsigned)>& work, unsigned number) {
  try {
    work(number);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

unsigned ThreadGroup::start(unsigned count, const std::function<void(unsigned)>& work) {
  assert(threads_.empty());
  try {
    for (unsigned number = 1; number <= count; number++) threads_.emplace_back(&ThreadGroup::guard, this, work, number);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): those that started share the work
  }
  return static_cast<unsigned>(threads_.size());
}

void ThreadGroup::join() {
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

void ThreadGroup::rethrow() {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void ThreadGroup::run(unsigned count, const std::function<void(unsigned)>& work) {
  ThreadGroup group;
  group.start(std::max(count, 1U) - 1, work);
  group.guard(work, 0);
  group.join();
  group.rethrow();
}

void parallel_for(std::size_t units, const Budget& budget, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  ThreadGroup::run(units < 2 ? 1 : static_cast<unsigned>(std::min<std::size_t>(units, budget.threads())),
                   [&](unsigned) {
                     for (std::size_t unit = next++; unit < units; unit = next++) {
                       budget.check();
                       work(unit);
                     }
                   });
}

}  // namespace minflip::detail
