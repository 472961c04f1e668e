// Any two words make an edge, so most of this is about lines that are something else: titles, headers and counts.
#include <fmt/format.h>

#include <array>
#include <unordered_map>

#include "io/import/edge_line.hpp"
#include "io/import/title.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_title_lines = 10;
constexpr const char* header_advice = "give {graph-header=yes} or {graph-header=no}";

using Names = std::vector<std::string_view>;

bool is_known_header(const Names& names) {
  if (names.size() < 2 || names[0].size() > 7 || !is_letter(names[0].front())) return false;
  const std::string both = lower_case(names[0]) + ' ' + lower_case(names[1]);
  return both == "source target" || both == "target source" || both == "from to" || both == "src dst" ||
         both == "node1 node2" || both == "vertex1 vertex2" || both == "source destination";
}

// In lower case, with a blank between its words, and without the number or letter that tells it from its fellows.
std::string stem_of(std::string_view name) {
  std::string spaced;
  for (std::size_t at = 0; at < name.size(); at++) {
    const bool new_word = at != 0 && name[at] >= 'A' && name[at] <= 'Z' && name[at - 1] >= 'a' && name[at - 1] <= 'z';
    spaced.append(new_word ? 1 : 0, ' ').push_back(name[at]);
  }
  std::string stem;
  for (const std::string_view word : words_of(spaced, "0123456789_-.:#"))
    if (word.size() > 1) stem += (stem.empty() ? "" : " ") + lower_case(word);
  return stem;
}

bool could_head_a_column(const std::string& stem) {
  constexpr auto headings = std::to_array<std::string_view>(
      {"source", "target", "from",   "to",   "src",    "dst",      "dest",     "destination", "origin",
       "start",  "end",    "head",   "tail", "parent", "child",    "node",     "vertex",      "id",
       "name",   "first",  "second", "left", "right",  "neighbor", "neighbour"});
  return std::ranges::any_of(words_of(stem),
                             [&](std::string_view word) { return std::ranges::count(headings, word) != 0; });
}

// 7, 007 and 7.0 are one vertex.
std::optional<std::uint64_t> number_of(std::string_view name) {
  if (const auto plain = whole_number(name)) return name.size() < 19 ? plain : std::nullopt;
  const auto number = take_whole_real(name);
  return name.empty() ? number : std::nullopt;
}

class EdgeListReader {
 public:
  EdgeListReader(GraphText text, const GraphOptions& options, Allowance& allowance)
      : text_(text), line_(text, options.format == GraphFormat::csv), stated_(options.header), allowance_(allowance) {}

  Graph read() {
    if (stated_ != false) skip_header();
    if (!stated_) refuse_matrix();
    const GraphText first = text_;
    std::size_t first_names = 0;  // if the first line could be something else
    do {
      text_.placing([&] { add_line(); });
      if (text_.line() == first.line() && !stated_ && !line_.has_attributes() && graph_.vertices != 0)
        first_names = line_.names().size();
    } while (text_.next());
    if (graph_.vertices == 0) throw text_.error("the graph has no vertices");
    if (first_names == 2) refuse_unknown_header(first);
    refuse_doubts();
    check_stated_header();
    if (graph_.edges.empty() && graph_.vertices > 1)
      allowance_.warn(first.error("each line is read as one vertex, so the graph has no edge"));
    if (first_name_ && has_numbers()) throw InputError(*first_name_);
    if (first_name_ || numbers_.size() != graph_.vertices) return std::move(graph_);
    if (first_names != 0 && !any_pointed_) refuse_counts_line(first, first_names);
    sort_vertices();
    return std::move(graph_);
  }

 private:
  // A line that is an edge only if its vertices are on other lines too.
  struct Doubt {
    GraphText line;
    std::size_t from = 0, to = 0;
    bool is_header = false;
  };

  // Lines above a header are a title if they are not written as it is. Else they could be edges.
  void skip_header() {
    GraphText probe = text_;
    for (std::size_t above = 0; above <= max_title_lines; above++) {
      line_.split(probe.text());  // a header may have more columns than an edge
      if (is_known_header(line_.names()) && !line_.has_attributes()) {
        std::vector<std::string> names(line_.names().begin(), line_.names().begin() + 2);
        if (!has_only_titles_above(probe)) break;
        text_ = probe;
        header_names_ = std::move(names);
        break;
      }
      if (!probe.next()) break;
    }
    if (header_names_.empty() && stated_ != true) return;
    if (header_names_.empty()) skip_titles();
    header_ = text_;
    if (!text_.next()) throw text_.error("the graph has no vertices");
  }

  // Above separated lines, one that is not is a title; unless it is the count of vertices.
  void skip_titles() {
    GraphText probe = text_;
    for (std::size_t above = 0; above <= max_title_lines; above++) {
      line_.split(probe.text());
      if (!line_.is_odd() || whole_number(probe.text())) {
        text_ = probe;
        return;
      }
      if (!probe.next()) return;
    }
  }

  // A header that is skipped on the user's word may still have had something to say.
  void check_stated_header() {
    if (stated_ != true || !header_) return;
    line_.split(header_->text());
    const Names& words = line_.names();
    const std::uint64_t count = words.empty() ? 0 : whole_number(words[0]).value_or(0);
    if (count > graph_.vertices)
      throw header_->error(
          fmt::format("the header counts {} vertices, and the edges name {}; for vertices from 1, write "
                      "'p edge {} {}' in its place",
                      count, graph_.vertices, count, graph_.edges.size()));
    if (std::ranges::any_of(
            words, [&](std::string_view word) { return !whole_number(word) && known_.contains(std::string(word)); }))
      allowance_.warn(header_->error(quote(header_->text()) + " is skipped as the header, though it names a vertex"));
  }

  bool has_only_titles_above(const GraphText& header) {
    const bool separated = header.text().find_first_of(",;\t") != std::string_view::npos;
    for (GraphText title = text_; title.line() < header.line(); title.next())
      if (line_.split(title.text()) && !(separated && (line_.names().size() == 1 || line_.is_odd()))) return false;
    return true;
  }

  void refuse_matrix() const {
    GraphText text = text_;
    std::size_t rows = 0;
    do {
      if (text.text().size() != text_.text().size() || text.text().find_first_not_of("01") != std::string_view::npos)
        return;
      rows++;
    } while (text.next());
    if (rows > 1 && rows == text_.text().size())
      throw text_.error("this looks like an adjacency matrix; give two vertices a line, one line for each edge");
  }

  void add_line() {
    const bool sound = line_.split(text_.text());
    // Files that were joined repeat their header. But pandas' "0,1" is an edge too.
    if (header_ && text_.text() == header_->text() && !std::ranges::all_of(text_.words(), is_real)) return;
    if (!sound) throw InputError(line_.fault(), line_.advice());
    const Names& names = line_.names();
    const std::size_t from = vertex(names[0]);
    if (names.size() == 1) return;
    const std::size_t to = vertex(names[1]);
    graph_.add_edge(from, to, allowance_);
    if (line_.has_attributes()) return;
    const bool like_header = stated_ != false && is_known_header(names);
    if (like_header || (line_.is_odd() && !number_of(names[1]))) {
      allowance_.take(2 * sizeof(Doubt));
      doubts_.push_back({text_, from, to, like_header});
    }
  }

  std::size_t vertex(std::string_view name) {
    const auto [found, fresh] = known_.try_emplace(std::string(name), graph_.vertices);
    if (fresh) {
      graph_.add_vertices(1, allowance_);
      graph_.names.emplace_back(name);
      mentions_.push_back(0);
      const std::optional<std::uint64_t> number = number_of(name);
      number ? numbers_.push_back(*number) : add_name(name);
      // Among names 1e5 is a name too, and so is 1.0 among 1.1 and 1.2.
      any_plain_ = any_plain_ || (number && whole_number(name));
      any_pointed_ = any_pointed_ || (number && name.find('.') != std::string_view::npos);
      any_word_ = any_word_ || (!number && !is_real(name));
    }
    mentions_[found->second]++;
    return found->second;
  }

  // Each of these would be read as some other graph than was meant.
  void add_name(std::string_view name) {
    const auto count = [&](std::string_view marks) {
      return std::ranges::count_if(name, [&](char byte) { return marks.find(byte) != marks.npos; });
    };
    const Names words = words_of(name);
    const bool is_odd = count("([{") != count(")]}") || words[0].ends_with(':') || name.starts_with("```") ||
                        name == "//" || (words.size() > 1 && std::ranges::all_of(words, is_real)) ||
                        (line_.names().size() == 1 && count("->:") != 0) ||
                        std::ranges::count(words, "->") + std::ranges::count(words, "--") != 0;
    if (is_odd && !line_.is_literal())
      throw InputError(
          fmt::format(
              "{} is not an edge: give two vertices a line, with a space or a comma between, and {} is an odd name",
              quote(text_.text()), quote(name)),
          Advice{"if it is one, give {graph-format=csv}"});
    std::string plain;
    for (const std::string_view word : words) plain += lower_case(word) + ' ';
    if (const auto [other, fresh] = by_spelling_.try_emplace(std::move(plain), graph_.vertices - 1); !fresh)
      throw InputError(
          fmt::format("the vertices {} and {} differ only in case or blanks; spell them alike, or rename one",
                      quote(graph_.names[other->second]), quote(name)));
    if (stands_for_a_value(name) && lower_case(name) != "true" && lower_case(name) != "false")
      allowance_.warn(text_.error(quote(name) + " is read as a vertex, though it may stand for a missing value"));
    has_blank_in_name_ = has_blank_in_name_ || words.size() > 1;
    const std::string_view advice = stated_ || stands_for_a_value(name)
                                        ? ""
                                        : "a comment starts with a blank and #, and a header needs {graph-header=yes}";
    if (!first_name_)
      first_name_ = text_.error(fmt::format("{} is not a whole number, as other vertices are", quote(name)),
                                {std::string(advice)});
  }

  bool has_numbers() const { return any_plain_ || (any_pointed_ && any_word_); }

  bool has_fellow(const std::string& stem, std::size_t first_vertex) const {
    for (std::size_t vertex = first_vertex; vertex < graph_.vertices; vertex++)
      if (stem_of(graph_.names[vertex]) == stem) return true;
    return false;
  }

  // Such as "u,v", "from_id,to_id" or "Person 1,Person 2", with no other vertex of the kind.
  void refuse_unknown_header(const GraphText& first) const {
    if (header_ || graph_.vertices < 3 || graph_.edges.empty() || mentions_[0] != 1 || mentions_[1] != 1 ||
        has_numbers())
      return;
    const std::string from = stem_of(graph_.names[0]), to = stem_of(graph_.names[1]);
    const bool are_headings = (from == to && from.size() > 3) || (could_head_a_column(from) && could_head_a_column(to));
    const std::string both = lower_case(graph_.names[0] + ' ' + graph_.names[1]);
    // R's, MATLAB's and others' own names for columns
    const bool are_defaults = (both == "v1 v2" || both == "x1 x2" || both == "var1 var2" || both == "col1 col2") &&
                              std::none_of(graph_.names.begin() + 2, graph_.names.end(), [](const std::string& name) {
                                return !whole_number(name) && is_digit(name.back());
                              });
    if (both == "u v" || are_defaults || (are_headings && !has_fellow(from, 2) && !has_fellow(to, 2)))
      throw first.error(fmt::format("{} could be a header or an edge", quote(first.text())), {header_advice});
  }

  void refuse_doubts() const {
    const auto is_vertex = [&](const std::string& heading) {  // or, as node1 is among node3 and node4, one of a series
      return known_.contains(heading) || (is_digit(heading.back()) && has_fellow(stem_of(heading), 0));
    };
    if (header_ && !stated_ && std::ranges::any_of(header_names_, is_vertex))
      throw header_->error(fmt::format("{} could be a header or an edge", quote(header_->text())), {header_advice});
    for (const auto& [line, from, to, like_header] : doubts_) {
      const bool recurs = mentions_[from] > 1 || mentions_[to] > 1;
      if (like_header && !recurs &&
          !(is_digit(graph_.names[from].back()) && has_fellow(stem_of(graph_.names[from]), to + 1)))
        throw line.error(fmt::format("{} could be a header or an edge", quote(line.text())),
                         {"remove the lines above a header, or for an edge give {graph-header=no}"});
      if (!like_header && (!recurs || has_blank_in_name_))
        throw line.error(
            fmt::format("{} could be an edge, one vertex or a title; separate an edge as on the other "
                        "lines, put a name in double quotes, or start a comment with #",
                        quote(line.text())));
    }
  }

  // Contest inputs open with "N M", which would pass for an edge, or with N alone, which would pass for a vertex. The
  // second does no harm if the vertices are then just 1 to N.
  void refuse_counts_line(const GraphText& first, std::size_t names) const {
    const auto& edges = graph_.edges;
    const std::size_t own_edges = names - 1;
    const std::uint64_t count = numbers_.front();
    const auto beyond = [&](const auto& edge) { return std::max(numbers_[edge.first], numbers_[edge.second]) > count; };
    if (edges.size() <= own_edges || std::any_of(edges.begin() + own_edges, edges.end(), beyond)) return;
    if (names == 2 && numbers_[edges[0].second] == edges.size() - 1)
      throw first.error(fmt::format("{} could be an edge, or the numbers of vertices and edges", quote(first.text())),
                        {fmt::format("write 'p edge {} {}' for the numbers, or give {{graph-header=no}} for the edge",
                                     count, edges.size() - 1)});
    const auto [least, most] = std::ranges::minmax(numbers_);
    if (names == 1 && !(least == 1 && most == count && numbers_.size() == count))
      throw first.error(
          fmt::format("{} could be a vertex with no edge, or the number of vertices", quote(first.text())),
          {fmt::format("write 'p edge {} {}' for the number, or give {{graph-header=no}} for the vertex", count,
                       edges.size())});
  }

  // Numbered vertices go in ascending order.
  void sort_vertices() {
    std::vector<std::uint64_t> sorted = numbers_;
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    for (std::uint64_t& number : numbers_) number = std::ranges::lower_bound(sorted, number) - sorted.begin();
    for (auto& [from, to] : graph_.edges) {
      from = static_cast<std::uint32_t>(numbers_[from]);
      to = static_cast<std::uint32_t>(numbers_[to]);
    }
    graph_.vertices = sorted.size();
    graph_.names = std::vector<std::string>();
    if (sorted.front() != 1 || sorted.back() != sorted.size())
      for (const std::uint64_t number : sorted) graph_.names.push_back(std::to_string(number));
  }

  GraphText text_;
  EdgeLine line_;
  std::optional<bool> stated_;  // whether there is a header, if the user says
  Allowance& allowance_;
  Graph graph_;
  std::optional<GraphText> header_;
  std::vector<std::string> header_names_;  // if it is a known one
  std::unordered_map<std::string, std::size_t> known_, by_spelling_;
  std::vector<std::uint64_t> numbers_;  // of each vertex, while all have one
  std::vector<std::uint32_t> mentions_;
  std::vector<Doubt> doubts_;
  std::optional<InputError> first_name_;  // the error if there are numbers too
  bool any_plain_ = false, any_pointed_ = false, any_word_ = false, has_blank_in_name_ = false;
};

}  // namespace

Graph read_edge_list(GraphText text, const GraphOptions& options, Allowance& allowance) {
  return EdgeListReader(text, options, allowance).read();
}

}  // namespace minflip::detail
