#include "api/option_relations.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"
#include "model/spec.hpp"

namespace minflip::detail {
namespace {

// The options of C hold from one call to the next, so this one may have been set for its other meaning.
bool may_serve_another_call(const OptionInfo& option, FrontEnd front_end) {
  return front_end == FrontEnd::library && std::ranges::count(option_table(), option.name, &OptionInfo::name) > 1;
}

[[noreturn]] void refuse_alone(const OptionInfo& option) {
  std::vector<std::string> others;
  for (const std::string_view other : option.needs) others.push_back(fmt::format("{{{}}}", other));
  InputError error("it has no meaning alone", Advice{"give " + listed(others, " or ") + " too"});
  error.set_option(option.name);
  throw InputError(error);
}

}  // namespace

bool is_given(const Settings::Given& given, std::string_view name) {
  const auto found = given.find(name);
  return found != given.end() && found->second != Input(false);
}

void check_exclusions(const Settings::Given& given, FrontEnd front_end, std::string_view call) {
  for (const OptionInfo& option : option_table()) {
    if (option.excludes.empty() || !is_given(given, option.name)) continue;
    if (!option.is_in(front_end) || !(call.empty() || option.is_for(call))) continue;
    for (const std::string_view other : option.excludes)
      if (is_given(given, other))
        throw InputError("two options cannot be used together",
                         Advice{fmt::format("give {{{}}} or {{{}}}, not both", option.name, other)});
  }
}

void check_needs(const Settings::Given& given, FrontEnd front_end, std::string_view call) {
  const auto has = [&](std::string_view name) { return is_given(given, name); };
  for (const OptionInfo& option : option_table()) {
    if (option.needs.empty() || !option.is_for(call)) continue;
    if (call == "check" && option.group == "rules") continue;  // each level may bring the rest
    const bool lacks_others = std::ranges::none_of(option.needs, has);
    if (has(option.name) && lacks_others && !may_serve_another_call(option, front_end)) refuse_alone(option);
  }
}

GenerateOptions levels_asked(const Settings& settings, const Puzzle& puzzle) {
  GenerateOptions options = settings.options().generate;
  if (settings.has("par")) return options;
  if (puzzle.spec()->pieces.empty()) throw InputError("generate needs a par", Advice{"give {par}"});
  options.par = std::ssize(puzzle.spec()->pieces);
  return options;
}

}  // namespace minflip::detail
