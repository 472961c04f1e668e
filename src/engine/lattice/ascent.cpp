#include "engine/lattice/ascent.hpp"

#include <cmath>

namespace minflip::detail {
namespace {

constexpr double opening_work = 1e6;
constexpr int loosest_body = 4;  // times the range of the costs that are still wanted
constexpr int near_body = 16;    // times the range that is proved, where a body at the ceiling has been of no use
constexpr double first_radius = 0.4, last_radius = 4, radius_growth = 3;  // the last is over the dimension
constexpr int most_halvings = 4;
constexpr double scout_share = 1.0 / 8;                 // of the proofs' work
constexpr double deepening_odds = 4, deep_share = 0.5;  // the work between better bases, and on each

}  // namespace

Ascent::Ascent(Flat flat, const Relaxation& relaxation)
    : flat_(std::move(flat)),
      least_(relaxation.bound()),
      grain_(std::max<Integer>(relaxation.grain(), 1)),
      covered_(least_) {}

void Ascent::cover(const Integer& cost) {
  if (cost > covered_) covered_ = cost + residue_of(least_ - cost, grain_);
}

void Ascent::advance(Seeker& seeker, double room) {
  const Integer ceiling = seeker.ceiling();
  assert(ceiling >= covered_);
  if (body_ == nullptr || (ceiling - least_ + grain_) * loosest_body < body_->limit - least_) {
    refit(seeker, ceiling, 0);
    if (proof_ && proof_->limit() > ceiling) proof_.reset();
  } else if (is_scouts_turn(ceiling)) {
    scout(seeker, room);
  } else {
    if (!proof_ || proof_->limit() < covered_) begin_proof(seeker);
    prove(seeker, room);
  }
}

// A scout has a head start where its body reaches the ceiling, and so is likely to hold points.
bool Ascent::is_scouts_turn(const Integer& ceiling) const {
  const double allowed = scout_share * proof_work_ + (body_->limit >= ceiling ? fitting_work_ : 0);
  return body_->region && !opening_ && radius_ < last_radius && scout_work_ < allowed;
}

void Ascent::refit(Seeker& seeker, const Integer& limit, double deep_work) {
  const double before = seeker.effort.spent();
  const Relaxation relaxation(seeker.unknowns, flat_, seeker.effort);
  body_ = std::make_shared<Body>(seeker.unknowns, flat_, relaxation, limit, deep_work, seeker.effort);
  flat_ = body_->flat;
  if (body_->rounded) seeker.offer(*body_->rounded);
  fitting_work_ = seeker.effort.spent() - before;
  misfit_ = !body_->region;
  scout_.reset();
  radius_ = first_radius;
  halvings_ = 1;
}

// After a success a scout aims lower. After a failure it aims nearer to the ceiling, and at last takes a larger ball.
void Ascent::scout(Seeker& seeker, double room) {
  if (!scout_) {
    const Integer limit = std::min(body_->limit, seeker.ceiling());
    const double share = near_quotient(limit - least_ + 1, body_->limit - least_ + 1);
    scout_.emplace(body_, limit, Scouting{share * (1 - std::ldexp(1.0, -halvings_)), radius_});
  }
  scout_work_ -= scout_->work();
  scout_->advance(seeker, covered_, std::min(room, std::max(scout_->work(), opening_work)));
  scout_work_ += scout_->work();
  if (seeker.ceiling() < scout_->limit())
    halvings_ = std::max(halvings_ - 1, 1);
  else if (!scout_->ended())
    return;
  else if (halvings_ < most_halvings)
    halvings_++;
  else
    radius_ *= 1 + radius_growth / static_cast<double>(flat_.dimension());
  scout_.reset();
}

void Ascent::begin_proof(Seeker& seeker) {
  const Integer ceiling = seeker.ceiling(), limit = opening_ ? ceiling : next_limit(ceiling);
  const Integer near = std::min(ceiling, least_ + (limit - least_ + grain_) * near_body);
  if (proof_work_ > deepening_odds * std::max(deepened_at_, fitting_work_) && limit > least_ && !misfit_) {
    deepened_at_ = proof_work_;
    refit(seeker, std::max(limit, std::min(ceiling, body_->limit)), deep_share * proof_work_);
  } else if (limit > body_->limit || (misfit_ && near < body_->limit)) {
    refit(seeker, near, 0);
  }
  proof_.emplace(body_, limit);
}

void Ascent::prove(Seeker& seeker, double room) {
  proof_work_ -= proof_->tree_work();
  proof_->advance(seeker, covered_, opening_ ? std::min(room, opening_work / 4) : room);
  proof_work_ += proof_->tree_work();
  misfit_ = misfit_ || proof_->has_sliced();
  if (proof_->ended()) {
    cover(std::min(proof_->limit(), seeker.ceiling()) + 1);
    last_tree_work_ = proof_->tree_work();
    has_proved_ = true;
    cut_short_ = false;
    proof_.reset();
  } else if (opening_ && (proof_->has_sliced() || proof_->work() > opening_work)) {
    opening_ = false;
    proof_.reset();
  } else if (proof_->has_sliced() && seeker.ceiling() < proof_->limit()) {
    cut_short_ = true;  // its slices were chosen for a larger body
    proof_.reset();
  }
}

// The work of a scan grows as a power of its range, about two fifths of the dimension. The next is to take about four
// times as long as the last, or as long as it takes to fit a body. No limit is worth a scan at which the body would
// still fall between two slices.
Integer Ascent::next_limit(const Integer& ceiling) const {
  const int doublings = 2 + std::max(0, std::ilogb((fitting_work_ + 1) / (last_tree_work_ + tuning::trivial_work)));
  const Integer thin_range = Integer::nearest(std::fmin((body_->limit - least_).to_double() * body_->spacing, 0x1p999));
  Integer rise = (covered_ - least_) * doublings * 2 / std::ssize(flat_.basis);
  rise = std::max(rise, least_ + thin_range - covered_);
  if (cut_short_) return covered_ + std::min(rise, (ceiling - covered_) / 2);
  return covered_ + rise * 2 + grain_ >= ceiling ? ceiling : covered_ + rise;
}

std::optional<double> Ascent::work_left(const Integer& ceiling) const {
  if (!has_proved_) return std::nullopt;
  const double growth = near_quotient(ceiling - least_ + 1, covered_ - least_);
  const double whole = last_tree_work_ * std::pow(growth, 0.4 * static_cast<double>(flat_.dimension()));
  const double done = proof_ ? proof_->tree_work() : 0;
  return std::max(whole - done, done / 4);
}

}  // namespace minflip::detail
