// What `check` says of each level, and of the pack.
#pragma once

#include "io/text/writer.hpp"
#include "minflip/minflip.hpp"

namespace minflip::detail {

struct CheckedLevel {
  std::string_view name;  ///< its number, if it has no name
  bool named = false;
  std::size_t line = 0;
  std::optional<std::int64_t> par;
  Finding finding;
  std::string_view original;  ///< the name of the level that it repeats
  bool original_named = false;
  std::size_t original_line = 0;
};

using VerdictCounts = std::array<std::size_t, 7>;  ///< by Verdict

void write_check_json(Writer& out, const CheckedLevel& level);
void write_check_csv_headings(Writer& out, bool with_unique);
void write_check_csv(Writer& out, const CheckedLevel& level, bool with_unique);
/// Nothing for a sound level, unless it is known whether it has one shortest solution.
void write_check_text(Writer& out, const CheckedLevel& level);
/// "4 levels: 1 ok, 1 unsolvable and 2 duplicates."
std::string check_summary(const VerdictCounts& counts);

}  // namespace minflip::detail
