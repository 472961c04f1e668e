#pragma once

#include <cassert>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace minflip::detail {

/// Random choices that are the same on every platform, which the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  /// For a limit of 1 to 2^32.
  std::size_t below(std::uint64_t limit) {
    assert(limit >= 1 && limit <= std::uint64_t{1} << 32);
    return static_cast<std::size_t>((engine_() >> 32) * limit >> 32);
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t i = items.size(); i > 1; i--) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace minflip::detail
