// Pieces that are each laid once: their pictures, and the rules that they go with. All throw InputError.
#pragma once

#include "model/spec.hpp"

namespace minflip::detail {

/// Pictures of steps with commas between them, or a list of pictures as text or as it is. `states` tells whether a run
/// of digits could be one step.
std::vector<Piece> read_pieces(const Input& pieces, int states);
/// Of text that is not taken at its word: throws if its list could as well be the rows of one piece.
void refuse_rows_as_pieces(std::string_view text);
/// Of rules that have pieces.
void check_pieces(const Spec& spec);

}  // namespace minflip::detail
