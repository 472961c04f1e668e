#include "cli.hpp"

#include <fmt/format.h>

#include <new>

#include "arguments.hpp"
#include "io/text/text.hpp"
#include "simd/targets.hpp"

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

int run(int argc, char** argv, detail::Communicator* ranks) {
  Session session;
  try {
    const Invocation invocation = parse_arguments(argc, argv);
    choose_instruction_set(invocation.work.simd);
    session.configure(invocation.work, ranks);
    invocation.command(session);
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
