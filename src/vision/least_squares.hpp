// The weights with which a few terms come nearest to some observed values.
#pragma once

#include <vector>

namespace minflip::vision {

class LeastSquares {
 public:
  explicit LeastSquares(std::size_t terms) : rows_(terms, std::vector<double>(terms + 1)) {}

  void observe(const std::vector<double>& terms, double value, double weight = 1);
  /// A term that the observations say nothing of gets 0.
  std::vector<double> weights() const;

 private:
  std::vector<std::vector<double>> rows_;  // the normal equations
};

}  // namespace minflip::vision
