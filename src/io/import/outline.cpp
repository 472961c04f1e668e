#include "io/import/outline.hpp"

#include <fmt/format.h>

#include <cmath>

namespace minflip::detail {
namespace {

// The cells of a line from its first to its last, with any holes between them.
struct Extent {
  std::size_t first = SIZE_MAX, end = 0;

  void add(std::size_t index) {
    first = std::min(first, index);
    end = std::max(end, index + 1);
  }
  std::size_t length() const { return end == 0 ? 0 : end - first; }
};

// Less the lines at either end that are all holes.
std::vector<std::size_t> lengths_of(std::span<const Extent> lines) {
  while (!lines.empty() && lines.front().length() == 0) lines = lines.subspan(1);
  while (!lines.empty() && lines.back().length() == 0) lines = lines.first(lines.size() - 1);
  std::vector<std::size_t> lengths;
  for (const Extent& line : lines) lengths.push_back(line.length());
  return lengths;
}

// Of the regular hexagon whose lines have these lengths.
std::optional<std::size_t> hexagon_side(std::span<const Extent> lines, Shape press) {
  const std::vector<std::size_t> lengths = lengths_of(lines);
  if (lengths.size() < 3) return std::nullopt;
  return tiling_of(press).side_of(size_of_rows(lengths));
}

bool are_centred(const std::vector<Extent>& rows, const Topology& topology) {
  std::optional<std::size_t> middle;
  for (std::size_t row = 0; row < rows.size(); row++) {
    if (rows[row].length() == 0) continue;
    const std::size_t own = topology.indent(row) + rows[row].first + rows[row].end;
    if (middle.value_or(own) != own) return false;
    middle = own;
  }
  return true;
}

BoardFault doubt_of_hexagon(std::size_t side, std::string_view readings, std::string_view advice) {
  return {fmt::format("this could be a hexagon of side {} {}", side, readings),
          0,
          {fmt::format("for the hexagon, {}; if the outline is right as it stands, give it as {{mask}}", advice)}};
}

std::optional<BoardFault> doubt_in_rows(const Board& board) {
  if (board.holes.empty() && board.row_lengths.empty()) return std::nullopt;
  const Topology topology(size_of(board), tiling_of(Shape::hex));
  std::vector<Extent> rows(topology.rows()), columns(topology.longest_row());
  for (std::size_t row = 0; row < rows.size(); row++)
    for (std::size_t column = 0; column < topology.length(row); column++)
      if (board.holes.empty() || board.holes[topology.first(row) + column] == 0) {
        rows[row].add(column);
        columns[column].add(row);
      }
  if (const auto side = hexagon_side(rows, Shape::hex_columns))
    return doubt_of_hexagon(*side, "whose tiles stand in columns, or a tall shape whose tiles lie in rows",
                            "give {press=hex-columns}");
  if (const auto side = hexagon_side(rows, Shape::hex)) {
    if (are_centred(rows, topology)) return std::nullopt;
    return doubt_of_hexagon(*side, "that is skewed and padded with holes, or a ragged shape",
                            "leave out the padding, as in 11/111/11");
  }
  if (const auto side = board.row_lengths.empty() ? hexagon_side(columns, Shape::hex) : std::nullopt)
    return doubt_of_hexagon(*side, "in columns that are padded with holes, or a ragged shape whose tiles lie in rows",
                            "give {press=hex-columns} and type it as it looks, as in 1/11/1/11/1");
  return std::nullopt;
}

std::optional<BoardFault> doubt_in_columns(const Board& board) {
  const std::optional<std::size_t> side = tiling_of(Shape::hex).side_of(size_of(board));
  if (!side) return std::nullopt;
  return doubt_of_hexagon(*side, "whose tiles lie in the lines as typed, or a wide shape whose tiles stand in columns",
                          "give {press=hex}");
}

std::optional<BoardFault> doubt_of_row(std::size_t cells) {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(cells)));
  if (side < 3 || side * side != cells) return std::nullopt;
  return BoardFault{fmt::format("this could be a board of {0}x{0}, or one row of {1} cells", side, cells),
                    0,
                    {fmt::format("give {{size={0}x{0}}} or {{size=1x{1}}}, or put / between its rows", side, cells)}};
}

}  // namespace

std::optional<BoardFault> doubt_of_outline(const Board& board, const ShapeRule& shape) {
  if (board.rows == 1 && board.row_lengths.empty())
    return shape.size.rows == 0 ? doubt_of_row(board.columns) : std::nullopt;
  const bool is_masked = !shape.holes.empty() || !shape.size.row_lengths.empty();
  if (is_masked || !shape.staggered()) return std::nullopt;
  return shape.tiling->press == Shape::hex ? doubt_in_rows(board) : doubt_in_columns(board);
}

}  // namespace minflip::detail
