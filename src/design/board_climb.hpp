// Finds a board with a motif and a par by changing one digit at a time, and asking the engine for each par. It is slow,
// but needs no algebra: it serves where the shortest solution makes detours, as a walker or a lock does.
#pragma once

#include "design/motif_boards.hpp"
#include "design/par_probe.hpp"

namespace minflip::detail {

/// One run from these digits, of at most about `length` of work. It takes what it uses off `work`.
std::optional<Values> climb_boards(const MotifBoards& boards, MotifBoards::Digits digits, std::int64_t par,
                                   ParProbe& probe, double length, Random& random, double& work);

}  // namespace minflip::detail
