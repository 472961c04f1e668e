#include "engine/lattice/pilot.hpp"

#include <array>
#include <limits>

namespace minflip::detail {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double least_pivot = 1e-9, least_gap = 1e-7;
constexpr double tie_weight = 1e-11;  // added to each weight in a ratio, so that the largest pivot wins a tie
constexpr std::size_t block = 4;      // of rows: a column has a whole number of them

// Each block is read before it is written, so that a compiler can use vectors with no check for overlap.
void take_multiple(double* column, const double* lead, double factor, std::size_t height) {
  for (std::size_t i = 0; i < height; i += block) {
    std::array<double, block> left{};
    for (std::size_t lane = 0; lane < block; lane++) left[lane] = column[i + lane] - factor * lead[i + lane];
    std::ranges::copy(left, column + i);
  }
}

}  // namespace

Pilot::Pilot(const Region& region, Budget& budget)
    : tight_(region.dimension() + 2),
      free_(region.dimension()),
      height_((region.entries() + block - 1) / block * block) {
  table_.resize(height_ * tight_.size());
  for (std::size_t entry = 0; entry < region.entries(); entry++) {
    double square = 1;
    column_at(0)[entry] = static_cast<double>(region.origin[entry]);
    for (std::size_t vector = 0; vector < free_; vector++) {
      const double step = column_at(vector + 1)[entry] = static_cast<double>(region.basis[vector][entry]);
      square += step * step;
    }
    const std::int64_t penalty = region.penalties[entry];
    two_way_ = two_way_ || penalty != 0;
    rows_.push_back({entry, region.hints[entry].margin, penalty != 0 ? static_cast<double>(penalty) : endless,
                     1 / std::sqrt(square)});
  }

  for (std::size_t vector = 0; vector < free_; vector++) {
    budget.check();
    std::size_t best = vector;
    const auto size = [&](std::size_t row) { return std::abs(at(row, vector + 1)) * rows_[row].scale; };
    for (std::size_t row = vector; row < rows_.size(); row++)
      if (size(row) > size(best)) best = row;
    for (std::size_t column = 0; column <= free_; column++)
      std::swap(column_at(column)[vector], column_at(column)[best]);
    std::swap(rows_[vector], rows_[best]);
    pivot(vector, vector + 1, 0);
  }
  for (std::size_t row = free_; row < rows_.size(); row++) {
    budget.check();
    if (rows_[row].weight > 0) take(step_for(row, -1, 0, rows_[row].weight));
  }
  cost_ = 0;
  for (std::size_t vector = 0; vector < free_; vector++)
    cost_ += static_cast<double>(region.basis[vector].back()) * at(vector, 0);
  for (std::size_t row = free_; row < rows_.size(); row++) cost_ -= rows_[row].weight * at(row, 0);
}

Pilot::Step Pilot::step_for(std::size_t row, double sign, double gap, double own_length) const {
  // The step ends where a weight runs out of room: at the greatest rate for its room. No branch here can be foreseen.
  std::size_t best = 0;
  double best_rate = 1 / own_length;
  for (std::size_t column = 1; column <= free_; column++) {
    const double fall = sign * at(row, column);
    const Weighted& held = tight_[column];
    double rate = (fall - least_pivot) / (std::abs(held.weight) + tie_weight);
    if (two_way_) rate = std::max(rate, (-fall - least_pivot) / (std::abs(held.most - held.weight) + tie_weight));
    best = rate > best_rate ? column : best;
    best_rate = std::max(rate, best_rate);
  }
  if (best == 0) return {row, 0, sign, own_length, gap};
  const double fall = sign * at(row, best);
  const double length = std::abs((fall > 0 ? tight_[best].weight : tight_[best].most - tight_[best].weight) / fall);
  return {row, best, sign, length, gap};
}

std::optional<Pilot::Step> Pilot::next_step() const {
  std::size_t worst = height_;
  double worst_gap = least_gap;
  for (std::size_t row = free_; row < rows_.size(); row++) {
    const double gap = at(row, 0) * (rows_[row].weight > 0 ? rows_[row].scale : -rows_[row].scale);
    worst = gap > worst_gap ? row : worst;
    worst_gap = std::max(gap, worst_gap);
  }
  if (worst == height_) return std::nullopt;
  return step_for(worst, rows_[worst].weight > 0 ? -1 : 1, std::abs(at(worst, 0)), rows_[worst].most);
}

void Pilot::move_weights(const Step& step) {
  const double change = step.sign * step.length;
  for (std::size_t column = 1; column <= free_; column++) tight_[column].weight -= change * at(step.row, column);
  rows_[step.row].weight += change;
  cost_ += step.gain();
  if (step.column == 0) return;
  Weighted& entering = tight_[step.column];
  entering.weight = step.sign * at(step.row, step.column) > 0 || entering.most == endless ? 0 : entering.most;
}

void Pilot::take(const Step& step) {
  tight_[free_ + 1].weight -= step.sign * step.length * at(step.row, free_ + 1);
  move_weights(step);
  if (step.column != 0)
    pivot(step.row, step.column, 0);
  else
    rows_[step.row].weight = step.sign > 0 ? rows_[step.row].most : 0;
}

// The row is held at the target from now on, in place of the column.
void Pilot::pivot(std::size_t row, std::size_t column, double target) {
  const std::size_t height = height_;
  double* const lead = column_at(column);
  const double inverse = 1 / lead[row];
  for (std::size_t i = 0; i < height; i++) lead[i] *= inverse;
  column_at(0)[row] -= target;
  for (std::size_t j = 0; j < tight_.size(); j++) {
    double* const other = column_at(j);
    if (j == column || other[row] == 0) continue;
    const double factor = other[row];
    take_multiple(other, lead, factor, height);
    other[row] = -factor * inverse;
  }
  lead[row] = inverse;
  std::swap(rows_[row], tight_[column]);
}

Pilot::Step Pilot::fixing_step(double number) const {
  const double gap = number - last_number();
  return step_for(free_ - 1, gap > 0 ? 1 : -1, std::abs(gap), endless);
}

void Pilot::fix(const Pilot& parent, Step step, double number) {
  free_ = parent.free_;
  height_ = parent.height_;
  two_way_ = parent.two_way_;
  cost_ = parent.cost_;
  table_.assign(parent.table_.begin(), parent.table_.end() - height_);
  tight_.assign(parent.tight_.begin(), parent.tight_.end() - 1);
  rows_ = parent.rows_;
  if (step.column == 0) {  // no point has this number, but that could not be proved
    step = step_for(step.row, -step.sign, -step.gap, endless);
    if (step.column == 0) step = {.row = step.row, .column = 1};
  }
  rows_[step.row].weight = 0;
  move_weights(step);
  pivot(step.row, step.column, number);
  if (step.column != free_)
    std::swap_ranges(column_at(step.column), column_at(step.column) + height_, column_at(free_));
  std::swap(tight_[step.column], tight_[free_]);
  free_--;
}

void Pilot::shift(double by) {
  double* const values = column_at(0);
  const double* const rates = column_at(free_ + 1);
  for (std::size_t i = 0; i < height_; i++) values[i] += by * rates[i];
  cost_ += by * tight_[free_ + 1].weight;
}

}  // namespace minflip::detail
