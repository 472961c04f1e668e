// The lightest values of each class, for one board.
#pragma once

#include "search/coset_search.hpp"
#include "search/methods/quarters/orbits.hpp"
#include "search/methods/quarters/tables.hpp"

namespace minflip::detail {

struct ClassValue {
  std::uint64_t index = 0;
  std::int64_t weight = 0;
};

/// By key: how much less than an unlisted value a value may weigh; 255 is any more. As in a Bloom filter, a listed value
/// marks two slots: one by the top bits of its key, and a neighbour by the lowest.
class Savings {
 public:
  static constexpr unsigned neighbour_bits = 5, max_slot_bits = 32 - neighbour_bits;
  static constexpr int any_more = 255;

  explicit Savings(unsigned slot_bits = 1)
      : shift_(32 - slot_bits), slots_((std::size_t{1} << slot_bits) + (1 << neighbour_bits)) {}

  unsigned shift() const { return shift_; }
  const std::uint8_t* slots() const { return slots_.data(); }
  int operator[](std::uint32_t key) const { return std::min(slots_[key >> shift_], slots_[neighbour(key)]); }
  void mark(std::uint32_t key, std::int64_t saving) {
    for (const std::size_t slot : {std::size_t{key >> shift_}, neighbour(key)})
      slots_[slot] = std::max<std::int64_t>(slots_[slot], std::min<std::int64_t>(saving, any_more));
  }

 private:
  std::size_t neighbour(std::uint32_t key) const { return (key >> shift_) + 1 + key % (1 << neighbour_bits); }

  unsigned shift_;
  std::vector<std::uint8_t> slots_;
};

/// All the values of a class that are lighter than `dropped`.
struct LightList {
  std::int64_t lightest = 0;
  std::int64_t dropped = 0;         ///< every other value weighs at least so much
  bool whole = false;               ///< there is no other value
  std::vector<double> counts;       ///< of each weight from `lightest`; empty before the class is listed
  std::vector<ClassValue> leaders;  ///< lightest first; none for a class that is the image of an earlier one
  Savings savings;

  /// A lower bound on the weight of a value with this key.
  std::int64_t least(std::uint32_t key) const {
    const int saving = savings[key];
    return saving == Savings::any_more ? lightest : dropped - saving;
  }
};

/// The words of one board that agree with `base` on the shared dimensions, and the lists of their classes.
class Sides {
 public:
  Sides(const QuarterTables& prepared, Values start, std::vector<CosetTurn> symmetries);

  const Quarter& quarter(std::size_t q) const { return tables.layout.quarters[q]; }
  /// The first class that a symmetry takes to `q`. Only those that are their own originals are searched.
  std::size_t original(std::size_t q) const { return originals_[q]; }
  const LeaderScan& scan(std::size_t q) const { return *scans_[original(q)]; }

  /// A word that costs at most `ceiling` weighs at most this on one of its sides. The two sum to ceiling - 1, and lie
  /// equally far below half of their side's length; or they are equal, if a symmetry exchanges the sides.
  std::int64_t reach(std::size_t side, std::int64_t ceiling) const;

  /// Lists about so many values of the original `q` and of its images, and seldom over four times as many.
  void list(CosetSearch& search, std::size_t q, unsigned wanted_bits);
  /// The listed values of any class that weigh from `lightest` to `heaviest`, lightest first.
  std::vector<ClassValue> listed(std::size_t q, std::int64_t lightest, std::int64_t heaviest) const;
  /// The word with this index in class `q`, and the other in its partner.
  Values word_of(std::size_t q, std::uint64_t index, std::uint64_t partner) const;

  const QuarterTables& tables;
  const Values base;
  const std::vector<CosetTurn> turns;                     ///< that keep the shared dimensions too
  std::array<simd::Buffer<std::uint64_t>, 4> base_images;  ///< the base's bits in each class
  std::array<LightList, 4> lists;

 private:
  template <typename Use>
  void for_each_listed(std::size_t q, std::int64_t lightest, std::int64_t heaviest, Use use) const;

  std::array<std::size_t, 4> originals_{0, 1, 2, 3};
  std::array<std::optional<LeaderScan>, 4> scans_;
};

/// The terms for one class of `base`, over the low `bits` bits of its index.
std::vector<simd::Term> class_terms(const Quarter& quarter, const Values& base, unsigned bits);

/// The cost under which lie about 2^`wanted_bits` of the values; all of them, if they are not many more.
std::int64_t ceiling_for(const Spectrum& spectrum, unsigned wanted_bits);

}  // namespace minflip::detail
