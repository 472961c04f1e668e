// Buffered output, to wherever the front end sends it.
#pragma once

#include <cassert>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace minflip::detail {

class Writer {
 public:
  static constexpr std::size_t capacity = std::size_t{1} << 16;

  /// The sink is called when the buffer is full and by `flush`, never by the destructor. It may throw.
  explicit Writer(std::function<void(std::string_view)> sink);

  // Inlined, the copy of a short literal is one store.
  [[gnu::always_inline]] Writer& operator<<(std::string_view text) {
    if (text.size() > capacity - used_) return write_long(text);
    if (!text.empty()) std::memcpy(buffer_.get() + used_, text.data(), text.size());
    used_ += text.size();
    return *this;
  }
  Writer& operator<<(char character) {
    *room(1) = character;
    used_++;
    return *this;
  }
  Writer& operator<<(std::integral auto value) {
    char* first = room(20);
    advance(std::to_chars(first, first + 20, value).ptr);
    return *this;
  }

  template <typename Numbers>
  Writer& numbers(const Numbers& list, char separator) {
    for (std::size_t i = 0; i < list.size(); i++) (i == 0 ? *this : *this << separator) << list[i];
    return *this;
  }

  /// Space for up to `capacity` bytes. Fill some of it, and pass their end to `advance`.
  char* room(std::size_t bytes) {
    assert(bytes <= capacity);
    if (bytes > capacity - used_) flush();
    return buffer_.get() + used_;
  }
  void advance(const char* end) { used_ = static_cast<std::size_t>(end - buffer_.get()); }

  void flush();

 private:
  Writer& write_long(std::string_view text);

  std::function<void(std::string_view)> sink_;
  std::unique_ptr<char[]> buffer_;
  std::size_t used_ = 0;
};

/// What `write` writes, as a string.
std::string written(const std::function<void(Writer&)>& write);

}  // namespace minflip::detail
