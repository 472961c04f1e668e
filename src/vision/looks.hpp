// Which cells look the same.
#pragma once

#include "vision/groups.hpp"
#include "vision/survey.hpp"

namespace minflip::vision {

struct Cell {
  Offset site;
  const Patch* patch = nullptr;
  bool has_tile_shape = false;  ///< whether its blob is as large as the others'
};

struct Looks {
  std::vector<Group> groups;  ///< of cells
  std::set<std::size_t> doubtful;
  std::optional<std::size_t> cursor;  ///< a cell that is paler than the rest of its look
  std::string doubt;                  ///< of the grouping as a whole
};

Colour colour_of(const std::vector<Cell>& cells, const Group& group);

/// By the colours of their tiles. `states` is the most that there may be, or 0 if that is not known.
Looks looks_by_colour(const Grid& grid, const std::vector<Cell>& cells, std::size_t states);
/// Parts them further by what is drawn on the tiles, unless that is ornament.
void part_by_markings(const Grid& grid, const std::vector<Cell>& cells, std::size_t states, Looks& looks);

}  // namespace minflip::vision
