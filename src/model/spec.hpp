// A puzzle as its file and the options describe it: plain data, with no geometry worked out yet.
#pragma once

#include "minflip/minflip.hpp"

namespace minflip::detail {

// What the readers accept. Each is checked before anything of that size is allocated.
inline constexpr std::size_t max_cells = std::size_t{1} << 28;         // places on a grid: 16384 x 16384
inline constexpr std::size_t max_listed_cells = std::size_t{1} << 20;  // `cells`, and a graph's vertices
inline constexpr std::size_t max_listed_moves = std::size_t{1} << 20;
inline constexpr std::size_t max_stencil_side = 99;
inline constexpr std::int64_t max_move_cost = 1'000'000'000;  // so that no total passes 63 bits
inline constexpr int max_states = 256;
inline constexpr std::size_t max_levels = 10'000'000;  // of a generated pack

enum class Shape { cross, x, square, knight, row_and_column, rows, columns, diagonals };

/// One entry of a stencil: a press adds `step` to the cell at this offset from it.
struct Tap {
  int row = 0, column = 0, step = 1;
};

struct Goal {
  enum class Kind { off, on, uniform, board };
  Kind kind = Kind::off;
  Board board;  ///< for `Kind::board`; it holds 0 on open cells
  Values open;  ///< 1 on each `?` of the board; empty if there is none
};

struct Spec {
  std::string title;
  int states = 2;
  std::vector<std::string> symbols;  ///< one UTF-8 character a state, or none
  Goal goal;
  bool lit_only = false;
  std::optional<Board> start;

  bool is_grid = true;                  ///< otherwise the cells are one row, and only `moves` apply
  std::size_t rows = 0, columns = 0;    ///< both 0 where each board brings its size
  Values holes;                         ///< the mask: 1 on each hole; empty if there is none
  std::vector<std::string> cell_names;  ///< empty where cells are known by number
  bool wrap = false;

  // Moves are numbered in this order. A grid has a stencil or shapes, never both.
  std::optional<std::vector<Tap>> stencil;
  std::vector<Shape> shapes;
  std::vector<Move> moves;

  /// Its name, or else its number from 1.
  std::string cell_name(std::size_t cell) const {
    return cell_names.empty() ? std::to_string(cell + 1) : cell_names[cell];
  }
  bool order_matters() const {
    return lit_only || std::ranges::any_of(moves, [](const Move& move) { return !move.when.empty(); });
  }
};

}  // namespace minflip::detail
