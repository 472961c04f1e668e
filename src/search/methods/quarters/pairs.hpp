// Tries pairs of listed values of two classes.
//
// Few pairs need to be weighed. A pair's indexes in the far classes are sums of what its two values add, and so are
// their keys. Unless the pair is very light, it leads to a good word only if one far value is well up its list, which
// takes one look in each table of savings. The tables outgrow the caches, so both sets of values are sorted into
// buckets by the top bits of a key, and all the pairs that look in one block of a table are tried together.
#pragma once

#include "search/methods/quarters/forecast.hpp"

namespace minflip::detail {

/// How the values of two classes make up a word.
struct Link {
  Link(const Classes& classes, std::size_t own, std::size_t partner);

  struct Half {
    std::vector<Recipe> recipes;  ///< what each bit of the index adds to the word
    std::array<IndexMap, 2> far;  ///< and to the far indexes
    IndexMap common;              ///< the bits that both classes see, in which a pair must agree
  };

  std::array<std::size_t, 2> far_classes{};  ///< the originals that stand for them; far indexes are theirs too
  std::array<Half, 2> halves;                ///< the own value's, and the partner's
  unsigned common_bits = 0;
  std::vector<Recipe> open;                           ///< what neither class sees
  std::vector<std::array<std::uint64_t, 2>> choices;  ///< of those bits: the far indexes, with both values at index 0
};

/// Offers each wanted word that has, as its lightest two values, a pair with a level over `tried` and up to `most`.
void try_pairs(const Classes& classes, const Forecast& forecast, const Link& link, const Pairing& pairing,
               std::int64_t tried, std::int64_t most);

}  // namespace minflip::detail
