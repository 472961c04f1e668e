// A line of Advent of Code 2025, day 10: "[.##.] (3) (1,3) {3,5,4,7}". Both functions throw InputError.
#pragma once

#include "judges/judge_session.hpp"

namespace minflip::detail {

struct Machine {
  std::vector<std::uint8_t> lights;
  std::vector<Move> buttons;
  std::string_view in_braces;  ///< a view of the line; empty if it has no braces
};

Machine read_machine(const JudgeSession& session, std::string_view text);
/// The numbers in its braces, one for each light.
Values counters_of(const JudgeSession& session, const Machine& machine);

}  // namespace minflip::detail
