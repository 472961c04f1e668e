#include <fmt/format.h>

#include "io/read/puzzle_file.hpp"
#include "io/read/rule_options.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr BuiltIn puzzles[] = {
#include "built_in_puzzles.inc"  // made from puzzles/*.toml by src/CMakeLists.txt
};

}  // namespace

std::span<const BuiltIn> built_in_puzzles() { return puzzles; }

const BuiltIn* find_built_in(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const BuiltIn& puzzle : puzzles)
    if (puzzle.name == lower) return &puzzle;
  return nullptr;
}

const BuiltIn& built_in(std::string_view name, std::string_view advice) {
  if (const BuiltIn* found = find_built_in(name)) return *found;
  std::vector<std::string_view> names;
  for (const BuiltIn& puzzle : puzzles) names.push_back(puzzle.name);
  throw InputError(fmt::format("there is no puzzle {}; did you mean {}?{}", quote(name), nearest(name, names), advice));
}

Spec read_puzzle(const std::string& name_or_path, RuleOptions& options, const Limits& limits) {
  if (const BuiltIn* const puzzle = find_built_in(name_or_path)) {
    const Origin origin{std::string(puzzle->name), options};
    if (puzzle->name == "lights-out") options = with_states_of_symbols(options);
    Spec spec = read_puzzle_file(memory_source(puzzle->toml), origin.built_in, options);
    spec.origin = origin;
    return spec;
  }
  ByteSource file;
  try {
    file = file_source(name_or_path);
  } catch (const InputError&) {
    if (name_or_path.find_first_of("./\\") == std::string::npos) built_in(name_or_path);  // names the nearest
    throw;
  }
  return read_puzzle_file(std::move(file), printable(name_or_path), options, limits);
}

}  // namespace minflip::detail
