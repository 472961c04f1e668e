// The dual simplex method in floating point, on a region whose last vectors have been fixed. It proves nothing: it only
// finds the weights that region_tree.cpp then checks in whole numbers.
//
// A region's cost is at least its linear part less any weighted sum of the entries, if each weight is from 0 to that
// entry's penalty. The weights here make that difference the same along every vector that is still free.
#pragma once

#include <cmath>

#include "engine/lattice/region.hpp"

namespace minflip::detail {

class Pilot {
 public:
  Pilot() = default;
  /// With every vector free. It is not yet at the cheapest point.
  Pilot(const Region& region, Budget& budget);

  /// What the weights would prove, were they exact.
  double cost() const { return cost_; }
  /// Of the last free vector, at the point that the weights belong to.
  double last_number() const { return at(free_ - 1, 0); }
  /// Of a pivot.
  double work() const { return static_cast<double>(height_ * (free_ + 2)); }

  /// A change of the weights that raises the cost, and leads to a row being met.
  struct Step {
    std::size_t row = 0;
    std::size_t column = 0;  ///< that ends it; 0 if the row's own weight does, or nothing
    double sign = 1;         ///< of the change in the row's weight
    double length = 0;       ///< infinite if the row cannot be met
    double gap = 0;          ///< how far the row is from being met, which is what the cost gains for a unit of length

    double gain() const { return length * gap; }
  };
  /// For the entry that is furthest on the wrong side of 0. Nothing at the cheapest point.
  std::optional<Step> next_step() const;
  void take(const Step& step);

  /// For giving the last free vector a number; and the pilot that this leads to.
  Step fixing_step(double number) const;
  void fix(const Pilot& parent, Step step, double number);
  /// Changes the number of the vector that was fixed last.
  void shift(double by);

  /// Calls `visit(entry, weight)` for each weight that may be above 0, after so much of the step.
  template <typename Visit>
  void for_each_weight(const Step& step, double length, const Visit& visit) const {
    const double change = step.sign * length;
    for (std::size_t column = 1; column <= free_; column++)
      visit(tight_[column].entry, tight_[column].weight - change * at(step.row, column));
    if (step.row >= free_) visit(rows_[step.row].entry, rows_[step.row].weight + change);
    for (std::size_t row = free_; two_way_ && row < rows_.size(); row++)
      if (row != step.row && rows_[row].weight > 0) visit(rows_[row].entry, rows_[row].weight);
  }

 private:
  struct Weighted {
    std::size_t entry = 0;
    double weight = 0, most = 0;
    double scale = 0;  // by which its gap is compared with the others'
  };

  double at(std::size_t row, std::size_t column) const { return table_[column * height_ + row]; }
  double* column_at(std::size_t column) { return &table_[column * height_]; }
  Step step_for(std::size_t row, double sign, double gap, double own_length) const;
  void move_weights(const Step& step);
  void pivot(std::size_t row, std::size_t column, double target);

  // Column 0 has the values. Then come the entries that are held at 0, one for each free vector, and last the vector
  // that was fixed last. The first rows are the free vectors, and the rest the other entries, whose weight is 0 while
  // they are taken to be positive and their penalty while they are not.
  std::vector<double> table_;
  std::vector<Weighted> tight_, rows_;
  std::size_t free_ = 0, height_ = 0;
  bool two_way_ = false;
  double cost_ = 0;
};

}  // namespace minflip::detail
