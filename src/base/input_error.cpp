#include "minflip/minflip.hpp"

namespace minflip {
namespace {

std::string located(const std::string& cause, const std::string& source, std::size_t line) {
  std::string place = source;
  if (line != 0) place += (place.empty() ? "line " : ", line ") + std::to_string(line);
  return place.empty() ? cause : place + ": " + cause;
}

}  // namespace

InputError::InputError(const std::string& cause, const std::string& source, std::size_t line)
    : std::invalid_argument(located(cause, source, line)) {}

}  // namespace minflip
