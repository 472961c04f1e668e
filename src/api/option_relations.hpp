// Which options go together, as the table says. All throw InputError.
#pragma once

#include "minflip/settings.hpp"

namespace minflip::detail {

bool is_given(const Settings::Given& given, std::string_view name);

/// Among the options of this call, or with none, of every call.
void check_exclusions(const Settings::Given& given, FrontEnd front_end, std::string_view call);
/// That the options of this call have the others that they need.
void check_needs(const Settings::Given& given, FrontEnd front_end, std::string_view call);
/// The options of `generate`. It needs a par, unless the puzzle has pieces, whose number is the only one.
GenerateOptions levels_asked(const Settings& settings, const Puzzle& puzzle);

}  // namespace minflip::detail
