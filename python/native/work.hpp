// Runs the library without the GIL, while Ctrl-C and the user's progress callback still get their turn.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <exception>

#include "minflip/front_end.hpp"

namespace minflip::python {

namespace nb = nanobind;

/// The options of one call. Make it with the GIL held.
class Work {
 public:
  /// `call` is a _options.Call.
  explicit Work(nb::handle call);

  Options options;  ///< with the callback and Ctrl-C wired into its limits

  /// Calls `task` without the GIL, and then raises what the callback or a signal handler raised meanwhile.
  void run(const std::function<void()>& task);

  /// For a task with many boards, none of which need last long enough for the library to report on it.
  /// False once the work must end.
  bool next_board(std::size_t done, std::size_t total);

 private:
  void report(const Progress& progress);
  void call_python(const std::function<void()>& call);

  nb::object callback_;
  PyThreadState* thread_ = nullptr;  // of the caller, which is the only thread that the library reports on
  std::atomic<bool> stop_{false};
  std::exception_ptr raised_;
  std::chrono::steady_clock::time_point last_report_ = std::chrono::steady_clock::now();
};

}  // namespace minflip::python
