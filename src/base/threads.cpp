#include "base/threads.hpp"

#ifndef __EMSCRIPTEN__
#include <exception>
#include <system_error>
#include <thread>
#endif

namespace minflip::detail {

void report(Budget& budget, std::string_view stage, double fraction) {
  if (budget.report_due()) budget.limits().progress({.stage = stage, .fraction = fraction});
  budget.check();
}

void run_team([[maybe_unused]] unsigned members, const std::function<void(unsigned)>& work) {
#ifdef __EMSCRIPTEN__
  work(0);
#else
  std::vector<std::exception_ptr> faults(std::max(members, 1U));
  const auto guarded = [&](unsigned member) {
    try {
      work(member);
    } catch (...) {
      faults[member] = std::current_exception();
    }
  };
  std::vector<std::thread> threads;
  threads.reserve(members);
  for (unsigned member = 1; member < members; member++) {
    try {
      threads.emplace_back(guarded, member);
    } catch (const std::system_error&) {
      break;  // those that did start share the work
    }
  }
  guarded(0);
  for (std::thread& thread : threads) thread.join();
  for (const std::exception_ptr& fault : faults)
    if (fault) std::rethrow_exception(fault);
#endif
}

void share_units(std::size_t units, const Budget& budget, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  run_team(units < 2 ? 1 : static_cast<unsigned>(std::min<std::size_t>(units, budget.threads())), [&](unsigned) {
    for (std::size_t unit = next++; unit < units; unit = next++) {
      budget.check();
      work(unit);
    }
  });
}

}  // namespace minflip::detail
