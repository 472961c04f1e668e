#include "io/text/alphabet.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"
#include "model/topology.hpp"

namespace minflip::detail {

namespace {

std::string visible(std::string_view text) {
  std::string kept;
  while (!text.empty())
    if (const char32_t character = take_character(text); !is_invisible(character)) append_character(kept, character);
  return kept;
}

std::string comparable(std::string_view word) { return lower_case(normal_form(word)); }

bool is_word(std::string_view symbol) {
  take_character(symbol);
  return !symbol.empty();
}

}  // namespace

Alphabet::Alphabet(int states, std::vector<std::string> symbols, bool open)
    : states_(states), symbols_(std::move(symbols)) {
  for (const std::string& symbol : symbols_) digit_symbols_ = digit_symbols_ || is_digit(symbol.front());
  digit_runs_ = (states > 10 || counters()) && !digit_symbols_;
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
  if (std::ranges::any_of(symbols_, is_word)) {
    std::ranges::transform(symbols_, std::back_inserter(words_), comparable);
    return;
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

Alphabet Alphabet::of_steps(int limit) {
  Alphabet alphabet(limit, {});
  alphabet.has_signs_ = true;
  return alphabet;
}

std::string_view first_word(std::string_view text) {
  std::string_view rest = text;
  for (std::string_view after = rest; !after.empty(); rest = after)
    if (const char32_t character = take_character(after);
        is_blank(character) || is_quote(character) ||
        std::u32string_view(U"/[](){},;\n").find(character) != std::u32string_view::npos)
      break;
  return text.substr(0, text.size() - rest.size());
}

CellCode Alphabet::take_word(std::string_view& text) const {
  if (words_.empty()) return no_code;
  const std::string_view word = first_word(text);
  const auto found = std::ranges::find(words_, comparable(word));
  if (found == words_.end()) return no_code;
  text.remove_prefix(word.size());
  return static_cast<CellCode>(found - words_.begin());
}

bool Alphabet::uses(char byte) const {
  return std::ranges::any_of(symbols_, [&](const std::string& symbol) { return symbol.find(byte) != symbol.npos; });
}

CellCode Alphabet::state_of(std::string_view field) const {
  if (field.empty()) return no_code;
  std::string_view rest = field;
  if (const CellCode word = take_word(rest); word != no_code) return rest.empty() ? word : no_code;
  if (const CellCode lone = code(take_character(rest)); rest.empty() && lone != no_code) return lone;
  const bool is_negative = counters() && field.starts_with('-');
  field.remove_prefix(is_negative ? 1 : 0);
  const auto number = digit_symbols_ ? std::nullopt : take_whole_real(field);
  if (!number || !field.empty() || *number > largest()) return no_code;
  return is_negative ? minus_code + *number : *number;
}

CellCode Alphabet::code(char32_t character) const {
  if (character < 0x80) return bytes_[character];
  const char32_t lower = folded(character);
  for (const auto& [symbol, state] : others_)
    if (symbol == lower) return state;
  const bool full_width = character >= 0xFF01 && character <= 0xFF5E;  // ASCII as East Asian keyboards type it
  return full_width ? bytes_[character - 0xFF01 + '!'] : no_code;
}

std::string Alphabet::spell(std::int64_t state) const {
  return symbols_.empty() ? std::to_string(state) : symbols_[static_cast<std::size_t>(state)];
}

std::string Alphabet::describe_states() const {
  if (has_signs_) return fmt::format("a step from -{0} to {0}", states_ - 1);
  if (counters()) return "a whole number from -10^12 to 10^12";
  const std::string digits = states_ != 2                           ? fmt::format("0 to {}", states_ - 1)
                             : bytes_['.'] == 0 && bytes_['#'] == 1 ? "0 or 1 (or . and #)"
                                                                    : "0 or 1";
  std::string text = symbols_.empty() ? digits : listed(symbols_, " or ");
  if (!symbols_.empty() && !digit_symbols_) text += ", or " + digits;
  return text;
}

std::string Alphabet::describe() const {
  if (has_signs_) return describe_states();
  return describe_states() + (bytes_['?'] == open_code ? ", ? for any state," : ",") + " and _ for a hole";
}

std::vector<std::string> checked_symbols(const std::vector<std::string_view>& words) {
  if (words.size() > max_states) throw InputError(fmt::format("there are more than {} symbols", max_states));
  std::vector<std::string> symbols, seen;
  for (const std::string_view word : words) {
    const std::string& symbol = symbols.emplace_back(visible(word));
    const bool reserved =
        symbol.empty() || trimmed(symbol).empty() || symbol.find_first_of("_?/[](){},;") != std::string::npos;
    if (reserved || printable(symbol) != symbol || symbol.find("\xEF\xBF\xBD") != std::string::npos ||
        (is_word(symbol) && first_word(symbol) != symbol))
      throw InputError(quote(symbol) +
                       " cannot be a symbol: _, ?, /, brackets, blanks and separators have other meanings");
    if (std::ranges::count(seen, comparable(symbol)) != 0)
      throw InputError(fmt::format("the symbol {} is given twice (letter case is ignored)", quote(symbol)));
    seen.push_back(comparable(symbol));
  }
  return symbols;
}

std::vector<std::string> parse_symbols(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t first = 0, last = 0;
       text.find(',') != std::string_view::npos && last < text.size() && words.size() <= max_states; first = last + 1) {
    last = std::min(text.find(',', first), text.size());
    words.push_back(trimmed(text.substr(first, last - first)));
  }
  if (words.empty() && words_of(text).size() > 1) words = words_of(text);
  if (!words.empty()) return checked_symbols(words);
  for (std::string_view rest = text; !rest.empty() && words.size() <= max_states; text = rest)
    if (!is_invisible(take_character(rest))) words.push_back(text.substr(0, text.size() - rest.size()));
  return checked_symbols(words);
}

std::string inline_form(const Alphabet& alphabet, const Board& board, const Values& open) {
  std::vector<std::string> spelt(alphabet.states());
  for (std::size_t state = 0; state < spelt.size(); state++) spelt[state] = alphabet.spell(state);
  const bool spaced = spelt.empty() || alphabet.has_words() || (alphabet.digit_runs() && is_digit(spelt[0].front()));
  const Topology topology(size_of(board));
  std::string text;
  for (std::size_t row = 0, cell = 0; row < topology.rows(); row++) {
    if (row != 0) text += '/';
    for (std::size_t column = 0; column < topology.length(row); column++, cell++) {
      if (spaced && column != 0) text += ' ';
      if (!board.holes.empty() && board.holes[cell] != 0) {
        text += '_';
      } else if (!open.empty() && open[cell] != 0) {
        text += '?';
      } else {
        text += spelt.empty() ? alphabet.spell(board.cells[cell]) : spelt[static_cast<std::size_t>(board.cells[cell])];
      }
    }
  }
  return text;
}

}  // namespace minflip::detail
