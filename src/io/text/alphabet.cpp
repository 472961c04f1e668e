#include "io/text/alphabet.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {

Alphabet::Alphabet(int states, std::vector<std::string> symbols, bool open)
    : states_(states), symbols_(std::move(symbols)) {
  for (const std::string& symbol : symbols_) digit_symbols_ = digit_symbols_ || is_digit(symbol.front());
  digit_runs_ = states > 10 && !digit_symbols_;
  bytes_.fill(no_code);
  bytes_['_'] = hole_code;
  if (open) bytes_['?'] = open_code;
  if (!digit_symbols_ && !digit_runs_)
    for (int state = 0; state < states; state++) bytes_['0' + state] = static_cast<CellCode>(state);
  // Where the symbols give one of these the other's state, both would be read alike.
  const bool swapped = symbols_.size() == 2 && (symbols_[0] == "#" || symbols_[1] == ".");
  if (!digit_symbols_ && states == 2 && !swapped) {
    bytes_['.'] = 0;
    bytes_['#'] = 1;
  }
  for (std::size_t state = 0; state < symbols_.size(); state++) {
    std::string_view symbol = symbols_[state];
    const char32_t character = folded(take_character(symbol));
    const auto code = static_cast<CellCode>(state);
    if (character >= 0x80) {
      others_.emplace_back(character, code);
      continue;
    }
    bytes_[character] = code;
    if (is_letter(character)) bytes_[character - 'a' + 'A'] = code;
  }
}

CellCode Alphabet::code(char32_t character) const {
  if (character < 0x80) return bytes_[character];
  const char32_t lower = folded(character);
  for (const auto& [symbol, state] : others_)
    if (symbol == lower) return state;
  const bool full_width = character >= 0xFF01 && character <= 0xFF5E;  // ASCII as East Asian keyboards type it
  return full_width ? bytes_[character - 0xFF01 + '!'] : no_code;
}

std::string Alphabet::spell(std::uint32_t state) const {
  return symbols_.empty() ? std::to_string(state) : symbols_[state];
}

std::string Alphabet::describe() const {
  const std::string digits = states_ != 2                           ? fmt::format("0 to {}", states_ - 1)
                             : bytes_['.'] == 0 && bytes_['#'] == 1 ? "0 or 1 (or . and #)"
                                                                    : "0 or 1";
  std::string text = symbols_.empty() ? digits : listed(symbols_, " or ");
  if (!symbols_.empty() && !digit_symbols_) text += ", or " + digits;
  return text + (bytes_['?'] == open_code ? ", ? for any state," : ",") + " and _ for a hole";
}

std::vector<std::string> parse_symbols(std::string_view text) {
  std::vector<std::string> symbols;
  std::u32string seen;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (is_invisible(character)) continue;
    std::string symbol;
    append_character(symbol, character);
    if (is_blank(character) || printable(symbol) != symbol || character == replacement_character ||
        std::u32string_view(U"_?/[](){},;").find(character) != std::u32string_view::npos)
      throw InputError(quote(symbol) + " cannot be a symbol: _, ?, /, brackets and separators have other meanings");
    if (seen.find(folded(character)) != std::u32string::npos)
      throw InputError(fmt::format("the symbol {} is given twice (letter case is ignored)", quote(symbol)));
    if (symbols.size() == max_states) throw InputError(fmt::format("there are more than {} symbols", max_states));
    seen += folded(character);
    symbols.push_back(std::move(symbol));
  }
  return symbols;
}

std::string inline_form(const Alphabet& alphabet, const Board& board, const Values& open) {
  std::vector<std::string> spelt(alphabet.states());
  for (std::size_t state = 0; state < spelt.size(); state++) spelt[state] = alphabet.spell(state);
  const bool spaced = alphabet.digit_runs() && is_digit(spelt[0].front());
  std::string text;
  for (std::size_t row = 0, cell = 0; row < board.rows; row++) {
    if (row != 0) text += '/';
    for (std::size_t column = 0; column < board.columns; column++, cell++) {
      if (spaced && column != 0) text += ' ';
      if (!board.holes.empty() && board.holes[cell] != 0) {
        text += '_';
      } else if (!open.empty() && open[cell] != 0) {
        text += '?';
      } else {
        text += spelt[board.cells[cell]];
      }
    }
  }
  return text;
}

}  // namespace minflip::detail
