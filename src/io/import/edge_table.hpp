// How an edge list is laid out: its separator, its header, and the columns that hold its vertices.
#pragma once

#include <array>

#include "io/import/edge_rows.hpp"

namespace minflip::detail {

struct EdgeTable {
  struct Header {
    GraphText line;
    std::vector<std::string> headings;  ///< those that are not empty
    bool is_known = false;              ///< it names the two columns, as `source` and `target` do
    std::size_t width = 0;
    std::optional<std::array<std::size_t, 2>> columns;  ///< of the vertices, where there are further ones
  };

  char separator = blanks;
  bool is_csv = false;
  std::optional<Header> header;  ///< if it has known headings, or there is said to be one
  GraphText body;                ///< on the first line below the header

  /// The one or two vertices of the row in hand, or none if it repeats the header. Throws InputError.
  void take_vertices(const EdgeRows& rows, std::vector<EdgeRows::Field>& vertices) const;
};

/// Finds the one separator that fits every line. `text` is on the first. Throws InputError.
EdgeTable find_edge_table(const GraphText& text, const GraphOptions& options);

/// Whether they are such as `source` and `target`.
bool are_edge_headings(std::string_view first, std::string_view second);

}  // namespace minflip::detail
