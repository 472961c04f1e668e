#pragma once

#include "model/motif.hpp"

namespace minflip::detail {

/// For options that have been checked. `motif` is what their `symmetry` and `keep` mean, or null if there is neither.
Pack make_pack(const Puzzle& puzzle, const Rules& rules, const GenerateOptions& options, const Motif* motif,
               const Limits& limits);

}  // namespace minflip::detail
