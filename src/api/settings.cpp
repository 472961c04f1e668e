// Options that come as text from another language, and the puzzle that they describe.
#include <fmt/format.h>

#include "io/read/allowance.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/read/steps.hpp"
#include "io/text/text.hpp"
#include "io/write/wording.hpp"
#include "minflip/front_end.hpp"

namespace minflip {

using namespace detail;

namespace {

// Those that the command line takes as files, and so are not in its table.
constexpr std::array<OptionInfo, 3> own_options = {{{"rules", "puzzle"}, {"rules", "rules"}, {"generate", "avoid"}}};

const OptionInfo& option_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const std::span<const OptionInfo> table : {option_table(), std::span<const OptionInfo>(own_options)})
    for (const OptionInfo& option : table) {
      if (option.name == name) return option;
      names.push_back(option.name);
    }
  throw InputError(fmt::format("there is no option {}; did you mean {}?", quote(name), nearest(name, names)));
}

void read_setting(Options& options, const OptionInfo& option, const std::string& text, bool reads_files) {
  if (option.name != "rules" && option.name != "avoid" && text.find('\0') != std::string::npos)
    throw InputError("its value holds a NUL");
  if (text.empty() && option.name != "avoid") throw InputError("its value is empty");
  if (option.read == nullptr) return;
  if (!reads_files && option.kind == OptionInfo::Kind::path)
    throw InputError("there are no files here; for other wiring, give moves or rules");
  if (!reads_files && option.name == "moves" && !looks_like_steps(text))
    throw InputError("give rows of steps, such as 1 1 0/0 1 1");
  if (option.kind != OptionInfo::Kind::flag) return options.set(option.name, text);
  const std::optional<bool> on = truth_of(text);
  if (!on) throw InputError(quote(text) + " is neither true nor false");
  if (*on || option.group == "rules") options.set(option.name, *on ? "" : "false");
}

Settings::Texts rules_among(Settings::Texts texts) {
  std::erase_if(texts, [](const auto& each) {
    const std::string_view group = option_named(each.first).group;
    return group != "rules" && group != "graph";
  });
  return texts;
}

}  // namespace

void Settings::assign(Texts texts) {
  if (texts == texts_) return;
  Options options;
  for (const auto& [name, text] : texts) {
    const OptionInfo& option = option_named(name);
    placing(name, 0, [&] { read_setting(options, option, text, reads_files_); });
  }
  if (texts.contains("puzzle") && texts.contains("rules")) throw InputError("give puzzle or rules, not both");
  if (rules_among(texts) != rules_among(texts_)) prepared_.reset();
  options_ = std::move(options);
  texts_ = std::move(texts);
}

void Settings::set(std::string_view name, std::optional<std::string> text) {
  Texts texts = texts_;
  const std::string key(option_named(name).name);
  texts.erase(key);
  if (text && (key == "puzzle" || key == "rules")) texts.erase(key == "puzzle" ? "rules" : "puzzle");
  if (text) texts.emplace(key, std::move(*text));
  assign(std::move(texts));
}

void Settings::prepare() {
  const auto name = texts_.find("puzzle"), file = texts_.find("rules");
  std::optional<Puzzle> puzzle;
  if (file != texts_.end()) {
    placing("rules", 0, [&] { puzzle = Puzzle::from_toml(file->second, options_.rules); });
  } else {
    const std::string chosen = name != texts_.end() ? name->second : "lights-out";
    puzzle =
        Puzzle::load(reads_files_ ? chosen : std::string(built_in(chosen, "").name), options_.rules, options_.limits);
  }
  prepared_ = {*puzzle, Solver(*puzzle)};
}

void Settings::warn_if_flat(const Board& board, const Limits& limits) {
  if (const std::string note = flat_board_note(*puzzle().spec(), board); !note.empty()) warn(limits, note);
}

CheckOptions Settings::pack_options() const {
  CheckOptions options = options_.check;
  options.rules = options_.rules;
  options.fixed_puzzle = texts_.contains("puzzle") || texts_.contains("rules");
  return options;
}

Pack Settings::generate(const Limits& limits) {
  if (!texts_.contains("par")) throw InputError("levels need a par: set the option par");
  GenerateOptions options = options_.generate;
  if (const auto earlier = texts_.find("avoid"); earlier != texts_.end() && !earlier->second.empty())
    options.avoid = pack_boards(puzzle(), earlier->second, limits, pack_options());
  return minflip::generate(puzzle(), options, limits);
}

std::string Settings::check(std::string_view pack, const Limits& limits,
                            std::function<void(const Finding&)> on_finding) {
  CheckOptions options = pack_options();
  options.on_finding = std::move(on_finding);
  std::string findings = check_pack(puzzle(), pack, limits, options);
  if (findings.empty() && (limits.stop == nullptr || !*limits.stop)) throw InputError("there is no level");
  return findings;
}

}  // namespace minflip
