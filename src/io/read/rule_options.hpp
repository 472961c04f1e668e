// Options that override a puzzle's rules.
#pragma once

#include "io/import/graph.hpp"
#include "io/read/rule_words.hpp"

namespace minflip::detail {

/// Replaces the cells and the moves, and drops the start.
void rewire(Spec& spec, Wiring wiring);
/// Where no puzzle is chosen and no states are given, there are as many as symbols.
RuleOptions with_states_of_symbols(RuleOptions options);
/// Each option of `over`, and where that is not given, of `under`.
RuleOptions overlaid(RuleOptions under, const RuleOptions& over);
/// Overrides the rules, and checks that the parts fit one another. A start that no longer fits is dropped.
/// `graph`, if given, is what the option of that name holds.
void apply_options(Spec& spec, const RuleOptions& options, const Limits& limits = {}, std::optional<Graph> graph = {});

}  // namespace minflip::detail
