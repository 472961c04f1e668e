// The files that the command line names, with errors in the user's words.
#pragma once

#include "io/text/line_reader.hpp"

namespace minflip::cli {

/// Thrown by a read that a signal has ended.
struct Interrupted {};

/// A file, or standard input for "-". `before_waiting` is called when no input is ready. Throws InputError.
detail::ByteSource input_source(const std::string& path, std::function<void()> before_waiting);

/// Throws InputError if `save_file` would fail for want of a folder or of permission. Call it before long work.
void require_writable(const std::string& path);
/// Throws InputError.
void save_file(const std::string& path, std::string_view bytes);

}  // namespace minflip::cli
