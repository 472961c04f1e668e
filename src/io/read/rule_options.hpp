// The words for rules that options and puzzle files share. Each parser throws InputError.
#pragma once

#include "io/text/alphabet.hpp"

namespace minflip::detail {

struct Size {
  std::size_t rows = 0, columns = 0;

  friend bool operator==(const Size&, const Size&) = default;
};

/// "RxC" or "N".
Size parse_size(std::string_view text);
/// "LOW..HIGH" or "N".
std::pair<std::uint64_t, std::uint64_t> parse_range(std::string_view text);
int checked_state(std::int64_t state, int states);
int checked_states(std::int64_t states);

std::string_view shape_name(Shape shape);
/// Names separated by commas.
std::vector<Shape> parse_shapes(std::string_view text);
/// Whether the mode is lit-only.
bool parse_mode(std::string_view text);
Goal parse_goal(std::string_view text, int states, const std::vector<std::string>& symbols);
/// Only the size and the holes are meant.
Board parse_mask(std::string_view text, const Spec& spec);
/// One cell, as a board would spell it.
int parse_state(std::string_view text, const Spec& spec);

/// Replaces the cells and the moves, and drops the start.
void rewire(Spec& spec, Wiring wiring);
/// Overrides the rules, and checks that the parts fit one another. A start that no longer fits is dropped.
void apply_options(Spec& spec, const RuleOptions& options);

}  // namespace minflip::detail
