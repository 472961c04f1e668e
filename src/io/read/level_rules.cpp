#include "io/read/level_rules.hpp"

#include "io/read/rule_options.hpp"
#include "io/read/steps.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

// A column with blanks in it is often saved with 7.0 for 7.
std::string plain_number(std::string_view text) {
  return std::string(
      text.ends_with(".0") && whole_number(text.substr(0, text.size() - 2)) ? text.substr(0, text.size() - 2) : text);
}

std::optional<bool> truth_of(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return std::nullopt;
}

bool names_a_file(std::string_view text) {
  return words_of(text).size() == 1 && text.find('.') != std::string_view::npos && !looks_like_steps(text);
}

[[noreturn]] void refuse_file(std::string_view path) {
  throw InputError(
      quote(path) +
      " would be a file, and a level names none; give the rules themselves, or pass the file as an option");
}

// Games use some of these names for other things, such as a count of moves or the presses of a solution.
bool means_something_else(std::string_view key, std::string_view value, std::string_view board) {
  if (value == object_value)
    return key == "moves" || key == "rules" || key == "locked" || key == "symbols" || key == "ends" ||
           key == "reversible";
  if (key == "rules")
    return value.find('=') == std::string_view::npos && value.find("[grid]") == std::string_view::npos;
  if (key == "locked") return truth_of(plain_number(value)).has_value();
  if (key != "moves" || names_a_file(value)) return false;
  if (std::string_view rest = value; take_real(rest) && rest.empty()) return true;
  std::string_view first = value.substr(std::min(value.find_first_not_of("[\" "), value.size() - 1));
  if (!looks_like_steps(value) || is_letter(take_character(first))) return true;
  if (!value.starts_with('[')) return false;
  // Presses are listed by number or, on a grid, by row and column.
  const bool on_grid = board.find('/') != std::string_view::npos || board.find("],") != std::string_view::npos;
  return value.find_first_of("[\"", 1) == std::string_view::npos ||
         (on_grid && words_of(value.substr(0, value.find(']')), "[,").size() <= 3);
}

// A value of JSON or of a spreadsheet, as the option would have it.
std::string option_text(std::string_view key, std::string value) {
  if (key == "locked")
    for (const auto& [word, digit] : {std::pair<std::string_view, std::string_view>("true", "1"), {"false", "0"}})
      for (std::size_t at = 0; (at = value.find(word, at)) != std::string::npos;) value.replace(at, word.size(), digit);
  if (key != "size" && key != "states" && key != "press" && key != "symbols")
    return key == "goal" ? plain_number(value) : value;
  if (!value.starts_with('[')) return key == "symbols" ? value : plain_number(value);
  std::erase_if(value, [](char byte) { return byte == '[' || byte == ']' || byte == '"'; });
  if (key == "size") std::ranges::replace(value, ',', 'x');
  return value;
}

}  // namespace

Puzzle LevelRules::build(const LevelFields::Rules& keys) const {
  Options own;
  for (const OptionInfo& option : option_table()) {
    const auto found = keys.find(option.name);
    if (found == keys.end()) continue;
    const std::string& value = found->second;
    try {
      if (value == object_value) throw InputError("it cannot be an object");
      if (option.kind == OptionInfo::Kind::path || (option.name == "moves" && !looks_like_steps(value)))
        refuse_file(value);
      const std::optional<bool> on = truth_of(plain_number(value));
      if (option.kind == OptionInfo::Kind::flag && !on) throw InputError(quote(value) + " is neither true nor false");
      own.set(option.name, option.kind != OptionInfo::Kind::flag ? option_text(option.name, value)
                           : *on                                 ? ""
                                                                 : "false");
    } catch (const InputError& error) {
      throw InputError(error.what(), std::string(option.name));
    }
  }

  RuleOptions options = overlaid(own.rules, options_.rules);
  const auto name = keys.find("puzzle"), text = keys.find("rules");
  if (name != keys.end() && text != keys.end()) throw InputError("a level has 'puzzle' or 'rules', but not both");
  if (name != keys.end() && !options_.fixed_puzzle && names_a_file(name->second)) refuse_file(name->second);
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
  if (keys.contains("wrap")) spec.wrap = options.wrap;  // an option cannot part the edges, but a level can
  return Puzzle(std::make_shared<const Spec>(std::move(spec)));
}

std::optional<Puzzle> LevelRules::of(const LevelFields& level) {
  LevelFields::Rules keys;
  for (const auto& [key, value] : level.rules) {
    if (value.empty()) continue;
    if (means_something_else(key, value, level.board)) {
      unread_.insert(key);
    } else {
      keys.emplace(key, value);
    }
  }
  if (keys.empty()) return std::nullopt;
  if (keys != last_keys_) {
    last_ = build(keys);
    last_keys_ = std::move(keys);
  }
  return last_;
}

}  // namespace minflip::detail
