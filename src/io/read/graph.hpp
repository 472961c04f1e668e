// Graphs as edge lists, DIMACS or graph6.
#pragma once

#include "io/text/line_reader.hpp"

namespace minflip::detail {

inline constexpr std::size_t max_graph_bytes = std::size_t{1} << 27;
inline constexpr std::size_t max_edges = std::size_t{1} << 24;

struct Graph {
  std::size_t vertices = 0;
  std::vector<std::string> names;                              ///< empty where the vertices are 1, 2, 3 and so on
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;  ///< from 0; loops and repeats change nothing
};

/// Tells the format from the text. Throws InputError.
Graph read_graph(ByteSource source, const std::string& name);

/// One move a vertex, which changes it and its neighbours.
std::vector<Move> moves_of(const Graph& graph);

}  // namespace minflip::detail
