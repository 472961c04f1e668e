// The limits of one piece of work, with their defaults filled in, and the clock that they run against.
#pragma once

#include <chrono>
#include <new>

#include "minflip/minflip.hpp"

namespace minflip::detail {

inline constexpr unsigned max_threads = 1024;

/// Thrown to unwind work that a limit or a stop request has ended. It never leaves the library.
struct Stopped {
  Stop why = Stop::none;
};

/// Runs `work`, and returns what ended it early, if anything did.
template <typename Work>
Stop until_stopped(const Work& work) {
  try {
    work();
  } catch (const Stopped& stop) {
    return stop.why;
  } catch (const std::bad_alloc&) {
    return Stop::memory;
  }
  return Stop::none;
}

/// The memory limit, with its default filled in.
std::uint64_t memory_of(const Limits& limits);

inline void warn(const Limits& limits, const std::string& message) {
  if (limits.warn) limits.warn(message);
}

class Budget {
 public:
  static constexpr double report_interval = 0.1;

  /// Starts the clock. `limits` must outlive the budget, and `held` bytes of their memory are in use already.
  explicit Budget(const Limits& limits, std::uint64_t held = 0);

  const Limits& limits() const { return limits_; }
  unsigned threads() const;
  std::uint64_t memory() const;
  double elapsed() const;
  /// Gives the next piece of work the whole time limit.
  void restart();

  /// `time`, `signal` or `none`. Any thread may ask.
  Stop expired() const;
  /// Throws Stopped if the work must end.
  void check() const;
  /// Throws Stopped unless so many bytes fit in the memory limit. Call it before allocating them.
  void require(double bytes) const;
  bool fits(double bytes) const { return bytes <= static_cast<double>(memory()); }

  /// Whether there is a progress callback and it is time to call it. For the calling thread only.
  bool report_due();
  /// For loops with no answer to tell of: reports when due, then checks.
  void pulse(std::string_view stage, std::optional<double> fraction = {});
  /// The same for steps of unequal length: it pulses once they add up to a moment's work.
  void spend(std::size_t work, std::string_view stage) {
    unchecked_ += work;
    if (unchecked_ < 1 << 20) return;
    unchecked_ = 0;
    pulse(stage);
  }

 private:
  const Limits& limits_;
  std::uint64_t held_;
  std::chrono::steady_clock::time_point start_;
  double next_report_;
  std::size_t unchecked_ = 0;
};

}  // namespace minflip::detail
