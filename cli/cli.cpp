#include "cli.hpp"

#include <fmt/format.h>

#include <new>

#include "commands.hpp"
#include "io/text/text.hpp"
#include "simd/kernels.hpp"

namespace minflip::cli {
namespace {

void choose_instruction_set(const std::string& name) {
  if (name.empty()) return;
  const std::vector<std::string_view> targets = simd::supported_targets();
  for (const std::string_view target : targets)
    if (detail::lower_case(target) == detail::lower_case(name) && simd::force_target(target)) return;
  throw InputError(fmt::format("--simd: {} is not available here; choose {}", detail::quote(name),
                               detail::listed({targets.begin(), targets.end()}, " or ")));
}

}  // namespace

Puzzle Arguments::load(std::uint64_t side) const {
  RuleOptions rules = options.rules;
  if (side != 0) rules.size = std::to_string(side);
  return Puzzle::load(puzzle.empty() ? "lights-out" : puzzle, rules);
}

void Arguments::check_picture() const {
  if (svg.empty()) return;
  require_writable(svg);
  std::vector<std::string> inputs = files;
  inputs.insert(inputs.end(), {options.solve.checkpoint, puzzle, options.rules.graph, options.rules.moves});
  for (const std::string& input : inputs)
    if (same_file(input, svg))
      throw InputError(fmt::format("--svg would overwrite the input {}", detail::quote(input)));
}

int run(int argc, char** argv, detail::Communicator* ranks) {
  Session session;
  try {
    Arguments arguments = parse_arguments(argc, argv);
    choose_instruction_set(arguments.simd);
    arguments.options.limits.ranks = ranks;
    session.configure(arguments.options.limits, arguments.verbose);
    arguments.command(arguments, session);
  } catch (const Interrupted&) {
    session.record(Exit::stopped);
  } catch (const InputError& error) {
    if (!session.ended()) session.report_error(error.what());  // a signal may have cut the input short
  } catch (const std::bad_alloc&) {
    session.tell("the machine is out of memory; a lower --memory-limit may help");
    session.record(Exit::stopped);
  } catch (const std::exception& error) {
    session.report_error(fmt::format("internal error: {}", error.what()));
  }
  return session.finish();
}

}  // namespace minflip::cli
