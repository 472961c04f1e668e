// A matrix that keeps only its entries that are not 0, line by line.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace minflip::detail {

struct SparseMatrix {
  struct Entry {
    std::uint32_t index;
    int factor;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::vector<std::size_t> starts = {0};
  std::vector<Entry> entries;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Entry> operator[](std::size_t line) const {
    return {entries.data() + starts[line], entries.data() + starts[line + 1]};
  }
  void add(std::size_t index, int factor) { entries.push_back({static_cast<std::uint32_t>(index), factor}); }
  void end_line() { starts.push_back(entries.size()); }

  SparseMatrix transposed(std::size_t width) const {
    SparseMatrix other{std::vector<std::size_t>(width + 2), std::vector<Entry>(entries.size())};
    for (const Entry& entry : entries) other.starts[entry.index + 2]++;
    std::partial_sum(other.starts.begin(), other.starts.end(), other.starts.begin());
    for (std::size_t line = 0; line < size(); line++)
      for (const Entry& entry : (*this)[line])
        other.entries[other.starts[entry.index + 1]++] = {static_cast<std::uint32_t>(line), entry.factor};
    other.starts.pop_back();
    return other;
  }
};

}  // namespace minflip::detail
