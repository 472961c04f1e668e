// Game IDs of Flip, from Simon Tatham's Portable Puzzle Collection: WxH:MATRIX,GRID.
#pragma once

#include "model/spec.hpp"

namespace minflip::detail {

/// Whether a trimmed line is meant as a game ID, sound or not.
bool looks_like_flip_id(std::string_view line);

class FlipIdReader {
 public:
  /// The rules and the board. IDs in a row with one matrix share one Spec. Throws InputError.
  std::pair<Puzzle, Board> read(std::string_view line);

 private:
  std::string rules_text_;
  std::optional<Puzzle> rules_;
};

}  // namespace minflip::detail
