#include "io/read/level_rules.hpp"

#include <fmt/format.h>

#include "io/import/steps.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/rule_options.hpp"
#include "io/text/text.hpp"
#include "model/move_layout.hpp"

namespace minflip::detail {
namespace {

// A column with blanks in it is often saved with 7.0 or 7E+00 for 7.
std::string plain_number(std::string_view text) {
  std::string_view rest = text;
  const bool is_spelt_out = text.ends_with(".0") || text.find_first_of("eE") != std::string_view::npos;
  const auto number = is_spelt_out ? take_whole_real(rest) : std::nullopt;
  if (!number || !rest.empty()) return std::string(text);
  return text.ends_with(".0") ? std::string(text.substr(0, text.size() - 2)) : std::to_string(*number);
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
  if (key == "rows" || key == "columns") return !whole_number(plain_number(value));
  if (key == "size") return std::ranges::none_of(value, is_digit);
  if (key == "puzzle") return value == object_value || whole_number(plain_number(value));
  if (value == object_value)
    return key == "moves" || key == "rules" || key == "locked" || key == "symbols" || key == "ends" ||
           key == "reversible";
  const auto has = [&](std::string_view part) { return value.find(part) != std::string_view::npos; };
  if (key == "rules")
    return !has("[grid]") && !(has("=") && (has("grid") || has("cells") || has("moves") || has("\n")));
  if (key == "symbols")
    return value == "true" || value == "false" || value == "TRUE" || value == "FALSE" ||
           (value.size() == 1 && is_digit(value[0]));
  if (key == "ends") return is_digit(value.front());
  if (key == "locked")  // also in another language, or as the numbers of cells
    return truth_of(plain_number(value)).has_value() || std::ranges::all_of(value, is_letter) || value == "[]" ||
           (value.starts_with('[') && value.find_first_of("23456789") != std::string_view::npos);
  if (key != "moves" || names_a_file(value)) return false;
  if (is_real(value)) return true;
  std::string_view first = value.substr(std::min(value.find_first_not_of("[\" "), value.size() - 1));
  if (!looks_like_steps(value) || is_letter(take_character(first))) return true;
  if (!value.starts_with('[')) return false;
  // Presses are listed by number or, on a grid, by row and column.
  const bool on_grid = board.find('/') != std::string_view::npos || board.find("],") != std::string_view::npos;
  return value.find_first_of("[\"", 1) == std::string_view::npos ||
         (on_grid && words_of(value.substr(0, value.find(']')), "[,").size() <= 3);
}

// A value of JSON or of a spreadsheet, as the option would have it.
std::string option_text(OptionInfo::Kind kind, std::string value) {
  using enum OptionInfo::Kind;
  if (kind == flag) return plain_number(value);
  if (kind == board)
    for (const auto& [word, digit] : {std::pair<std::string_view, std::string_view>("true", "1"), {"false", "0"}})
      for (std::size_t at = 0; (at = value.find(word, at)) != std::string::npos;) value.replace(at, word.size(), digit);
  if (kind != size && kind != count && kind != counts && kind != words)
    return kind == goal && value.ends_with(".0") ? plain_number(value) : value;
  if (!value.starts_with('[')) return kind == words ? value : plain_number(value);
  std::erase_if(value, [](char byte) { return byte == '[' || byte == ']' || byte == '"'; });
  if (kind == size) std::ranges::replace(value, ',', 'x');
  return value;
}

void set_rule(Options& options, const OptionInfo& option, const std::string& text, const LevelFields& level) {
  reading_option(option.name, [&] {
    if (text == object_value) throw InputError("it cannot be an object");
    if (option.kind == OptionInfo::Kind::path || (option.kind == OptionInfo::Kind::steps && !looks_like_steps(text)))
      refuse_file(text);
  });
  const auto typed = level.typed.find(option.name);
  options.set(option.name, typed != level.typed.end() ? typed->second : Input(option_text(option.kind, text)));
}

}  // namespace

Puzzle LevelRules::build(const LevelFields::Rules& keys, const LevelFields& level) const {
  Options own;
  for (const OptionInfo& option : option_table())
    if (const auto found = keys.find(option.name); found != keys.end() && option.field.store != nullptr)
      set_rule(own, option, found->second, level);

  if (const auto rows = keys.find("rows"); rows != keys.end()) {
    const std::string size = plain_number(rows->second) + 'x' + plain_number(keys.at("columns"));
    if (!own.rules.size.empty() && parse_size(own.rules.size) != parse_size(size))
      throw InputError("its size is " + quote(own.rules.size) + ", but its rows and columns are " + size);
    own.rules.size = size;
  }

  RuleOptions options = overlaid(own.rules, options_.rules);
  const bool is_rewired = !options_.rules.moves.empty() || !options_.rules.graph.empty() || options_.rules.wiring;
  if (is_rewired) {  // they are in the pack's puzzle already
    options.graph.clear();
    options.moves = {};
    options.wiring.reset();
  }
  const auto name = keys.find("puzzle"), text = keys.find("rules");
  if (name != keys.end() && text != keys.end()) throw InputError("a level has 'puzzle' or 'rules', but not both");
  if (name != keys.end() && !options_.fixed_puzzle && names_a_file(name->second)) refuse_file(name->second);
  const Spec& pack = *puzzle_.spec();
  Spec spec;
  if (options_.fixed_puzzle || (name == keys.end() && text == keys.end())) {
    spec = pack;
    if (!options_.fixed_puzzle) options = with_states_of_symbols(options);
  } else {
    spec = name != keys.end() ? read_puzzle(std::string(built_in(name->second, "").name), options, limits_)
                              : read_puzzle_file(memory_source(text->second), "rules", options, limits_);
    if (is_rewired) rewire(spec, {pack.title, pack.rows, pack.columns, pack.cell_names, pack.moves});
  }
  apply_options(spec, options, limits_);
  return Puzzle(std::make_shared<const Spec>(std::move(spec)));
}

const std::optional<Puzzle>& LevelRules::of(const LevelFields& level, LevelKeys& keys) {
  if (level.rules == last_keys_) return last_;
  LevelFields::Rules read;
  for (const auto& [key, value] : level.rules) {
    if (value.empty()) continue;
    if (means_something_else(key, value, level.board)) {
      keys.leave_unread(key);
    } else {
      read.emplace(key, value);
    }
  }
  if (read.contains("rows") != read.contains("columns")) {
    const std::string_view lone = read.contains("rows") ? "rows" : "columns";
    keys.leave_unread(lone);
    read.erase(lone);
  }
  doubtful_ = {};
  for (const std::string_view key : {"ends", "locked", "symbols", "moves"})
    if (read.contains(key)) doubtful_ = key;
  if (read != last_keys_) {
    last_keys_.clear();  // in case it throws
    last_.reset();
    last_ = read.empty() ? std::nullopt : std::optional(build(read, level));
    last_keys_ = std::move(read);
  }
  return last_;
}

Advice LevelRules::advice() const {
  if (doubtful_.empty()) return {};
  return {fmt::format("if '{0}' means something else in this pack, {{key={0}=}} leaves it unread", doubtful_)};
}

}  // namespace minflip::detail
