// The time and memory that the reading of one puzzle's rules may take.
#pragma once

#include "base/budget.hpp"
#include "io/text/line_reader.hpp"

namespace minflip::detail {

/// Runs `step`, and puts a source and a line before the cause of its InputError. A LimitError has its own.
template <typename Step>
auto placing(const std::string& source, std::size_t line, Step step) {
  try {
    return step();
  } catch (const LimitError&) {
    throw;
  } catch (InputError& error) {
    error.set_place(source, line);
    throw;
  }
}

/// The same where the fault lies in the value of an option.
template <typename Step>
auto reading_option(std::string_view name, Step step) {
  try {
    return step();
  } catch (const LimitError&) {
    throw;
  } catch (InputError& error) {
    error.set_option(name);
    throw;
  }
}

class Allowance {
 public:
  /// `limits` must outlive it. `source` names the input in errors.
  Allowance(const Limits& limits, std::string source) : budget_(limits), source_(std::move(source)) {}

  /// Call it before allocating so many more bytes. Throws LimitError.
  void take(std::uint64_t bytes);
  /// The same for one step that cannot be stopped, and whose time is therefore judged by its bytes.
  void take_at_once(std::uint64_t bytes);
  /// Takes `copies` bytes for each that is read. The allowance must outlive the source.
  ByteSource metered(ByteSource source, std::uint64_t copies);

 private:
  void check(double seconds_ahead) const;

  Budget budget_;
  std::string source_;
  std::uint64_t taken_ = 0, checked_ = 0;
};

}  // namespace minflip::detail
