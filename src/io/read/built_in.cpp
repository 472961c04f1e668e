#include <fmt/format.h>

#include "io/read/puzzle_file.hpp"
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

}  // namespace minflip::detail
