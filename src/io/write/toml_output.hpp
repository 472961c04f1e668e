#pragma once

#include "model/spec.hpp"

namespace minflip::detail {

/// A puzzle file that reads back as the same rules. Throws InputError for the few that no file can state.
std::string to_toml(const Spec& spec);

}  // namespace minflip::detail
