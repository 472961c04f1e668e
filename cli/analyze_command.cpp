#include "commands.hpp"
#include "io/write/analysis_output.hpp"

namespace minflip::cli {
namespace {

void analyze_sizes(const Arguments& arguments, Session& session) {
  const AnalyzeOptions options{.quick = arguments.options.analyze.quick, .distribution = false};
  for (std::uint64_t side = arguments.sides->first; side <= arguments.sides->second && !session.ended(); side++) {
    const Puzzle puzzle = arguments.load(side);
    const detail::Rules rules(puzzle.spec());
    if (side == arguments.sides->first) session.note_idle_mode(puzzle);
    if (side == arguments.sides->first && !arguments.json)
      detail::write_table_headings(session.out(), options.quick, arguments.csv);
    const Analysis facts = analyze(puzzle, options, session.limits());
    if (arguments.json) {
      detail::write_analysis_json(session.out(), rules, facts, options, true);
    } else {
      detail::write_table_row(session.out(), rules, facts, options.quick, arguments.csv);
    }
    if (facts.stopped != Stop::none) session.record(Exit::stopped);
    session.flush();
  }
}

}  // namespace

void analyze_command(const Arguments& arguments, Session& session) {
  if (arguments.sides) return analyze_sizes(arguments, session);
  const Puzzle puzzle = arguments.load();
  const detail::Rules rules(puzzle.spec());
  arguments.check_picture();
  session.note_idle_mode(puzzle);
  AnalyzeOptions options = arguments.options.analyze;
  if (arguments.json && arguments.svg.empty()) options.patterns = 0;

  const Analysis facts = analyze(puzzle, options, session.limits());
  if (arguments.json) {
    detail::write_analysis_json(session.out(), rules, facts, options, false);
  } else {
    detail::write_analysis_text(session.out(), rules, facts, options, session.style());
  }
  session.flush();
  if (facts.stopped != Stop::none) session.record(Exit::stopped);
  if (facts.stopped == Stop::count && session.limits().seconds == 0 && !facts.worst_case)
    session.tell("a search that would take minutes or more is not started; a long --time-limit allows one");
  if (!arguments.svg.empty()) save_file(arguments.svg, detail::analysis_svg(rules, facts));
}

}  // namespace minflip::cli
