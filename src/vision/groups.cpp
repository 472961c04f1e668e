#include "vision/groups.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace minflip::vision {

Linkage::Linkage(std::size_t things, const std::function<float(std::size_t, std::size_t)>& distance) {
  assert(things > 0);
  std::vector<Link> due;
  for (std::size_t thing = 1; thing < things; thing++) due.push_back({std::numeric_limits<float>::max(), 0, thing});
  for (std::size_t last = 0; !due.empty(); last = links_.back().to) {
    for (Link& link : due)
      if (const float length = distance(last, link.to); length < link.length) link = {length, last, link.to};
    const auto shortest = std::ranges::min_element(due, {}, &Link::length);
    links_.push_back(*shortest);
    lengths_.push_back(shortest->length);
    due.erase(shortest);
  }
  std::ranges::sort(lengths_, std::greater());
}

float Linkage::gap(std::size_t groups) const {
  assert(groups >= 2);
  return groups <= things() ? lengths_[groups - 2] : 0;
}

float Linkage::clarity(std::size_t groups) const { return gap(groups) / std::max(gap(groups + 1), 0.5F); }

std::size_t Linkage::clear_groups(std::size_t most, float least_gap, float least_clarity) const {
  std::size_t groups = std::clamp(most, std::size_t{1}, things());
  while (groups > 1 && (gap(groups) < least_gap || clarity(groups) < least_clarity)) groups--;
  return groups;
}

std::vector<Group> Linkage::groups(std::size_t count) const {
  std::vector<Group> groups{{0}};
  std::vector<std::size_t> group_of(things());
  for (const auto& [length, from, to] : links_) {
    const bool is_cut = groups.size() < count && length >= gap(count);
    group_of[to] = is_cut ? groups.size() : group_of[from];
    if (is_cut) groups.emplace_back();
    groups[group_of[to]].push_back(to);
  }
  return groups;
}

}  // namespace minflip::vision
