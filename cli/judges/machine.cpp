#include "judges/machine.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"
#include "model/spec.hpp"

namespace minflip::detail {
namespace {

Move read_button(const JudgeSession& session, std::string_view list, std::size_t lights) {
  const std::vector<std::string_view> words = words_of(list, ",");
  Move button;
  button.changes.reserve(words.size());
  for (const std::string_view word : words) {
    const std::uint64_t light = whole_number(word).value_or(lights);
    if (light >= lights) throw session.error(fmt::format("{} is not a light from 0 to {}", quote(word), lights - 1));
    button.changes.emplace_back(static_cast<std::size_t>(light), 1);
  }
  std::ranges::sort(button.changes);
  if (const auto twice = std::ranges::adjacent_find(button.changes); twice != button.changes.end())
    throw session.error(fmt::format("the button {} names light {} twice", quote(list), twice->first));
  return button;
}

}  // namespace

Machine read_machine(const JudgeSession& session, std::string_view text) {
  std::string_view rest = text;
  const auto take_group = [&](char opener, char closer) {
    const std::size_t end = rest.find(closer);
    if (!rest.starts_with(opener) || end == std::string_view::npos)
      throw session.error(quote(rest) + " does not fit the form [.##.] (3) (1,3) {3,5,4,7}");
    const std::string_view inside = rest.substr(1, end - 1);
    rest = trimmed(rest.substr(end + 1));
    return inside;
  };
  Machine machine;
  const std::size_t lights = session.add_cells(take_group('[', ']'), ".#", machine.lights);
  if (lights == 0 || lights > max_listed_cells)
    throw session.error(fmt::format("{} must have from 1 to {} lights", quote(text), max_listed_cells));
  machine.buttons.reserve(std::min<std::size_t>(std::ranges::count(rest, '('), max_listed_moves));
  while (!rest.empty() && !rest.starts_with('{')) {
    if (machine.buttons.size() == max_listed_moves)
      throw session.error(fmt::format("there are over {} buttons", max_listed_moves));
    machine.buttons.push_back(read_button(session, take_group('(', ')'), lights));
  }
  if (!rest.empty()) machine.in_braces = take_group('{', '}');
  if (!rest.empty()) throw session.error(quote(rest) + " follows the braces");
  return machine;
}

Values counters_of(const JudgeSession& session, const Machine& machine) {
  const std::vector<std::string_view> words = words_of(machine.in_braces, ",");
  if (words.size() != machine.lights.size())
    throw session.error(fmt::format("the machine has {}, but {} in braces", counted(machine.lights.size(), "light"),
                                    counted(words.size(), "number")));
  Values counters(words.size(), Values::unlimited);
  for (std::size_t i = 0; i < words.size(); i++) {
    const std::optional<std::uint64_t> number = whole_number(words[i]);
    if (!number || std::cmp_greater(*number, max_counter))
      throw session.error(quote(words[i]) + " is not a whole number from 0 to 10^12");
    counters.set(i, static_cast<std::int64_t>(*number));
  }
  return counters;
}

}  // namespace minflip::detail
