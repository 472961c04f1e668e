#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace minflip::detail {

/// For all but the hottest sorts. Each `std::sort` adds a kilobyte to the page's download, so there it is a heap sort.
template <typename Range, typename Less = std::ranges::less, typename Key = std::identity>
void sort_range(Range&& items, Less less = {}, Key key = {}) {
#ifdef __EMSCRIPTEN__
  std::ranges::make_heap(items, less, key);
  std::ranges::sort_heap(items, less, key);
#else
  std::ranges::sort(items, less, key);
#endif
}

/// A stable sort that works each key out once. Ties must keep their order, or answers would differ between libraries.
template <typename Item, typename Key>
void sort_by(std::vector<Item>& items, Key key) {
  std::vector<std::pair<decltype(key(items[0])), std::size_t>> keyed;
  keyed.reserve(items.size());
  for (const Item& item : items) keyed.emplace_back(key(item), keyed.size());
  sort_range(keyed);
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const auto& each : keyed) sorted.push_back(std::move(items[each.second]));
  items = std::move(sorted);
}

}  // namespace minflip::detail
