#include "io/read/level_rules.hpp"

#include "io/read/rule_options.hpp"
#include "io/read/steps.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

std::optional<bool> truth_of(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return std::nullopt;
}

bool names_a_file(std::string_view text) {
  return words_of(text).size() == 1 && text.find('.') != std::string_view::npos && !looks_like_steps(text);
}

// Games use some of these names for other things, such as a count of moves or the presses of a solution.
bool means_something_else(std::string_view key, std::string_view value, std::string_view board) {
  if (key == "rules")
    return value.find('=') == std::string_view::npos && value.find("[grid]") == std::string_view::npos;
  if (key == "locked") return truth_of(value).has_value();
  if (key != "moves" || names_a_file(value)) return false;
  std::string_view rest = value;
  if (take_real(rest) && rest.empty()) return true;
  const bool is_list = value.starts_with('['), holds_rows = value.find_first_of("[\"", 1) != std::string_view::npos;
  const bool on_grid = board.find('/') != std::string_view::npos || board.find("],") != std::string_view::npos;
  std::string_view first = value.substr(std::min(value.find_first_not_of("[\" "), value.size() - 1));
  return !looks_like_steps(value) || is_letter(take_character(first)) || (is_list && (!holds_rows || on_grid));
}

// A list of JSON, as the option would have it.
std::string option_text(std::string_view key, const std::string& value) {
  if (!value.starts_with('[') || (key != "size" && key != "states" && key != "press" && key != "symbols")) return value;
  std::string text;
  for (const std::string_view item : words_of(value, "[],\""))
    text.append(text.empty() ? "" : key == "size" ? "x" : ",").append(item);
  return text;
}

}  // namespace

Puzzle LevelRules::build(const LevelFields::Rules& keys) const {
  Options own;
  std::vector<std::string_view> turned_off;
  for (const OptionInfo& option : option_table()) {
    const auto found = keys.find(option.name);
    if (found == keys.end()) continue;
    const std::string& value = found->second;
    try {
      if (option.kind == OptionInfo::Kind::path || (option.name == "moves" && !looks_like_steps(value)))
        throw InputError(
            quote(value) +
            " would be a file, and a level names none; give the rules themselves, or pass the file as an option");
      if (option.kind != OptionInfo::Kind::flag) {
        own.set(option.name, option_text(option.name, value));
      } else if (const std::optional<bool> on = truth_of(value); !on) {
        throw InputError(quote(value) + " is neither true nor false");
      } else if (*on) {
        own.set(option.name);
      } else {
        turned_off.push_back(option.name);
      }
    } catch (const InputError& error) {
      throw InputError(error.what(), std::string(option.name));
    }
  }

  RuleOptions options = overlaid(own.rules, options_.rules);
  const auto name = keys.find("puzzle"), text = keys.find("rules");
  if (name != keys.end() && text != keys.end()) throw InputError("a level has 'puzzle' or 'rules', but not both");
  Spec spec;
  if (!options_.fixed_puzzle && (name != keys.end() || text != keys.end())) {
    spec = *(name != keys.end() ? Puzzle::built_in(name->second, options) : Puzzle::from_toml(text->second, options))
                .spec();
  } else {
    options.graph.clear();  // these two are in the puzzle already
    if (!options_.rules.moves.empty() || !options_.rules.graph.empty()) options.moves.clear();
    spec = *puzzle_.spec();
    apply_options(spec, options_.fixed_puzzle ? options : with_states_of_symbols(options));
  }
  for (const std::string_view flag : turned_off)
    (flag == "wrap" ? spec.wrap : spec.reversible) = flag == "wrap" ? options.wrap : options.reversible;
  return Puzzle(std::make_shared<const Spec>(std::move(spec)));
}

std::optional<Puzzle> LevelRules::of(const LevelFields& level) {
  if (level.rules.empty()) return std::nullopt;
  LevelFields::Rules keys = level.rules;
  std::erase_if(keys, [&](const auto& key) {
    return key.second.empty() || means_something_else(key.first, key.second, level.board);
  });
  if (keys.empty()) return std::nullopt;
  if (keys != last_keys_) {
    last_ = build(keys);
    last_keys_ = std::move(keys);
  }
  return last_;
}

}  // namespace minflip::detail
