// The one place that starts threads.
#pragma once

#include <exception>
#include <mutex>
#include <thread>

#include "base/budget.hpp"

namespace minflip::detail {

class ThreadGroup {
 public:
  ~ThreadGroup() { join(); }

  /// Runs `work(1)` to `work(count)`, each on a new thread. Returns how many of them the system allowed.
  unsigned start(unsigned count, const std::function<void(unsigned)>& work);
  void join();
  /// Throws the first exception that any of the work has ended with.
  void rethrow();

  /// Runs `work(0)` on this thread and the rest on up to `count` - 1 others, and waits for them all.
  static void run(unsigned count, const std::function<void(unsigned)>& work);

 private:
  void guard(const std::function<void(unsigned)>& work, unsigned number);

  std::mutex mutex_;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

/// Runs each unit once, in no order, on the budget's threads.
void parallel_for(std::size_t units, const Budget& budget, const std::function<void(std::size_t)>& work);

}  // namespace minflip::detail
