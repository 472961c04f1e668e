// Any two words make an edge, so most of this is about lines that could be something else: titles, headers and counts.
#include <fmt/format.h>

#include <unordered_map>

#include "io/import/edge_table.hpp"
#include "io/import/title.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr const char* header_advice = "give {graph-header=yes} to skip it, or {graph-header=no} to read it";

// 7, 007 and 7.0 are one vertex.
std::optional<std::uint64_t> number_of(std::string_view name) {
  if (const auto plain = whole_number(name)) return name.size() < 19 ? plain : std::nullopt;
  const auto number = take_whole_real(name);
  return name.empty() ? number : std::nullopt;
}

// As in "(1,2)", "1: 2" or "1 -> 2", which belong to other formats.
bool is_odd_name(std::string_view name, bool is_alone) {
  const auto count = [&](std::string_view marks) {
    return std::ranges::count_if(name, [&](char byte) { return marks.find(byte) != std::string_view::npos; });
  };
  const std::vector<std::string_view> words = words_of(name);
  return count("([{") != count(")]}") || words[0].ends_with(':') || name.starts_with("```") || name == "//" ||
         (words.size() > 1 && std::ranges::all_of(words, is_real)) || (is_alone && count("->:") != 0) ||
         std::ranges::count(words, "->") + std::ranges::count(words, "--") != 0;
}

class EdgeListReader {
 public:
  EdgeListReader(const GraphText& text, const GraphOptions& options, Allowance& allowance)
      : table_(find_edge_table(text, options)), options_(options), allowance_(allowance) {}

  Graph read() {
    if (!options_.header) refuse_matrix();
    read_rows();
    if (first_row_.empty()) throw table_.body.error("the graph has no vertices");
    if (table_.header) check_header(*table_.header);
    const bool has_names = first_name_ || numbers_.size() != graph_.vertices;
    if (options_.header != false) has_names ? refuse_titles() : refuse_counts_line();
    if (graph_.edges.empty() && graph_.vertices > 1 && options_.format != GraphFormat::edges)
      throw table_.body.error(fmt::format("{} could be one vertex, or an edge in another notation, and no line has two",
                                          quote(table_.body.text())),
                              {"give two vertices a line, or {graph-format=edges} if there is no edge"});
    if (first_name_ && has_numbers()) throw InputError(*first_name_);
    if (!has_names) sort_vertices();
    return std::move(graph_);
  }

 private:
  // A line that is an edge only if its vertices are on other lines too.
  struct Suspect {
    GraphText line;
    std::size_t from = 0, to = 0;
  };

  void refuse_matrix() const {
    const GraphText& first = table_.body;
    GraphText text = first;
    std::size_t rows = 0;
    do {
      if (text.text().size() != first.text().size() || text.text().find_first_not_of("01") != std::string_view::npos)
        return;
      rows++;
    } while (text.next());
    if (rows > 1 && rows == first.text().size())
      throw first.error("this looks like an adjacency matrix; give two vertices a line, one line for each edge");
  }

  void read_rows() {
    std::vector<EdgeRows::Field> names;
    for (EdgeRows rows(table_.body, table_.separator, table_.is_csv); rows.next();) {
      table_.take_vertices(rows, names);
      if (names.empty()) continue;
      rows.line().placing([&] {
        const std::size_t from = vertex(names.front(), rows),
                          to = names.size() == 2 ? vertex(names.back(), rows) : from;
        if (names.size() == 2) graph_.add_edge(from, to, allowance_);
        mentions_[from]++;
        if (to != from) mentions_[to]++;
        if (rows_++ == 0) {
          first_row_ = names.size() == 2 ? std::vector{from, to} : std::vector{from};
          first_is_sure_ = rows.has_attributes();
        } else if (names.size() == 2 && !rows.has_attributes() && are_edge_headings(names[0].text, names[1].text)) {
          allowance_.take(2 * sizeof(Suspect));
          suspects_.push_back({rows.line(), from, to});
        }
      });
    }
  }

  std::size_t vertex(const EdgeRows::Field& field, const EdgeRows& rows) {
    const std::string_view name = field.text;
    const auto [found, fresh] = known_.try_emplace(normal_form(name), graph_.vertices);
    if (fresh) {
      graph_.add_vertices(1, allowance_);
      graph_.names.emplace_back(name);
      mentions_.push_back(0);
      const std::optional<std::uint64_t> number = number_of(name);
      number ? numbers_.push_back(*number) : add_name(field, rows);
      // Among names 1e5 is a name too, and so is 1.0 among 1.1 and 1.2.
      any_plain_ = any_plain_ || (number && whole_number(name));
      any_pointed_ = any_pointed_ || (number && name.find('.') != std::string_view::npos);
      any_word_ = any_word_ || (!number && !is_real(name));
    }
    return found->second;
  }

  // Each of these would be read as some other graph than was meant.
  void add_name(const EdgeRows::Field& field, const EdgeRows& rows) {
    const std::string_view name = field.text;

    if (!field.is_quoted && !table_.is_csv) {
      if (is_odd_name(name, rows.fields().size() == 1))
        throw InputError(
            fmt::format(
                "{} is not an edge: give two vertices a line, with a space or a comma between, and {} is an odd name",
                quote(rows.line().text()), quote(name)),
            rows.advice_on_names());
      if (stands_for_a_value(name) && !truth_of(name))
        throw InputError(quote(name) + " could be a vertex, or stand for one that is missing", rows.advice_on_names());
    }
    std::string plain;
    for (const std::string_view word : words_of(name)) plain += lower_case(normal_form(word, true)) + ' ';
    if (const auto [other, fresh] = by_spelling_.try_emplace(std::move(plain), graph_.vertices - 1); !fresh)
      throw InputError(
          fmt::format("the vertices {} and {} differ only in case, width or blanks; spell them alike, or rename one",
                      quote(graph_.names[other->second]), quote(name)));
    if (!first_name_)
      first_name_ = rows.line().error(fmt::format("{} is not a whole number, as other vertices are", quote(name)),
                                      {"a comment starts with a blank and #"});
  }

  bool has_numbers() const { return any_plain_ || (any_pointed_ && any_word_); }

  // As node1 could be, among node3 and node4.
  bool could_be_vertex(const std::string& heading) const {
    const auto stem = [](const std::string& name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); };
    if (is_real(heading)) return false;
    return known_.contains(normal_form(heading)) ||
           (is_digit(heading.back()) && std::ranges::count(graph_.names, stem(heading), stem) != 0);
  }

  void check_header(const EdgeTable::Header& header) const {
    const std::string text = quote(header.line.text());
    const bool names_a_vertex =
        header.headings.size() <= 2 &&
        std::ranges::any_of(header.headings, [&](const std::string& heading) { return could_be_vertex(heading); });
    if (names_a_vertex && !options_.header)
      throw header.line.error(text + " could be a header or an edge", {header_advice});
    if (names_a_vertex && !header.is_known && header.line.follows_comment())
      throw header.line.error(text + " could be the header, or an edge below a header that is a comment",
                              {"take out the comment, or give {graph-header=no}"});
    // What is skipped on the user's word may still have had something to say.
    const std::uint64_t count =
        header.headings.empty() ? 0 : whole_number(first_word(header.headings.front())).value_or(0);
    if (count > graph_.vertices)
      throw header.line.error(
          fmt::format("the header counts {} vertices, and the edges name {}; for vertices from 1, write "
                      "'p edge {} {}' in its place",
                      count, graph_.vertices, count, graph_.edges.size()));
  }

  void refuse_titles() const {
    const auto is_lone = [&](std::size_t vertex) { return mentions_[vertex] == 1; };
    const bool is_named = !number_of(graph_.names.front());
    // Between blanks, what was skipped as the header may have been a title of two words.
    const bool is_below_header = table_.header && (table_.header->is_known || table_.separator != blanks);
    if (!is_below_header && !first_is_sure_ && is_named && rows_ > 1 && !graph_.edges.empty() &&
        std::ranges::all_of(first_row_, is_lone)) {
      const std::string text = quote(table_.body.text());
      if (table_.header)
        throw table_.body.error(
            text + " could be a header too, as its names are on no other line, or part of the graph",
            {"take out the lines above it, and then give {graph-header} for this one"});
      if (first_row_.size() == 1)
        throw table_.body.error(text + " could be a title, as no other line names it, or a vertex with no edge",
                                {"start a title with #, or give {graph-header=no} for a vertex"});
      throw table_.body.error(text + " could be a title or a header, as its names are on no other line, or an edge",
                              {header_advice});
    }
    for (const auto& [line, from, to] : suspects_)
      if (is_lone(from) && is_lone(to))
        throw line.error(quote(line.text()) + " could be a header or an edge",
                         {"remove the lines above a header, or for an edge give {graph-header=no}"});
  }

  // Contest inputs open with "N M", which would pass for an edge, or with N alone, which would pass for a vertex. The
  // second does no harm if the vertices are then just 1 to N.
  void refuse_counts_line() const {
    if (options_.header || first_is_sure_ || any_pointed_ || table_.header) return;
    const GraphText& first = table_.body;
    const std::size_t names = first_row_.size();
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

  EdgeTable table_;
  GraphOptions options_;
  Allowance& allowance_;
  Graph graph_;
  std::unordered_map<std::string, std::size_t> known_, by_spelling_;
  std::vector<std::uint64_t> numbers_;   // of each vertex, while all have one
  std::vector<std::uint32_t> mentions_;  // how many rows name each vertex
  std::size_t rows_ = 0;
  std::vector<std::size_t> first_row_;  // its vertices
  std::vector<Suspect> suspects_;
  std::optional<InputError> first_name_;  // the error if there are numbers too
  bool first_is_sure_ = false, any_plain_ = false, any_pointed_ = false, any_word_ = false;
};

}  // namespace

Graph read_edge_list(const GraphText& text, const GraphOptions& options, Allowance& allowance) {
  try {
    return EdgeListReader(text, options, allowance).read();
  } catch (InputError& error) {
    const std::string advice = error.advice().text;
    if (error.line() == text.line() && !options.header && advice.find("{graph-header") == std::string::npos)
      error.set_advice(
          {advice + (advice.empty() ? "" : "; ") + "if it is a title or a header, give {graph-header=yes}"});
    throw;
  }
}

}  // namespace minflip::detail
