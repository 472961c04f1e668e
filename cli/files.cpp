#include "files.hpp"

#include <cerrno>
#include <system_error>

#include "io/text/text.hpp"
#include "platform/process.hpp"

namespace minflip::cli {
namespace {

[[noreturn]] void refuse_file(std::string_view verb, const std::string& path, int error = errno) {
  if (error == EINTR && verb == "read") throw Interrupted{};
  throw InputError(std::string("cannot be ").append(verb) + ": " + std::generic_category().message(error),
                   detail::printable(path));
}

}  // namespace

detail::ByteSource input_source(const std::string& path, std::function<void()> before_waiting) {
  const bool is_file = path != "-";
  if (is_file) before_waiting();  // opening a named pipe waits for its writer
  const int descriptor = is_file ? platform::open_input(path) : platform::standard_input;
  if (descriptor < 0) refuse_file("read", path);
  return [descriptor, closer = std::make_shared<platform::Descriptor>(is_file ? descriptor : -1),
          name = is_file ? path : "standard input",
          before_waiting = std::move(before_waiting)](char* buffer, std::size_t capacity) {
    if (!platform::has_input(descriptor)) before_waiting();
    const std::ptrdiff_t count = platform::read_some(descriptor, buffer, capacity);
    if (count < 0) refuse_file("read", name);
    return static_cast<std::size_t>(count);
  };
}

void require_writable(const std::string& path) {
  if (path == "-") throw InputError("'-' is not a file to write: give a name");
  if (const int error = platform::obstacle_to_writing(path); error != 0) refuse_file("written", path, error);
}

void save_file(const std::string& path, std::string_view bytes) {
  const int descriptor = platform::open_output(path);
  if (descriptor < 0) refuse_file("written", path);
  const int writing = platform::write_fully(descriptor, bytes), closing = platform::close_output(descriptor);
  if (writing != 0 || closing != 0) refuse_file("written", path, writing != 0 ? writing : closing);
}

}  // namespace minflip::cli
