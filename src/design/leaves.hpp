// Nearly all of a walk's steps are taken in its last few slots. So the profiles of those slots, the leaves, are listed
// once, and a table says what each does to a word with so much room left. One pass then judges them side by side.
#pragma once

#include "design/profiles.hpp"

namespace minflip::detail {

class Leaves {
 public:
  static constexpr std::size_t block = 64;
  /// A leaf's mark is its number of other leaders, unless it is no leader: then it has this bit.
  static constexpr std::uint8_t dead = 0x80;
  static constexpr double judge_work = 150;

  /// The first slot of the leaves, not before `least`; the number of slots if the table does not suit the profiles.
  static std::size_t first_slot(const Profiles& profiles, std::size_t least);

  Leaves(const Profiles& profiles, std::size_t first);

  /// In ascending order of cost. Dead ones fill the last block.
  const std::vector<std::uint32_t>& costs() const { return costs_; }
  const std::vector<std::uint64_t>& ways() const { return ways_; }
  void add_to(Profile& profile, std::size_t leaf) const;

  /// Marks the leaves as they stand after the node, and returns how many it marked. The others are dead.
  std::size_t judge(const ProfileWalk::Node& node, std::uint8_t* marks) const;

 private:
  struct Word {
    std::uint32_t heaviest = 0;  // the most that a leaf loads it
    std::size_t first_row = 0;
  };

  std::vector<std::uint32_t> costs_;
  std::vector<std::uint64_t> ways_;
  std::vector<Profile> profiles_;
  std::vector<Word> words_;
  std::vector<std::uint8_t> rows_;  // for each word and room, a byte for each leaf: 0, 1 for a tie, or `dead`
  std::vector<std::uint8_t> padding_;
  std::uint32_t dearest_press_ = 0;
};

}  // namespace minflip::detail
