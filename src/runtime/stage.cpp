#include "runtime/stage.hpp"

#include <algorithm>

namespace minflip::detail {

BestFinds::BestFinds(const Stage& stage)
    : keep_(stage.keep), only_cheapest_(stage.only_cheapest), limit_{stage.ceiling} {}

void BestFinds::add(const Find& find) {
  if (find > limit_) return;
  finds_.push_back(find);
  ordered_ = false;
  if (only_cheapest_) lower_limit({find.cost});
  if (finds_.size() == keep_ || finds_.size() > keep_ + keep_ / 2) finds();
}

const std::vector<Find>& BestFinds::finds() {
  std::erase_if(finds_, [&](const Find& find) { return find > limit_; });
  if (std::exchange(ordered_, true)) return finds_;
  std::ranges::sort(finds_);
  finds_.erase(std::unique(finds_.begin(), finds_.end()), finds_.end());  // a resumed unit runs twice
  if (finds_.size() >= keep_) {
    finds_.resize(keep_);
    lower_limit(finds_.back());
  }
  return finds_;
}

}  // namespace minflip::detail
