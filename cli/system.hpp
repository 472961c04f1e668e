// All that the command line asks of the operating system: signals, streams, files and the terminal.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "io/text/line_reader.hpp"

namespace minflip::cli {

inline constexpr int standard_input = 0, standard_output = 1, standard_error = 2;

/// Thrown by a read that a signal has ended.
struct Interrupted {};

/// From now on SIGINT and SIGTERM set the flag that this returns, and a closed pipe or a file that is over
/// its limit is only a failed write.
std::atomic<bool>& catch_signals();

/// Writes all the bytes. Returns 0, or else an errno: EINTR if the run is ending and the reader has stalled.
int write_fully(int descriptor, std::string_view bytes);
/// A file, or standard input for "-". `before_waiting` is called when no input is ready. Throws InputError.
detail::ByteSource open_input(const std::string& path, std::function<void()> before_waiting);

/// Throws InputError if `save_file` would fail for want of a folder or of permission. Call it before long work.
void require_writable(const std::string& path);
/// Throws InputError.
void save_file(const std::string& path, std::string_view bytes);
bool same_file(const std::string& a, const std::string& b);
/// Whether the stream is redirected from or to that plain file.
bool same_file(int descriptor, const std::string& path);
/// Whether two files, which need not exist yet, would have one name in one folder.
bool same_place(const std::string& a, const std::string& b);

bool is_terminal(int descriptor);
/// Whether it is a terminal that follows escape sequences.
bool is_capable_terminal(int descriptor);
/// Also honours NO_COLOR.
bool takes_colour(int descriptor);
/// 0 if it is not known.
std::size_t terminal_width(int descriptor);

/// Seconds on a clock that is cheap to read and good to a few milliseconds.
double rough_seconds();

}  // namespace minflip::cli
