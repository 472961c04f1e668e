#include "engine/registry.hpp"

#include <fmt/format.h>

#include "engine/coset/split/plan.hpp"

namespace minflip::detail {
namespace {

double entries_of(const Code& code) { return static_cast<double>(code.length) * static_cast<double>(code.dimension()); }

double no_planning(const Code& /*code*/) { return 0; }
double echelon_planning(const Code& code) { return tuning::trivial_work + 10 * entries_of(code); }
double structure_planning(const Code& code) { return tuning::trivial_work + 3 * entries_of(code) + code.wiring_work(); }
double sweep_planning(const Code& code) { return sweep_planning_work(code); }
double last_resort(const Code& /*code*/) { return tuning::out_of_reach; }

constexpr auto registered = std::to_array<Registered>({
    {"walk", FromKernel{plan_walk, no_planning}},
    {"walk", FromKernel{plan_modular_walk, no_planning}},
    {"transform", FromKernel{plan_transform, no_planning}},
    {"transform", FromKernel{plan_half_turns, echelon_planning}},
    {"lines", FromKernel{plan_lines, structure_planning}},
    {"quarters",
     FromKernel{.plan = plan_quarters, .planning_work = structure_planning, .doubt = tuning::quarters_doubt}},
    {"split", FromKernel{plan_split, sweep_planning}},
    {"table", FromKernel{.plan = plan_table, .planning_work = no_planning, .lasts = true}},
    {"information-sets", FromKernel{plan_information_sets, last_resort}},

    {"matching", FromEquations{plan_matching, {.sparse = true, .narrow = true}}},
    {"relaxation", FromEquations{plan_relaxation, {.sparse = true}}},
    {"buckets", FromEquations{plan_buckets, {.sparse = true}}},
    {"wrong-cells", FromEquations{plan_wrong_cells, {.sparse = true}}},
    {"syndrome", FromEquations{plan_syndrome, {.narrow = true}}},

    {"lattice", FromLattice{plan_enumeration}},
    {"slices", FromLattice{plan_slices}},
    {"certificates", FromLattice{plan_certificates, Aim::misses}},

    {"counters", FromCounters{plan_counters}},

    // Pieces.
    {"layouts", FromPieces{plan_layouts}},
    {"beam", FromPieces{plan_beam}},

    {"a-star", FromBoards{plan_a_star}},
    {"boards", FromBoards{plan_boards}},
    {"narrow", FromBoards{plan_narrow}},
    {"best-first", FromBoards{plan_best_first, Aim::misses}},
});

}  // namespace

std::span<const Registered> registry() { return registered; }

std::vector<std::string_view> method_names() {
  std::vector<std::string_view> names;
  for (const Registered& each : registered)
    if (names.empty() || names.back() != each.name) names.push_back(each.name);
  return names;
}

const Registered& check_method(std::string_view name) {
  const auto found = std::ranges::find(registered, name, &Registered::name);
  if (found != registered.end()) return *found;
  std::string known;
  for (const std::string_view each : method_names()) known.append(known.empty() ? "" : ", ").append(each);
  throw InputError(fmt::format("there is no method '{}'; choose among {}", name, known));
}

void refuse_method(std::string_view name) {
  throw InputError(fmt::format("the method '{}' does not apply here", name),
                   Advice{"leave {method} out, and the planner chooses"});
}

}  // namespace minflip::detail
