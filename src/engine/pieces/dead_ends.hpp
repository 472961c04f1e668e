// Remembers some positions of a sweep from which there is no solution. A proof rests on it, so it keeps them whole.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace minflip::detail::laying {

class DeadEnds {
 public:
  using Position = std::span<const std::uint8_t>;

  /// There are no slots, or a power of 2.
  DeadEnds(std::size_t slots, std::size_t bytes) : positions_(slots * bytes), from_(slots, UINT32_MAX) {}

  /// Whether it is known to be one, if only the sorted moves from `from` on may be made.
  bool has(Position position, std::uint64_t hash, std::uint32_t from) const {
    if (from_.empty() || from_[slot(hash)] > from) return false;
    return std::equal(position.begin(), position.end(), &positions_[slot(hash) * position.size()]);
  }

  void add(Position position, std::uint64_t hash, std::uint32_t from) {
    if (from_.empty()) return;
    from_[slot(hash)] = from;
    std::ranges::copy(position, &positions_[slot(hash) * position.size()]);
  }

 private:
  std::size_t slot(std::uint64_t hash) const { return static_cast<std::size_t>(hash >> 32) & (from_.size() - 1); }

  std::vector<std::uint8_t> positions_;
  std::vector<std::uint32_t> from_;
};

}  // namespace minflip::detail::laying
