// Graphs as edge lists, DIMACS, graph6 or sparse6.
#pragma once

#include "io/text/allowance.hpp"

namespace minflip::detail {

inline constexpr std::size_t max_graph_bytes = std::size_t{1} << 27;
inline constexpr std::size_t max_edges = std::size_t{1} << 24;

struct Graph {
  std::size_t vertices = 0;
  std::vector<std::string> names;                              ///< empty where the vertices are 1, 2, 3 and so on
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;  ///< from 0; once read, the graph is simple
  std::string title;

  /// These two throw InputError beyond a limit, and leave its place for the caller to name.
  void add_vertices(std::uint64_t count, Allowance& allowance);
  void add_edge(std::size_t from, std::size_t to, Allowance& allowance);
  /// Puts each edge's lower end first and the edges in order, and drops repeats.
  void sort_edges();
  /// Also drops loops, which change nothing either.
  void simplify();
};

/// Text that shows no other format stays `any`, and is read as an edge list that nobody has vouched for.
enum class GraphFormat { any, edges, csv, dimacs, graph6 };

struct GraphOptions {
  GraphFormat format = GraphFormat::any;
  std::optional<bool> header;

  GraphOptions() = default;
  /// Throws InputError.
  explicit GraphOptions(const RuleOptions& options);
};

/// Gives each graph of an input in turn. Only graph6 and sparse6 have several.
class GraphReader {
 public:
  /// With `live`, a line of graph6 is answered before the next is asked for, and always has a name.
  /// `limits` must outlive the reader. Throws InputError.
  GraphReader(ByteSource source, const std::string& name, GraphOptions options, const Limits& limits,
              bool live = false);
  GraphReader(const GraphReader&) = delete;

  /// Whether the graphs are lines, of which there may be several.
  bool is_stream() const { return is_stream_; }
  /// False at the end.
  bool next();
  /// Of a stream: the line in hand, and its number.
  const std::string& name() const { return code_; }
  std::size_t line() const { return line_; }
  /// Call it once for each. Throws InputError, after which a stream may go on.
  Graph read();

 private:
  void look_ahead(bool live);

  const Limits& limits_;
  GraphOptions options_;
  LineReader lines_;
  Allowance allowance_;
  std::string text_, code_;  // the lines that were read to tell the format, and the line of graph6 in hand
  std::string_view rest_;    // of `text_`
  std::size_t line_ = 0;
  bool is_stream_ = false, given_ = false;
};

/// Throws InputError if there is a second.
Graph read_graph(ByteSource source, const std::string& name, GraphOptions options = {}, const Limits& limits = {});
Graph only_graph(GraphReader& reader, const std::string& name);

/// One move a vertex of a simple graph, which changes it and its neighbours.
std::vector<Move> moves_of(const Graph& graph);

}  // namespace minflip::detail
