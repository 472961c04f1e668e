// Puzzle files, and the ones that are built in.
#pragma once

#include <span>

#include "io/text/line_reader.hpp"
#include "model/spec.hpp"

namespace minflip::detail {

inline constexpr std::size_t max_puzzle_file_bytes = std::size_t{1} << 26;

/// Reads a puzzle file, in UTF-8 or UTF-16, for `apply_options` to finish with the same options. `source` names it in
/// errors.
Spec read_puzzle_file(ByteSource bytes, const std::string& source, const RuleOptions& options,
                      const Limits& limits = {});
/// The same for a built-in name, or else a path. It may add to the options, as the default puzzle takes its states from
/// their symbols.
Spec read_puzzle(const std::string& name_or_path, RuleOptions& options, const Limits& limits);

struct BuiltIn {
  std::string_view name, toml;
};

/// In order of name.
std::span<const BuiltIn> built_in_puzzles();
/// Null if there is none of that name.
const BuiltIn* find_built_in(std::string_view name);
/// Throws InputError, with the nearest name, if there is none.
const BuiltIn& built_in(std::string_view name, std::string_view advice = " 'minflip puzzles' lists them all");

}  // namespace minflip::detail
