#include "base/budget.hpp"

#include "platform/machine.hpp"

namespace minflip::detail {

std::uint64_t memory_of(const Limits& limits) {
  return limits.memory != 0 ? limits.memory : platform::usable_memory() / 2;
}

Budget::Budget(const Limits& limits, std::uint64_t held)
    : limits_(limits), held_(held), start_(std::chrono::steady_clock::now()), next_report_(report_interval) {}

unsigned Budget::threads() const {
  return limits_.threads != 0 ? std::min(limits_.threads, max_threads) : platform::usable_cores();
}

std::uint64_t Budget::memory() const {
  const std::uint64_t whole = memory_of(limits_);
  return whole - std::min(held_, whole - 1);
}

double Budget::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Budget::restart() {
  next_report_ -= elapsed();
  start_ = std::chrono::steady_clock::now();
}

Stop Budget::expired() const {
  if (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed)) return Stop::signal;
  return limits_.seconds > 0 && elapsed() >= limits_.seconds ? Stop::time : Stop::none;
}

void Budget::check() const {
  if (const Stop why = expired(); why != Stop::none) throw Stopped{why};
}

void Budget::require(double bytes) const {
  if (!fits(bytes)) throw Stopped{Stop::memory};
}

bool Budget::report_due() {
  if (!limits_.progress) return false;
  const double now = elapsed();
  if (now < next_report_) return false;
  next_report_ = now + report_interval;
  return true;
}

void Budget::pulse(std::string_view stage, std::optional<double> fraction) {
  if (report_due()) limits_.progress({.stage = stage, .fraction = fraction});
  check();
}

}  // namespace minflip::detail
