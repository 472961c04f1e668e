#include "minflip/minflip.hpp"

namespace minflip {

std::string_view version() { return MINFLIP_VERSION; }

}  // namespace minflip
