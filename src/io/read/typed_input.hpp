// Boards and moves that come as lists, whose numbers are not text and so have one reading. All throw InputError.
#pragma once

#include "io/import/board_reader.hpp"
#include "io/import/move_table.hpp"

namespace minflip::detail {

/// For an error message.
std::string shown(const Input& value);
/// As a pack would hold it. `nothing` stands for each such cell of a list.
std::string spelt(const Input& value, char nothing = '_');

/// One board, as text or as lists.
BoardEntry read_board(const Input& board, const Spec& spec, Reading reading = Reading::wary);
/// Of lists alone, with the builder's states and shape.
void read_listed_board(const Input& board, BoardBuilder& builder, BoardEntry& entry);

/// As the parsers of rule_words.hpp, which they call for text.
std::int64_t read_state(const Input& state, const Spec& spec);
Goal read_goal(const Input& goal, const Spec& spec);
/// With `?` where any state will do, as in a goal. It brings a size of its own.
BoardEntry read_open_board(const Input& board, const Spec& spec);
Board read_mask(const Input& mask, const Spec& spec);
Board read_locked(const Input& locked, const Spec& spec);

/// On a list of cells.
Wiring read_listed_moves(const Input::List& rows, MovesFormat format, int step_limit);

}  // namespace minflip::detail
