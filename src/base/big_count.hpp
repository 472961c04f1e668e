#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace minflip::detail {

/// A whole number of any size. It keeps Boost, which is slow to compile, to one file.
class BigCount {
 public:
  BigCount(std::uint64_t value = 0);
  BigCount(const BigCount& other);
  BigCount(BigCount&&) noexcept;
  BigCount& operator=(BigCount other) noexcept;
  ~BigCount();

  static BigCount power(unsigned base, std::uint64_t exponent);

  BigCount& operator+=(const BigCount& other);
  BigCount& operator-=(const BigCount& other);
  BigCount& operator*=(const BigCount& other);
  BigCount& operator*=(std::uint64_t factor);
  BigCount& operator/=(std::uint64_t divisor);
  void add_product(const BigCount& a, const BigCount& b);
  void add_product(const BigCount& a, std::uint64_t b);

  double bits() const;
  std::string decimal() const;

 private:
  struct Number;
  std::unique_ptr<Number> number_;
};

}  // namespace minflip::detail
