// Counters, which never go round, and the rules that they go with. Both throw InputError.
#pragma once

#include "model/spec.hpp"

namespace minflip::detail {

/// Takes away a puzzle's states and symbols. Its start and its goal keep their numbers.
void make_counters(Spec& spec, const RuleOptions& options);
/// Of rules for counters.
void check_counters(const Spec& spec);

}  // namespace minflip::detail
