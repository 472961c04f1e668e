// The method that searches an integer program on a reduced basis.
#pragma once

#include "engine/lattice/program.hpp"
#include "engine/method.hpp"

namespace minflip::detail {

struct Program {
  Unknowns unknowns;
  Flat flat;
  Integer offset;               ///< a point costs this much more than its word
  std::optional<Integer> most;  ///< no dearer point is a word
  /// Nothing if the point is too large to be one.
  std::function<std::optional<Values>(const Tuple&)> word_of;
};

/// `make` is called once the method has been allowed `making_work`, and gives nothing if there is no point.
std::unique_ptr<Method> plan_program(std::string_view name, std::function<std::optional<Program>(Effort&)> make,
                                     double making_work);

}  // namespace minflip::detail
