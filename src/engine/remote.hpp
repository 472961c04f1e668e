// Searches, sent to other ranks.
#pragma once

#include "algebra/equations.hpp"
#include "engine/search.hpp"
#include "runtime/ranks.hpp"

namespace minflip::detail {

/// The whole search of one part of a kernel.
void write_search(WireWriter& out, const Search& search);
/// One stage of a method that works from equations or their lattice.
void write_stage(WireWriter& out, std::string_view method, const Equations& equations, const Values& need,
                 std::string_view input);
/// One stage of a method for counters or pieces.
void write_stage(WireWriter& out, std::string_view method, const Problem& problem, const Values& need,
                 std::string_view input);
/// For `follow`.
void join_search(WireReader& in, Budget& budget, Runner& runner);

}  // namespace minflip::detail
