// graph6 and sparse6, as nauty's formats.txt defines them: six bits a character, from '?'.
#include <fmt/format.h>

#include <bit>

#include "io/import/graph_formats.hpp"
#include "io/text/text.hpp"
#include "model/spec.hpp"

namespace minflip::detail {
namespace {

std::size_t first_stray(std::string_view code) {
  return std::ranges::find_if(code, [](char byte) { return byte < '?' || byte > '~'; }) - code.begin();
}

class Sextets {
 public:
  explicit Sextets(std::string_view code) : code_(code) {}

  std::uint64_t left() const { return 6 * std::uint64_t{code_.size()} - taken_; }
  std::uint64_t take(int bits) {
    std::uint64_t value = 0;
    for (; bits > 0; bits--, taken_++)
      value = 2 * value + ((code_[static_cast<std::size_t>(taken_ / 6)] - '?') >> (5 - taken_ % 6) & 1);
    return value;
  }

  // The number of vertices has 6 bits, or 18 after a ~, or 36 after two.
  std::optional<std::uint64_t> take_order() {
    const int marks = code_.starts_with("~~") ? 2 : code_.starts_with('~') ? 1 : 0, bits = marks == 0 ? 6 : 18 * marks;
    taken_ = std::uint64_t{6} * marks;
    return std::cmp_less(left(), bits) ? std::nullopt : std::optional(take(bits));
  }

 private:
  std::string_view code_;
  std::uint64_t taken_ = 0;
};

std::uint64_t pairs_of(std::uint64_t vertices) { return vertices * (vertices - 1) / 2; }

// Each bit says whether to go on to the next vertex. The number after it is a neighbour, or a vertex to jump ahead to.
void read_sparse_edges(Sextets& bits, Graph& graph, Allowance& allowance) {
  const int width = static_cast<int>(std::bit_width(graph.vertices - 1));
  for (std::size_t vertex = 0; std::cmp_greater(bits.left(), width);) {
    vertex += static_cast<std::size_t>(bits.take(1));
    const auto other = static_cast<std::size_t>(bits.take(width));
    if (std::max(vertex, other) >= graph.vertices) return;  // the padding
    if (other <= vertex) graph.add_edge(other, vertex, allowance);
    vertex = std::max(vertex, other);
  }
}

}  // namespace

std::string_view graph6_code(std::string_view line) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<"})
    if (line.starts_with(header)) line.remove_prefix(header.size());
  return line;
}

bool could_be_graph6(std::string_view line) {
  return line.starts_with(">>") || line.starts_with(':') || line.starts_with('&') || first_stray(line) == line.size();
}

bool is_sound_graph6(std::string_view code) {
  const bool sparse = code.starts_with(':');
  if (sparse) code.remove_prefix(1);
  Sextets bits(code);
  const auto order = first_stray(code) == code.size() ? bits.take_order() : std::nullopt;
  if (!order || *order > max_listed_cells) return false;
  const std::uint64_t padding = bits.left() - pairs_of(*order);
  return sparse || (padding < 6 && (*order < 2 || (code.back() - '?') % (1 << padding) == 0));
}

Graph read_graph6(std::string_view code, Allowance& allowance) {
  if (code.starts_with(">>") || code.starts_with('&') || code.starts_with(';'))
    throw InputError(quote(code) + " is digraph6 or incremental sparse6; only graph6 and plain sparse6 are read");
  const bool sparse = code.starts_with(':');
  const std::string_view body = code.substr(sparse ? 1 : 0);
  if (const std::size_t stray = first_stray(body); stray != body.size())
    throw InputError(
        fmt::format("graph6 and sparse6 use only the characters ? to ~, unlike {}", quote(body.substr(stray))),
        Advice{"for an edge list, give {graph-format=edges}"});
  Sextets bits(body);
  const std::optional<std::uint64_t> order = bits.take_order();
  if (!order) throw InputError(fmt::format("the graph {} is cut short", quote(code)));
  Graph graph;
  graph.add_vertices(*order, allowance);
  if (sparse) {
    read_sparse_edges(bits, graph, allowance);
    return graph;
  }
  if (const std::uint64_t needed = code.size() - bits.left() / 6 + (pairs_of(*order) + 5) / 6; code.size() != needed)
    throw InputError(fmt::format("{} is not an edge, and as graph6 it has {} where {} vertices need {}", quote(code),
                                 counted(code.size(), "character"), *order, needed));
  for (std::size_t to = 1; to < graph.vertices; to++)
    for (std::size_t from = 0; from < to; from++)
      if (bits.take(1) != 0) graph.add_edge(from, to, allowance);
  return graph;
}

}  // namespace minflip::detail
