#include "base/group_size.hpp"

#include <cmath>

namespace minflip::detail {

GroupSize& GroupSize::times(int factor, std::int64_t power) {
  for (int prime = 2; factor > 1; prime++)
    for (; factor % prime == 0; factor /= prime) exponents_[prime] += power;
  return *this;
}

GroupSize& GroupSize::over(const GroupSize& divisor) {
  for (const auto& [prime, exponent] : divisor.exponents_) exponents_[prime] -= exponent;
  return *this;
}

double GroupSize::value() const {
  double product = 1;
  for (const auto& [prime, exponent] : exponents_)
    for (std::int64_t i = 0; i < exponent && std::isfinite(product); i++) product *= prime;
  return product;
}

double GroupSize::bits() const {
  double sum = 0;
  for (const auto& [prime, exponent] : exponents_) sum += static_cast<double>(exponent) * std::log2(prime);
  return sum;
}

}  // namespace minflip::detail
