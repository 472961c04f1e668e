#include "io/import/edge_table.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_title_lines = 10;

using Fields = std::vector<EdgeRows::Field>;
using EndColumns = std::array<std::size_t, 2>;

std::size_t count_filled(const Fields& fields) {
  return fields.size() - std::ranges::count(fields, "", &EdgeRows::Field::text);
}

std::optional<EndColumns> known_columns(const Fields& fields) {
  constexpr std::size_t most_columns = 100;
  for (std::size_t second = 1; second < std::min(fields.size(), most_columns); second++)
    for (std::size_t first = 0; first < second; first++)
      if (are_edge_headings(fields[first].text, fields[second].text)) return EndColumns{first, second};
  return std::nullopt;
}

// The two that are left, once the usual attributes of an edge are set aside.
std::optional<EndColumns> other_columns(const Fields& fields) {
  constexpr auto attributes = std::to_array<std::string_view>({"", "id", "label", "type", "weight"});
  std::vector<std::size_t> others;
  for (std::size_t column = 0; column < fields.size(); column++)
    if (std::ranges::count(attributes, lower_case(fields[column].text)) == 0) others.push_back(column);
  return others.size() == 2 ? std::optional(EndColumns{others[0], others[1]}) : std::nullopt;
}

EdgeTable::Header header_of(const EdgeRows& rows, bool is_known) {
  const Fields& fields = rows.fields();
  EdgeTable::Header header{.line = rows.line(), .is_known = is_known, .width = fields.size()};
  for (const EdgeRows::Field& field : fields)
    if (!field.text.empty()) header.headings.emplace_back(field.text);
  if (fields.size() > 2 && header.headings.size() > 1)
    header.columns = is_known ? known_columns(fields) : other_columns(fields);
  return header;
}

// The lines above known headings are a title if they are not written as edges are.
std::optional<EdgeTable::Header> find_known_header(const GraphText& text, char separator, bool is_csv) {
  EdgeRows rows(text, separator, is_csv);
  for (std::size_t above = 0; above <= max_title_lines && rows.next() && !rows.has_attributes(); above++) {
    // Between blanks, "from" and "to" may be any words of a title.
    const std::optional<EndColumns> columns = known_columns(rows.fields());
    if (columns && (separator != blanks || columns->back() == 1)) return header_of(rows, true);
    if (const std::size_t words = count_filled(rows.fields()); words == 2 || (words == 1 && separator == blanks)) break;
  }
  return std::nullopt;
}

// Whether the row in hand has a number, or a name that a later row has too. A header has neither.
bool names_a_vertex(const EdgeRows& row, char separator, bool is_csv) {
  const std::vector<std::string> names = header_of(row, false).headings;
  if (row.has_attributes() || std::ranges::all_of(names, is_real)) return true;
  EdgeRows later(row.line(), separator, is_csv);
  for (later.next(); later.next();)
    for (const EdgeRows::Field& field : later.fields())
      if (std::ranges::count(names, field.text) != 0) return true;
  return false;
}

// The first line; or if that has not the form of a header, and so is a title, any header below it.
EdgeTable::Header stated_header(const GraphText& text, char separator, bool is_csv) {
  EdgeRows rows(text, separator, is_csv);
  rows.next();
  EdgeTable::Header header = header_of(rows, false);
  const auto is_title = [&] {
    const std::size_t words = header.headings.size();
    return words < 2 || (words > 2 && separator == blanks && !header.columns);
  };
  for (std::size_t above = 0; above < max_title_lines && is_title(); above++) {
    if (names_a_vertex(rows, separator, is_csv) || !rows.next() || names_a_vertex(rows, separator, is_csv)) break;
    header = header_of(rows, false);
  }
  return header;
}

EdgeTable table_under(char separator, const GraphText& text, const GraphOptions& options) {
  EdgeTable table{.separator = separator, .is_csv = options.format == GraphFormat::csv, .body = text};
  if (options.header != false) table.header = find_known_header(text, separator, table.is_csv);
  if (options.header == true && !table.header) table.header = stated_header(text, separator, table.is_csv);
  if (!table.header) return table;
  table.body = table.header->line;
  if (!table.body.next()) throw table.header->line.error("the graph has no vertices");
  return table;
}

// Of the list under one separator.
struct Fit {
  std::optional<EdgeTable> table;
  std::optional<InputError> misfit;  // the first
  std::size_t parted = 0;            // rows that it parts rightly

  bool is_whole() const { return !misfit && parted != 0; }
};

// It goes on past a few misfits, to show which separator was meant.
Fit fit_of(char separator, const GraphText& text, const GraphOptions& options) {
  constexpr int most_misfits = 20;
  Fit fit;
  try {
    fit.table = table_under(separator, text, options);
  } catch (const InputError& error) {
    return {.misfit = error};
  }
  if (fit.table->header && fit.table->header->is_known) fit.parted++;
  EdgeRows rows(fit.table->body, separator, fit.table->is_csv);
  Fields vertices;
  for (int misfits = 0; misfits < most_misfits;) {
    try {
      if (!rows.next()) break;
      fit.table->take_vertices(rows, vertices);
      fit.parted += vertices.size() == 2 && rows.fields().size() > 1 ? 1 : 0;
    } catch (const InputError& error) {
      if (misfits++ == 0) fit.misfit = error;
    }
  }
  return fit;
}

[[noreturn]] void refuse_row_of(const EdgeRows& rows, std::string_view cause, const char* advice) {
  throw rows.line().error(fmt::format("{} {}", quote(rows.line().text()), cause), {advice});
}

// Else the list has another separator. A comma or a semicolon may lie within a name, if that is not all of its row.
void check_separator(const EdgeRows& rows, const Fields& vertices, char separator) {
  const bool is_parted = separator != blanks && rows.fields().size() > 1;
  for (const auto& [name, is_quoted] : vertices) {
    const std::size_t first = name.find_first_of(",;"), last = name.find_last_of(",;");
    const bool has_mark = first != std::string_view::npos && (!is_parted || first == 0 || last + 1 == name.size());
    if (!is_quoted && (has_mark || name.find('\t') != std::string_view::npos))
      refuse_row_of(rows, "has another separator than the other lines",
                    "use one kind throughout, and put a name that holds one in double quotes");
  }
}

}  // namespace

bool are_edge_headings(std::string_view first, std::string_view second) {
  constexpr auto pairs = std::to_array<std::pair<std::string_view, std::string_view>>({{"source", "target"},
                                                                                       {"source", "destination"},
                                                                                       {"from", "to"},
                                                                                       {"src", "dst"},
                                                                                       {"node1", "node2"},
                                                                                       {"vertex1", "vertex2"}});
  if (first.empty() || is_digit(first.front()) || std::max(first.size(), second.size()) > 11) return false;
  const std::string one = lower_case(first), other = lower_case(second);
  return std::ranges::any_of(pairs, [&](const auto& pair) {
    return (pair.first == one && pair.second == other) ||
           (pair.first == other && pair.second == one && !is_digit(one.back()));
  });
}

void EdgeTable::take_vertices(const EdgeRows& rows, Fields& vertices) const {
  vertices.clear();
  // Files that were joined repeat their header. But pandas' "0,1" is an edge too.
  if (header && rows.line().text() == header->line.text() && !std::ranges::all_of(header->headings, is_real)) return;
  const Fields& fields = rows.fields();
  const bool has_columns = header && header->columns && fields.size() > 1;
  if (has_columns && (fields.size() > header->width || (separator == blanks && fields.size() < header->width)))
    refuse_row_of(rows, fmt::format("has {} fields, and the header {}", fields.size(), header->width),
                  "put a name that holds the separator in double quotes");
  for (std::size_t column = 0; column < fields.size(); column++)
    if (!fields[column].text.empty() && (!has_columns || std::ranges::count(*header->columns, column) != 0))
      vertices.push_back(fields[column]);
  check_separator(rows, vertices, separator);
  if (vertices.size() > 2 && header && header->headings.size() == vertices.size())
    throw header->line.error(
        fmt::format("the headings {} do not show which two columns hold the vertices", quote(header->line.text())),
        {"name those source and target"});
  if (vertices.size() > 2)
    refuse_row_of(rows, "is not an edge",
                  "give two vertices a line, or put headings such as source, target and weight above further columns; "
                  "a name with a "
                  "blank needs commas between the names, and one with a comma needs double quotes");
  if (vertices.empty() || (vertices.size() == 1 && fields.size() > 1 && !is_csv && separator != '\t'))
    refuse_row_of(rows, "lacks a vertex", "one with no edge stands alone on its line, or give {graph-format=csv}");
  if (vertices.size() == 2 || vertices[0].is_quoted || is_csv) return;
  const std::vector<std::string_view> words = words_of(vertices[0].text);
  if (words.size() == 2 && std::ranges::all_of(words, is_real)) {
    vertices = {{words[0]}, {words[1]}};
  } else if (words.size() > 1) {
    refuse_row_of(rows, "could be an edge, one vertex or a title",
                  "separate an edge as on the other lines, put a name in double quotes, or start a comment with #");
  }
}

EdgeTable find_edge_table(const GraphText& text, const GraphOptions& options) {
  const bool is_csv = options.format == GraphFormat::csv;
  std::vector<char> separators;
  for (const char mark : {',', ';', '\t'})
    if (text.holds(mark)) separators.push_back(mark);
  if (!is_csv) separators.push_back(blanks);
  if (separators.size() < 2) return table_under(separators.empty() ? ',' : separators.front(), text, options);

  std::vector<Fit> fits;
  for (const char separator : separators) {
    const Fit& fit = fits.emplace_back(fit_of(separator, text, options));
    if (!fit.is_whole()) continue;
    if (separator == ',' && separators[1] == ';' && fit_of(';', text, options).is_whole())
      throw fit.table->body.error("the vertices could be separated by the commas, or by the semicolons",
                                  {"put each name that holds one in double quotes"});
    return *fit.table;
  }
  const Fit& best =
      *std::ranges::max_element(fits, {}, [](const Fit& fit) { return std::pair(fit.parted, !fit.misfit); });
  if (best.misfit) throw InputError(*best.misfit);
  return *best.table;
}

}  // namespace minflip::detail
