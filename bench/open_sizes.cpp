// Prints the planner's estimate for each square `cross` board from 79x79 to 159x159 that should take over a second.
#include <fmt/format.h>

#include <cstdio>

#include "search/linear_solver.hpp"

namespace {

std::string in_words(double seconds) {
  for (const auto& [name, length] :
       {std::pair("years", 31'557'600.0), {"days", 86'400}, {"hours", 3600}, {"minutes", 60}})
    if (seconds >= 2 * length) return fmt::format("{:.0f} {}", seconds / length, name);
  return fmt::format("{:.0f} seconds", seconds);
}

}  // namespace

int main() try {
  using namespace minflip;
  std::puts("| size | nullity | method | on one core |\n| --- | --- | --- | --- |");
  const Limits limits;
  for (int side = 79; side <= 159; side++) {
    const detail::Rules rules(Puzzle::load("lights-out", {.size = std::to_string(side)}).spec());
    detail::LinearSolver solver(rules);
    detail::Budget budget(limits);
    const std::size_t nullity = solver.system(budget).radices().size();
    for (const detail::Method* method : solver.solutions(budget).kernel(budget).plans({}, budget))
      if (method->work > 1e9)
        std::puts(
            fmt::format("| {0}x{0} | {1} | {2} | {3} |", side, nullity, method->name, in_words(method->work / 1e9))
                .c_str());
  }
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
