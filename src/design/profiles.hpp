// Moves that cost the same and lie in the same kernel words are interchangeable, and form a kind. A profile says how
// many moves of each kind are pressed once, how many twice, and so on. Either all its combinations are leaders or none
// is, so a walk over the profiles of leaders stands for a walk over every class.
#pragma once

#include "design/quotient.hpp"

namespace minflip::detail {

using Profile = std::vector<std::uint32_t>;  ///< a number of moves for each slot

class Profiles {
 public:
  struct Kind {
    std::vector<std::uint32_t> members;  ///< places in the part
  };
  /// The moves of one kind that are pressed so many times. A kind's K - 1 slots lie together.
  struct Slot {
    std::uint32_t kind = 0;
    int times = 1;
    std::int64_t cost = 0;       ///< of each such move
    std::int64_t dearest = 0;    ///< the most that one move of the kind can cost
    std::int64_t potential = 0;  ///< the most that all later kinds can cost
  };

  /// With `unique`, only leaders that are alone in their class. Without `use_words`, every combination.
  Profiles(const Quotient& part, bool unique, bool use_words, Budget& budget);

  /// False if there are too many slots to walk.
  bool usable() const { return !start_.empty(); }
  const std::vector<Kind>& kinds() const { return kinds_; }
  const std::vector<Slot>& slots() const { return slots_; }
  double step_work() const { return 10 + 1.5 * static_cast<double>(width_); }

  /// An estimate of the profiles that a walk over the first `last` slots meets, on its way to costs in this range.
  double size(std::size_t last, std::int64_t low = 0, std::int64_t high = INT64_MAX) const;
  /// For each kind, its members' counts in ascending order.
  std::vector<Counts> dealt(const Profile& profile) const;
  Counts combination(const std::vector<Counts>& hands) const;

 private:
  friend class Leaves;
  friend class ProfileWalk;
  static constexpr std::size_t block = 4;

  void pack(const Quotient& part, const std::vector<Counts>& columns, bool unique);

  /// Loads one more move of the slot. False if that overloads a word.
  bool load(const std::uint64_t* room, std::size_t slot, std::uint64_t* rest) const {
    const std::size_t width = width_;
    const std::uint64_t* loads = &loads_[slot * width];
    std::array<std::uint64_t, block> kept{guards_, guards_, guards_, guards_};
    for (std::size_t at = 0; at < width; at += block) {
      std::array<std::uint64_t, block> left{};
      for (std::size_t i = 0; i < block; i++) left[i] = room[at + i] - loads[at + i];
      for (std::size_t i = 0; i < block; i++) kept[i] &= rest[at + i] = left[i];
    }
    return (kept[0] & kept[1] & kept[2] & kept[3]) == guards_;
  }

  int states_;
  std::size_t moves_, words_ = 0;
  std::vector<Kind> kinds_;
  std::vector<Slot> slots_;
  // The room that is left in each word is a lane of a machine word. The top bit of a lane guards it: the bit is set
  // until the room goes below 0. So one subtraction serves many words, for costs of any size.
  unsigned lane_bits_ = 8;
  std::size_t width_ = block;
  std::uint64_t ones_ = 0, guards_ = 0;
  std::vector<std::uint64_t> start_, loads_, can_tie_;
  bool barren_ = false;  // not even the empty combination is unique
};

/// One thread's place in the tree of profiles.
class ProfileWalk {
 public:
  struct Node {
    std::uint64_t* room = nullptr;
    std::int64_t cost = 0;
    std::uint64_t ways = 1;  ///< the profile's combinations, if kinds have under 64 moves and the product fits
  };

  /// A base for visitors that skip nothing.
  struct AnyCost {
    static std::int64_t low() { return 0; }
    static std::int64_t high() { return INT64_MAX; }
  };

  explicit ProfileWalk(const Profiles& profiles);

  Node root() { return {rooms_.data()}; }
  const Profile& profile() const { return profile_; }

  /// How many leaders the class has.
  std::uint64_t ties(const Node& node) const {
    const Profiles& all = profiles_;
    std::uint64_t count = 1;
    for (std::size_t at = 0; at < all.width_; at += Profiles::block) {
      std::uint64_t full = 0;
      for (std::size_t i = 0; i < Profiles::block; i++)
        full += (~(node.room[at + i] - all.ones_) & all.can_tie_[at + i]) >> (all.lane_bits_ - 1);
      count += full * all.ones_ >> (64 - all.lane_bits_);
    }
    return count;
  }

  /// Calls `visitor(node)` for each profile in the slots before `last`. The visitor's `low()` and `high()` give the
  /// costs that it cares for, and other branches may be skipped.
  template <typename Visitor>
  void run(std::size_t last, Visitor& visitor) {
    if (!profiles_.barren_) extend(root(), 0, last, visitor);
  }

  /// Likewise for `node` and all that add to it in the slots from `first`.
  template <typename Visitor>
  void extend(const Node& node, std::size_t first, std::size_t last, Visitor& visitor) {
    visitor(node);
    if (first < last) branch(node, first, last, visitor);
  }

 private:
  template <typename Visitor>
  void branch(const Node& node, std::size_t first, std::size_t last, Visitor& visitor) {
    for (std::size_t index = first; index < last; index++) {
      const Profiles::Slot& slot = profiles_.slots_[index];
      const std::uint32_t spare = spare_[slot.kind];
      if (visitor.low() > 0 && node.cost + spare * slot.dearest + slot.potential < visitor.low()) return;
      Node next{node.room + profiles_.width_, node.cost};
      const std::uint64_t* room = node.room;
      for (std::uint32_t count = 1; count <= spare; count++, room = next.room) {
        next.cost += slot.cost;
        if (next.cost > visitor.high() || !profiles_.load(room, index, next.room)) break;
        next.ways = node.ways * binomials_[spare % 64 * 64 + count % 64];
        profile_[index] = count;
        spare_[slot.kind] = spare - count;
        extend(next, index + 1, last, visitor);
      }
      profile_[index] = 0;
      spare_[slot.kind] = spare;
    }
  }

  const Profiles& profiles_;
  std::vector<std::uint64_t> rooms_, binomials_;
  Profile profile_;
  std::vector<std::uint32_t> spare_;  // each kind's moves that are not pressed
};

}  // namespace minflip::detail
