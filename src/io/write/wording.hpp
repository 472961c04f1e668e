// A puzzle and its answers in a player's words. Names from the user come back printable, but not escaped for markup.
#pragma once

#include "model/rules.hpp"

namespace minflip::detail {

/// "row 2, column 3" on a grid; otherwise the cell's name, or "cell 7".
std::string cell_name(const Rules& rules, std::size_t cell);
/// The same for where a piece lies, from a row and a column that count from 0.
std::string corner_words(std::pair<std::size_t, std::size_t> corner);
/// The puzzle's word for the way that the move goes, or else "forwards" or "backwards".
std::string direction_word(const Rules& rules, std::size_t move);
/// Which way the move goes, after a space; empty if it has but one.
std::string direction_of(const Rules& rules, std::size_t move);
/// What follows "press": "row 2, column 3", "the \ diagonal", "B", "plate 4 left".
std::string move_name(const Rules& rules, std::size_t move);
/// The same with "twice" or "3 times" after it, or with end stops "×3", where `times` is over 1.
std::string press_name(const Rules& rules, std::size_t move, std::uint64_t times);
/// Each move of a sequence, with how often it comes in a row.
std::vector<std::pair<std::uint32_t, std::uint32_t>> runs_of(const std::vector<std::uint32_t>& sequence);
/// The name of each press of an answer, in the order of its sequence if it has one.
std::vector<std::string> press_names(const Rules& rules, const Result& result);
/// "Press B twice, then D."
std::string press_sentence(const Rules& rules, const Result& result);

/// "4 presses, proved shortest.", "Proved: there is no solution."
std::string verdict(const Rules& rules, const Result& result);
/// Why a board with a certificate has no solution. It speaks of the cells with a weight as marked.
std::string certificate_words(const Rules& rules, const Board& board, const Result& result);
/// Why one with no certificate has none.
std::string search_words(const Rules& rules);
/// Which single cell would make the board solvable; empty if `result.slips` is.
std::string slip_words(const Rules& rules, const Result& result);
/// "There is no other shortest solution."
std::string count_words(const Rules& rules, std::uint64_t solutions);
/// "4 vertices, 3 edges", of a graph that was read.
std::string graph_words(const Spec& spec);
/// What a place is counted as along its row. Staggered rows have no columns.
std::string_view column_word(const Rules& rules);
/// "3 states", or "5 to 11 states".
std::string states_words(const Spec& spec);
std::string states_words(const Rules& rules);
/// "5x5, 3 states, cross, goal off".
std::string summary(const Spec& spec);

}  // namespace minflip::detail
