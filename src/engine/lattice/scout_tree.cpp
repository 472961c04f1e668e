// Most whole points of a body lie about its middle, but a search from its cheapest corner keeps to its thin edges. So a
// scout lists the points of a ball about the middle (Schnorr and Euchner), and tries each. It leaves out those that use
// up the radius too early (Gama, Nguyen and Regev), and proves nothing.
#include <cmath>
#include <numeric>

#include "engine/lattice/region.hpp"

namespace minflip::detail {
namespace {

constexpr double early_share = 0.1;  // of the squared radius, that a point may be ahead of its depth
constexpr double ball_node_work = 20, number_work = 0.5;
constexpr int ball_ray = 64;

// In the scaled entries. Vector i has `shares[j][i]` of the part of vector j that is normal to those before it.
struct Ball {
  Ball(Region searched, const Scouting& scouting) : region(std::move(searched)) {
    const std::size_t dimension = region.dimension();
    std::vector<std::vector<double>> normals;
    shares.assign(dimension, std::vector<double>(dimension + 1));
    for (std::size_t i = 0; i <= dimension; i++) {  // the last is the way to the centre
      std::vector<double> normal;
      for (std::size_t entry = 0; entry < region.entries(); entry++) {
        const Region::Hint& hint = region.hints[entry];
        const double centre = hint.cheapest + scouting.aim * (hint.middle - hint.cheapest);
        normal.push_back(hint.scale * (i < dimension ? static_cast<double>(region.basis[i][entry])
                                                     : centre - static_cast<double>(region.origin[entry])));
      }
      for (std::size_t j = 0; j < i; j++) {
        shares[j][i] = std::inner_product(normal.begin(), normal.end(), normals[j].begin(), 0.0) / squares[j];
        for (std::size_t entry = 0; entry < normal.size(); entry++) normal[entry] -= shares[j][i] * normals[j][entry];
      }
      if (i == dimension) break;
      squares.push_back(std::inner_product(normal.begin(), normal.end(), normal.begin(), 0.0));
      normals.push_back(std::move(normal));
    }
    const double rounding = std::accumulate(squares.begin(), squares.end(), 0.0) / 12;
    for (std::size_t i = 0; i < dimension; i++) {
      const double depth = static_cast<double>(dimension - i) / static_cast<double>(dimension);
      most.push_back(scouting.radius * rounding * std::min(depth + early_share, 1.0));
    }
  }

  Region region;
  std::vector<std::vector<double>> shares;
  std::vector<double> squares;  // of the normal parts
  std::vector<double> most;     // of the squared distance, once a vector and those after it are fixed
};

// A count is a rank: 0 is the nearest number, and the others lie on either side in turn.
class BallNode final : public Node {
 public:
  explicit BallNode(std::shared_ptr<const Ball> ball)
      : ball_(std::move(ball)),
        free_(ball_->region.dimension()),
        summed_(free_),
        numbers_(free_),
        centres_(free_),
        distances_(free_ + 1),
        points_(free_ + 1, ball_->region.origin) {
    find_centre();
  }

  std::unique_ptr<Node> copy() const override { return std::make_unique<BallNode>(*this); }

  void decide(std::uint32_t /*unknown*/, int rank) override {
    const double centre = centres_[--free_], nearest = std::floor(centre + 0.5);
    const int steps = (rank + 1) / 2;
    numbers_[free_] = nearest + ((rank % 2 == 1) == (centre > nearest) ? steps : -steps);
    const double gap = numbers_[free_] - centre;
    distances_[free_] = distances_[free_ + 1] + gap * gap * ball_->squares[free_];
    summed_ = std::max(summed_, free_ + 1);
    if (free_ != 0 && is_in_ball()) find_centre();
  }

  void release(std::uint32_t /*unknown*/) override { free_++; }

  Outlook examine(Descent& descent) override {
    descent.spend(ball_node_work + number_work * static_cast<double>(numbers_.size() - free_));
    if (free_ < numbers_.size() && !is_in_ball()) return {.rising = true};
    if (free_ != 0) return {.unknown = 0, .others = ball_ray};
    try_point(descent);
    return {};
  }

 private:
  bool is_in_ball() const {
    return distances_[free_] <= ball_->most[free_] &&
           std::abs(numbers_[free_]) <= static_cast<double>(ball_->region.reach[free_]);
  }

  void find_centre() {
    const std::vector<double>& shares = ball_->shares[free_ - 1];
    centres_[free_ - 1] =
        shares.back() - std::inner_product(numbers_.begin() + free_, numbers_.end(), shares.begin() + free_, 0.0);
  }

  void try_point(Descent& descent) {
    const Region& region = ball_->region;
    descent.spend(static_cast<double>((summed_ + 1) * region.entries()));
    for (; summed_ > 0; summed_--) {
      const auto number = static_cast<std::int64_t>(numbers_[summed_ - 1]);
      for (std::size_t i = 0; i < region.origin.size(); i++)
        points_[summed_ - 1][i] = points_[summed_][i] + number * region.basis[summed_ - 1][i];
    }
    const std::optional<std::int64_t> cost = region.cost_at(points_[0]);
    if (!cost || *cost > descent.limit()) return;
    Values place(numbers_.size(), Values::unlimited);
    for (std::size_t i = 0; i < place.size(); i++) place.set(i, static_cast<std::int64_t>(numbers_[i]));
    descent.found.offer(std::move(place), *cost);
  }

  std::shared_ptr<const Ball> ball_;
  std::size_t free_;    // how many vectors are
  std::size_t summed_;  // the points from here up are those of the numbers
  std::vector<double> numbers_, centres_, distances_;
  std::vector<Region::Numbers> points_;
};

}  // namespace

std::unique_ptr<Node> scout_root(Region region, const Scouting& scouting) {
  return std::make_unique<BallNode>(std::make_shared<const Ball>(std::move(region), scouting));
}

}  // namespace minflip::detail
