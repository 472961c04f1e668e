// Parting things into groups wherever there is a clear gap between them.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace minflip::vision {

using Group = std::vector<std::size_t>;

/// The shortest links that join all the things. Cutting the longest few parts them: single-linkage clustering.
class Linkage {
 public:
  Linkage(std::size_t things, const std::function<float(std::size_t, std::size_t)>& distance);

  std::size_t things() const { return links_.size() + 1; }
  /// The least distance between two of so many groups; 0 where there are more groups than things.
  float gap(std::size_t groups) const;
  /// How many times that is of the longest link within one.
  float clarity(std::size_t groups) const;
  /// The most groups, up to a limit, that have at least this gap and this clarity. It is 1 if there are none.
  std::size_t clear_groups(std::size_t most, float least_gap, float least_clarity) const;
  std::vector<Group> groups(std::size_t count) const;

 private:
  struct Link {
    float length;
    std::size_t from, to;
  };
  std::vector<Link> links_;     // in the order in which each `to` was reached
  std::vector<float> lengths_;  // the longest first
};

}  // namespace minflip::vision
