#include "io/import/board_lines.hpp"

#include "io/import/nested_list.hpp"
#include "io/import/title.hpp"
#include "io/text/csv_row.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {

bool BoardLines::next_ahead(std::string_view& line) {
  line = given_ = std::move(ahead_[first_].text);
  number_ = ahead_[first_++].number;
  if (2 * first_ >= ahead_.size()) ahead_.erase(ahead_.begin(), ahead_.begin() + std::exchange(first_, 0));
  return true;
}

void BoardLines::put_back(std::string_view line) {
  ahead_.insert(ahead_.begin() + first_, {std::string(line), number_});
}

const std::string* BoardLines::peek(std::size_t index) {
  for (std::string_view line; first_ + index >= ahead_.size();) {
    if (!lines_.next(line)) return nullptr;
    ahead_.push_back({std::string(line), lines_.number()});
  }
  return &ahead_[first_ + index].text;
}

bool BoardLines::is_empty(std::string_view line) const {
  const bool quotes = builder_.alphabet().ascii_code('"') == no_code;
  while (!line.empty()) {
    const char32_t character = take_character(line);
    const bool is_mark = character == ',' || character == ';' || (quotes && character == '"');
    if (!is_mark && !is_blank(character) && !is_invisible(character)) return false;
  }
  return true;
}

bool BoardLines::has_empty_edge(std::string_view line) {
  const std::string_view inner = trimmed(line);
  const auto is_mark = [](char byte) { return byte == ',' || byte == ';'; };
  if (!inner.empty() &&
      (is_mark(inner.front()) || is_mark(inner.back()) || inner.starts_with("\"\"") || inner.ends_with("\"\"")))
    return true;
  return line.ends_with('\t') || (line.starts_with('\t') && inner.find('\t') != std::string_view::npos);
}

bool BoardLines::is_one_row(std::string_view line) const {
  const Alphabet& alphabet = builder_.alphabet();
  const auto ends_rows = [&](char byte) { return (byte == '/' || byte == '|' || byte == ':') && !alphabet.uses(byte); };
  const std::ptrdiff_t lists = std::ranges::count_if(line, opens_list);
  const bool holds_rows = lists > 1 || (lists == 1 && line.find_first_of(";\"'") != std::string_view::npos);
  return !is_empty(line) && !holds_rows && std::ranges::none_of(line, ends_rows);
}

// A row with a slip in it counts, or the rows after it would join those of the next board.
bool BoardLines::is_lone_row(std::string_view line, std::size_t width) const {
  if (!is_one_row(line)) return false;
  const Alphabet& alphabet = builder_.alphabet();
  const std::size_t places = count_places(line, alphabet);
  return places == width || (places < builder_.shape().size.places() && !as_title(line, std::string(line), alphabet));
}

std::size_t BoardLines::take_spaced_row(std::size_t width_above) {
  constexpr std::size_t most_empty_lines = 1000;
  std::size_t index = 0;
  while (index < most_empty_lines && peek(index) != nullptr && is_empty(*peek(index))) index++;
  if (peek(index) == nullptr || !is_one_row(*peek(index))) return 0;
  const std::size_t width = count_places(*peek(index), builder_.alphabet());
  if (width != width_above && !(builder_.shape().staggered() && rows_interlock(width_above, width))) return 0;
  if (const std::string* below = peek(index + 1); below != nullptr && !is_empty(*below)) return 0;
  std::string_view taken;
  for (std::size_t line = 0; line <= index; line++) next_ahead(taken);
  return width;
}

std::size_t BoardLines::next_width() {
  const std::string* const line = peek(0);
  if (line == nullptr || is_empty(*line)) return 0;
  return std::max<std::size_t>(
      1, count_places(std::string_view(*line).substr(0, line->find_first_of("/]")), builder_.alphabet()));
}

bool BoardLines::join_spaced_rows(std::size_t done) {
  if (builder_.shape().size.rows == 0) return false;
  const Topology topology(builder_.shape().size);
  if (topology.rows() < 2) return false;
  const std::size_t wanted = topology.rows() - done;
  for (std::size_t row = 0; row < wanted; row++) {
    if (const std::string* line = peek(2 * row); line == nullptr || !is_lone_row(*line, topology.length(done + row)))
      return false;
    if (const std::string* gap = peek(2 * row + 1); gap != nullptr && !is_empty(*gap)) return false;
  }
  const auto rows = ahead_.begin() + first_;
  for (std::size_t row = 1; row < wanted; row++) rows[row] = std::move(rows[2 * row]);
  ahead_.erase(rows + wanted, rows + (2 * wanted - 1));
  return true;
}

void BoardLines::fill_range(std::string_view line) {
  CsvRow fields(first_separator(line));
  put_back(line);
  const Alphabet& alphabet = builder_.alphabet();
  const std::size_t rows = builder_.shape().size.rows, columns = builder_.shape().size.columns;
  const auto is_in_range = [&](std::size_t row) {
    const std::string* const text = peek(row);
    return text != nullptr && fields.start(*text) == CsvRow::State::whole && fields.size() == columns;
  };
  std::vector<std::string> filled;
  bool has_empty_row = false, is_left_empty = true, is_right_empty = true;
  for (std::size_t row = 0; row < rows; row++) {
    if (!is_in_range(row)) return;
    std::string& text = filled.emplace_back();
    has_empty_row = has_empty_row || is_empty(*peek(row));
    for (std::size_t column = 0; column < columns; column++) {
      const std::string_view field = trimmed(fields[column]);
      if (const CellCode state = alphabet.state_of(field); state == 0 || (state == no_code && !field.empty())) return;
      text.append(column == 0 ? "" : ",").append(field.empty() ? alphabet.spell(0) : field);
      if (field.empty()) continue;
      is_left_empty = is_left_empty && column != 0;
      is_right_empty = is_right_empty && column + 1 != columns;
    }
  }
  if (!(has_empty_row || is_left_empty || is_right_empty) || is_in_range(rows)) return;
  for (std::size_t row = 0; row < rows; row++) ahead_[first_ + row].text = std::move(filled[row]);
}

}  // namespace minflip::detail
