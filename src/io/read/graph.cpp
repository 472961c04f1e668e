#include "io/read/graph.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "io/text/text.hpp"
#include "model/spec.hpp"

namespace minflip::detail {
namespace {

using Words = std::vector<std::string_view>;

// The lines of a graph that are neither blank nor comments, as words. It can be read more than once.
class GraphText {
 public:
  GraphText(std::string_view text, const std::string& name) : rest_(text), name_(name) {}

  bool next() {
    while (!rest_.empty()) {
      const std::size_t end = rest_.find('\n');
      text_ = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(end + 1);
      line_++;
      words_ = words_of(text_.substr(0, text_.find_first_of("#%")), ",;\"");
      if (line_ == 1 && text_.starts_with("sep=")) continue;
      if (lacks_a_field()) throw error(quote(text_) + " lacks a vertex; one with no edge stands alone on its line");
      if (!words_.empty()) return true;
    }
    return false;
  }

  const Words& words() const { return words_; }
  std::string_view text() const { return text_; }
  bool starts(std::string_view word) const { return lower_case(words_[0]) == word; }
  InputError error(const std::string& cause) const { return InputError(cause, name_, line_); }

 private:
  // A row of CSV with an empty field, or with a spreadsheet's error such as #REF!, which would pass for a comment.
  bool lacks_a_field() const {
    const std::size_t comma = text_.find_first_of(",;"), hash = text_.find_first_of("#%");
    if (comma == std::string_view::npos || words_.size() > 1) return false;
    if (words_.size() == 1) return comma < hash;
    const std::string_view field = text_.substr(0, comma);
    return hash == 0 && field.find(' ') == field.npos &&
           (field.ends_with('!') || field.ends_with('?') || field == "#N/A");
  }

  std::string_view rest_, text_;
  const std::string& name_;
  std::size_t line_ = 0;
  Words words_;
};

std::size_t vertex_count(std::uint64_t count, const GraphText& text) {
  if (count == 0 || count > max_listed_cells)
    throw text.error(fmt::format("a graph must have from 1 to {} vertices, not {}", max_listed_cells, count));
  return static_cast<std::size_t>(count);
}

void add_edge(Graph& graph, std::size_t from, std::size_t to, const GraphText& text) {
  if (graph.edges.size() == max_edges) throw text.error(fmt::format("the graph has over {} edges", max_edges));
  graph.edges.emplace_back(static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to));
}

bool is_graph6(GraphText text) {
  const std::string_view line = text.text();
  if (line.starts_with(">>") || line.starts_with(':') || line.starts_with('&')) return true;
  const auto is_code = [](std::string_view word) {
    return std::ranges::all_of(word, [](char byte) { return byte >= '?' && byte <= '~'; });
  };
  if (!is_code(line)) return false;
  // A lone word above edges is a vertex with none.
  while (text.next())
    if (text.words().size() > 1) return false;
  return true;
}

// Six bits a character, from '?': the number of vertices, then the upper triangle column by column.
Graph read_graph6(GraphText& text) {
  constexpr std::string_view header = ">>graph6<<";
  std::string_view line = text.text();
  if (line.starts_with(header)) line.remove_prefix(header.size());
  if (line.empty() && text.next()) line = text.text();
  if (line.starts_with(">>") || line.starts_with(':') || line.starts_with('&'))
    throw text.error(quote(line) + " is sparse6 or digraph6; convert it to graph6, as nauty's copyg -g does");
  for (std::size_t at = 0; at < line.size(); at++)
    if (line[at] < '?' || line[at] > '~')
      throw text.error(fmt::format("graph6 uses only the characters ? to ~, unlike {}", quote(line.substr(at))));

  const std::size_t marks = line.starts_with("~~") ? 2 : line.starts_with('~') ? 1 : 0;
  const std::size_t start = marks == 0 ? 1 : 4 * marks;
  if (line.size() < start) throw text.error(fmt::format("the graph6 text {} is cut short", quote(line)));
  std::uint64_t count = 0;
  for (std::size_t at = marks; at < start; at++) count = count << 6 | static_cast<unsigned>(line[at] - '?');
  Graph graph{vertex_count(count, text)};
  const std::uint64_t needed = start + (count * (count - 1) / 2 + 5) / 6;
  if (line.size() != needed)
    throw text.error(fmt::format("{} is not an edge, and as graph6 it has {} characters where {} vertices need {}",
                                 quote(line), line.size(), count, needed));
  std::size_t bit = 0;
  for (std::size_t to = 1; to < graph.vertices; to++)
    for (std::size_t from = 0; from < to; from++, bit++)
      if (((line[start + bit / 6] - '?') >> (5 - bit % 6) & 1) != 0) add_edge(graph, from, to, text);
  if (text.next()) throw text.error(fmt::format("{} is a second graph; give one graph a file", quote(text.text())));
  return graph;
}

bool is_dimacs(GraphText text) {
  while (text.starts("c"))
    if (!text.next()) return false;
  return (text.starts("p") || text.starts("e")) && text.words().size() > 2 && whole_number(text.words()[2]);
}

Graph read_dimacs(GraphText& text) {
  while (text.starts("c")) text.next();
  const GraphText problem = text;
  const Words& head = problem.words();
  if (!problem.starts("p") || head.size() != 4 || !whole_number(head[3]) || lower_case(head[1]) == "cnf")
    throw text.error(fmt::format("{} stands where DIMACS has 'p edge VERTICES EDGES'", quote(text.text())));
  Graph graph{vertex_count(*whole_number(head[2]), text)};
  while (text.next()) {
    if (text.starts("c") || text.starts("n") || text.starts("d") || text.starts("v") || text.starts("x")) continue;
    const Words& words = text.words();
    const std::size_t first = text.starts("e") ? 1 : 0;  // the PACE challenges leave out the e
    if (words.size() != first + 2 && !(first == 1 && words.size() == 4))
      throw text.error(fmt::format("{} is not an edge such as 'e 1 2'", quote(text.text())));
    const auto vertex = [&](std::string_view word) {
      const std::uint64_t number = whole_number(word).value_or(0);
      if (number == 0 || number > graph.vertices)
        throw text.error(fmt::format("{} is not a vertex from 1 to {}", quote(word), graph.vertices));
      return static_cast<std::size_t>(number - 1);
    };
    const std::size_t from = vertex(words[first]), to = vertex(words[first + 1]);
    add_edge(graph, std::min(from, to), std::max(from, to), text);
  }
  // A file that lists an edge in both directions may count it once or twice.
  const std::uint64_t promised = *whole_number(head[3]), lines = graph.edges.size();
  std::ranges::sort(graph.edges);
  graph.edges.erase(std::unique(graph.edges.begin(), graph.edges.end()), graph.edges.end());
  if (promised != lines && promised != graph.edges.size())
    throw problem.error(
        fmt::format("{} promises {}, but the file has {}", quote(problem.text()), counted(promised, "edge"), lines));
  return graph;
}

bool is_column_header(const Words& words) {
  if (words.size() < 2) return false;
  const std::string both = lower_case(words[0]) + ' ' + lower_case(words[1]);
  return both == "source target" || both == "target source" || both == "from to" || both == "src dst" ||
         both == "node1 node2" || both == "vertex1 vertex2" || both == "source destination";
}

// Contest inputs open with "N M", which would pass for an edge, or with N alone, which would pass for a vertex. The
// second does no harm if the vertices are then just 1 to N.
void refuse_counts_line(const GraphText& first, const Graph& graph, const std::vector<std::uint64_t>& numbers) {
  const Words& words = first.words();
  const std::size_t own_edges = words.size() == 2 ? 1 : 0;
  const std::uint64_t count = numbers.front();
  const auto beyond = [&](const auto& edge) { return std::max(numbers[edge.first], numbers[edge.second]) > count; };
  if (graph.edges.size() <= own_edges || std::any_of(graph.edges.begin() + own_edges, graph.edges.end(), beyond))
    return;
  if (words.size() == 2 && whole_number(words[1]) == graph.edges.size() - 1)
    throw first.error(
        fmt::format("{0} could be an edge, or the numbers of vertices and edges; write 'p edge {1} {2}' "
                    "for the numbers, or '{1} {2}' further down for the edge",
                    quote(first.text()), words[0], words[1]));
  const auto [least, most] = std::ranges::minmax(numbers);
  if (words.size() == 1 && !(least == 1 && most == count && numbers.size() == count))
    throw first.error(
        quote(first.text()) +
        " could be a vertex with no edge, or the number of vertices; remove a number, or move a vertex further down");
}

void refuse_matrix(GraphText text) {
  const GraphText first = text;
  std::size_t rows = 0;
  do {
    if (text.text().size() != first.text().size() || text.text().find_first_not_of("01") != std::string_view::npos)
      return;
    rows++;
  } while (text.next());
  if (rows > 1 && rows == first.text().size())
    throw first.error("this looks like an adjacency matrix; give two vertices a line, one line for each edge");
}

// Numbered vertices go in ascending order.
void sort_vertices(Graph& graph, const std::vector<std::uint64_t>& numbers) {
  std::vector<std::uint64_t> sorted = numbers;
  std::ranges::sort(sorted);
  const auto place = [&](std::uint32_t vertex) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(sorted, numbers[vertex]) - sorted.begin());
  };
  for (auto& edge : graph.edges) edge = {place(edge.first), place(edge.second)};
  graph.names.clear();
  if (sorted.front() != 1 || sorted.back() != sorted.size())
    for (const std::uint64_t number : sorted) graph.names.push_back(std::to_string(number));
}

// Each of these would be read as some other graph than was meant.
void refuse_odd_name(std::string_view name, const GraphText& text,
                     std::unordered_map<std::string, std::string_view>& by_lower_case) {
  const auto count = [&](std::string_view marks) {
    return std::ranges::count_if(name, [&](char byte) { return marks.find(byte) != marks.npos; });
  };
  if (count("([{") != count(")]}") || name.ends_with(':') || (text.words().size() == 1 && count("->:") != 0))
    throw text.error(fmt::format("{} is not an edge: give two vertices a line, with a space or a comma between",
                                 quote(text.text())));
  if (const auto [other, fresh] = by_lower_case.try_emplace(lower_case(name), name); !fresh)
    throw text.error(fmt::format("the vertices {} and {} differ only in case; spell them alike, or rename one",
                                 quote(other->second), quote(name)));
}

void refuse_header_line(const GraphText& first, const Graph& graph) {
  const auto meets_it = [](const auto& edge) { return std::min(edge.first, edge.second) < 2; };
  if (first.words().size() == 2 && first.starts("u") && lower_case(first.words()[1]) == "v" && graph.edges.size() > 1 &&
      std::ranges::count_if(graph.edges, meets_it) == 1)
    throw first.error(
        fmt::format("{} could be a header or an edge; remove it, or move it further down", quote(first.text())));
}

Graph read_edge_list(GraphText& text) {
  if (is_column_header(text.words()) && !text.next()) throw text.error("the graph has no vertices");
  refuse_matrix(text);
  const GraphText first = text;
  Graph graph;
  std::unordered_map<std::string_view, std::size_t> known;
  std::unordered_map<std::string, std::string_view> by_lower_case;
  std::vector<std::uint64_t> numbers;
  std::optional<InputError> first_name;
  const auto vertex = [&](std::string_view word) {
    const bool number = word.size() < 19 && whole_number(word);
    while (number && word.size() > 1 && word.front() == '0') word.remove_prefix(1);
    const auto [found, fresh] = known.try_emplace(word, graph.vertices);
    if (!fresh) return found->second;
    graph.vertices = vertex_count(graph.vertices + 1, text);
    graph.names.emplace_back(word);
    if (number) numbers.push_back(*whole_number(word));
    if (!number) refuse_odd_name(word, text, by_lower_case);
    if (!number && !first_name)
      first_name = text.error(quote(word) + " is not a number, as other vertices are; start a comment with #");
    return found->second;
  };
  do {
    const Words& words = text.words();
    if (words.size() > 2 && !words[2].starts_with('{'))  // NetworkX adds a table of attributes
      throw text.error(
          fmt::format("{} is not an edge: give two vertices a line, with no weight, and start a "
                      "comment with #",
                      quote(text.text())));
    const std::size_t from = vertex(words[0]);
    if (words.size() > 1) add_edge(graph, from, vertex(words[1]), text);
  } while (text.next());
  refuse_header_line(first, graph);
  if (numbers.empty()) return graph;
  if (first_name) throw InputError(*first_name);
  refuse_counts_line(first, graph, numbers);
  sort_vertices(graph, numbers);
  return graph;
}

}  // namespace

Graph read_graph(ByteSource source, const std::string& name) {
  const std::string whole = read_text(std::move(source), name, max_graph_bytes);
  GraphText text(whole, name);
  if (!text.next()) throw InputError("the graph has no vertices", name);
  if (is_dimacs(text)) return read_dimacs(text);
  return is_graph6(text) ? read_graph6(text) : read_edge_list(text);
}

std::vector<Move> moves_of(const Graph& graph) {
  std::vector<Move> moves(graph.vertices);
  for (const auto& [from, to] : graph.edges) {
    moves[from].changes.emplace_back(to, 1);
    moves[to].changes.emplace_back(from, 1);
  }
  for (std::size_t vertex = 0; vertex < moves.size(); vertex++) {
    auto& changes = moves[vertex].changes;
    changes.emplace_back(vertex, 1);
    std::ranges::sort(changes);
    changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
    moves[vertex].home = vertex;
  }
  return moves;
}

}  // namespace minflip::detail
