#include "engine/pieces/windows.hpp"

#include <cassert>

namespace minflip::detail::laying {
namespace {

// The steps that a window gets, as a state, for each way in which it can meet the picture. Entry 0 has the window's
// last cell on the picture's first.
std::vector<std::uint32_t> steps_by_meeting(const Windows& windows, const Shape& shape) {
  const std::size_t stride = shape.columns + windows.columns - 1;
  std::vector<std::uint32_t> steps((shape.rows + windows.rows - 1) * stride);
  for (const Tap& tap : shape.taps)
    for (std::size_t digit = 0; digit < windows.digits.size(); digit++) {
      const std::size_t row = tap.row + windows.rows - 1 - digit / windows.columns;
      const std::size_t column = tap.column + windows.columns - 1 - digit % windows.columns;
      steps[row * stride + column] += tap.step * windows.digits[digit].weight;
    }
  return steps;
}

// For the digits whose weights run from `first` up to `end`.
std::vector<std::uint16_t> remainders_of(std::span<const std::uint32_t> patterns, std::uint32_t base,
                                         std::uint32_t first, std::uint32_t end) {
  std::vector<std::uint16_t> remainders(patterns.size());
  remainders.reserve(end / first * patterns.size());
  for (std::uint32_t weight = first; weight < end; weight *= base) {
    const std::size_t known = remainders.size();
    remainders.resize(known * base);
    for (std::size_t pattern = 0; pattern < patterns.size(); pattern++) {
      const std::uint32_t step = patterns[pattern] / weight % base;
      for (std::uint32_t digit = base; digit-- > 0;) {
        const std::uint32_t left = (digit + base - step) % base * weight;
        for (std::size_t at = pattern; at < known; at += patterns.size())
          remainders[digit * known + at] = static_cast<std::uint16_t>(remainders[at] + left);
      }
    }
  }
  return remainders;
}

}  // namespace

Windows::Windows(const PieceSet& pieces, std::size_t most_rows, std::size_t most_columns)
    : rows(std::min(most_rows, pieces.problem.rows())),
      columns(std::min(most_columns, pieces.problem.columns())),
      down(pieces.problem.rows() - rows + 1),
      across(pieces.problem.columns() - columns + 1),
      base(pieces.states) {
  for (std::size_t cell = 0; cell < rows * columns; cell++) {
    digits.push_back({cell / columns * pieces.problem.columns() + cell % columns, static_cast<std::uint16_t>(states)});
    states *= base;
    assert(states <= std::size_t{UINT16_MAX} + 1);
  }
}

Overlaps::Overlaps(const Windows& windows, const Shape& shape) : starts_{0} {
  std::vector<std::uint32_t> meetings = steps_by_meeting(windows, shape), patterns = meetings;
  patterns.push_back(0);
  std::ranges::sort(patterns);
  patterns.erase(std::unique(patterns.begin(), patterns.end()), patterns.end());
  patterns_ = patterns.size();
  for (std::uint32_t& meeting : meetings)
    meeting = static_cast<std::uint32_t>(std::ranges::lower_bound(patterns, meeting) - patterns.begin());

  const std::size_t height = shape.rows + windows.rows - 1, width = shape.columns + windows.columns - 1;
  for (std::size_t window = 0; window < windows.count(); window++) {
    const std::size_t row_end = window / windows.across + windows.rows;
    const std::size_t column_end = window % windows.across + windows.columns;
    for (std::size_t top = row_end - std::min(row_end, height); top < std::min(row_end, shape.down); top++)
      for (std::size_t left = column_end - std::min(column_end, width); left < std::min(column_end, shape.across);
           left++)
        if (const std::uint32_t pattern = meetings[(row_end - 1 - top) * width + column_end - 1 - left]; pattern != 0)
          overlaps_.push_back({static_cast<std::uint32_t>(top * shape.across + left), pattern});
    starts_.push_back(overlaps_.size());
  }

  low_states_ = windows.digits[windows.digits.size() / 2].weight;
  const auto base = static_cast<std::uint32_t>(windows.base);
  low_ = remainders_of(patterns, base, 1, low_states_);
  high_ = remainders_of(patterns, base, low_states_, static_cast<std::uint32_t>(windows.states));
}

}  // namespace minflip::detail::laying
