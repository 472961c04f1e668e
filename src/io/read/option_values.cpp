#include "io/read/option_values.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "io/read/rule_options.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {

namespace {

// The number at the front of the text, and what follows it in lower case. The number is 0 if there is none.
std::pair<double, std::string> amount_and_unit(const std::string& text) {
  if (text.empty() || (!is_digit(text.front()) && text.front() != '.') || text.find_first_of("xX") != text.npos)
    return {0, {}};
  char* end = nullptr;
  const double amount = std::strtod(text.c_str(), &end);
  return {std::isfinite(amount) ? amount : 0, lower_case(trimmed(end))};
}

}  // namespace

std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most) {
  const auto count = whole_number(text);
  const bool overflows = count == UINT64_MAX && !text.ends_with(std::to_string(UINT64_MAX));
  if (!count || overflows || *count < least || *count > most)
    throw InputError(fmt::format("{} is not a whole number from {} to {}", quote(text), least, most));
  return *count;
}

double parse_seconds(const std::string& text) {
  const auto [seconds, unit] = amount_and_unit(text);
  if (seconds <= 0 || (!unit.empty() && unit != "s"))
    throw InputError(quote(text) + " is not a number of seconds above 0, such as 30 or 0.5");
  return seconds;
}

std::uint64_t parse_memory(const std::string& text) {
  const auto [amount, unit] = amount_and_unit(text);
  const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgt").find(unit.front());
  const std::string_view tail = std::string_view(unit).substr(unit.empty() ? 0 : 1);
  const bool known = power != std::string_view::npos && (tail.empty() || (power != 0 && (tail == "b" || tail == "ib")));
  const double bytes = known ? std::ldexp(amount, 10 * static_cast<int>(power)) : 0;
  if (bytes < 1 || bytes > 0x1p62) throw InputError(quote(text) + " is not an amount of memory, such as 512M or 2G");
  return static_cast<std::uint64_t>(bytes);
}

std::pair<std::uint64_t, std::uint64_t> parse_sides(const std::string& text) {
  const auto sides = parse_range(text);
  parse_size(std::to_string(sides.first));
  parse_size(std::to_string(sides.second));
  return sides;
}

}  // namespace minflip::detail
