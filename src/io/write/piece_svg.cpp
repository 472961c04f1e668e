#include "io/write/piece_svg.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/write/wording.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t small_pitch = 14, panel_margin = 12, panel_line = 16, placed_width = 130, loose_width = 56;
constexpr std::size_t most_pieces_width = 960;

struct Panel {
  std::size_t rows = 0, columns = 0;
  Values holes;
  bool shows_board = false;
  std::vector<Tap> taps;
  std::vector<std::string> heading;
};

std::string small_square(std::size_t x, std::size_t y) {
  return fmt::format("M{0} {1}h{2}v{2}h-{2}z", x, y, small_pitch - 1);
}

std::string small_text(std::size_t x, std::size_t y, std::size_t size, std::string_view colour, std::string_view text) {
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}" text-anchor="middle">{}</text>)"
                     "\n",
                     x, y, size, colour, text);
}

// Below its heading, and centred on `middle`.
std::string paint_panel(const Panel& panel, std::size_t middle, std::size_t top) {
  std::string svg, board, piece, steps;
  for (const std::string& line : panel.heading) svg += small_text(middle, top += panel_line, 12, "#1f2430", line);
  top += panel_line / 2;
  const std::size_t left = middle - panel.columns * small_pitch / 2;
  for (std::size_t cell = 0; panel.shows_board && cell < panel.rows * panel.columns; cell++)
    if (panel.holes.empty() || panel.holes[cell] == 0)
      board += small_square(left + cell % panel.columns * small_pitch, top + cell / panel.columns * small_pitch);
  for (const Tap& tap : panel.taps) {
    const std::size_t x = left + tap.column * small_pitch, y = top + tap.row * small_pitch;
    piece += small_square(x, y);
    if (tap.step != 1)
      steps +=
          small_text(x + small_pitch / 2, y + 10, std::abs(tap.step) < 10 ? 9 : 6, "#fff", std::to_string(tap.step));
  }
  if (!board.empty()) svg += fmt::format("<path d=\"{}\" fill=\"#d9dde6\"/>\n", board);
  return svg + fmt::format("<path d=\"{}\" fill=\"#0b8a5c\"/>\n", piece) + steps;
}

Drawing with_panels(Drawing board, const std::vector<Panel>& panels, std::size_t least_width) {
  std::size_t width = least_width, rows = 0;
  for (const Panel& panel : panels) {
    width = std::max(width, panel.columns * small_pitch + 2 * panel_margin);
    rows = std::max(rows, panel.rows);
  }
  const std::size_t height = panels.front().heading.size() * panel_line + rows * small_pitch + 2 * panel_margin;
  // As many as fit below the board, or else about as many across as down.
  const auto square = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(panels.size()))));
  const std::size_t below_board = (board.width - 2 * panel_margin) / width;
  const std::size_t across =
      std::clamp<std::size_t>(std::max(below_board, std::min(square, most_pieces_width / width)), 1, panels.size());
  Drawing all{std::max(board.width, across * width + 2 * panel_margin),
              board.height + (panels.size() + across - 1) / across * height};
  all.body = fmt::format("<g transform=\"translate({} 0)\">\n{}</g>\n", (all.width - board.width) / 2, board.body);
  const std::size_t left = (all.width - across * width) / 2, top = board.height - panel_margin;
  for (std::size_t i = 0; i < panels.size(); i++)
    all.body += paint_panel(panels[i], left + i % across * width + width / 2, top + i / across * height);
  return all;
}

std::vector<Panel> loose_panels(const Rules& rules) {
  std::vector<Panel> panels;
  for (const Piece& piece : rules.spec().pieces)
    panels.push_back({piece.rows, piece.columns, {}, false, piece.taps, {fmt::format("Piece {}", panels.size() + 1)}});
  return panels;
}

}  // namespace

Drawing with_laid_pieces(Drawing board, const Rules& rules,
                         const std::vector<std::pair<std::size_t, std::size_t>>& places) {
  std::vector<Panel> panels = loose_panels(rules);
  for (std::size_t piece = 0; piece < panels.size(); piece++) {
    Panel& panel = panels[piece];
    panel.heading.push_back(corner_words(places[piece]));
    if (drawn_cells(rules) == rules.places()) continue;
    panel = {rules.rows(), rules.columns(), rules.holes(), true, std::move(panel.taps), std::move(panel.heading)};
    for (Tap& tap : panel.taps) {
      tap.row += static_cast<int>(places[piece].first);
      tap.column += static_cast<int>(places[piece].second);
    }
  }
  return with_panels(std::move(board), panels, placed_width);
}

Drawing with_loose_pieces(Drawing board, const Rules& rules) {
  return with_panels(std::move(board), loose_panels(rules), loose_width);
}

}  // namespace minflip::detail
