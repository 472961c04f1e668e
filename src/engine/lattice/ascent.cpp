#include "engine/lattice/ascent.hpp"

namespace minflip::detail {
namespace {

constexpr int loosest_body = 4;  // times the range of the costs that are still wanted
constexpr int first_share = 16;  // of that range, for the first limit
constexpr double opening_work = 3e6;
constexpr double first_caution = -0.2, caution_step = 0.05, last_caution = 0.6;
constexpr double scout_share = 1.0 / 3;                 // of the proofs' work
constexpr double deepening_odds = 4, deep_share = 0.5;  // the work between better bases, and on each

}  // namespace

Ascent::Ascent(Flat flat, const Relaxation& relaxation)
    : flat_(std::move(flat)),
      least_(relaxation.bound()),
      grain_(std::max<Integer>(relaxation.grain(), 1)),
      covered_(least_),
      caution_(first_caution) {}

void Ascent::cover(const Integer& cost) {
  if (cost > covered_) covered_ = cost + residue_of(least_ - cost, grain_);
}

void Ascent::advance(Seeker& seeker, double room) {
  const Integer ceiling = seeker.ceiling();
  assert(ceiling >= covered_);
  if (body_ == nullptr || (ceiling - least_ + grain_) * loosest_body < body_->limit - least_) {
    refit(seeker, 0);
    if (opening_ || (proof_ && proof_->limit() > ceiling)) proof_.reset();
  } else if (!opening_ && !proof_ && proof_work_ > deepening_odds * std::max(deepened_at_, fitting_work_)) {
    deepened_at_ = proof_work_;
    refit(seeker, deep_share * proof_work_);
  } else if (body_->region && caution_ <= last_caution && !opening_ && scout_work_ < scout_share * proof_work_) {
    scout(seeker, room);
  } else {
    prove(seeker, room);
  }
}

void Ascent::refit(Seeker& seeker, double deep_work) {
  const double before = seeker.effort.spent();
  const Relaxation relaxation(seeker.unknowns, flat_, seeker.effort);
  body_ = std::make_shared<Body>(seeker.unknowns, flat_, relaxation, seeker.ceiling(), deep_work, seeker.effort);
  flat_ = body_->flat;
  fitting_work_ = seeker.effort.spent() - before;
  scout_.reset();
  caution_ = first_caution;
}

void Ascent::scout(Seeker& seeker, double room) {
  if (!scout_) scout_.emplace(body_, seeker.ceiling(), caution_);
  scout_work_ -= scout_->work();
  scout_->advance(seeker, covered_, std::min(room, scout_share * proof_work_));
  scout_work_ += scout_->work();
  if (!scout_->ended()) return;
  scout_.reset();
  caution_ += caution_step;
}

void Ascent::prove(Seeker& seeker, double room) {
  const Integer ceiling = seeker.ceiling();
  if (proof_ && proof_->limit() < covered_) proof_.reset();
  if (!proof_) proof_.emplace(body_, opening_ ? ceiling : next_limit(ceiling));
  proof_work_ -= proof_->work();
  proof_->advance(seeker, covered_, opening_ ? std::min(room, opening_work / 8) : room);
  proof_work_ += proof_->work();
  if (proof_->ended()) {
    cover(std::min(proof_->limit(), seeker.ceiling()) + 1);
    last_proof_work_ = proof_->work();
    has_proved_ = true;
    cut_short_ = false;
    proof_.reset();
  } else if (opening_ && (proof_->has_sliced() || proof_->work() > opening_work + fitting_work_)) {
    opening_ = false;
    proof_.reset();
  } else if (proof_->has_sliced() && seeker.ceiling() < proof_->limit()) {
    cut_short_ = true;  // its slices were chosen for a larger body
    proof_.reset();
  }
}

// The work of a scan grows as a power of its range, a little over half the dimension. The next is to take about four
// times as long as the last, or as long as a body takes.
Integer Ascent::next_limit(const Integer& ceiling) const {
  const Integer proved = covered_ - least_, range = ceiling - least_;
  const int doublings = 2 + std::max(0, std::ilogb((fitting_work_ + 1) / (last_proof_work_ + tuning::trivial_work)));
  const auto dimension = static_cast<std::int64_t>(flat_.dimension());
  const Integer rise = std::max(proved * doublings * 6 / (5 * dimension), range / first_share - proved);
  if (cut_short_) return covered_ + std::min(rise, (ceiling - covered_) / 2);
  return covered_ + rise * 2 + grain_ >= ceiling ? ceiling : covered_ + rise;
}

}  // namespace minflip::detail
