// The search for a bounded program's cheapest points: which limits are scanned, and when the basis is made anew.
//
// One scan at the ceiling ends most searches. If it does not soon, scans under a rising limit give the bound, and
// scouts at the ceiling look for better points. Each scan that finds nothing widens the proved range by a factor, and
// at least every other one that is cut short halves what is left, so their number grows with the digits of the costs.
#pragma once

#include "engine/lattice/scan.hpp"

namespace minflip::detail {

class Ascent {
 public:
  /// `relaxation` is the flat's, and is feasible.
  Ascent(Flat flat, const Relaxation& relaxation);

  /// Every point that costs less, and is wanted, has been offered.
  const Integer& covered() const { return covered_; }
  void cover(const Integer& cost);
  /// Whether a scan has come to its end.
  bool has_proved() const { return has_proved_; }
  /// Takes a step, of about `room` at most. The ceiling must not be below what is covered.
  void advance(Seeker& seeker, double room);
  /// A rough guess from the last scan, which nothing but a report depends on.
  std::optional<double> work_left(const Integer& ceiling) const;

 private:
  void refit(Seeker& seeker, const Integer& limit, double deep_work);
  bool is_scouts_turn(const Integer& ceiling) const;
  void begin_proof(Seeker& seeker);
  void prove(Seeker& seeker, double room);
  void scout(Seeker& seeker, double room);
  Integer next_limit(const Integer& ceiling) const;

  Flat flat_;
  Integer least_, grain_, covered_;
  std::shared_ptr<const Body> body_;
  std::optional<Scan> proof_, scout_;
  bool opening_ = true, cut_short_ = false, has_proved_ = false;
  bool misfit_ = false;  // whether the body has no region, or one that gave up
  double radius_ = 0;    // of the next scout
  int halvings_ = 0;     // of the range, by which it aims below the ceiling
  double fitting_work_ = 0, last_tree_work_ = 0, proof_work_ = 0, scout_work_ = 0, deepened_at_ = 0;
};

}  // namespace minflip::detail
