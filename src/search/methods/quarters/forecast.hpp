// Which pairs a proof has to try, and how much work they are. Each class is counted from its list, as far as that goes,
// and otherwise from a model, so there is an estimate before any list is made.
#pragma once

#include "search/methods/quarters/lists.hpp"

namespace minflip::detail {

/// Which values of its partner class a value of class `q` is paired with. Each pair of a side is tried once, from the
/// value that is the heavier beside the end of its list: the partner is then listed.
struct Pairing {
  std::size_t q = 0;
  std::int64_t lightest = 0, heaviest = 0;  ///< of the partners
  std::int64_t lead = 0;                    ///< no partner outweighs the value by more
  std::int64_t far_dropped = 0;             ///< what the far side weighs at least, unless one of its values is listed

  /// The weight of the heaviest partner, if a pair may weigh `most`.
  std::int64_t limit(std::int64_t own, std::int64_t most) const { return std::min({most - own, own + lead, heaviest}); }
};

class Forecast {
 public:
  /// A class that is not listed yet will be, with about 2^`wanted_bits` values.
  Forecast(const Sides& sides, const std::array<unsigned, 4>& wanted_bits);

  /// Pairs with partners that weigh `lightest` or more.
  Pairing pairing(std::size_t q, std::int64_t lightest) const;
  std::int64_t lightest(std::size_t q) const { return classes_[q].lightest; }
  std::int64_t dropped(std::size_t q) const { return classes_[q].dropped; }
  double up_to(std::size_t q, std::int64_t weight) const;
  /// The likely cost of the cheapest word, if the board is like a random one.
  std::int64_t typical_cost() const;

  /// Of the leaders that weigh from `first` to `last`, in pairs that weigh at most `most`, under the given ceiling.
  double work(const Pairing& pairing, std::int64_t first, std::int64_t last, std::int64_t most,
              std::int64_t ceiling) const;

 private:
  struct Counts {
    std::int64_t first = 0;
    std::vector<double> up_to;  // of the values, by weight from `first`
    std::int64_t lightest = 0, dropped = 0;
  };

  const Sides& sides_;
  std::array<Counts, 4> classes_;
};

}  // namespace minflip::detail
