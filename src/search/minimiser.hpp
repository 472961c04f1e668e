// The cheapest words of any coset of one code. Coordinates that cost nothing are set aside, parts that share no
// coordinate are searched apart, and each part has its own planner.
#pragma once

#include "runtime/local_runner.hpp"
#include "search/planner.hpp"

namespace minflip::detail {

struct Minimum {
  Values word;
  std::int64_t cost = 0, lower_bound = 0;
  std::vector<Values> ties;  ///< if more than one word was asked for: up to so many, in ascending order
  Stop stopped = Stop::none;
  std::string_view method = "elimination";
};

/// Sees a search as it goes. `so_far` gives its best word and bound.
using Observer = std::function<void(Progress progress, const std::function<Minimum()>& so_far)>;

class Minimiser {
 public:
  /// Here weights may be 0, and the generators may be any that span the code; `radices` is not read.
  Minimiser(Code code, Budget& budget);

  Minimum minimise(const Values& start, const Request& request, LocalRunner& runner, Budget& budget,
                   const Observer& observer);

  /// The method and the estimated work for each part.
  std::vector<const Method*> plans(const Request& request, Budget& budget);

 private:
  struct Part {
    std::vector<std::uint32_t> coordinates;
    std::vector<std::uint32_t> rows;  ///< of `whole_`
    Code code;
    Planner planner{code};
  };

  void put_free_coordinates_last();
  void find_parts(Budget& budget);
  /// Changes `word`, by the part's generators, to be `wanted` on the part.
  void settle(Values& word, const Part& part, const Values& wanted) const;
  Values in_first_order(Values word) const;
  std::vector<Values> all_ties(const Values& word, const std::vector<std::vector<Values>>& choices, std::size_t most,
                               Budget& budget) const;

  Code whole_;
  std::size_t paid_;                  // the coordinates from here on cost nothing
  std::size_t paid_rows_ = 0;         // the generators from here on change only those
  std::vector<std::uint32_t> order_;  // where each coordinate was at first; empty if none has moved
  std::vector<std::unique_ptr<Part>> parts_;
};

}  // namespace minflip::detail
