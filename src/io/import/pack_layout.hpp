// Tells the format of a pack from its first lines.
#pragma once

#include "io/import/level_fields.hpp"
#include "io/text/alphabet.hpp"

namespace minflip::detail {

struct PackLayout {
  enum class Kind { boards, json, csv };
  Kind kind = Kind::boards;
  char separator = ',';
  std::size_t heading_line = 0;
};

/// Reads no further than it must, since the input may be a pipe. Throws InputError.
PackLayout find_pack_layout(LineReader& lines, const Spec& spec, const Alphabet& alphabet, const LevelKeys& keys);

}  // namespace minflip::detail
