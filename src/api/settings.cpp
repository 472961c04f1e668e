#include "minflip/settings.hpp"

#include <fmt/format.h>

#include "api/option_relations.hpp"
#include "api/option_values.hpp"
#include "api/pack_audit.hpp"
#include "io/import/steps.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/typed_input.hpp"
#include "io/text/allowance.hpp"
#include "io/text/text.hpp"
#include "minflip/front_end.hpp"

namespace minflip {

using namespace detail;

namespace {

void refuse_files(const OptionInfo& option, const Input& value) {
  reading_option(option.name, [&] {
    if (option.kind == OptionInfo::Kind::steps && value.text() != nullptr && !looks_like_steps(*value.text()))
      throw InputError("there are no files here", Advice{"give rows of steps, such as 1 1 0/0 1 1"});
  });
}

bool have_same_rules(const Settings::Given& a, const Settings::Given& b) {
  return std::ranges::all_of(option_table(), [&](const OptionInfo& option) {
    if (!option.is_rule()) return true;
    const auto in_a = a.find(option.name), in_b = b.find(option.name);
    return in_a == a.end() ? in_b == b.end() : in_b != b.end() && in_a->second == in_b->second;
  });
}

Options options_of(const Settings::Given& given) {
  Options options;
  for (const OptionInfo& option : option_table())
    if (const auto found = given.find(option.name); found != given.end() && option.field.store != nullptr)
      option.field.store(options, found->second);
  return options;
}

PackReader reader_of(const Input& pack, const Puzzle& puzzle, const CheckOptions& options, const Limits& limits) {
  if (pack.list() != nullptr) return {pack, puzzle, options, limits};
  if (pack.text() == nullptr) throw InputError("a pack is text or a list of levels, not " + shown(pack));
  return {memory_source(*pack.text()), {}, puzzle, options, limits};
}

// An empty list is a pack with nothing wrong in it, but empty text is more likely a slip.
std::string some_findings(std::string findings, const Limits& limits) {
  if (findings.empty() && (limits.stop == nullptr || !*limits.stop)) throw InputError("there is no level");
  return findings;
}

}  // namespace

Settings Settings::clone() const {
  Settings copy(front_end_);
  copy.given_ = given_;
  copy.options_ = options_;
  copy.puzzle_ = puzzle_;
  return copy;
}

const OptionInfo& Settings::option_named(std::string_view name, std::string_view call) const {
  std::string dashed(name);
  if (front_end_ == FrontEnd::python || front_end_ == FrontEnd::javascript) std::ranges::replace(dashed, '_', '-');
  const auto suits = [&](const OptionInfo& option) {
    return option.is_in(front_end_) && (call.empty() || option.is_for(call));
  };
  const OptionInfo* unsuited = nullptr;
  for (const OptionInfo& option : option_table()) {
    if (option.name != dashed) continue;
    if (suits(option)) return option;
    unsuited = &option;
  }
  if (unsuited != nullptr && unsuited->is_in(front_end_))
    throw InputError(fmt::format("{} has no option {}", call, name));
  if (unsuited != nullptr)
    throw InputError(fmt::format("there is no option {} here{}", quote(name),
                                 front_end_ == FrontEnd::javascript && unsuited->kind == OptionInfo::Kind::path
                                     ? ", as there are no files"
                                     : ""));
  std::vector<std::string_view> names;
  for (const OptionInfo& option : option_table())
    if (suits(option)) names.push_back(option.name);
  throw InputError("there is no option " + quote(name),
                   Advice{fmt::format("did you mean {{{}}}?", nearest(dashed, names))});
}

void Settings::assign(const Given& given, std::string_view call) {
  Given checked;
  for (const auto& [name, value] : given) {
    const OptionInfo& option = option_named(name, call);
    if (value.is_nothing()) continue;
    const Input& stored = checked[std::string(option.name)] = checked_value(option, value);
    if (front_end_ == FrontEnd::javascript) refuse_files(option, stored);
  }
  if (checked == given_ && call == checked_call_) return;
  check_exclusions(checked, front_end_, call);
  check_needs(checked, front_end_, call);

  Options options = options_of(checked);
  options.rules.wiring = options_.rules.wiring;
  options.rules.literal = options_.rules.literal;
  if (!have_same_rules(checked, given_)) forget_puzzle();
  options_ = std::move(options);
  given_ = std::move(checked);
  checked_call_ = call;
}

void Settings::set(std::string_view name, const Input& value) {
  const std::string key(option_named(name).name);
  Given given = given_;
  if (!value.is_nothing() && (key == "puzzle" || key == "rules")) given.erase(key == "puzzle" ? "rules" : "puzzle");
  given[key] = value;
  assign(given);
}

void Settings::set_wiring(Wiring wiring) {
  options_.rules.wiring = std::make_shared<const Wiring>(std::move(wiring));
  forget_puzzle();
}

void Settings::set_literal(bool literal) {
  if (std::exchange(options_.rules.literal, literal) && !literal) forget_puzzle();
}

void Settings::forget_puzzle() {
  puzzle_.reset();
  own_.reset();
}

bool Settings::has(std::string_view name) const { return is_given(given_, name); }

std::string Settings::text(std::string_view name) const {
  if (const auto found = given_.find(name); found != given_.end()) return spelt(found->second);
  return std::string(option_named(name).by_default);
}

const Options& Settings::options_for(std::string_view call) {
  if (call != checked_call_) {
    check_needs(given_, front_end_, call);
    checked_call_ = call;
  }
  return options_;
}

CheckOptions Settings::check_options() const {
  CheckOptions options = options_.check;
  options.rules = options_.rules;
  options.fixed_puzzle = has("puzzle") || has("rules");
  return options;
}

const Puzzle& Settings::puzzle() {
  if (puzzle_) return *puzzle_;
  if (checked_call_.empty()) check_needs(given_, front_end_, "cells");
  if (has("rules")) {
    try {
      return puzzle_.emplace(Puzzle::from_toml(text("rules"), options_.rules));
    } catch (InputError& error) {
      error.set_option("rules");
      throw;
    }
  }
  const std::string name =
      front_end_ == FrontEnd::javascript ? std::string(built_in(text("puzzle"), "").name) : text("puzzle");
  return puzzle_.emplace(Puzzle::load(name, options_.rules, options_.limits));
}

Solver& Settings::solver(const Puzzle& puzzle) {
  std::optional<Solving>& kept = puzzle_ && puzzle_->spec() == puzzle.spec() ? own_ : other_;
  if (!kept || kept->puzzle.spec() != puzzle.spec()) kept = {puzzle, Solver(puzzle)};
  return kept->solver;
}

Position Settings::position(const Input& board, const Limits& limits) {
  const Puzzle& rules = puzzle();
  if (!board.is_nothing()) {
    if (has("fill")) throw InputError("there are two boards", Advice{"give a board or {fill}, not both"});
    BoardEntry entry = read_board(board, *rules.spec(), options_.rules.literal ? Reading::literal : Reading::wary);
    return {entry.puzzle.value_or(rules), std::move(entry.board)};
  }
  if (has("fill")) return {rules, filled(rules, limits)};
  if (rules.spec()->start) return {rules, *rules.spec()->start};
  throw InputError("there is no board, and the puzzle has no start",
                   Advice{front_end_ == FrontEnd::library ? "give one that is not null" : "give a board or {fill}"});
}

Board Settings::filled(const Puzzle& puzzle, const Limits& limits) const {
  return reading_option("fill", [&] { return puzzle.filled(read_state(given_.at("fill"), *puzzle.spec()), limits); });
}

// Only C can come here with one, as its options hold from call to call.
void Settings::warn_of_options_for_solve(const Limits& limits) const {
  for (const OptionInfo& option : option_table())
    if ((option.group == "answer" || option.group == "search") && has(option.name))
      warn(limits, fmt::format("\"{}\" has no effect on levels, as it is only for solving", option.name));
}

Pack Settings::generate(const Limits& limits) {
  options_for("generate");
  GenerateOptions options = levels_asked(*this, puzzle());
  warn_of_options_for_solve(limits);
  if (const auto earlier = given_.find("avoid"); earlier != given_.end() && !earlier->second.empty()) {
    const Puzzle& rules = puzzle();
    options.avoid = reading_option("avoid", [&] {
      PackReader reader = reader_of(earlier->second, rules, options_.check, limits);
      return read_pack_boards(reader, limits);
    });
  }
  return minflip::generate(puzzle(), options, limits);
}

std::string Settings::check(const Input& pack, const Limits& limits, std::function<void(const Finding&)> on_finding) {
  options_for("check");
  warn_of_options_for_solve(limits);
  CheckOptions options = check_options();
  options.on_finding = std::move(on_finding);
  PackReader reader = reader_of(pack, puzzle(), options, limits);
  std::string findings = check_levels(reader, puzzle(), options, limits);
  return pack.list() != nullptr ? findings : some_findings(std::move(findings), limits);
}

std::string Settings::check_file(const std::string& path, const Limits& limits) {
  options_for("check");
  return some_findings(check_pack_file(puzzle(), path, limits, check_options()), limits);
}

}  // namespace minflip
