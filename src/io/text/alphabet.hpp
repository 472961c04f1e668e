// The characters or words that stand for a puzzle's states.
#pragma once

#include <array>

#include "model/spec.hpp"

namespace minflip::detail {

/// A state or a counter, or one of the values below.
using CellCode = std::uint64_t;
inline constexpr CellCode hole_code = CellCode{1} << 40, open_code = hole_code + 1, no_code = hole_code + 2;
static_assert(max_counter < hole_code);
/// Added to a number that has a minus before it.
inline constexpr CellCode minus_code = 2 * hole_code;

class Alphabet {
 public:
  /// With `open`, a `?` is a cell too, as in a goal. Counters have 0 states.
  Alphabet(int states, std::vector<std::string> symbols, bool open = false);
  explicit Alphabet(const Spec& spec) : Alphabet(spec.states, spec.symbols) {}
  /// For steps of under this size, which may have a sign.
  static Alphabet of_steps(int limit);

  int states() const { return states_; }
  bool counters() const { return states_ == 0; }
  /// Of the numbers that it can spell, with any sign aside.
  std::uint64_t largest() const { return counters() ? max_counter : states_ - 1; }
  /// Whether a run of digits is one cell.
  bool digit_runs() const { return digit_runs_; }
  bool digit_symbols() const { return digit_symbols_; }
  bool has_signs() const { return has_signs_; }
  /// Whether the symbols are words, which need separators.
  bool has_words() const { return !words_.empty(); }
  /// Whether a symbol has this character in it, which then has no other meaning.
  bool uses(char byte) const;
  /// Takes one of those off the front of `text`; or else nothing, and gives `no_code`.
  CellCode take_word(std::string_view& text) const;

  /// What a character means alone. A digit in a run is `no_code`.
  CellCode code(char32_t character) const;
  CellCode ascii_code(char byte) const { return bytes_[static_cast<unsigned char>(byte)]; }
  /// What a field means that holds one cell and nothing else.
  CellCode state_of(std::string_view field) const;

  /// The state's symbol, or its number.
  std::string spell(std::int64_t state) const;
  /// For an error message: "0 or 1 (or . and #)"; and the same with ", and _ for a hole".
  std::string describe_states() const;
  std::string describe() const;

 private:
  int states_;
  std::vector<std::string> symbols_;
  bool digit_symbols_ = false, digit_runs_ = false, has_signs_ = false;
  std::vector<std::string> words_;  // as they are compared
  std::array<CellCode, 256> bytes_{};
  std::vector<std::pair<char32_t, CellCode>> others_;  // folded symbols beyond ASCII
};

/// What comes before the first separator or bracket.
std::string_view first_word(std::string_view text);
/// A character for each symbol, or words with separators. Both throw InputError if one is reserved or repeated.
std::vector<std::string> parse_symbols(std::string_view text);
std::vector<std::string> checked_symbols(const std::vector<std::string_view>& words);

/// The inline form of a board, with `?` wherever `open` is 1.
std::string inline_form(const Alphabet& alphabet, const Board& board, const Values& open = {});

}  // namespace minflip::detail
