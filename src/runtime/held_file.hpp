// A file that one run at a time may hold, and that is replaced whole or not at all.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace minflip::detail {

/// Each call throws std::system_error; with EWOULDBLOCK if another run holds the file.
class HeldFile {
 public:
  /// Follows symbolic links. Takes hold of the file if there is one, and otherwise as `replace` makes it.
  explicit HeldFile(std::string path);

  bool exists() const { return file_.number >= 0; }
  bool is_plain() const;
  /// At most so many bytes from its start.
  std::string read(std::size_t most) const;
  /// Keeps the file's mode, and returns once the change would outlast a power cut.
  void replace(std::span<const std::string_view> pieces);

 private:
  struct Descriptor {
    int number = -1;

    Descriptor() = default;
    explicit Descriptor(int opened) : number(opened) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(Descriptor&& other) noexcept {
      std::swap(number, other.number);
      return *this;
    }
    ~Descriptor();
  };

  std::string folder() const { return path_.substr(0, path_.rfind('/') + 1); }
  void publish(const std::string& draft) const;

  std::string path_;
  Descriptor file_;  // its lock ends with it, however the process does
};

}  // namespace minflip::detail
