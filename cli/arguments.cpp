// The command line's grammar, and the only file that knows CLI11.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "commands.hpp"
#include "io/read/rule_options.hpp"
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

constexpr const char* solve_examples = R"(Examples:
  minflip solve --board 010/110/011
  minflip solve --puzzle flip-game --board bwwb/bbwb/bwwb/bwww --svg answer.svg
  minflip solve --states 3 --goal uniform boards.txt
  minflip solve --moves "1 1 0/0 1 1/0 0 1" --states 7 --ends stop --reversible --goal 3 --board 060
  minflip solve --press hex --board 110/1110/01000/0000/000
  minflip solve --size 159 --fill 1 --time-limit 10
  minflip solve --fill 1 --sizes 1..30 --csv

Finds the fewest presses for each board. A board has one row a line, or / between rows, and a blank
line goes between boards. _ is a hole. A game ID of Simon Tatham's Flip is a board too.
)";

constexpr const char* analyze_examples = R"(Examples:
  minflip analyze
  minflip analyze --puzzle lights-out-2000 --svg chart.svg
  minflip analyze --size 1999 --quick
  minflip analyze --sizes 1..30 --csv
  geng -c 6 | minflip analyze --graph - --csv

Tells how many boards are solvable, which presses change nothing, and how many boards have each par.
)";

constexpr const char* generate_examples = R"(Examples:
  minflip generate --par 7
  minflip generate --par 3..15 --count 100 --seed 42 --json > pack.jsonl
  minflip generate --size 7 --par 10 --count 12 --unique --svg sheet.svg
  minflip generate --par 9 --count 10 --avoid pack.jsonl --json >> pack.jsonl

Makes boards whose fewest presses are exactly the par, no two alike under a turn or a mirror.
)";

constexpr const char* check_examples = R"(Examples:
  minflip check pack.jsonl
  minflip check --puzzle flip-game levels.csv --csv > report.csv
  minflip check --key par=MinMoves,board=start --unique stages.json

Finds a pack's unsolvable levels, wrong pars and duplicates. A pack is plain boards, or JSON Lines, a
JSON array or CSV with the fields name, board and par, and perhaps presses and rules.
)";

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

void naming(const std::string& name, const std::function<void()>& take) {
  try {
    take();
  } catch (const InputError& error) {
    throw InputError(error.what(), name);
  }
}

/// An option with a value that is not empty. What `take` throws is prefixed with the option's name.
Option* add_value(App& app, const std::string& name, const std::string& value, const std::string& help,
                  std::function<void(const std::string&)> take) {
  const auto checked = [name, take = std::move(take)](const CLI::results_t& texts) {
    naming(name, [&] {
      for (const std::string& text : texts) {
        if (text.empty()) throw InputError("its value is empty");
        take(text);
      }
    });
    return true;
  };
  return app.add_option(name, checked, help)->type_name(value);
}

Option* add_text(App& app, const std::string& name, const std::string& value, const std::string& help,
                 std::string& target) {
  return add_value(app, name, value, help, [&target](const std::string& text) { target = text; });
}

/// Options added from now on are listed under this heading.
void start_group(App& app, const std::string& heading) { app.option_defaults()->group(heading); }

/// Adds one group of the library's table.
void add_options(App& app, std::string_view group, Arguments& arguments) {
  for (const OptionInfo& info : option_table()) {
    if (info.group != group) continue;
    const auto set = [&arguments, &info](const std::string& text) {
      arguments.options.set(info.name, text);
      arguments.given.insert(info.name);
      arguments.overrides_rules = arguments.overrides_rules || info.group == "rules";
    };
    const std::string name = "--" + std::string(info.name), help(info.help);
    const auto set_flag = [set, name, &info](std::int64_t count) {  // --flag=false counts below 1
      if (count > 0 || info.group == "rules") naming(name, [&] { set(count > 0 ? "" : "false"); });
    };
    Option* option = info.kind == OptionInfo::Kind::flag ? app.add_flag_function(name, set_flag, help)
                                                         : add_value(app, name, std::string(info.value), help, set);
    if (info.name == "key") option->take_all();
    if (!info.needs.empty()) option->needs("--" + std::string(info.needs));
  }
}

void add_rule_options(App& app, Arguments& arguments) {
  start_group(app, "Rules");
  add_text(app, "--puzzle", "NAME|FILE",
           "A built-in puzzle (default lights-out) or a TOML file. The options below override it", arguments.puzzle);
  add_options(app, "rules", arguments);
  add_options(app, "graph", arguments);
}

void add_work_options(App& app, Arguments& arguments) {
  start_group(app, "Work");
  add_options(app, "limits", arguments);
  app.add_flag("--verbose", arguments.verbose, "Name the method and the instruction set, on standard error");
  add_text(app, "--simd", "NAME", "Force an instruction set, for tests", arguments.simd);
}

Option* add_sizes(App& app, const std::string& help, Arguments& arguments) {
  return add_value(app, "--sizes", "LOW..HIGH", help, [&sides = arguments.sides](const std::string& text) {
    sides = detail::parse_range(text);
    for (const std::uint64_t side : {sides->first, sides->second}) detail::parse_size(std::to_string(side));
  });
}

void add_solve(App& app, Arguments& arguments) {
  Option* files = app.add_option("FILE", arguments.files, "Files of boards; - or none is standard input");
  start_group(app, "Boards");
  Option* board = add_text(app, "--board", "BOARD", "One board, such as 010/110/011", arguments.board)->excludes(files);
  Option* fill = add_text(app, "--fill", "STATE", "The board with every cell in one state", arguments.fill);
  fill->excludes(files, board);
  Option* sizes = add_sizes(app, "With --fill: a table with a row for each square size", arguments);
  add_rule_options(app, arguments);
  start_group(app, "Answer");
  add_options(app, "answer", arguments);
  start_group(app, "Output");
  Option* json = app.add_flag("--json", arguments.json, "One JSON object a line");
  app.add_flag("--csv", arguments.csv, "A table of --sizes, or of each --graph, as CSV")->excludes(json);
  add_text(app, "--svg", "FILE", "Also draw the answers in a file", arguments.svg);
  add_work_options(app, arguments);
  add_options(app, "search", arguments);
  sizes->needs(fill)->excludes("--size", "--mask", "--graph", "--checkpoint");
}

void add_analyze(App& app, Arguments& arguments) {
  add_rule_options(app, arguments);
  start_group(app, "Analysis");
  add_options(app, "analyze", arguments);
  Option* sizes = add_sizes(app, "A table with a row for each square size", arguments);
  start_group(app, "Output");
  Option* json = app.add_flag("--json", arguments.json, "One JSON object, a line for each size or graph");
  app.add_flag("--csv", arguments.csv, "A table of --sizes, or of each --graph, as CSV")->excludes(json);
  add_text(app, "--svg", "FILE", "Also draw the chart and the boards in a file", arguments.svg);
  add_work_options(app, arguments);
  sizes->excludes("--size", "--mask", "--graph", "--svg", "--patterns");
}

void add_generate(App& app, Arguments& arguments) {
  start_group(app, "Boards");
  add_options(app, "generate", arguments);
  app.get_option("--par")->required();
  add_text(app, "--avoid", "FILE", "A pack whose boards are not to be repeated", arguments.avoid);
  add_options(app, "pack", arguments);
  app.get_option("--key")->needs("--avoid");
  add_rule_options(app, arguments);
  start_group(app, "Output");
  Option* json = app.add_flag("--json", arguments.json, "One JSON object a line");
  Option* array = app.add_flag("--json-array", arguments.json_array, "One JSON array")->excludes(json);
  app.add_flag("--csv", arguments.csv, "CSV, for a spreadsheet")->excludes(json, array);
  add_text(app, "--svg", "FILE", "Also draw a sheet to print, with the solutions last", arguments.svg);
  add_work_options(app, arguments);
}

void add_check(App& app, Arguments& arguments) {
  add_text(app, "FILE", "", "The pack; - or none is standard input", arguments.word);
  start_group(app, "Pack");
  add_options(app, "pack", arguments);
  add_options(app, "check", arguments);
  add_rule_options(app, arguments);
  start_group(app, "Output");
  Option* json = app.add_flag("--json", arguments.json, "One JSON object for each level");
  app.add_flag("--csv", arguments.csv, "One CSV row for each level")->excludes(json);
  add_work_options(app, arguments);
}

void add_commands(App& main, Arguments& arguments) {
  const auto add = [&](const char* name, const char* summary, const char* examples, Command* command) -> App& {
    App& added = *main.add_subcommand(name, summary);
    added.preparse_callback([&added, examples](std::size_t /*left*/) { added.description(examples); });
    return *added.callback([&arguments, command] { arguments.command = command; });
  };
  add_solve(add("solve", "The fewest presses for each board", solve_examples, solve_command), arguments);
  add_analyze(
      add("analyze", "What is solvable under some rules, and how hard it gets", analyze_examples, analyze_command),
      arguments);
  add_generate(add("generate", "Boards of exactly the par that you ask", generate_examples, generate_command),
               arguments);
  add_check(add("check", "Audit a level pack", check_examples, check_command), arguments);
  App& judge = add("judge", "A contest problem, in its exact format",
                   "Examples:\n  minflip judge poj1753 < input.txt\n  minflip judge\n\n"
                   "Reads a contest problem's input, and prints its exact output.\n",
                   judge_command);
  add_text(judge, "PROBLEM", "", "With none, the problems are listed", arguments.word);
  add_work_options(judge, arguments);
  App& puzzles = add("puzzles", "List the built-in puzzles, or print one as a puzzle file",
                     "Examples:\n  minflip puzzles\n  minflip puzzles turning-cubes > my.toml\n\n"
                     "Lists the built-in puzzles, or prints one as a puzzle file.\n",
                     puzzles_command);
  add_text(puzzles, "NAME", "", "The puzzle to print", arguments.word);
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

void print_word(const Arguments& arguments, Session& session) { session.out() << arguments.word; }

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
  Arguments arguments;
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

  add_commands(app, arguments);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return {.command = print_word, .word = help_text(app)};
  } catch (const CLI::CallForVersion& request) {
    return {.command = print_word, .word = request.what()};
  } catch (const CLI::ParseError& error) {
    for (const App* command : app.get_subcommands())
      for (const Option* option : command->get_options())
        if (option->get_items_expected_max() == 1 && option->count() > 1 && option->get_name() != "--key")
          throw InputError(option->get_name() + " is given more than once");
    const std::vector<std::string> strays = app.remaining(true);
    // The value of an unknown option passes for a file, and may so cause another error.
    if (const auto option = std::ranges::find_if(
            strays, [](const std::string& word) { return word.size() > 1 && word.starts_with('-') && word != "--"; });
        option != strays.end())
      throw InputError(stray_word(app, *option));
    if (const App* solve = app.get_subcommand("solve"); solve->count("--board") != 0 && solve->count("FILE") != 0)
      throw InputError("--board takes one word, and no file beside it; put / between rows, as in 010/110/011");
    throw InputError(strays.empty() ? fmt::format("{}; see --help", error.what()) : stray_word(app, strays.front()));
  }
  if (arguments.command == nullptr)
    throw InputError("give a command, as in 'minflip solve --board 010/110/011'; see --help");
  if (arguments.csv && (arguments.command == solve_command || arguments.command == analyze_command) &&
      !arguments.sides && arguments.options.rules.graph.empty())
    throw InputError("--csv needs --sizes or --graph");
  return arguments;
}

}  // namespace minflip::cli
