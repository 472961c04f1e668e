#include "io/text/allowance.hpp"

#include <fmt/format.h>

namespace minflip::detail {
namespace {

// Rules of an ordinary size are read under any limits, so that a result can say what stopped the search.
constexpr std::uint64_t free_bytes = 1 << 20;
constexpr double free_seconds = 0.4;
constexpr double bytes_a_second = 3e8;

}  // namespace

void Allowance::take(std::uint64_t bytes) {
  taken_ += bytes;
  if (taken_ < checked_ + free_bytes) return;
  checked_ = taken_;
  check(0);
}

void Allowance::take_at_once(std::uint64_t bytes) {
  taken_ += bytes;
  if (taken_ >= free_bytes) check(static_cast<double>(bytes) / bytes_a_second);
}

void Allowance::check(double seconds_ahead) const {
  const auto refuse = [&](std::string_view kind) {
    throw LimitError(fmt::format("these rules are too large to read within the {0} limit", kind),
                     Advice{fmt::format("raise {{{}-limit}}", kind)}, source_);
  };
  if (!budget_.fits(static_cast<double>(taken_))) refuse("memory");
  const double seconds = budget_.limits().seconds;
  if (seconds > 0 && budget_.elapsed() + seconds_ahead > seconds + free_seconds) refuse("time");
  if (budget_.expired() == Stop::signal) throw LimitError("the reading was stopped", source_);
}

ByteSource Allowance::metered(ByteSource source, std::uint64_t copies) {
  return [this, source = std::move(source), copies](char* buffer, std::size_t capacity) {
    const std::size_t count = source(buffer, capacity);
    take(copies * count);
    return count;
  };
}

}  // namespace minflip::detail
