#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

namespace minflip::vision {

/// The upper of the two in the middle, where their number is even.
inline double median(std::vector<double> values) {
  assert(!values.empty());
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

template <typename Items, typename Measure>
double median_by(const Items& items, const Measure& measure) {
  std::vector<double> values;
  values.reserve(std::size(items));
  for (const auto& item : items) values.push_back(measure(item));
  return median(std::move(values));
}

}  // namespace minflip::vision
