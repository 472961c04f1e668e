// The search of the words that agree with one base on the shared dimensions. quarters.cpp gives its steps.
#pragma once

#include "search/methods/quarters/lists.hpp"

namespace minflip::detail {

/// Offers the search each word that it still wants, with the word's images under `all_turns`, which keep the whole coset.
/// `work_after` is what the caller has left to do afterwards.
void search_sides(Sides& sides, const std::vector<CosetTurn>& all_turns, CosetSearch& search, double work_after);

}  // namespace minflip::detail
