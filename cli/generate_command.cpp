#include <fmt/format.h>

#include "api/generate.hpp"
#include "api/option_relations.hpp"
#include "api/pack_audit.hpp"
#include "io/text/text.hpp"
#include "io/write/figures.hpp"
#include "io/write/json_output.hpp"
#include "io/write/pack_output.hpp"
#include "io/write/wording.hpp"
#include "puzzle_source.hpp"

namespace minflip::cli {
namespace {

std::string wanted_words(const GenerateOptions& options) {
  const bool range = options.last_par.value_or(options.par) != options.par;
  return (range ? fmt::format("a par from {} to {}", options.par, *options.last_par)
                : fmt::format("par {}", options.par)) +
         (options.unique ? " and one shortest solution" : "");
}

// Such as "new symmetric board", for the nouns "board" and "boards".
std::string board_words(const GenerateOptions& options, std::string_view noun) {
  return fmt::format(
      "{}{}{}{}", options.avoid.empty() ? "" : "new ", options.symmetry.empty() ? "" : "symmetric ", noun,
      options.keep.empty() ? "" : " that " + std::string(noun == "board" ? "keeps" : "keep") + " those cells");
}

std::string nearest_words(const Pack& pack, const GenerateOptions& options) {
  const std::vector<std::int64_t>& pars = pack.nearest_pars;
  if (pars.empty()) return pack.nearest_proved ? "; none has a solution at any par" : "";
  const std::string_view found = pack.nearest_proved ? "" : " found";
  if (pars.size() == 2) return fmt::format("; the nearest pars{} that have one are {} and {}", found, pars[0], pars[1]);
  const std::string_view end = pars[0] < options.par ? ", the largest" : ", the smallest";
  return fmt::format("; the nearest par{} that has one is {}{}", found, pars[0], pack.nearest_proved ? end : "");
}

std::string largest_words(const Pack& pack, const GenerateOptions& options) {
  if (!options.symmetry.empty() || !options.keep.empty()) return nearest_words(pack, options);
  const std::string_view subject = options.unique ? "the largest par with one shortest solution" : "the largest par";
  if (!options.avoid.empty() && pack.largest_par >= options.last_par) return {};
  if (pack.largest_par) return fmt::format("; {} is {}", subject, *pack.largest_par);
  if (!pack.largest_par_bounds) return {};
  const auto [low, high] = *pack.largest_par_bounds;
  return fmt::format("; {} is {}{}", subject, high == INT64_MAX ? "" : "in the range ",
                     detail::bounds_words(low, high));
}

// Why they give no level at all; empty if that is not their fault.
std::string fault_of_pieces(const detail::Rules& rules, const Pack& pack) {
  for (std::size_t piece = 0; piece < rules.pieces().size(); piece++)
    if (!rules.first_place(piece))
      return fmt::format("piece {} fits nowhere on {}", piece + 1, detail::size_text(rules.size()));
  if (!rules.has_pieces() || !pack.largest_par) return {};
  return fmt::format("every solution lays all the pieces, so its par is {}", *pack.largest_par);
}

void explain(const Pack& pack, const GenerateOptions& options, Session& session) {
  const std::size_t found = pack.levels.size();
  const auto boards = [&](std::size_t count) {
    return fmt::format("{} {}", count, board_words(options, count == 1 ? "board" : "boards"));
  };
  const std::string wanted = wanted_words(options), largest = largest_words(pack, options);
  if (pack.stopped != Stop::none) {
    session.record(Exit::stopped);
    const std::string cause = pack.stopped == Stop::count ? "the search gave up, and a long --time-limit lets it go on"
                              : pack.stopped == Stop::signal
                                  ? "the run was stopped"
                                  : fmt::format("the {} limit ended the search", detail::stop_name(pack.stopped));
    session.tell(fmt::format("found {} of {} with {}; {}{}", found, boards(options.count), wanted, cause, largest));
  } else if (found == 0) {
    session.record(Exit::negative);
    session.tell(fmt::format("no {} has {}{}", board_words(options, "board"), wanted, largest));
  } else if (found < options.count) {
    session.record(Exit::negative);
    session.tell(fmt::format("only {} {} {}, turns and mirrors aside, and {} were asked for{}", boards(found),
                             found == 1 ? "has" : "have", wanted, options.count, largest));
  } else if (pack.largest_par && *pack.largest_par < options.last_par) {
    session.tell(fmt::format("the pack ends below par {}{}", *options.last_par, largest));
  } else if (found > 1 && pack.levels.back().par < options.last_par) {
    session.tell(fmt::format("the pack ends at par {}, as no {} of par {} was found{}", pack.levels.back().par,
                             board_words({.symmetry = options.symmetry, .keep = options.keep}, "board"),
                             *options.last_par, largest));
  }
}

}  // namespace

void generate_command(const Arguments& arguments, Session& session) {
  arguments.check_picture();
  if (arguments.settings.text("avoid") == "-" && arguments.options().rules.graph == "-")
    throw InputError("--graph and --avoid cannot both read standard input");
  const Puzzle puzzle = PuzzleSource(arguments, session).only();
  if (puzzle.spec()->edges && !arguments.json && !arguments.settings.has("json-array") && !arguments.csv)
    session.tell("the graph has " + detail::graph_words(*puzzle.spec()));
  GenerateOptions options = detail::levels_asked(arguments.settings, puzzle);
  const detail::Rules rules = detail::rules_of_levels(puzzle, options);
  if (arguments.settings.has("avoid")) {
    detail::PackReader reader(session.source(arguments.settings.text("avoid")),
                              source_name(arguments.settings.text("avoid")), puzzle, arguments.options().check,
                              session.limits());
    options.avoid = detail::read_pack_boards(reader, session.limits());
  }
  if (!arguments.svg.empty()) detail::require_sheet(rules, options.count);

  using enum detail::PackFormat;
  detail::PackWriter writer(session.out(), rules,
                            arguments.json                         ? json_lines
                            : arguments.settings.has("json-array") ? json_array
                            : arguments.csv                        ? csv
                                                                   : text);
  if (!writer.dropped_rules().empty())
    session.tell("the levels do not carry their rules, so give check the same options: " + writer.dropped_rules());
  options.on_level = [&](const Level& level) {
    writer.add(level);
    session.result_written();
  };
  const Pack pack = generate(puzzle, options, session.limits());
  writer.finish();
  session.flush();
  if (writer.dropped_solutions()) session.tell("solutions this long are left out of text; --json and --csv give them");
  if (const std::string cause = pack.levels.empty() ? fault_of_pieces(rules, pack) : ""; !cause.empty()) {
    session.record(Exit::negative);
    session.tell("there is no such level: " + cause);
  } else {
    explain(pack, options, session);
  }
  if (!arguments.svg.empty() && !pack.levels.empty()) arguments.save_picture(detail::svg_sheet(rules, pack.levels));
}

}  // namespace minflip::cli
