// The bytes of checkpoints and of messages between ranks. A number is written in groups of seven bits, lowest first,
// with the top bit set in each byte but its last; so the bytes are the same on every platform.
#pragma once

#include <string>
#include <string_view>

#include "runtime/stage.hpp"

namespace minflip::detail {

class WireWriter {
 public:
  WireWriter& number(std::uint64_t value);
  WireWriter& text(std::string_view value);
  WireWriter& values(const Values& row);
  WireWriter& find(const Find& value);
  WireWriter& finds(const std::vector<Find>& list);
  template <typename Numbers>
  WireWriter& numbers(const Numbers& list) {
    number(list.size());
    for (const auto each : list) number(static_cast<std::uint64_t>(each));
    return *this;
  }

  std::string bytes;
};

/// Thrown when the bytes end too soon or make no sense.
struct Garbled {};

class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number();
  std::string_view text();
  Values values();
  Find find();
  std::vector<Find> finds();
  template <typename Number>
  std::vector<Number> numbers() {
    std::vector<Number> list(count());
    for (Number& each : list) each = static_cast<Number>(number());
    return list;
  }
  /// A number of things that follow, each of a byte at least.
  std::size_t count();
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

/// FNV-1a, 64 bits: it tells damage and mix-ups, not forgery.
std::uint64_t digest(std::string_view bytes, std::uint64_t so_far = 0xcbf29ce484222325);

}  // namespace minflip::detail
