#include "io/read/level_rules.hpp"

#include <fmt/format.h>

#include "io/import/level_values.hpp"
#include "io/import/steps.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/rule_options.hpp"
#include "io/text/text.hpp"
#include "model/move_layout.hpp"

namespace minflip::detail {
namespace {

[[noreturn]] void refuse_file(std::string_view path) {
  throw InputError(
      quote(path) +
      " would be a file, and a level names none; give the rules themselves, or pass the file as an option");
}

void set_rule(Options& options, const OptionInfo& option, const std::string& text, const LevelFields& level) {
  reading_option(option.name, [&] {
    if (text == object_value) throw InputError("it cannot be an object");
    const bool is_steps = option.kind == OptionInfo::Kind::steps;
    if (option.kind == OptionInfo::Kind::path || (is_steps && names_a_file(text))) refuse_file(text);
    if (is_steps && !looks_like_steps(text))
      throw InputError(quote(text) + " is not rows of numbers, such as 1 1 0/0 1 1");
  });
  const auto typed = level.typed.find(option.name);
  options.set(option.name, typed != level.typed.end() ? typed->second : Input(option_text(option.kind, text)));
}

Advice advice_on(const LevelFields::Rules& read, const LevelFields& level, const LevelKeys& keys, bool lacks_format) {
  constexpr auto often_others = std::to_array<std::string_view>({"ends", "locked", "symbols", "moves", "pieces"});
  std::string text;
  const auto add = [&](std::string_view more) { text.append(text.empty() ? "" : "; ").append(more); };
  if (lacks_format && read.contains("moves") && !read.contains("moves-format"))
    add("if its moves are not a row of steps for each, give {moves-format}");
  for (const auto& [key, value] : read) {
    const bool is_shared = !level.rules.contains(key);
    if (!keys.is_named(key) && (is_shared || std::ranges::count(often_others, key) != 0))
      add(fmt::format("if '{0}'{1} means something else, {{key={0}=}} leaves it unread", key,
                      is_shared ? " beside the list" : ""));
  }
  return {text};
}

}  // namespace

Puzzle LevelRules::build(const LevelFields::Rules& keys, const LevelFields& level, bool literal) const {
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
  options.literal = literal;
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

LevelFields::Rules LevelRules::readable(const LevelFields::Rules& rules, const LevelFields& level,
                                        LevelKeys& keys) const {
  const bool has_moves =
      keys.is_named("moves") || !options_.rules.moves_format.empty() || level.has({LevelKey::rule, "moves-format"});
  LevelFields::Rules read;
  for (const auto& [key, value] : rules) {
    if (value.empty()) continue;
    const bool is_meant = (key == "moves" && has_moves) || (key == "pieces" && keys.is_named(key));
    if (is_meant || !means_something_else(key, value, level.board)) {
      read.emplace(key, value);
    } else {
      keys.leave_unread(key, quote(value) + " has another form");
    }
  }
  return read;
}

const std::optional<Puzzle>& LevelRules::of(LevelFields& level, LevelKeys& keys) {
  if (level.rules == last_keys_ && !level.shared_rules) return last_;
  LevelFields::Rules read = readable(level.rules, level, keys);
  if (level.shared_rules) inherit_rules(read, readable(*level.shared_rules, level, keys));
  if (read.contains("rows") != read.contains("columns")) {
    const std::string_view lone = read.contains("rows") ? "rows" : "columns";
    keys.leave_unread(lone, "a size needs both rows and columns");
    read.erase(lone);
  }
  for (const auto& [key, value] : level.rules)
    if (is_real(value) && (!read.contains(key) || read[key] != value))
      level.unread_numbers.push_back(keys.spelling_of(key));
  if (read != last_keys_) {
    advice_ = advice_on(read, level, keys, options_.rules.moves_format.empty());
    last_keys_.clear();  // in case it throws
    last_.reset();
    const bool literal = !keys.is_named("moves") && !keys.is_named("goal") && !keys.is_named("locked");
    last_ = read.empty() ? std::nullopt : std::optional(build(read, level, literal));
    last_keys_ = std::move(read);
  }
  return last_;
}

}  // namespace minflip::detail
