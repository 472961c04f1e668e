// The keys under which a generated level carries its rules.
#pragma once

#include "io/import/level_fields.hpp"
#include "minflip/options.hpp"
#include "model/spec.hpp"

namespace minflip::detail {

/// In the order in which they are written.
const std::vector<OptionInfo>& rule_keys();

/// The built-in name and the options that were given, or else a puzzle file. None for the default rules.
/// Throws InputError for the few rules that neither can state.
LevelFields::Rules keys_of_rules(const Spec& spec);

}  // namespace minflip::detail
