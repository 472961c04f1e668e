// The command line's grammar, and the only file that knows CLI11.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <sstream>

#include "commands.hpp"
#include "io/read/rule_words.hpp"
#include "io/text/text.hpp"

namespace minflip::cli {
namespace {

using CLI::App;
using CLI::Option;

constexpr std::size_t help_indent = 28, help_width = 100;

constexpr const char* main_examples = R"(Examples:
  minflip solve --board 010/110/011             the fewest presses that put these lights out
  minflip solve --puzzle flip-game boards.txt   every board in a file, by a built-in puzzle's rules
  minflip solve --size 19 --fill 1 --json       19x19 with every light on, for a script
  minflip read screenshot.png | minflip solve   the same for the board in a picture
  minflip puzzles turning-cubes > my.toml       a puzzle file to edit and give to --puzzle
  minflip generate --par 7 --count 10           ten new levels that take exactly 7 presses
  minflip check pack.csv                        a pack's unsolvable levels, wrong pars and duplicates
  minflip analyze --size 4                      how many boards are solvable, and how hard they get
  minflip judge poj1753 < input.txt             a contest problem, in its exact format

minflip finds the fewest presses for a toggle puzzle, proved, or proves that there is no solution.
)";

constexpr const char* exit_statuses =
    R"(Exit status: 0 all answered; 1 a board is unsolvable, a pack has a fault, or no board has that par;
2 bad input or usage; 3 a limit or a signal ended the work early; 4 a fault in minflip.)";

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(help_indent); }

  std::string make_option_name(const Option* option, bool is_positional) const override {
    return is_positional ? option->get_name(true, false) : option->get_name(false, true);
  }
  std::string make_option_opts(const Option* option) const override {
    return option->get_positional() || option->get_type_name().empty() ? "" : ' ' + option->get_type_name();
  }
  std::string make_option_desc(const Option* option) const override {
    std::string text;
    for (const std::string& line : detail::wrapped(option->get_description(), help_width - help_indent))
      text.append(text.empty() ? "" : "\n").append(line);
    return text;
  }
};

std::string help_of(const OptionInfo& option) {
  std::string help = full_help(option);
  std::vector<std::string> needs;
  for (const std::string_view other : option.needs) needs.push_back("--" + std::string(other));
  if (!needs.empty()) help += ". With " + detail::listed(needs, " or ");
  return help;
}

std::string heading_of(std::string_view group) {
  return static_cast<char>(group.front() - 'a' + 'A') + std::string(group.substr(1));
}

bool takes(const CommandInfo& command, const OptionInfo& option) {
  return option.is_in(FrontEnd::command) && option.is_for(command.name);
}

// CLI11 only sorts the words. Settings reads every value, a flag's too.
void add_options(App& app, const CommandInfo& command) {
  for (const OptionInfo& info : option_table()) {
    if (!takes(command, info)) continue;
    const std::string name = "--" + std::string(info.name), help = help_of(info);
    Option* option = info.kind == OptionInfo::Kind::flag
                         ? app.add_flag(name, help)
                         : app.add_option(name, CLI::callback_t(), help)->type_name(std::string(info.value));
    option->group(heading_of(info.group))->take_all();
  }
}

std::string description_of(const CommandInfo& command) {
  std::string text = "Examples:\n";
  std::istringstream examples{std::string(command.examples)};
  for (std::string line; std::getline(examples, line);) text.append("  ").append(line) += '\n';
  text += '\n';
  for (const std::string& line : detail::wrapped(command.description, help_width)) text.append(line) += '\n';
  return text;
}

void add_command(App& main, const CommandInfo& command) {
  App& app = *main.add_subcommand(std::string(command.name), std::string(command.summary));
  if (!command.operand.empty()) {
    Option* operand =
        app.add_option(std::string(command.operand), CLI::callback_t(), std::string(command.operand_help));
    if (command.takes_several) operand->expected(1, -1)->allow_extra_args();
  }
  app.preparse_callback([&app, &command](std::size_t /*left*/) {
    app.description(description_of(command));
    add_options(app, command);
  });
}

Settings::Given given_options(const App& app, const CommandInfo& command) {
  Settings::Given given;
  for (const OptionInfo& info : option_table()) {
    if (!takes(command, info)) continue;
    const std::string name(info.name);
    const CLI::results_t& texts = app.get_option("--" + name)->results();
    if (texts.empty()) continue;
    const bool repeats_a_flag =
        info.kind == OptionInfo::Kind::flag && std::ranges::count(texts, texts.front()) == std::ssize(texts);
    if (texts.size() == 1 || repeats_a_flag) {
      given[name] = texts.front();
    } else if (info.kind == OptionInfo::Kind::keys) {
      given[name] = Input::List(texts.begin(), texts.end());
    } else {
      throw InputError("--" + name + " is given more than once");
    }
  }
  return given;
}

// CLI11 would take "--wrap=" for "--wrap", and give "--size=" the next word.
void refuse_empty_values(std::span<char*> words) {
  for (const std::string_view word : words) {
    if (word == "--") return;
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      throw InputError("its value is empty", detail::printable(word.substr(0, word.size() - 1)));
  }
}

Arguments arguments_of(const App& app) {
  const CommandInfo& command = *std::ranges::find(command_table(), app.get_name(), &CommandInfo::name);
  Arguments arguments{.command = command.run};
  if (!command.operand.empty()) arguments.operands = app.get_option(std::string(command.operand))->results();
  if (std::ranges::count(arguments.operands, "") != 0)
    throw InputError("its value is empty", std::string(command.operand));
  Settings& settings = arguments.settings;
  settings.assign(given_options(app, command), command.name);
  if (settings.has("board") && !arguments.operands.empty())
    throw InputError("--board takes one word, and no file beside it; put / between rows, as in 010/110/011");
  if (settings.has("fill") && !arguments.operands.empty())
    throw InputError("--fill makes the board, so it takes no file beside it");
  if (settings.has("sizes")) arguments.sides = detail::parse_range(settings.text("sizes"));
  arguments.json = settings.has("json");
  arguments.csv = settings.has("csv");
  arguments.svg = settings.text("svg");
  return arguments;
}

// Says which command or option a word that nothing took was perhaps meant to be.
std::string stray_word(const App& main, const std::string& word) {
  const std::vector<App*> given = main.get_subcommands();
  std::vector<std::string> names;
  if (word == "help") return "there is no command 'help'; did you mean --help?";
  if (given.empty()) {
    for (const App* command : main.get_subcommands({})) names.push_back(command->get_name());
    if (word.starts_with('-'))
      return fmt::format("{} needs a command before it: {}", detail::quote(word), detail::listed(names, " or "));
  } else {
    if (!word.starts_with('-'))
      return fmt::format("{} is one word too many for {}{}", detail::quote(word), given[0]->get_name(),
                         given[0]->get_name() == "judge" ? "; put < before the name of an input file" : "");
    for (const Option* option : std::as_const(*given[0]).get_options())
      if (option->nonpositional()) names.push_back(option->get_name());
    if (std::ranges::count(names, word) != 0) return fmt::format("{} belongs after the command", detail::quote(word));
  }
  return fmt::format("there is no {} {}; did you mean {}?", given.empty() ? "command" : "option", detail::quote(word),
                     detail::nearest(word.substr(0, word.find('=')), {names.begin(), names.end()}));
}

std::string help_text(const App& app) {
  std::string text = app.help();
  for (std::size_t at = 0; (at = text.find("\n\n\n", at)) != std::string::npos;) text.erase(at, 1);
  return text;
}

void print_word(const Arguments& arguments, Session& session) { session.out() << arguments.operands.front(); }

Arguments printing(std::string text) { return {.command = print_word, .operands = {std::move(text)}}; }

}  // namespace

std::string full_help(const OptionInfo& option) {
  std::string help(option.help);
  if (!option.choices.empty()) help += ": " + detail::listed({option.choices.begin(), option.choices.end()}, " or ");
  if (option.kind == OptionInfo::Kind::counts) help += fmt::format(", from {} to {}", option.least, option.most);
  if (!option.by_default.empty()) help += fmt::format(" (default {})", option.by_default);
  return help;
}

Arguments parse_arguments(int argc, char** argv) {
  if (argc == 2 && argv[1] == std::string_view("--print-tables")) return printing(tables_as_json());
  refuse_empty_values({argv, static_cast<std::size_t>(argc)});
  App app(main_examples, "minflip");
  app.formatter(std::make_shared<HelpFormatter>());
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Arguments");
  app.allow_windows_style_options(false);  // /tmp/boards.txt is a file there too
  app.group("Commands");
  app.footer(exit_statuses);
  app.require_subcommand(0, 1);
  app.set_help_flag("-h,--help", "Show this help, or a command's");
  app.set_version_flag("--version", fmt::format("minflip {}\n", version()), "Show the version");
  for (const CommandInfo& command : command_table()) add_command(app, command);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return printing(help_text(app));
  } catch (const CLI::CallForVersion& request) {
    return printing(request.what());
  } catch (const CLI::ParseError& error) {
    const std::vector<std::string> strays = app.remaining(true);
    // The value of an unknown option passes for a file, and may so cause another error.
    if (const auto option = std::ranges::find_if(
            strays, [](const std::string& word) { return word.size() > 1 && word.starts_with('-') && word != "--"; });
        option != strays.end())
      throw InputError(stray_word(app, *option));
    throw InputError(strays.empty() ? fmt::format("{}; see --help", error.what()) : stray_word(app, strays.front()));
  }
  if (app.get_subcommands().empty())
    throw InputError("give a command, as in 'minflip solve --board 010/110/011'; see --help");
  return arguments_of(*app.get_subcommands().front());
}

}  // namespace minflip::cli
