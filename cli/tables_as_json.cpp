#include <fmt/format.h>

#include "commands.hpp"
#include "io/text/text.hpp"

namespace minflip::cli {
namespace {

using detail::json_string;

// In the order of their enums.
constexpr std::array kind_names = {"flag",   "count", "text",   "path",    "yes_no", "choice", "words",
                                   "counts", "size",  "range",  "seconds", "bytes",  "state",  "board",
                                   "goal",   "steps", "pieces", "keys",    "puzzle", "toml",   "pack"};
static_assert(kind_names.size() == static_cast<std::size_t>(OptionInfo::Kind::pack) + 1);
constexpr std::array front_end_names = {"command", "library", "python", "javascript"};

template <typename Items, typename Write>
std::string json_list(const Items& items, Write write) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto& item : items) texts.push_back(write(item));
  return '[' + detail::listed(texts, ", ") + ']';
}

std::string json_names(const OptionInfo::Names& names) {
  return json_list(names, [](std::string_view name) { return json_string(name); });
}

std::string command_json(const CommandInfo& command) {
  return fmt::format(
      R"({{"name": {}, "summary": {}, "examples": {}, "description": {}, "operand": {}, "operand_help": {}, )"
      R"("takes_several": {}}})",
      json_string(command.name), json_string(command.summary), json_string(command.examples),
      json_string(command.description), json_string(command.operand), json_string(command.operand_help),
      command.takes_several);
}

std::string option_json(const OptionInfo& option) {
  OptionInfo::Names front_ends;
  for (std::size_t index = 0; index < front_end_names.size(); index++)
    if (option.is_in(static_cast<FrontEnd>(index))) front_ends.emplace_back(front_end_names[index]);
  return fmt::format(
      R"({{"name": {}, "kind": "{}", "value": {}, "help": {}, "default": {}, "least": {}, "most": {}, "choices": {}, )"
      R"("needs": {}, "excludes": {}, "front_ends": {}, "calls": {}, "group": {}, "full_help": {}}})",
      json_string(option.name), kind_names[static_cast<std::size_t>(option.kind)], json_string(option.value),
      json_string(option.help), json_string(option.by_default), option.least, option.most, json_names(option.choices),
      json_names(option.needs), json_names(option.excludes), json_names(front_ends), json_names(option.calls),
      json_string(option.group), json_string(full_help(option)));
}

}  // namespace

std::string tables_as_json() {
  return fmt::format("{{\"commands\": {}, \"options\": {}}}\n", json_list(command_table(), command_json),
                     json_list(option_table(), option_json));
}

}  // namespace minflip::cli
