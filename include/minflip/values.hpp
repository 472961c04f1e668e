#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace minflip {

/// A packed list of whole numbers: the cells of a board, press counts, or a certificate's weights.
/// Values below 2 take a bit each, values below 256 a byte, and values below 2^32 four bytes. Those of counters take
/// eight, and may be negative.
class Values {
 public:
  /// As a limit: any signed 64-bit number.
  static constexpr std::uint64_t unlimited = 0;

  Values() = default;

  /// `size` zeros, each of which may be set to any value from 0 to below `limit`.
  Values(std::size_t size, std::uint64_t limit) : size_(size), shift_(shift_for(limit)) {
    if (word_count() > local_.size()) heap_.resize(word_count());
  }

  Values(const Values&) = default;
  Values& operator=(const Values&) = default;
  Values(Values&& other) noexcept { swap(other); }
  Values& operator=(Values&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Values() = default;

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  std::int64_t operator[](std::size_t index) const {
    const std::uint64_t bit = std::uint64_t{index} << shift_;
    return static_cast<std::int64_t>(words()[bit / 64] >> bit % 64 & mask());
  }

  void set(std::size_t index, std::int64_t value) {
    const std::uint64_t bit = std::uint64_t{index} << shift_;
    std::uint64_t& word = words()[bit / 64];
    word = (word & ~(mask() << bit % 64)) | (static_cast<std::uint64_t>(value) & mask()) << bit % 64;
  }

  /// The limit that gives this packing.
  std::uint64_t limit() const { return mask() + 1; }

  /// The packed form: value 0 is in the low bits of word 0, and the bits past the last value stay 0.
  unsigned bits_per_value() const { return 1U << shift_; }
  std::size_t word_count() const { return static_cast<std::size_t>(((std::uint64_t{size_} << shift_) + 63) / 64); }
  const std::uint64_t* words() const { return heap_.empty() ? local_.data() : heap_.data(); }
  std::uint64_t* words() { return heap_.empty() ? local_.data() : heap_.data(); }

  friend bool operator==(const Values& a, const Values& b) {
    if (a.size_ != b.size_) return false;
    if (a.shift_ == b.shift_) return std::equal(a.words(), a.words() + a.word_count(), b.words());
    for (std::size_t i = 0; i < a.size_; i++)
      if (a[i] != b[i]) return false;
    return true;
  }

 private:
  static unsigned shift_for(std::uint64_t limit) {
    if (limit == unlimited || limit > std::uint64_t{1} << 32) return 6;
    return limit <= 2 ? 0 : limit <= 256 ? 3 : 5;
  }
  std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - bits_per_value()); }

  void swap(Values& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(shift_, other.shift_);
    std::swap(local_, other.local_);
    heap_.swap(other.heap_);
  }

  std::size_t size_ = 0;
  unsigned shift_ = 0;
  std::array<std::uint64_t, 2> local_{};  // small boards need no allocation
  std::vector<std::uint64_t> heap_;
};

}  // namespace minflip
