// What only a program may ask of the system: arguments, signals, streams and the terminal. It is built into the
// command, and not into the library. Text and paths are UTF-8, and streams are bytes, on every system.
#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files.hpp"

namespace minflip::platform {

inline constexpr int standard_input = 0, standard_output = 1, standard_error = 2;

/// Readies the standard streams, and gives the arguments of `main`.
std::vector<std::string> start_process(int argc, char** argv);

/// From now on Ctrl-C and a request to end set the flag that this returns, and a closed pipe or a file that is over its
/// limit is only a failed write. A second Ctrl-C, a second or more later, exits at once with status 3.
std::atomic<bool>& catch_signals();

/// These two give -1, with `errno` set, if they fail. The first waits for the writer of a named pipe.
int open_input(const std::string& path);
int open_output(const std::string& path);
/// 0, or else an `errno`.
int close_output(int descriptor);

/// Whether `read_some` would not wait.
bool has_input(int descriptor);
/// The number of bytes, which is 0 at the end; or -1, with `errno` set: EINTR once a signal has come.
std::ptrdiff_t read_some(int descriptor, char* buffer, std::size_t capacity);
/// 0, or else an `errno`: EPIPE if the reader is gone, and EINTR if the run is ending and the reader has stalled.
int write_fully(int descriptor, std::string_view bytes);

/// The `errno` that `open_output` would meet for want of a folder or of permission, or 0.
int obstacle_to_writing(const std::string& path);
bool same_file(const std::string& a, const std::string& b);
/// Whether the stream is redirected from or to that plain file.
bool same_file(int descriptor, const std::string& path);
/// Whether two files, which need not exist yet, would have one name in one folder.
bool same_place(const std::string& a, const std::string& b);

bool is_terminal(int descriptor);
/// Whether it is a terminal that follows escape sequences.
bool is_capable_terminal(int descriptor);
/// 0 if it is not known.
std::size_t terminal_width(int descriptor);
/// The keys that end typed input.
std::string_view end_of_input_keys();

/// Seconds on a clock that is cheap to read and good to some milliseconds.
double rough_seconds();

}  // namespace minflip::platform
