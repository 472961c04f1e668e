// Keeps the best few of a stream of scored children, in the order in which they came.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace minflip::detail::laying {

/// A board of the beam, with the next piece at a place.
struct Child {
  std::uint32_t parent = 0, place = 0;
  int score = 0;
};

class Shortlist {
 public:
  /// No score is wanted that is `floor` or less, or `range` or more below the best. That is a power of 2.
  Shortlist(std::size_t most, int floor, int range) : most_(most), floor_(floor), counts_(range) {}

  /// Only a score over this is still wanted.
  int floor() const { return floor_; }
  /// Whether any child was turned away for want of room.
  bool crowded() const { return crowded_; }

  void add(const Child& child) {
    if (child.score <= floor_) return;
    const int lowest = child.score - static_cast<int>(counts_.size());
    while (floor_ < lowest && over_floor_ != 0) raise_floor();
    floor_ = std::max(floor_, lowest);
    if (children_.size() == 2 * most_) drop_the_worst();
    children_.push_back(child);
    count_of(child.score)++;
    if (++over_floor_ < most_) return;
    crowded_ = true;
    while (over_floor_ >= most_) raise_floor();
  }

  std::vector<Child> take() && {
    drop_the_worst();
    return std::move(children_);
  }

 private:
  // The scores over the floor lie within the range, so they can share a ring of counts.
  std::size_t& count_of(int score) { return counts_[static_cast<unsigned>(score) & (counts_.size() - 1)]; }
  void raise_floor() { over_floor_ -= std::exchange(count_of(++floor_), 0); }

  // The first of those that are just at the floor fill the room that is left.
  void drop_the_worst() {
    std::size_t room = most_ - over_floor_, kept = 0;
    for (const Child& child : children_) {
      if (child.score < floor_ || (child.score == floor_ && room == 0)) continue;
      if (child.score == floor_) room--;
      children_[kept++] = child;
    }
    children_.resize(kept);
  }

  std::size_t most_, over_floor_ = 0;
  int floor_;
  bool crowded_ = false;
  std::vector<std::size_t> counts_;
  std::vector<Child> children_;
};

}  // namespace minflip::detail::laying
