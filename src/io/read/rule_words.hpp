// The words for rules that options and puzzle files share. Each parser throws InputError.
#pragma once

#include <span>

#include "io/text/board_builder.hpp"

namespace minflip::detail {

/// "RxC" or "N", which is the side of the tiling's regular board.
Size parse_size(std::string_view text, const Tiling& tiling = square_tiling());
/// "LOW..HIGH" or "N".
std::pair<std::uint64_t, std::uint64_t> parse_range(std::string_view text);
int checked_state(std::int64_t state, int states);
int checked_states(std::int64_t states);
/// Sets a count for each cell. `apply_options` later makes equal counts one number.
void set_cell_states(Spec& spec, std::vector<int> counts);
/// With a count for each cell, fixes how many states a board can spell. Call it once the mask and the symbols are
/// known.
void settle_states(Spec& spec);
/// A smaller step that does the same to a cell of so many states, whether or not it has end stops. That of a counter,
/// with 0 states, stays as it is or is refused.
int narrowed_step(std::int64_t step, int states);
/// In a row of steps, the size of each is under this.
inline int step_limit(bool counters) { return counters ? max_counter_step + 1 : max_states; }

/// In the order of Shape.
std::span<const std::string_view> shape_names();
std::string_view shape_name(Shape shape);
/// Names separated by commas.
std::vector<Shape> parse_shapes(std::string_view text);
/// Throws InputError if they cannot go together.
void check_shapes(const std::vector<Shape>& shapes);
enum class Ends { wrap, stop, none };
Ends parse_ends(std::string_view text);
inline constexpr std::array<std::string_view, 3> mode_names = {"free", "lit-only", "unlit-only"};
inline std::string_view mode_name(Mode mode) { return mode_names[static_cast<std::size_t>(mode)]; }
Mode parse_mode(std::string_view text);
Goal parse_goal(std::string_view text, int states, const std::vector<std::string>& symbols, const ShapeRule& shape);
/// Only the size and the holes are meant.
Board parse_mask(std::string_view text, const Spec& spec, const Tiling& tiling);
Board parse_locked(std::string_view text, const Tiling& tiling);
/// One cell, as a board would spell it.
int parse_state(std::string_view text, const Spec& spec);

/// As above, under the states, symbols and tiling of these rules.
Size parse_size(std::string_view text, const Spec& spec);
Goal parse_goal(std::string_view text, const Spec& spec);
Board parse_mask(std::string_view text, const Spec& spec);
Board parse_locked(std::string_view text, const Spec& spec);
/// Throws InputError if the presses cannot be laid on a board of this size.
void check_layout(const Spec& spec, const Size& size);

}  // namespace minflip::detail
