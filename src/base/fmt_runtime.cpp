// The compiled part of fmt::format, emitted once. Other files include <fmt/format.h> alone, which saves seconds of
// compiling in each, and nothing needs fmt's shared library.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace minflip::detail {

using Formatter = std::string (*)(fmt::string_view, fmt::format_args);
extern const Formatter emitted_formatter;
const Formatter emitted_formatter = &fmt::vformat;

}  // namespace minflip::detail
