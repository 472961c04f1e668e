// What every command shares: its output, its messages, its limits and its exit status.
#pragma once

#include "files.hpp"
#include "io/write/text_output.hpp"
#include "platform/process.hpp"

namespace minflip::cli {

/// In rising precedence.
enum class Exit { answered, negative, stopped, bad_input, fault };

/// What stands for a file, or for "-", in messages.
std::string source_name(const std::string& path);

class Session {
 public:
  Session();
  Session(const Session&) = delete;

  void configure(Limits limits, bool verbose);
  /// With the signals, the warnings and the progress bar wired in.
  const Limits& limits() const { return limits_; }
  /// What to suggest, once, if the work would take years.
  void set_advice(std::string advice) { advice_ = std::move(advice); }

  /// Standard output. It is flushed before any wait and during long work, and a failed write ends the run.
  detail::Writer& out() { return out_; }
  detail::TextStyle style() const;
  /// Call it after each result, so that a stream of quick ones is not held back either.
  void result_written() {
    if (platform::rough_seconds() > flush_due_) flush();
  }
  void flush();

  /// A file, or standard input for "-". Reading throws Interrupted after a signal. Throws InputError.
  detail::ByteSource source(const std::string& path);
  detail::LineReader open(const std::string& path) { return {source(path), source_name(path)}; }

  /// Whether a signal or a failed write has ended the run: stop at the next chance.
  bool ended() const { return stop_.load(std::memory_order_relaxed); }
  /// One line on standard error.
  void tell(std::string_view message);
  /// Once, where options are given that a game ID leaves without effect.
  void note_game_id();
  /// With --verbose, names the method and the instruction set.
  void tell_method(const Result& result);
  /// Tells the message, and the exit status becomes 2.
  void report_error(std::string_view message);
  /// The same, but it becomes 3 for a LimitError.
  void report(const InputError& error);
  void record(Exit exit) { exit_ = std::max(exit_, exit); }
  /// Flushes, and gives the exit status.
  int finish();

 private:
  void send(std::string_view bytes);
  void show(const Progress& progress);
  void clear_bar();

  std::atomic<bool>& stop_;
  detail::Writer out_;
  Limits limits_;
  std::string advice_ = "--time-limit SECONDS ends it early";
  Exit exit_ = Exit::answered;
  double flush_due_;
  int write_error_ = 0;
  bool verbose_ = false, bar_shown_ = false, warned_ = false, noted_game_id_ = false;
};

}  // namespace minflip::cli
