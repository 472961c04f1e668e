// What `analyze` says: in words with a bar chart, as JSON, as a table with a row a size, and as a picture.
#pragma once

#include "io/write/text_output.hpp"

namespace minflip::detail {

inline constexpr std::size_t most_analysis_cells = 10000;  // larger boards are not drawn

void write_analysis_text(Writer& out, const Rules& rules, const Analysis& facts, const AnalyzeOptions& options,
                         const TextStyle& style);
/// One line. `first_key` is a key, its value and a comma to start with, or is empty.
void write_analysis_json(Writer& out, const Rules& rules, const Analysis& facts, const AnalyzeOptions& options,
                         std::string_view first_key = {});

/// The first column is of sizes, or of the names of graphs.
void write_table_headings(Writer& out, std::string_view first, bool quick, bool csv);
void write_table_row(Writer& out, std::string_view first, const Analysis& facts, bool quick, bool csv);

/// The chart, the hardest board and the quiet patterns, as far as they are known.
std::string analysis_svg(const Rules& rules, const Analysis& facts);

}  // namespace minflip::detail
