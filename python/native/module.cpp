// The module itself: options, puzzles, and the designer's calls.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "native.hpp"

namespace minflip::python {
namespace {

void bind_options(nb::module_& module) {
  nb::class_<Options>(module, "Options")
      .def(nb::init<>())
      .def("set", &Options::set)
      .def("set_hamming", [](Options& self) { self.solve.hamming = true; });
  constexpr std::array kinds = {"flag", "count", "text", "path"};
  nb::list table;
  for (const OptionInfo& info : option_table())
    table.append(nb::make_tuple(info.group, info.name, kinds.at(static_cast<std::size_t>(info.kind)), info.needs));
  module.attr("option_table") = table;
}

// Named cells each own a move.
Prepared rewired(const Prepared& base, std::size_t cells, std::vector<std::vector<std::pair<std::size_t, int>>> changes,
                 const std::vector<std::int64_t>& costs, std::vector<std::string> names, const Options& options) {
  std::vector<Move> moves(changes.size());
  for (std::size_t index = 0; index < moves.size(); index++) {
    moves[index] = {.changes = std::move(changes[index]), .cost = costs.at(index)};
    if (!names.empty()) moves[index].home = index;
  }
  return Prepared(base.puzzle().rewired({{}, 1, cells, std::move(names), std::move(moves)}, options.rules));
}

void bind_puzzles(nb::module_& module) {
  nb::class_<Prepared>(module, "Prepared")
      .def_prop_ro("states", [](const Prepared& self) { return self.puzzle().describe().states; })
      .def_prop_ro("cell_states", [](const Prepared& self) { return self.puzzle().describe().cell_states; })
      .def_prop_ro("symbols", [](const Prepared& self) { return self.puzzle().describe().symbols; })
      .def_prop_ro("summary", [](const Prepared& self) { return self.puzzle().describe().summary; });
  module.def("load", [](const std::string& name, const Options& options) {
    return Prepared(Puzzle::load(name, options.rules, options.limits));
  });
  module.def("from_toml", [](std::string_view text, const Options& options) {
    return Prepared(Puzzle::from_toml(text, options.rules));
  });
  module.def("rewired", &rewired);
}

View analyze_puzzle(const Prepared& prepared, nb::handle call) {
  Work work(call);
  Analysis facts;
  work.run([&] { facts = analyze(prepared.puzzle(), work.options.analyze, work.options.limits); });
  return {[puzzle = prepared.puzzle(), facts = std::move(facts), options = work.options.analyze](Format format) {
    return render(puzzle, facts, options, format);
  }};
}

// The levels, what stopped the search, and the largest par. `avoid` is the contents of a pack.
std::tuple<View, int, std::optional<std::int64_t>> generate_pack(const Prepared& prepared, const nb::bytes& avoid,
                                                                 nb::handle call) {
  Work work(call);
  const auto pack = std::make_shared<Pack>();
  const std::string_view earlier(avoid.c_str(), avoid.size());
  work.run([&] {
    Options& options = work.options;
    if (!earlier.empty())
      options.generate.avoid = pack_boards(prepared.puzzle(), earlier, options.limits, options.check);
    *pack = generate(prepared.puzzle(), options.generate, options.limits);
  });
  const View view{[puzzle = prepared.puzzle(), pack](Format format) { return render(puzzle, *pack, format); }};
  return {view, static_cast<int>(pack->stopped), pack->largest_par};
}

// JSON Lines. `pack` is the name of a file, or else its contents.
std::string check(const Prepared& prepared, const std::string& pack, bool is_file, const Options& rules,
                  bool fixed_puzzle, nb::handle call) {
  Work work(call);
  const CheckOptions options{rules.rules, fixed_puzzle, work.options.check.keys, work.options.check.unique};
  const Limits& limits = work.options.limits;
  std::string findings;
  work.run([&] {
    findings = is_file ? check_pack_file(prepared.puzzle(), pack, limits, options)
                       : check_pack(prepared.puzzle(), pack, limits, options);
  });
  return findings;
}

}  // namespace
}  // namespace minflip::python

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's macro
  using namespace minflip::python;
  using minflip::Format;
  nb::set_leak_warnings(false);  // a daemon thread may rightly hold a puzzle at exit
  const nb::exception<minflip::InputError> error(module, "InputError", PyExc_ValueError);
  error.attr("__module__") = "minflip";
  error.attr("__doc__") = "Bad rules, a bad board or a bad option.";
  module.attr("version") = minflip::version();
  nb::class_<View>(module, "View")
      .def("json", [](const View& view) { return view.render(Format::json); })
      .def("text", [](const View& view) { return view.render(Format::text); })
      .def("svg", [](const View& view) { return view.render(Format::svg); });
  bind_options(module);
  bind_puzzles(module);
  bind_solving(module);
  module.def("analyze", &analyze_puzzle);
  module.def("generate", &generate_pack);
  module.def("check", &check);
}
