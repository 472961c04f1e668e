// The public way out to the writers.
#include "api/pack_audit.hpp"
#include "io/read/puzzle_file.hpp"
#include "io/text/text.hpp"
#include "io/write/analysis_output.hpp"
#include "io/write/json_output.hpp"
#include "io/write/pack_output.hpp"
#include "io/write/rules_text.hpp"
#include "io/write/svg_output.hpp"
#include "io/write/wording.hpp"
#include "minflip/front_end.hpp"

namespace minflip {

using namespace detail;

namespace {

std::string check_all(ByteSource source, const std::string& name, const Puzzle& puzzle, const CheckOptions& options,
                      const Limits& limits) {
  PackReader reader(std::move(source), name, puzzle, options, limits);
  return check_levels(reader, puzzle, options, limits);
}

Rules rules_of_pack(const Puzzle& puzzle, const Pack& pack) {
  return pack.levels.empty() ? Rules(puzzle.spec()) : Rules(puzzle.spec(), pack.levels.front().board);
}

std::string pack_text(const Puzzle& puzzle, const Pack& pack, PackFormat format) {
  const Rules rules = rules_of_pack(puzzle, pack);
  return written([&](Writer& out) {
    PackWriter writer(out, rules, format);
    for (const Level& level : pack.levels) writer.add(level);
    writer.finish();
  });
}

}  // namespace

std::string to_json(const Result& result, std::string_view name) {
  return written([&](Writer& out) { write_json(out, name, result); });
}

std::string to_json(const Puzzle& puzzle, const Analysis& facts, const AnalyzeOptions& options) {
  return written([&](Writer& out) { write_analysis_json(out, Rules(puzzle.spec()), facts, options); });
}

std::string to_json(const Puzzle& puzzle, const Pack& pack) { return pack_text(puzzle, pack, PackFormat::json_array); }

std::string render(const Puzzle& puzzle, const Board& board, const Result& result, Format format) {
  if (format == Format::json) return to_json(result, board.name);
  const Rules rules(puzzle.spec(), board);
  if (format == Format::svg) return svg_document({draw_result(rules, board, result)});
  return written([&](Writer& out) { write_text(out, rules, board, result, {}); }) + '\n' + rules_text(rules, {});
}

std::string render(const Puzzle& puzzle, const Analysis& facts, const AnalyzeOptions& options, Format format) {
  if (format == Format::json) return to_json(puzzle, facts, options);
  const Rules rules(puzzle.spec());
  if (format == Format::svg) return analysis_svg(rules, facts);
  return written([&](Writer& out) { write_analysis_text(out, rules, facts, options, {}); });
}

std::string render(const Puzzle& puzzle, const Pack& pack, Format format) {
  if (format == Format::svg) return svg_sheet(rules_of_pack(puzzle, pack), pack.levels);
  return format == Format::json ? to_json(puzzle, pack) : pack_text(puzzle, pack, PackFormat::text);
}

std::string check_pack(const Puzzle& puzzle, std::string_view pack, const Limits& limits, const CheckOptions& options) {
  return check_all(memory_source(pack), {}, puzzle, options, limits);
}

std::string check_pack_file(const Puzzle& puzzle, const std::string& path, const Limits& limits,
                            const CheckOptions& options) {
  return check_all(file_source(path), printable(path), puzzle, options, limits);
}

std::vector<Board> pack_boards(const Puzzle& puzzle, std::string_view pack, const Limits& limits,
                               const CheckOptions& options) {
  PackReader reader(memory_source(pack), {}, puzzle, options, limits);
  return read_pack_boards(reader, limits);
}

std::string decode_text(std::string_view bytes) { return read_text(memory_source(bytes), {}, max_puzzle_file_bytes); }

}  // namespace minflip
