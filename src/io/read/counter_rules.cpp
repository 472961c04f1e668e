#include "io/read/counter_rules.hpp"

#include <fmt/format.h>

#include "base/packed.hpp"
#include "io/text/allowance.hpp"
#include "model/size.hpp"

namespace minflip::detail {

void make_counters(Spec& spec, const RuleOptions& options) {
  if (!options.symbols.empty() || !options.states.counts.empty()) {
    const std::string_view name = options.symbols.empty() ? "states" : "symbols";
    reading_option(name, [&] {
      throw InputError(fmt::format("counters are whole numbers with no last one, so they have no {}", name),
                       Advice{fmt::format("leave {{{}}} out, or give {{ends=wrap}} or {{ends=stop}}", name)});
    });
  }
  spec.states = 0;
  spec.cell_states.clear();
  spec.symbols.clear();
  spec.goal.board.cells = repacked(spec.goal.board.cells, 0).value();
  if (spec.start) spec.start->cells = repacked(spec.start->cells, 0).value();
}

void check_counters(const Spec& spec) {
  if (spec.goal.kind == Goal::Kind::on)
    throw InputError("counters have no last state, so their goal cannot be on", Advice{"give {goal} as numbers"});
  if (spec.mode != Mode::free)
    throw InputError("counters do not go with a mode, as they are pressed in any order", Advice{"give {mode=free}"});
  if (spec.order_matters())
    throw InputError("counters do not go with moves that have conditions, as they are pressed in any order");
  if (size_of(spec).places() > max_counters)
    throw InputError(
        fmt::format("a board of {} is over the limit of {} counters", size_text(size_of(spec)), max_counters));
}

}  // namespace minflip::detail
