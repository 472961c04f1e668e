// The module itself, and the ways to make a puzzle.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "io/read/option_values.hpp"
#include "io/read/rule_options.hpp"
#include "io/write/wording.hpp"
#include "native.hpp"

namespace minflip::python {
namespace {

using Changes = std::vector<std::pair<std::size_t, int>>;

// `options` is a _options.Rules.
RuleOptions rule_options(nb::handle options) {
  const auto text = [&](const char* name) { return nb::cast<std::string>(options.attr(name)); };
  return {text("size"),
          text("mask"),
          text("press"),
          text("goal"),
          text("mode"),
          text("graph"),
          nb::cast<int>(options.attr("states")),
          nb::cast<bool>(options.attr("wrap"))};
}

// Other cells and moves under a puzzle's states, goal and mode, as --graph gives. Named cells each own a move.
Prepared rewired(const Prepared& base, std::size_t cells, std::vector<Changes> changes,
                 const std::vector<std::int64_t>& costs, std::vector<std::string> names, nb::handle options) {
  std::vector<Move> moves(changes.size());
  for (std::size_t index = 0; index < moves.size(); index++) {
    moves[index].changes = std::move(changes[index]);
    moves[index].cost = costs.at(index);
    if (!names.empty()) moves[index].home = index;
  }
  const detail::Spec& kept = *base.puzzle().spec();
  detail::Spec spec = *Puzzle::from_moves(cells, kept.states, std::move(moves)).spec();
  spec.symbols = kept.symbols;
  spec.goal = kept.goal;
  spec.lit_only = kept.lit_only;
  spec.cell_names = std::move(names);
  detail::apply_options(spec, rule_options(options));
  return Prepared(Puzzle(std::make_shared<const detail::Spec>(std::move(spec))));
}

void bind_puzzles(nb::module_& module) {
  nb::class_<Prepared>(module, "Prepared")
      .def_prop_ro("states", [](const Prepared& self) { return self.puzzle().spec()->states; })
      .def_prop_ro("symbols", [](const Prepared& self) { return self.puzzle().spec()->symbols; })
      .def_prop_ro("summary", [](const Prepared& self) { return detail::summary(*self.puzzle().spec()); });
  module.def("load", [](const std::string& name, nb::handle options) {
    return Prepared(Puzzle::load(name, rule_options(options)));
  });
  module.def("from_toml", [](std::string_view text, nb::handle options) {
    return Prepared(Puzzle::from_toml(text, rule_options(options)));
  });
  module.def("rewired", &rewired);
}

}  // namespace
}  // namespace minflip::python

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's macro
  using namespace minflip::python;
  nb::set_leak_warnings(false);  // a daemon thread may rightly hold a puzzle at exit
  const nb::exception<minflip::InputError> error(module, "InputError", PyExc_ValueError);
  error.attr("__module__") = "minflip";
  error.attr("__doc__") = "Bad rules, a bad board or a bad option.";
  module.attr("version") = minflip::version();
  module.def("parse_seconds", &minflip::detail::parse_seconds);
  module.def("parse_memory", &minflip::detail::parse_memory);
  module.def("parse_range", &minflip::detail::parse_range);
  nb::class_<View>(module, "View")
      .def("text", [](const View& view) { return view.text(); })
      .def("svg", [](const View& view) { return view.svg(); });
  bind_puzzles(module);
  bind_solving(module);
  bind_design(module);
}
