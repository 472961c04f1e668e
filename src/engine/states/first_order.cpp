#include "engine/states/first_order.hpp"

#include "algebra/rows.hpp"

namespace minflip::detail {
namespace {

constexpr double look_work = 12, turn_work = 2;
constexpr std::size_t most_passes = 64;  // each keeps its order, so one that does little leaves the next as much to do

}  // namespace

FirstOrder::FirstOrder(const MoveTable& moves, Values cells, const Values& presses, Random& random)
    : moves_(moves), random_(random), cells_(std::move(cells)) {
  for_each_nonzero(presses, [&](std::size_t move, std::int64_t count) {
    assert(!moves.ways[move].empty());
    order_.insert(order_.end(), static_cast<std::size_t>(count), static_cast<std::uint32_t>(move));
  });
  play_on();
}

void FirstOrder::go_to(std::size_t made) {
  while (made_ != made) {
    const bool forwards = made_ < made;
    const std::uint32_t move = order_[forwards ? made_++ : --made_];
    moves_.transitions.press(cells_.words(), move, forwards ? 1 : -1);
    work += turn_work * static_cast<double>(moves_.transitions.changes(move).size());
  }
}

void FirstOrder::play_on() {
  const auto is_allowed = [&](std::uint32_t way) { return moves_.transitions.allows(cells_.words(), way); };
  for (std::size_t i = made_; i < order_.size(); i++)
    std::swap(order_[i], order_[i + random_.below(order_.size() - i)]);
  for (std::size_t passes = 0, before = SIZE_MAX; made_ != before && passes < most_passes; passes++) {
    before = made_;
    work += look_work * static_cast<double>(left());
    for (std::size_t i = made_; i < order_.size(); i++) {
      if (std::ranges::none_of(moves_.ways[order_[i]], is_allowed)) continue;
      std::swap(order_[i], order_[made_]);
      go_to(made_ + 1);
    }
  }
}

void FirstOrder::replay(std::size_t presses) {
  const std::size_t made = made_, from = made - std::min(presses, made);
  const auto end = order_.begin() + static_cast<std::ptrdiff_t>(from);
  const Sequence old_end(end, order_.end());
  go_to(from);
  play_on();
  if (made_ >= made) return;
  go_to(from);
  std::ranges::copy(old_end, end);
  go_to(made);
}

}  // namespace minflip::detail
