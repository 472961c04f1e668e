#include "io/read/lit_cells.hpp"

#include <fmt/format.h>

#include "io/import/level_values.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_digits_of_bits = 1 << 16;  // their time grows as the square

void light(Board& board, std::size_t cell, const Rules& rules) {
  if (rules.is_hole(cell) || board.cells[cell] != 0)
    throw InputError(fmt::format("the lit cell {} is {}", cell, rules.is_hole(cell) ? "a hole" : "given twice"));
  board.cells.set(cell, 1);
}

// Of "[[0, 1], [2, 3]]".
Board board_of_pairs(std::string_view text, const Rules& rules) {
  Board board = rules.blank();
  const Topology& topology = rules.topology();
  std::vector<std::uint32_t> pair;
  for (std::size_t first = 0, last = 0; first < text.size(); first = last + 1) {
    last = std::min(text.find_first_of("[]", first), text.size());
    const std::string_view item = text.substr(first, last - first);
    if (!parse_numbers(item, pair) || (!pair.empty() && pair.size() != 2))
      throw InputError(fmt::format("{} among the lit cells is not a row and a column from 0", quote(item)));
    if (pair.empty()) continue;
    if (pair[0] >= topology.rows() || pair[1] >= topology.length(pair[0]))
      throw InputError(fmt::format("a board of {} has no cell [{}, {}]", size_text(rules.size()), pair[0], pair[1]),
                       Advice{"a pair is a row and then a column, both from 0"});
    light(board, topology.first(pair[0]) + pair[1], rules);
  }
  return board;
}

// With the lowest bits first.
std::vector<std::uint32_t> words_of_bits(std::string_view text) {
  const std::string spelt = lower_case(trimmed(text));
  const std::size_t base = spelt.starts_with("0x") ? 16 : spelt.starts_with("0b") ? 2 : 10;
  std::string_view digits = std::string_view(spelt).substr(base == 10 ? 0 : 2);
  if (base == 10 && digits.ends_with(".0") && digits.size() <= 17) digits.remove_suffix(2);  // a double holds 15 digits
  const std::string_view known = std::string_view("0123456789abcdef").substr(0, base);
  if (digits.empty() || digits.find_first_not_of(known) != std::string_view::npos ||
      (base == 10 && digits.size() > 1 && digits.front() == '0'))
    throw InputError(fmt::format("the bits {} are not a whole number in plain digits", quote(text)),
                     Advice{"text in hex starts with 0x, and in binary with 0b"});
  if (digits.size() > max_digits_of_bits)
    throw InputError(fmt::format("the bits have over {} digits", max_digits_of_bits));
  std::vector<std::uint32_t> words;
  for (const char digit : digits) {
    std::uint64_t carry = known.find(digit);
    for (std::uint32_t& word : words) {
      carry += std::uint64_t{word} * base;
      word = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) words.push_back(static_cast<std::uint32_t>(carry));
  }
  return words;
}

}  // namespace

Board board_of_lit(std::string_view text, const Rules& rules) {
  if (std::ranges::count(text, '[') > 1) return board_of_pairs(text, rules);
  std::vector<std::uint32_t> cells;
  if (!parse_numbers(text, cells))
    throw InputError(
        fmt::format("the lit cells {} are not a list of numbers from 0, or of pairs such as [0, 1]", quote(text)));
  Board board = rules.blank();
  for (const std::uint32_t cell : cells) {
    if (cell >= rules.places())
      throw InputError(fmt::format("there is no cell {}: a board of {} has 0 to {}", cell, size_text(rules.size()),
                                   rules.places() - 1));
    light(board, cell, rules);
  }
  return board;
}

Board board_of_bits(std::string_view text, const Rules& rules) {
  const std::vector<std::uint32_t> words = words_of_bits(text);
  Board board = rules.blank();
  for (std::size_t bit = 0; bit < 32 * words.size(); bit++) {
    if ((words[bit / 32] >> bit % 32 & 1) == 0) continue;
    if (bit >= rules.places())
      throw InputError(fmt::format("{} has bit {} set, but a board of {} has bits 0 to {}", quote(text), bit,
                                   size_text(rules.size()), rules.places() - 1));
    light(board, bit, rules);
  }
  return board;
}

}  // namespace minflip::detail
