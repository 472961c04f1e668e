// Counts of any size, for people to read and to chart.
#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

/// "8,388,608", or "2.49e86" if that would be longer than `most` characters.
std::string short_count(std::string_view decimal, std::size_t most = 40);
/// "fewest presses", or "least total cost" where presses do not all cost 1.
std::string_view par_unit(const Rules& rules);
/// "15", "140 to 180" or "at least 12".
std::string bounds_words(std::int64_t low, std::int64_t high);

/// "Press A, C twice", for the presses that marks on the board cannot show; empty if there is none.
std::string unmarked_presses(const Rules& rules, const Values& presses);

struct Bar {
  std::size_t par = 0;
  std::string_view count;
  double share = 0;  ///< of the tallest bar
};
struct Chart {
  std::vector<Bar> bars;
  bool thinned = false;  ///< some pars that have boards are left out
};
/// At most `most` bars, the first and the last par among them. Pars with no board go first, and then others evenly.
Chart make_chart(const std::vector<std::string>& distribution, std::size_t most);

}  // namespace minflip::detail
