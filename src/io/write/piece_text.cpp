#include "io/write/piece_text.hpp"

#include <fmt/format.h>

#include "io/write/wording.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_cells_under_pieces = 40'000, gap_between_pieces = 4;

std::string step_text(int step) { return step == 1 ? "#" : std::to_string(step); }

// The lines of one piece's picture, below its two of heading.
std::vector<std::string> laid_piece(const Rules& rules, const Result& result, std::size_t piece,
                                    std::size_t cell_width) {
  const auto [top, left] = result.places[piece];
  std::vector<std::string> cells(rules.places());
  for (std::size_t cell = 0; cell < cells.size(); cell++) cells[cell] = rules.is_hole(cell) ? "_" : ".";
  for (const Tap& tap : rules.spec().pieces[piece].taps)
    cells[(top + tap.row) * rules.columns() + left + tap.column] = step_text(tap.step);
  std::vector<std::string> lines = {fmt::format("Piece {}", piece + 1), corner_words(result.places[piece])};
  for (std::size_t cell = 0; cell < cells.size(); cell++) {
    std::string& line = cell % rules.columns() == 0 ? lines.emplace_back() : lines.back() += ' ';
    line.append(cell_width - cells[cell].size(), ' ').append(cells[cell]);
  }
  return lines;
}

}  // namespace

void write_laid_pieces(Writer& out, const Rules& rules, const Result& result, const TextStyle& style) {
  const std::size_t pieces = result.places.size();
  std::size_t cell_width = 1;
  for (const Piece& piece : rules.spec().pieces)
    for (const Tap& tap : piece.taps) cell_width = std::max(cell_width, step_text(tap.step).size());
  const std::size_t board_width = rules.columns() * (cell_width + 1) - 1;
  write_wrapped(out, "The order does not matter. A row and a column are those of the top left corner.", style);
  if (rules.places() > most_cells_under_pieces / pieces || board_width > style.width) {
    for (std::size_t piece = 0; piece < pieces; piece++)
      out << "  Piece " << piece + 1 << ": " << corner_words(result.places[piece]) << '\n';
    return;
  }

  const std::size_t heading_width = corner_words({rules.rows() - 1, rules.columns() - 1}).size();
  const std::size_t pitch = std::max(board_width, heading_width) + gap_between_pieces;
  const std::size_t across = std::max<std::size_t>((style.width + gap_between_pieces) / pitch, 1);
  for (std::size_t first = 0; first < pieces; first += across) {
    std::vector<std::string> band(rules.rows() + 2);
    for (std::size_t piece = first; piece < std::min(first + across, pieces); piece++) {
      const std::vector<std::string> lines = laid_piece(rules, result, piece, cell_width);
      for (std::size_t i = 0; i < band.size(); i++) {
        band[i].resize((piece - first) * pitch, ' ');
        band[i] += lines[i];
      }
    }
    out << '\n';
    for (const std::string& line : band) out << line << '\n';
  }
}

}  // namespace minflip::detail
