#include <fmt/format.h>

#include "commands.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/write/wording.hpp"

namespace minflip::cli {

void puzzles_command(const std::string& name, Session& session) {
  if (!name.empty()) {
    session.out() << detail::built_in(name).toml;
    return;
  }
  for (const detail::BuiltIn& puzzle : detail::built_in_puzzles()) {
    const detail::Spec spec = detail::read_puzzle_file(puzzle.toml, std::string(puzzle.name), {});
    session.out() << fmt::format("{:<17}{}: {}\n", puzzle.name, spec.title, detail::summary(spec));
  }
}

}  // namespace minflip::cli
