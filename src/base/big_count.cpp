#include "base/big_count.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace minflip::detail {

struct BigCount::Number {
  boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off> value;
};

BigCount::BigCount(std::uint64_t value) : number_(std::make_unique<Number>(Number{value})) {}
BigCount::BigCount(const BigCount& other) : number_(std::make_unique<Number>(*other.number_)) {}
BigCount::BigCount(BigCount&&) noexcept = default;
BigCount::~BigCount() = default;

BigCount& BigCount::operator=(BigCount other) noexcept {
  number_.swap(other.number_);
  return *this;
}

BigCount BigCount::power(unsigned base, std::uint64_t exponent) {
  BigCount result = 1, square = base;
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) result *= square;
    if (exponent > 1) square *= BigCount(square);
  }
  return result;
}

BigCount& BigCount::operator+=(const BigCount& other) {
  number_->value += other.number_->value;
  return *this;
}

BigCount& BigCount::operator-=(const BigCount& other) {
  number_->value -= other.number_->value;
  return *this;
}

BigCount& BigCount::operator*=(const BigCount& other) {
  number_->value *= other.number_->value;
  return *this;
}

BigCount& BigCount::operator*=(std::uint64_t factor) {
  number_->value *= factor;
  return *this;
}

BigCount& BigCount::operator/=(std::uint64_t divisor) {
  number_->value /= divisor;
  return *this;
}

void BigCount::add_product(const BigCount& a, const BigCount& b) {
  number_->value += a.number_->value * b.number_->value;
}
void BigCount::add_product(const BigCount& a, std::uint64_t b) { number_->value += a.number_->value * b; }

double BigCount::bits() const { return number_->value.is_zero() ? 0 : static_cast<double>(msb(number_->value)) + 1; }
std::string BigCount::decimal() const { return number_->value.str(); }

}  // namespace minflip::detail
