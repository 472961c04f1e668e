// Every threshold of the designer's tools. Work is counted in steps of about a nanosecond, never read from a clock,
// so what is in reach, and the boards of a seed, are the same everywhere.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/budget.hpp"

namespace minflip::detail::reach {

inline constexpr double analysis = 3e10;       // half a minute of one core
inline constexpr double worst_case = 5e9;      // for a table's row or an error message, which should not keep one long
inline constexpr double bound = 4e7;           // for each try at a better lower bound
inline constexpr double listing = 1e10;        // to list every board of one par
inline constexpr double first_climb = 3e7;     // before a listing is tried
inline constexpr double last_climb = 5e9;      // before a par is given up
inline constexpr int repeats = 200;            // draws in a row with no new board, after which few can remain
inline constexpr double overrun = 4;           // a search ends when it passes its allowance this many times over
inline constexpr double descent_growth = 16;   // a lower par is not tried without so many times the work of the last
inline constexpr double kernel_entries = 3e8;  // generators times moves that are read
inline constexpr double elimination = 1e9;     // to bring them to a basis
inline constexpr double word_bytes = 4e7;      // kernel words times moves that are held at once
inline constexpr double words = 1 << 16;       // kernel words that a search tests at each step
inline constexpr double climb_words = 4096;    // beyond this it is quicker to learn the few words that matter
inline constexpr double listed_classes = 1 << 25;  // so that a browser can hold the table
inline constexpr double listed_states = 1 << 24;
inline constexpr double unproved_listing = 1 << 20;  // combinations that may each need the solver
inline constexpr double count_digits = 100000;
inline constexpr double distribution_digits = 2e8;
inline constexpr double distribution_length = 1 << 20;

// For boards with a motif.
inline constexpr std::array motif_turns = {2e6, 5e7};  // of drawing, each before a listing of twice the work
inline constexpr double thinning = 1e8;                // to make the generators of its code sparse
inline constexpr double variety = 4;                   // draws that look alike must be so much quicker to be preferred
inline constexpr double first_board_climb = 1e6;       // by when annealing has usually found a board, if it can
inline constexpr double listing_bytes = 2e8;           // of a trellis, or of a search from one board
inline constexpr double drawn_bytes = 1e7;             // of the boards that are remembered, to tell a new one
inline constexpr double listed_motif_boards = 1 << 23;
inline constexpr int pars_given_up = 6;              // above the highest that was met, after which none higher is tried
inline constexpr std::int64_t near_pars = 8;         // above one with no board, that are tried before the rest
inline constexpr std::int64_t unproved_pars = 1024;  // that are tried, of a range that has no known end

/// A time limit is also leave to work that long.
inline double allowance(double usual, const Budget& budget) { return std::max(usual, budget.limits().seconds * 1e9); }

}  // namespace minflip::detail::reach
