// A search of a coset, sent to other ranks.
#pragma once

#include "runtime/ranks.hpp"
#include "search/coset_search.hpp"

namespace minflip::detail {

void write_search(WireWriter& out, const CosetSearch& search);
/// For `follow`.
void join_search(WireReader& in, Budget& budget, Runner& runner);

}  // namespace minflip::detail
