// Every threshold of the search for pieces, with its reason. Work is in the units of engine/tuning.hpp. The beams were
// tuned on the pieces of Shapeshifter's later levels, laid afresh at random.
#pragma once

#include "engine/tuning.hpp"
#include "simd/pieces.hpp"

namespace minflip::detail::laying::tuning {

using detail::tuning::out_of_reach;
using detail::tuning::trivial_work;

// Certificates and slips.
inline constexpr double max_shift_entries = 4e9;  // cells, squared, times moves: a fraction of a second at worst
inline constexpr double max_slip_work = 7e8;      // the hint must not hold up the answer
inline constexpr double further_slip_work = 1e7;  // after the first is found; enough to find all on a small board

// The attempts.
inline constexpr double first_width = 8;
inline constexpr double narrow_width = 256;  // up to here the tables take most of the time, so widths grow faster
inline constexpr double narrow_growth = 3;
inline constexpr double width_growth = 1.6;  // a fresh view of the board is worth nearly as much as a wider one
inline constexpr double table_share = 2;     // the largest windows whose tables take so many times the beam's work
inline constexpr std::uint64_t order_jitter = 80;   // in sixteenths of a cell: pieces of about one size change places
inline constexpr std::uint64_t plain_attempts = 4;  // one in so many has no odds, in case they mislead
inline constexpr double max_beam_bytes = 4e8;
inline constexpr double beam_memory_share = 0.4;  // a stage asks for twice what a unit needs
inline constexpr double long_turn = 1e7;          // from here on, a stage takes the work of some turns at once
inline constexpr double turns_ahead = 8;
inline constexpr std::uint64_t max_attempts_a_stage = 4096;

// A beam.
inline constexpr int score_range = 32 * simd::score_per_bit;  // half of this loses some solutions
inline constexpr int floor_slack = 3 * simd::score_per_bit;   // a depth; with less, good boards are dropped
inline constexpr float max_ways = 1e30F;
inline constexpr double row_pool_lanes = 8e6;
// Its work: for an entry of a table, and each pattern that is added to it; and for a place that meets a window.
inline constexpr double entry_work = 2;
inline constexpr double pattern_work = 0.15;
inline constexpr double overlap_work = 15;
// For a board, each of its windows, and each lane of their rows.
inline constexpr double board_work = 70;
inline constexpr double window_work = 2;
inline constexpr double lane_work = 0.025;

// The odds. Left to itself, the propagation soon settles on a layout that is nearly right, and has little in common
// with a solution. So it is kept in doubt.
inline constexpr int odds_rounds = 40;
inline constexpr float odds_step = 0.6F;       // of the way to each correction; longer steps make it swing
inline constexpr float trust = 0.7F;           // the power to which the evidence for a place is raised
inline constexpr float doubt_a_piece = 0.18F;  // variance that is spread over its places, however sure they are
inline constexpr float leaning = 2;            // at random, on the logarithm of each chance; it parts equal pieces
inline constexpr float least_chance = 1e-4F;
inline constexpr float least_variance = 0.01F;  // of an equation, so that the matrix can be inverted in floats
inline constexpr float max_cell_variance = 10;
inline constexpr float open_cell_variance = 1e4F;
inline constexpr int max_guessed_step = 2;  // up or down
inline constexpr double odds_product_work = 0.05;
inline constexpr double odds_move_work = 12;

// The sweep. It either ends soon or hardly ever, so after an even start it gets a small share of each turn.
inline constexpr double even_proof_work = 2e6;
inline constexpr double proof_share = 1.0 / 16;
inline constexpr double branch_work = 2e7;  // in one unit, which starts with no dead end known
inline constexpr double max_branches = 256;
inline constexpr std::size_t max_dead_end_bytes = 256;  // larger boards seldom repeat
inline constexpr double work_a_dead_end = 1000;
inline constexpr double max_dead_ends = 32768;
inline constexpr double move_sorting_work = 100;
inline constexpr double skip_work = 2;
inline constexpr double step_work = 1.5;

}  // namespace minflip::detail::laying::tuning
