#include "io/write/pack_output.hpp"

#include <fmt/format.h>

#include "io/import/board_reader.hpp"
#include "io/text/text.hpp"
#include "io/write/json_output.hpp"
#include "io/write/pack_rules.hpp"
#include "io/write/piece_svg.hpp"
#include "io/write/svg_output.hpp"
#include "io/write/wording.hpp"
#include "problem/placings.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t longest_solution_text = 1900;  // so that a padded title stays under the reader's limit
constexpr std::size_t sheet_width = 1100;

std::string short_move_name(const Rules& rules, std::size_t move) {
  const MoveSite site = rules.site(move);
  if (site.kind == MoveSite::Kind::piece) {
    const Placing placing = rules.matrix().placings->locate(move);
    return fmt::format("r{}c{}", placing.top + 1, placing.left + 1);
  }
  if (site.kind != MoveSite::Kind::cell || rules.families_on_cells() != 1) return move_name(rules, move);
  const auto [row, column] = rules.topology().spot(site.index);
  return fmt::format("r{}c{}{}", row + 1, column + 1, direction_of(rules, move));
}

// Empty if there is no press; cut off once it is longer than `limit`.
std::string solution_text(const Rules& rules, const Level& level, std::size_t limit) {
  const char* separator = level.sequence                                                   ? " then "
                          : rules.families_on_cells() == 1 && rules.families().size() == 1 ? ", "
                                                                                           : "; ";
  std::string text;
  const auto add = [&](std::size_t move, std::uint32_t times) {
    if (times == 0 || text.size() > limit) return;
    text += (text.empty() ? "" : separator) + short_move_name(rules, move);
    if (times > 1) text += times == 2 ? " twice" : fmt::format(" {} times", times);
  };
  if (level.sequence) {
    for (const auto& [move, times] : runs_of(*level.sequence)) add(move, times);
  } else {
    for (std::size_t move = 0; move < level.presses.size(); move++) add(move, level.presses[move]);
  }
  return text;
}

// A lone number would be taken for something else, such as a par.
template <typename List>
void write_csv_list(Writer& out, const List& numbers) {
  const bool is_lone = numbers.size() == 1;
  out << (is_lone ? "[" : "");
  out.numbers(numbers, ' ');
  out << (is_lone ? "]" : "");
}

// Staggered rows, with their cells apart and each row set in. A slash ends a row, as in the inline form.
std::string as_it_looks(const Rules& rules, const Alphabet& alphabet, const Board& board) {
  const Topology& topology = rules.topology();
  const std::size_t spacing = topology.tiling().text_spacing;
  std::string text;
  for (std::size_t cell = 0; cell < rules.places(); cell++) {
    const auto [row, column] = topology.spot(cell);
    if (row != 0 && column == 0) text += '/';
    text.append(column == 0 ? topology.indent(row) * spacing : 2 * spacing - 1, ' ');
    text += rules.is_hole(cell) ? "_" : alphabet.spell(board.cells[cell]);
  }
  return text;
}

// A spreadsheet takes 0110 for a number, and 01/10 for a date. In brackets they stay as they are.
std::string sheet_board(const std::string& board) {
  const std::vector<std::string_view> rows = words_of(board, "/");
  const bool is_date =
      rows.size() <= 3 && std::ranges::all_of(rows, [](std::string_view row) { return row.size() <= 2; });
  if (board.find_first_not_of("0123456789./") != std::string::npos || board.size() < 2 || (rows.size() > 1 && !is_date))
    return csv_field(board);
  std::string list;
  for (const std::string_view row : rows) list += fmt::format("{}[{}]", list.empty() ? "" : ",", row);
  return csv_field(rows.size() == 1 ? list : '[' + list + ']');
}

}  // namespace

PackWriter::PackWriter(Writer& out, const Rules& rules, PackFormat format)
    : out_(out), rules_(rules), alphabet_(rules.spec()), format_(format) {
  try {
    if (format != PackFormat::text) spell_rules();
  } catch (const InputError& error) {
    dropped_rules_ = error.what();
  }
}

// All CSV with rules has the same columns, so that its rows can be joined under one line of headings.
void PackWriter::spell_rules() {
  LevelFields::Rules keys = keys_of_rules(rules_.spec());
  if (keys.empty()) return;
  using Kind = OptionInfo::Kind;
  for (const OptionInfo& key : rule_keys()) {
    const std::string& value = keys[key.name];
    if (format_ == PackFormat::csv) {
      const bool is_board =
          key.kind == Kind::board || (key.kind == Kind::goal && rules_.spec().goal.kind == Goal::Kind::board);
      // As a list, no spreadsheet takes them for a number or a date.
      const bool is_bare = key.kind == Kind::pieces && !value.empty() && value.find('[') == std::string::npos;
      rule_fields_ += ',' + (is_board ? sheet_board(value) : csv_field(is_bare ? '[' + value + ']' : value, true));
    } else if (!value.empty()) {
      const bool is_text = key.kind != Kind::count && key.kind != Kind::counts && key.kind != Kind::flag &&
                           !(key.kind == Kind::size && whole_number(value) && value.front() != '0');
      rule_fields_ += fmt::format(",\"{}\":{}", key.name, is_text ? json_string(value) : value);
    }
  }
}

void PackWriter::add(const Level& level) {
  std::string board = inline_form(alphabet_, level.board);
  const bool first = levels_++ == 0;
  if (format_ == PackFormat::text) {
    if (!first) out_ << '\n';
    add_text(level, std::move(board));
  } else if (format_ == PackFormat::csv) {
    const bool has_sequence = level.sequence || !rule_fields_.empty();
    if (first) {
      out_ << "name,board,par,presses" << (has_sequence ? ",sequence" : "");
      for (const OptionInfo& key : rule_keys())
        if (!rule_fields_.empty()) out_ << ',' << key.name;
      out_ << '\n';
    }
    out_ << csv_field(level.board.name) << ',' << sheet_board(board) << ',' << level.par << ',';
    write_csv_list(out_, level.presses);
    if (has_sequence) out_ << ',';
    if (level.sequence) write_csv_list(out_, *level.sequence);
    out_ << rule_fields_ << '\n';
  } else {
    if (format_ == PackFormat::json_array) out_ << (first ? "[\n" : ",\n");
    out_ << "{\"name\":" << json_string(level.board.name) << ",\"board\":" << json_string(board) << ",\"par\":";
    write_json_presses(out_ << level.par, level.presses, level.sequence);
    write_json_places(out_, level.places);
    out_ << rule_fields_ << (format_ == PackFormat::json_lines ? "}\n" : "}");
  }
}

void PackWriter::finish() {
  if (format_ == PackFormat::json_array) out_ << (levels_ == 0 ? "[]\n" : "\n]\n");
}

bool PackWriter::is_title(const std::string& line, const std::string& rows) const {
  const std::string text = line + '\n' + rows;
  LineReader lines(memory_source(text), {});
  BoardEntry entry;
  return BoardReader(lines, alphabet_, {&rules_.topology().tiling()}).next(entry) && entry.error.empty() &&
         !entry.board.name.empty();
}

// Boards have no comments, so the par and the solution go in the title.
void PackWriter::add_text(const Level& level, std::string rows) {
  if (rules_.topology().staggered()) rows = as_it_looks(rules_, alphabet_, level.board);
  std::ranges::replace(rows, '/', '\n');
  std::string title = fmt::format("{} (par {})", printable(level.board.name), level.par);
  const std::string solution = solution_text(rules_, level, longest_solution_text);
  if (solution.size() > longest_solution_text) {
    dropped_solutions_ = true;
  } else if (!solution.empty()) {
    title += (rules_.has_pieces() ? ": lay the pieces at " : ": press ") + solution;
  }
  // A title is not one if too much of it could be cells, or if it is as long as a row.
  const std::string first_row = rows.substr(0, rows.find('\n'));
  if (!is_title(title, first_row)) {
    char32_t filler = '-';
    while (alphabet_.code(filler) != no_code || (filler == '-' && std::ranges::count(rules_.spec().symbols, "-") != 0))
      filler = filler == '-' ? U'─' : filler + 1;
    for (std::size_t added = 0, most = title.size() + 2; added < most && !is_title(title, first_row); added++)
      append_character(added == 0 || alphabet_.has_words() ? title += ' ' : title, filler);
  }
  out_ << title << '\n' << rows << '\n';
}

void require_sheet(const Rules& rules, std::size_t levels) {
  if (const std::size_t most = max_drawn_cells / drawn_cells(rules); levels == 0 || levels > most)
    throw InputError(fmt::format("a sheet holds from one board to {} cells, which is {} of this size", max_drawn_cells,
                                 counted(most, "board")));
}

std::string svg_sheet(const Rules& rules, const std::vector<Level>& levels) {
  require_sheet(rules, levels.size());
  std::vector<Drawing> drawings, answers;
  std::size_t widest = 1;
  for (const Level& level : levels) {
    drawings.push_back(draw_board(rules, level.board, {}, level.board.name, {fmt::format("Par {}", level.par)}));
    // Marks show neither an order, nor a move that has no place on the board, nor which of a cell's moves is meant.
    const bool spelt = level.sequence || !rules.spec().moves.empty() || rules.families_on_cells() > 1 ||
                       rules.directed_moves() != rules.moves();
    answers.push_back(draw_board(rules, level.board, press_marks(rules, level.presses),
                                 "Solution of " + level.board.name,
                                 {spelt ? solution_text(rules, level, SIZE_MAX) : ""}));
    if (rules.has_pieces()) {
      drawings.back() = with_loose_pieces(std::move(drawings.back()), rules);
      answers.back() = with_laid_pieces(std::move(answers.back()), rules, level.places);
    }
    widest = std::max({widest, drawings.back().width, answers.back().width});
  }
  const std::size_t across = std::clamp<std::size_t>(sheet_width / widest, 1, levels.size());
  drawings.resize((drawings.size() + across - 1) / across * across);
  drawings.insert(drawings.end(), answers.begin(), answers.end());
  return svg_document(drawings, across);
}

}  // namespace minflip::detail
