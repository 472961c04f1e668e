// Bytes in UTF-8 or UTF-16, with or without a byte order mark, as lines of UTF-8.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "minflip/minflip.hpp"

namespace minflip::detail {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 27;

/// Fills the front of the buffer with the bytes that are ready, and returns how many; 0 at the end.
using ByteSource = std::function<std::size_t(char* buffer, std::size_t capacity)>;

/// `bytes` must outlive the source.
ByteSource memory_source(std::string_view bytes);
/// Throws InputError if the file cannot be opened or read.
ByteSource file_source(const std::string& path);

/// Holds one line at a time, and asks the source for more only when it has no whole line left.
class LineReader {
 public:
  /// `name` stands for the source in errors, and may be empty. The source may be a part of that, below some lines.
  LineReader(ByteSource source, std::string name, std::size_t lines_above = 0);

  /// The next line without its ending (LF, CRLF or CR), valid until the next call. False at the end.
  /// Throws InputError if the input is not text, or a line is over the limit.
  bool next(std::string_view& line) {
    const char* first = buffer_.data() + begin_;
    const char* last = first;
    // A NUL follows the text. The end of a longer line is found sooner by the library.
    while (static_cast<unsigned char>(*last) > '\r' && last - first < 16) last++;
    if (*last != '\n' || after_return_) return next_slowly(line);
    line = {first, static_cast<std::size_t>(last - first)};
    begin_ += line.size() + 1;
    number_++;
    return true;
  }

  /// Whether `next` can give a line without waiting for the source.
  bool has_line() const { return buffer_.find('\n', begin_ + (after_return_ ? 2 : 0)) != std::string::npos; }

  std::size_t number() const { return number_; }  ///< of the last line given, from 1
  const std::string& name() const { return name_; }
  /// An error on the last line given.
  InputError error(const std::string& cause) const { return InputError(cause, name_, number_); }

 private:
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };

  bool next_slowly(std::string_view& line);
  void finish_return();
  bool refill();
  void choose_encoding();
  void decode_utf16();

  ByteSource source_;
  std::string name_;
  std::string raw_, buffer_;  // bytes not yet decoded, and text not yet given from `begin_` on
  std::size_t begin_ = 0, number_, chunk_ = 256;
  Encoding encoding_ = Encoding::unknown;
  bool after_return_ = false, ended_ = false;
};

/// All of a source as UTF-8, with LF after each line. Throws InputError past `limit` bytes.
std::string read_text(ByteSource source, const std::string& name, std::size_t limit);

}  // namespace minflip::detail
