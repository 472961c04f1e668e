#pragma once

#include "minflip/minflip.hpp"

namespace minflip::detail {

inline bool has_answer(const Result& result) {
  return result.status == Status::optimal || result.status == Status::feasible;
}

}  // namespace minflip::detail
