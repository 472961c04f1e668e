#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>

namespace minflip::platform {
namespace {

// A signal may go to another thread, so a wait looks at the flag this often.
constexpr int glance_milliseconds = 100;
constexpr int stall_milliseconds = 2000;

std::atomic<bool> stop_flag = false;
std::atomic<double> first_signal = 0;

// A user who presses Ctrl-C again gets out at once. Tools such as `timeout` send one signal twice, so that is let pass.
void on_signal(int /*number*/) {
  const double now = rough_seconds();
  if (!stop_flag.exchange(true)) first_signal = now;
  if (const double first = first_signal; first != 0 && now > first + 1) _exit(3);
}

bool is_ready(int descriptor, short event, int milliseconds) {
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

}  // namespace

std::vector<std::string> start_process(int argc, char** argv) { return {argv, argv + argc}; }

std::atomic<bool>& catch_signals() {
  struct sigaction action = {};
  action.sa_handler = on_signal;
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return stop_flag;
}

int open_input(const std::string& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }

int open_output(const std::string& path) { return open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666); }

int close_output(int descriptor) { return close(descriptor) == 0 ? 0 : errno; }

bool has_input(int descriptor) { return is_ready(descriptor, POLLIN, 0); }

std::ptrdiff_t read_some(int descriptor, char* buffer, std::size_t capacity) {
  while (!stop_flag) {
    if (!is_ready(descriptor, POLLIN, glance_milliseconds)) continue;
    const ssize_t count = read(descriptor, buffer, capacity);
    if (stop_flag) break;  // Ctrl-C ends a pipe's writer too, perhaps in the middle of a board
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
  }
  errno = EINTR;
  return -1;
}

int write_fully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const bool ending = stop_flag;
    if (ending) {
      errno = 0;
      if (!is_ready(descriptor, POLLOUT, stall_milliseconds) && errno != EINTR) return EINTR;
    }
    const ssize_t count =
        write(descriptor, bytes.data(), ending ? std::min<std::size_t>(bytes.size(), PIPE_BUF) : bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      is_ready(descriptor, POLLOUT, glance_milliseconds);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

int obstacle_to_writing(const std::string& path) {
  struct stat status = {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists && S_ISDIR(status.st_mode)) return EISDIR;
  const std::string folder = path.substr(0, path.rfind('/') + 1) + '.';
  return access((exists ? path : folder).c_str(), W_OK) == 0 ? 0 : errno;
}

bool same_file(const std::string& a, const std::string& b) {
  struct stat first = {}, second = {};
  return stat(a.c_str(), &first) == 0 && stat(b.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool same_file(int descriptor, const std::string& path) {
  struct stat first = {}, second = {};
  return fstat(descriptor, &first) == 0 && S_ISREG(first.st_mode) && stat(path.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool same_place(const std::string& a, const std::string& b) {
  const std::size_t first = a.rfind('/') + 1, second = b.rfind('/') + 1;
  return a.substr(first) == b.substr(second) && same_file(a.substr(0, first) + '.', b.substr(0, second) + '.');
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0; }

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return is_terminal(descriptor) && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_width(int descriptor) {
  winsize size = {};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::string_view end_of_input_keys() { return "Ctrl-D"; }

double rough_seconds() {
  timespec now = {};
#ifdef CLOCK_MONOTONIC_COARSE
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
#else
  clock_gettime(CLOCK_MONOTONIC, &now);
#endif
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace minflip::platform
