#include "io/text/line_reader.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "io/text/text.hpp"
#include "platform/files.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t largest_chunk = std::size_t{1} << 16;

}  // namespace

ByteSource memory_source(std::string_view bytes) {
  return [bytes](char* buffer, std::size_t capacity) mutable {
    const std::size_t count = bytes.copy(buffer, capacity);
    bytes.remove_prefix(count);
    return count;
  };
}

ByteSource file_source(const std::string& path) {
  const auto failure = [path] {
    return InputError("cannot be read: " + std::generic_category().message(errno), printable(path));
  };
  std::FILE* opened = platform::open_to_read(path);
  if (opened == nullptr) throw failure();
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
  return [file, failure](char* buffer, std::size_t capacity) {
    const std::size_t count = std::fread(buffer, 1, capacity, file.get());
    if (std::ferror(file.get()) != 0) throw failure();
    return count;
  };
}

LineReader::LineReader(ByteSource source, std::string name, std::size_t lines_above)
    : source_(std::move(source)), name_(std::move(name)), number_(lines_above) {}

bool LineReader::next_slowly(std::string_view& line) {
  if (after_return_) finish_return();
  std::size_t length = 0;
  while (true) {
    length += std::strcspn(buffer_.c_str() + begin_ + length, "\r\n");
    if (length > max_line_bytes)
      throw InputError(fmt::format("the line is over the limit of {} MiB; write one row a line", max_line_bytes >> 20),
                       name_, number_ + 1);
    if (begin_ + length < buffer_.size() || !refill()) break;
  }
  const bool at_end = begin_ + length == buffer_.size();
  if (at_end && length == 0) return false;
  number_++;
  if (!at_end && buffer_[begin_ + length] == '\0') throw error("this is not text in UTF-8 or UTF-16: it holds a NUL");
  line = std::string_view(buffer_).substr(begin_, length);
  after_return_ = !at_end && buffer_[begin_ + length] == '\r';
  begin_ += at_end ? length : length + 1;
  return true;
}

// CR CR LF is one ending: it is what a program leaves that writes CRLF to a Windows text file.
void LineReader::finish_return() {
  after_return_ = false;
  for (std::size_t ahead = 0; ahead < 2; ahead++) {
    while (begin_ + ahead == buffer_.size())
      if (!refill()) return;
    const char byte = buffer_[begin_ + ahead];
    if (byte == '\n') begin_ += ahead + 1;
    if (byte != '\r') return;
  }
}

bool LineReader::refill() {
  if (ended_) return false;
  buffer_.erase(0, begin_);
  begin_ = 0;
  std::string& target = encoding_ == Encoding::utf8 ? buffer_ : raw_;
  const std::size_t kept = target.size();
  target.resize(kept + chunk_);
  std::size_t count = 0;
  try {
    count = source_(target.data() + kept, chunk_);
  } catch (...) {
    target.resize(kept);
    throw;
  }
  target.resize(kept + count);
  ended_ = count == 0;
  if (count == chunk_) chunk_ = std::min(largest_chunk, 4 * chunk_);  // a short text needs no large buffer
  if (encoding_ == Encoding::unknown) choose_encoding();
  if (encoding_ == Encoding::utf16_little || encoding_ == Encoding::utf16_big) decode_utf16();
  return true;
}

// Without a byte order mark, UTF-16 shows itself by its zero bytes: UTF-8 text has none.
void LineReader::choose_encoding() {
  constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
  if (!ended_ && (raw_.size() < 2 || raw_ == utf8_mark.substr(0, 2))) return;
  if (raw_.starts_with("PK\x03\x04") || raw_.starts_with("\xD0\xCF\x11\xE0"))
    throw InputError("this is a workbook or an archive, not text; save it as CSV", name_);
  if (raw_.starts_with("\x89PNG") || raw_.starts_with("\xFF\xD8\xFF"))
    throw InputError("this is a picture, not text; 'minflip read' finds the board in one", name_);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < raw_.size(); i++) zeros[i % 2] += raw_[i] == '\0' ? 1 : 0;
  if (raw_.starts_with("\xFF\xFE") || raw_.starts_with("\xFE\xFF")) {
    encoding_ = raw_.front() == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
    raw_.erase(0, 2);
  } else if (8 * (zeros[0] + zeros[1]) > raw_.size()) {
    encoding_ = zeros[1] > zeros[0] ? Encoding::utf16_little : Encoding::utf16_big;
  } else {
    encoding_ = Encoding::utf8;
    buffer_.assign(raw_, raw_.starts_with(utf8_mark) ? utf8_mark.size() : 0);
    raw_.clear();
  }
}

void LineReader::decode_utf16() {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  std::u16string units(raw_.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); i++)
    units[i] = static_cast<unsigned char>(raw_[2 * i + high]) << 8 | static_cast<unsigned char>(raw_[2 * i + 1 - high]);
  if (!units.empty() && units.back() >> 10 == 0xD800 >> 10) units.pop_back();  // the rest of its pair is yet to come
  append_utf16(buffer_, units);
  raw_.erase(0, 2 * units.size());
  // A shell adds one byte of LF to text in any encoding.
  if (ended_ && !raw_.empty() && raw_ != "\n") append_character(buffer_, replacement_character);
}

std::string read_text(ByteSource source, const std::string& name, std::size_t limit) {
  LineReader lines(std::move(source), name);
  std::string text;
  for (std::string_view line; lines.next(line);) {
    if (text.size() + line.size() >= limit)
      throw InputError(fmt::format("the file is over the limit of {} MiB", limit >> 20), name);
    text.append(line).push_back('\n');
  }
  return text;
}

}  // namespace minflip::detail
