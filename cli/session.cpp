#include "session.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "io/text/text.hpp"
#include "progress_line.hpp"
#include "simd/kernels.hpp"

namespace minflip::cli {
namespace {

constexpr double flush_interval = 0.1;

bool takes_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return (refusal == nullptr || *refusal == '\0') && platform::is_capable_terminal(platform::standard_output);
}

}  // namespace

std::string source_name(const std::string& path) { return path == "-" ? "standard input" : detail::printable(path); }

Session::Session()
    : stop_(platform::catch_signals()),
      out_([this](std::string_view bytes) { send(bytes); }),
      flush_due_(platform::rough_seconds() + flush_interval) {}

void Session::configure(Limits limits, bool verbose) {
  limits_ = std::move(limits);
  limits_.stop = &stop_;
  limits_.progress = [this](const Progress& progress) { show(progress); };
  limits_.warn = [this](const std::string& message) { tell(message); };
  verbose_ = verbose;
}

detail::TextStyle Session::style() const {
  detail::TextStyle style{takes_colour()};
  if (const std::size_t width = platform::terminal_width(platform::standard_output); width != 0) style.width = width;
  return style;
}

void Session::flush() {
  clear_bar();
  out_.flush();
  flush_due_ = platform::rough_seconds() + flush_interval;
}

// This may run inside the solver's progress callback, so a failure sets the stop flag and throws nothing.
void Session::send(std::string_view bytes) {
  if (write_error_ != 0) return;
  clear_bar();
  write_error_ = platform::write_fully(platform::standard_output, bytes);
  if (write_error_ != 0) stop_ = true;
}

detail::ByteSource Session::source(const std::string& path) {
  return input_source(path, [this] { flush(); });
}

void Session::tell(std::string_view message) {
  flush();
  platform::write_fully(platform::standard_error, fmt::format("minflip: {}\n", detail::printable(message)));
}

void Session::note_game_id() {
  if (!std::exchange(noted_game_id_, true))
    tell("a game ID brings its own rules, so the options for rules do not apply to it");
}

void Session::tell_method(const Result& result) {
  if (!verbose_) return;
  tell(fmt::format("method {}, instruction set {}", result.method.empty() ? "none" : result.method,
                   simd::active_target()));
}

void Session::report_error(std::string_view message) {
  tell(message);
  record(Exit::bad_input);
}

void Session::report(const InputError& error) {
  tell(error.what());
  record(dynamic_cast<const LimitError*>(&error) != nullptr ? Exit::stopped : Exit::bad_input);
}

void Session::show(const Progress& progress) {
  out_.flush();
  if (!warned_ && limits_.seconds == 0 && progress.seconds_left.value_or(0) > seconds_in_a_year) {
    warned_ = true;
    const std::string time = duration_words(*progress.seconds_left);
    tell(fmt::format("a proof would take {}{}; {}", detail::is_digit(time.front()) ? "about " : "", time, advice_));
  }
  if (!platform::is_capable_terminal(platform::standard_error)) return;
  const std::size_t width = platform::terminal_width(platform::standard_error);
  platform::write_fully(platform::standard_error,
                        fmt::format("\r{}\x1b[K", progress_line(progress, (width == 0 ? 80 : width) - 1)));
  bar_shown_ = true;
}

void Session::clear_bar() {
  if (bar_shown_) platform::write_fully(platform::standard_error, "\r\x1b[K");
  bar_shown_ = false;
}

int Session::finish() {
  flush();
  // A reader that has had enough, such as `head`, is no error to speak of.
  if (write_error_ != 0 && write_error_ != EPIPE && write_error_ != EINTR)
    report_error("standard output cannot be written: " + std::generic_category().message(write_error_));
  if (ended()) record(Exit::stopped);
  constexpr std::array<int, 5> statuses = {0, 1, 3, 2, 4};
  return statuses[static_cast<std::size_t>(exit_)];
}

}  // namespace minflip::cli
