// analyze, generate and check.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>

#include "api/pack_audit.hpp"
#include "io/text/text.hpp"
#include "io/write/analysis_output.hpp"
#include "io/write/json_output.hpp"
#include "io/write/pack_output.hpp"
#include "io/write/svg_output.hpp"
#include "native.hpp"

namespace minflip::python {
namespace {

using namespace detail;

constexpr std::size_t drawn_patterns = 8;

Answer analyze_puzzle(const Prepared& prepared, bool quick, nb::handle limits) {
  const auto rules = std::make_shared<const Rules>(prepared.puzzle().spec());
  const AnalyzeOptions options{.quick = quick, .patterns = rules->places() > most_analysis_cells ? 0 : drawn_patterns};
  const auto facts = std::make_shared<Analysis>();
  Work work(limits);
  work.run([&] { *facts = analyze(prepared.puzzle(), options, work.limits()); });
  const auto text = [=] {
    return written([&](Writer& out) { write_analysis_text(out, *rules, *facts, options, {}); });
  };
  const auto svg = [=] { return analysis_svg(*rules, *facts); };
  return {written([&](Writer& out) { write_analysis_json(out, *rules, *facts, options, false); }), {text, svg}};
}

// The levels as a JSON array, what stopped the search, and the largest par.
std::tuple<Answer, std::string, std::optional<std::int64_t>> generate_pack(const Prepared& prepared, std::int64_t par,
                                                                           std::int64_t last_par, std::size_t count,
                                                                           std::uint64_t seed, bool unique,
                                                                           nb::handle limits) {
  const auto rules = std::make_shared<const Rules>(prepared.puzzle().spec());
  const auto pack = std::make_shared<Pack>();
  Work work(limits);
  work.run([&] { *pack = generate(prepared.puzzle(), {par, last_par, count, seed, unique}, work.limits()); });
  const auto levels_as = [=](PackFormat format) {
    return written([&](Writer& out) {
      PackWriter writer(out, *rules, format);
      for (const Level& level : pack->levels) writer.add(level);
      writer.finish();
    });
  };
  const auto svg = [=] {
    if (pack->levels.empty() || pack->levels.size() > max_drawn_cells / rules->places())
      throw InputError("a sheet holds from one board to " + counted(max_drawn_cells, "cell"));
    return svg_sheet(*rules, pack->levels);
  };
  return {{levels_as(PackFormat::json_array), {[=] { return levels_as(PackFormat::text); }, svg}},
          pack->stopped == Stop::none ? "" : std::string(stop_name(pack->stopped)),
          pack->largest_par};
}

// JSON Lines. `pack` is the name of a file, or else its contents.
std::string check_pack(const Prepared& prepared, const std::string& pack, bool is_file, nb::handle limits) {
  const Puzzle& puzzle = prepared.puzzle();
  const std::string source = is_file ? printable(pack) : "";
  Work work(limits);
  const auto check_all = [&](Writer& out) {
    PackReader reader(is_file ? file_source(pack) : memory_source(pack), source, *puzzle.spec());
    PackAudit audit(puzzle);
    for (PackEntry entry; work.next_board(audit.levels(), 0) && reader.next(entry);)
      write_check_json(out, audit.check(entry, work.limits()));
  };
  std::string findings;
  work.run([&] { findings = written(check_all); });
  return findings;
}

}  // namespace

void bind_design(nb::module_& module) {
  module.def("analyze", &analyze_puzzle);
  module.def("generate", &generate_pack);
  module.def("check", &check_pack);
}

}  // namespace minflip::python
