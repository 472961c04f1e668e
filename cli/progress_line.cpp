#include "progress_line.hpp"

#include <fmt/format.h>

#include <cmath>

namespace minflip::cli {

std::string duration_words(double seconds) {
  constexpr double minute = 60, hour = 60 * minute, day = 24 * hour;
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(std::max(seconds, 0.0)));
  if (seconds < 100 * minute) return fmt::format("{:.0f} min", seconds / minute);
  if (seconds < 2 * day) return fmt::format("{:.0f} hours", seconds / hour);
  if (seconds < 2 * seconds_in_a_year) return fmt::format("{:.0f} days", seconds / day);
  if (seconds < 1e6 * seconds_in_a_year) return fmt::format("{:.0f} years", seconds / seconds_in_a_year);
  return "over a million years";
}

std::string progress_line(const Progress& progress, std::size_t width) {
  std::string facts;
  if (progress.best) facts += fmt::format("  best {}", *progress.best);
  if (progress.best || progress.lower_bound > 0) facts += fmt::format("  bound {}", progress.lower_bound);
  if (progress.seconds_left) facts += fmt::format("  {} left", duration_words(*progress.seconds_left));
  std::string line(progress.stage);
  if (progress.fraction && std::isfinite(*progress.fraction)) {
    constexpr std::size_t longest = 20, trimmings = 8;
    const double fraction = std::clamp(*progress.fraction, 0.0, 1.0);
    const std::size_t length = std::min(longest, width - std::min(width, line.size() + facts.size() + trimmings));
    const auto done = static_cast<std::size_t>(fraction * static_cast<double>(length));
    if (length != 0) line += fmt::format(" [{}{}]", std::string(done, '#'), std::string(length - done, '.'));
    line += fmt::format(" {}%", static_cast<int>(100 * fraction));
  }
  return (line + facts).substr(0, width);
}

}  // namespace minflip::cli
