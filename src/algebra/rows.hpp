// Values as vectors modulo K.
#pragma once

#include "base/packed.hpp"

namespace minflip::detail {

inline int negated(int value, int states) { return value == 0 ? 0 : states - value; }

/// The inverse modulo `states`, or 0 if there is none.
int inverse(int value, int states);

/// into += factor * from, where `from` is 0 before entry `first`, and 0 <= factor < states.
void add_multiple(Values& into, const Values& from, int factor, int states, std::size_t first = 0);
Values multiple(const Values& row, int factor, int states);

/// The entries at the given indexes, in that order.
Values gathered(const Values& row, const std::vector<std::uint32_t>& indexes, int states);

}  // namespace minflip::detail
