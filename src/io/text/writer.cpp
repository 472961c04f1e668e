#include "io/text/writer.hpp"

#include <utility>

namespace minflip::detail {

Writer::Writer(std::function<void(std::string_view)> sink) : sink_(std::move(sink)), buffer_(new char[capacity]) {}

void Writer::flush() {
  if (used_ != 0) sink_({buffer_.get(), std::exchange(used_, 0)});
}

Writer& Writer::write_long(std::string_view text) {
  flush();
  sink_(text);
  return *this;
}

std::string written(const std::function<void(Writer&)>& write) {
  std::string text;
  Writer out([&](std::string_view piece) { text += piece; });
  write(out);
  out.flush();
  return text;
}

}  // namespace minflip::detail
