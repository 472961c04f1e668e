// The command line's grammar, and the only file that knows CLI11.
#include "arguments.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "commands.hpp"
#include "design_commands.hpp"
#include "io/read/option_values.hpp"
#include "io/read/rule_options.hpp"
#include "io/text/text.hpp"
#include "search/method.hpp"

namespace minflip::cli {
namespace {

using CLI::App;
using CLI::Option;
using Command = std::function<void(Session&)>;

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
2 bad input or usage; 3 a limit or a signal ended the work early.)";

constexpr const char* solve_examples = R"(Examples:
  minflip solve --board 010/110/011
  minflip solve --puzzle flip-game --board bwwb/bbwb/bwwb/bwww --svg answer.svg
  minflip solve --states 3 --goal uniform boards.txt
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

Tells how many boards are solvable, which presses change nothing, and how many boards have each par.
)";

constexpr const char* generate_examples = R"(Examples:
  minflip generate --par 7
  minflip generate --par 3..15 --count 100 --seed 42 --json > pack.jsonl
  minflip generate --size 7 --par 10 --count 12 --unique --svg sheet.svg

Makes boards whose fewest presses are exactly the par, no two alike under a turn or a mirror.
)";

constexpr const char* check_examples = R"(Examples:
  minflip check pack.jsonl
  minflip check --puzzle flip-game levels.csv --csv > report.csv

Finds a pack's unsolvable levels, wrong pars and duplicates. A pack is plain boards, or JSON Lines, a
JSON array or CSV with the fields name, board and par.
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

/// An option with a value that is not empty. What `take` throws is prefixed with the option's name.
Option* add_value(App& app, const std::string& name, const std::string& value, const std::string& help,
                  std::function<void(const std::string&)> take) {
  const auto checked = [name, take = std::move(take)](const CLI::results_t& texts) {
    try {
      if (texts.back().empty()) throw InputError("its value is empty");
      take(texts.back());
    } catch (const InputError& error) {
      throw InputError(error.what(), name);
    }
    return true;
  };
  return app.add_option(name, checked, help)->type_name(value);
}

Option* add_text(App& app, const std::string& name, const std::string& value, const std::string& help,
                 std::string& target) {
  return add_value(app, name, value, help, [&target](const std::string& text) { target = text; });
}

template <typename Number>
Option* add_count(App& app, const std::string& name, const std::string& value, const std::string& help, Number& target,
                  std::uint64_t least, std::uint64_t most) {
  return add_value(app, name, value, help, [&target, least, most](const std::string& text) {
    target = static_cast<Number>(detail::parse_count(text, least, most));
  });
}

/// Options added from now on are listed under this heading.
void start_group(App& app, const std::string& heading) { app.option_defaults()->group(heading); }

void add_rule_options(App& app, RuleArguments& rules) {
  RuleOptions& options = rules.options;
  start_group(app, "Rules");
  add_text(app, "--puzzle", "NAME|FILE",
           "A built-in puzzle (default lights-out) or a TOML file. The options below override it", rules.puzzle);
  add_text(app, "--size", "RxC|N", "Rows x columns", options.size);
  add_text(app, "--mask", "BOARD", "The size and the holes (_) of every board", options.mask);
  add_count(app, "--states", "K", "2 to 256; a press adds to cells modulo K", options.states, 2, detail::max_states);
  add_text(app, "--press", "SHAPE,...", "cross, x, square, knight, row-and-column, rows, columns or diagonals",
           options.press);
  app.add_flag("--wrap", options.wrap, "The edges join");
  add_text(app, "--goal", "GOAL", "off, on, uniform, or a board in which ? is any state", options.goal);
  add_text(app, "--mode", "lit-only", "Only a lit cell may be pressed; moves that belong to no cell stay free",
           options.mode);
  add_text(app, "--graph", "FILE", "Play on a graph: an edge list, DIMACS or graph6", options.graph);
}

void add_work_options(App& app, WorkArguments& work) {
  start_group(app, "Work");
  add_value(app, "--time-limit", "SECONDS", "For each board or size",
            [&work](const std::string& text) { work.seconds = detail::parse_seconds(text); });
  add_value(app, "--memory-limit", "SIZE", "Such as 512M (default: half of what the machine has)",
            [&work](const std::string& text) { work.memory = detail::parse_memory(text); });
  add_count(app, "--threads", "N", "Default: every core", work.threads, 1, 1024);
  app.add_flag("--verbose", work.verbose, "Name the method and the instruction set, on standard error");
  add_text(app, "--simd", "NAME", "Force an instruction set, for tests", work.simd);
}

/// A command whose help opens with `examples`. If it is the one given, `chosen` becomes `command`.
App& add_command(App& app, const std::string& name, const std::string& summary, const std::string& examples,
                 Command& chosen, Command command) {
  App& added = *app.add_subcommand(name, summary);
  added.preparse_callback([&added, examples](std::size_t /*left*/) { added.description(examples); });
  added.callback([&chosen, command = std::move(command)] { chosen = command; });
  return added;
}

std::string checked_method(const std::string& name) {
  const auto& names = detail::method_names;
  if (std::ranges::count(names, name) != 0) return name;
  throw InputError(fmt::format("there is no method {}; choose {}", detail::quote(name),
                               detail::listed({names.begin(), names.end()}, " or ")));
}

void add_solve(App& main, Invocation& invocation) {
  const auto arguments = std::make_shared<SolveArguments>();
  SolveOptions& options = arguments->options;
  App& app = add_command(main, "solve", "The fewest presses for each board", solve_examples, invocation.command,
                         [arguments](Session& session) { solve_command(*arguments, session); });
  Option* files = app.add_option("FILE", arguments->files, "Files of boards; - or none is standard input");
  start_group(app, "Boards");
  Option* board =
      add_text(app, "--board", "BOARD", "One board, such as 010/110/011", arguments->board)->excludes(files);
  Option* fill = add_text(app, "--fill", "STATE", "The board with every cell in one state", arguments->fill);
  fill->excludes(files, board);
  Option* sizes =
      add_value(app, "--sizes", "LOW..HIGH", "With --fill: a table with a row for each square size",
                [&sides = arguments->sides](const std::string& text) { sides = detail::parse_sides(text); });
  add_rule_options(app, arguments->rules);

  start_group(app, "Answer");
  const auto add_want = [&](const std::string& name, Want want, const std::string& help) {
    return app.add_flag_callback(name, [&options, want] { options.want = want; }, help);
  };
  Option* any = add_want("--any", Want::any, "Any solution, without looking for the shortest");
  Option* all = add_want("--all", Want::all, "Every shortest solution")->excludes(any);
  add_count(app, "--max-solutions", "N", "The most that --all gives (default 10000)", options.max_solutions, 1,
            INT32_MAX)
      ->needs(all);
  add_want("--closest", Want::closest, "Leave the fewest cells wrong")->excludes(any, all);

  start_group(app, "Output");
  Option* json = app.add_flag("--json", arguments->json, "One JSON object a line");
  app.add_flag("--csv", arguments->csv, "The table of --sizes as CSV")->needs(sizes)->excludes(json);
  add_text(app, "--svg", "FILE", "Also draw the answers in a file", arguments->svg);

  add_work_options(app, invocation.work);
  add_value(app, "--method", "NAME", "Force a search method, for tests",
            [&options](const std::string& text) { options.method = checked_method(text); });
  add_text(app, "--checkpoint", "FILE", "Save one board's search here, and resume from it", options.checkpoint);
  sizes->needs(fill)->excludes("--size", "--mask", "--graph", "--checkpoint");
}

void add_analyze(App& main, Invocation& invocation) {
  const auto arguments = std::make_shared<AnalyzeArguments>();
  App& app = add_command(main, "analyze", "What is solvable under some rules, and how hard it gets", analyze_examples,
                         invocation.command, [arguments](Session& session) { analyze_command(*arguments, session); });
  add_rule_options(app, arguments->rules);
  start_group(app, "Analysis");
  app.add_flag("--quick", arguments->options.quick, "No search: leave out the worst case and the distribution");
  Option* sizes =
      add_value(app, "--sizes", "LOW..HIGH", "A table with a row for each square size",
                [&sides = arguments->sides](const std::string& text) { sides = detail::parse_sides(text); });
  start_group(app, "Output");
  add_count(app, "--patterns", "N", "The most quiet patterns to draw (default 8)", arguments->options.patterns, 0,
            1000);
  Option* json = app.add_flag("--json", arguments->json, "One JSON object, or one a line with --sizes");
  app.add_flag("--csv", arguments->csv, "The table of --sizes as CSV")->needs(sizes)->excludes(json);
  add_text(app, "--svg", "FILE", "Also draw the chart and the boards in a file", arguments->svg);
  add_work_options(app, invocation.work);
  sizes->excludes("--size", "--mask", "--graph", "--svg", "--patterns");
}

void add_generate(App& main, Invocation& invocation) {
  const auto arguments = std::make_shared<GenerateArguments>();
  GenerateOptions& options = arguments->options;
  App& app = add_command(main, "generate", "Boards of exactly the par that you ask", generate_examples,
                         invocation.command, [arguments](Session& session) { generate_command(*arguments, session); });
  start_group(app, "Boards");
  add_value(app, "--par", "N|LOW..HIGH", "The fewest presses; a range rises through the pack",
            [&options](const std::string& text) {
              const auto [low, high] = detail::parse_range(text);
              if (high >= INT64_MAX) throw InputError(detail::quote(text) + " is too large for a par");
              options.par = static_cast<std::int64_t>(low);
              options.last_par = static_cast<std::int64_t>(high);
            })
      ->required();
  add_count(app, "--count", "C", "How many boards (default 1)", options.count, 1, 10'000'000);
  add_count(app, "--seed", "S", "Decides the boards (default 0)", options.seed, 0, UINT64_MAX);
  app.add_flag("--unique", options.unique, "Only boards with one shortest solution");
  add_rule_options(app, arguments->rules);
  start_group(app, "Output");
  const auto add_format = [&](const std::string& name, detail::PackFormat format, const std::string& help) {
    return app.add_flag_callback(name, [&chosen = arguments->format, format] { chosen = format; }, help);
  };
  Option* json = add_format("--json", detail::PackFormat::json_lines, "One JSON object a line");
  Option* array = add_format("--json-array", detail::PackFormat::json_array, "One JSON array")->excludes(json);
  add_format("--csv", detail::PackFormat::csv, "CSV, for a spreadsheet")->excludes(json, array);
  add_text(app, "--svg", "FILE", "Also draw a sheet to print, with the solutions last", arguments->svg);
  add_work_options(app, invocation.work);
}

void add_check(App& main, Invocation& invocation) {
  const auto arguments = std::make_shared<CheckArguments>();
  App& app = add_command(main, "check", "Audit a level pack", check_examples, invocation.command,
                         [arguments](Session& session) { check_command(*arguments, session); });
  add_text(app, "FILE", "", "The pack; - or none is standard input", arguments->file);
  add_rule_options(app, arguments->rules);
  start_group(app, "Output");
  Option* json = app.add_flag("--json", arguments->json, "One JSON object for each level");
  app.add_flag("--csv", arguments->csv, "One CSV row for each level")->excludes(json);
  add_work_options(app, invocation.work);
}

void add_judge(App& main, Invocation& invocation) {
  const auto name = std::make_shared<std::string>();
  App& app = add_command(main, "judge", "A contest problem, in its exact format",
                         "Examples:\n  minflip judge poj1753 < input.txt\n  minflip judge\n\n"
                         "Reads a contest problem's input, and prints its exact output.\n",
                         invocation.command, [name](Session& session) { judge_command(*name, session); });
  add_text(app, "PROBLEM", "", "With none, the problems are listed", *name);
  add_work_options(app, invocation.work);
}

void add_puzzles(App& main, Invocation& invocation) {
  const auto name = std::make_shared<std::string>();
  App& app = add_command(main, "puzzles", "List the built-in puzzles, or print one as a puzzle file",
                         "Examples:\n  minflip puzzles\n  minflip puzzles turning-cubes > my.toml\n\n"
                         "Lists the built-in puzzles, or prints one as a puzzle file.\n",
                         invocation.command, [name](Session& session) { puzzles_command(*name, session); });
  add_text(app, "NAME", "", "The puzzle to print", *name);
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

Command printing(std::string text) {
  return [text = std::move(text)](Session& session) { session.out() << text; };
}

}  // namespace

Invocation parse_arguments(int argc, char** argv) {
  Invocation invocation;
  App app(main_examples, "minflip");
  app.formatter(std::make_shared<HelpFormatter>());
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Arguments");
  app.group("Commands");
  app.footer(exit_statuses);
  app.require_subcommand(0, 1);
  app.set_help_flag("-h,--help", "Show this help, or a command's");
  app.set_version_flag("--version", fmt::format("minflip {}\n", version()), "Show the version");

  add_solve(app, invocation);
  add_analyze(app, invocation);
  add_generate(app, invocation);
  add_check(app, invocation);
  add_judge(app, invocation);
  add_puzzles(app, invocation);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return {{}, printing(help_text(app))};
  } catch (const CLI::CallForVersion& request) {
    return {{}, printing(request.what())};
  } catch (const CLI::ParseError& error) {
    for (const App* command : app.get_subcommands())
      for (const Option* option : command->get_options())
        if (option->get_items_expected_max() == 1 && option->count() > 1)
          throw InputError(option->get_name() + " is given more than once");
    if (const App* solve = app.get_subcommand("solve"); solve->count("--board") != 0 && solve->count("FILE") != 0)
      throw InputError("--board takes one word, and no file beside it; put / between rows, as in 010/110/011");
    const std::vector<std::string> strays = app.remaining(true);
    throw InputError(strays.empty() ? fmt::format("{}; see --help", error.what()) : stray_word(app, strays.front()));
  }
  if (!invocation.command) throw InputError("give a command, as in 'minflip solve --board 010/110/011'; see --help");
  return invocation;
}

}  // namespace minflip::cli
