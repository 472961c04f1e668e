// How a code on a grid falls into four classes, by the parity of row and column. All of it is found from ranks.
//
// Classes 0 and 1 (row + column even) make side 0, and classes 2 and 3 make side 1. On each side a word is named by two
// indexes, such that the first decides all of the side's first class, and the second all of its second. Whatever both
// classes of a side depend on is fixed first: those dimensions are `shared`. Whatever neither sees joins an index.
#pragma once

#include <optional>

#include "algebra/code.hpp"
#include "base/budget.hpp"

namespace minflip::detail {

/// A set of generators, or a linear form on such sets.
struct Recipe {
  std::uint64_t low = 0, high = 0;

  static Recipe only(std::size_t generator) {
    const std::uint64_t bit = std::uint64_t{1} << generator % 64;
    return generator < 64 ? Recipe{bit, 0} : Recipe{0, bit};
  }
  Recipe operator^(Recipe other) const { return {low ^ other.low, high ^ other.high}; }
  Recipe& operator^=(Recipe other) { return *this = *this ^ other; }
  bool operator==(const Recipe&) const = default;
};

struct Quarter {
  std::vector<std::uint32_t> coordinates;
  std::vector<std::uint64_t> columns;  ///< of each coordinate: the index bits that change it
  std::vector<Recipe> recipes;         ///< of each index bit: the word that has just that bit
  std::vector<Recipe> forms;           ///< of each index bit: how to read it off a word

  unsigned bits() const { return static_cast<unsigned>(recipes.size()); }
  std::uint64_t index_of(Recipe word) const;
};

struct QuarterLayout {
  std::array<Quarter, 4> quarters;
  std::vector<Recipe> shared;
};

/// Nothing unless the code has two states, unit weights and a grid, and each index fits 64 bits.
std::optional<QuarterLayout> lay_out_quarters(const Code& code, Budget& budget);

void add_recipe(Values& word, const Code& code, Recipe recipe);
Recipe recipe_of(const std::vector<Recipe>& recipes, std::uint64_t index);

}  // namespace minflip::detail
