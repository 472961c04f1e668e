#include "io/read/pack_reader.hpp"

#include <fmt/format.h>

#include "io/import/flip_id.hpp"
#include "io/read/typed_input.hpp"
#include "io/text/text.hpp"
#include "model/rules.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_leading_lines = 1000;  // of titles and notes, above the first level or the headings
constexpr std::size_t max_heading_bytes = 1 << 20;
constexpr std::size_t npos = std::string_view::npos;

struct Layout {
  enum class Kind { boards, json, csv };
  Kind kind = Kind::boards;
  char separator = ',';
  std::size_t heading_line = 0;
};

// Braces also make nested lists, but those have no colon.
bool starts_json(std::string_view text, bool in_brackets) {
  if (in_brackets && (text == "]" || (text.starts_with('"') && text.find(':') != npos))) return true;
  if (text.starts_with('[') && trimmed(text.substr(1)) == "]") return true;
  return (text.starts_with('[') || text.starts_with('{')) && text.find('{') != npos && text.find(':') != npos;
}

bool is_row(std::string_view text, const Alphabet& alphabet) {
  bool has_cell = false;
  while (!text.empty()) {
    const char32_t character = alphabet.take_word(text) != no_code ? U'0' : take_character(text);
    const bool is_cell = alphabet.code(character) != no_code || is_digit(character);
    if (!is_cell && is_letter(character)) return false;
    has_cell = has_cell || is_cell;
  }
  return has_cell;
}

// The separator with which the line holds several headings, one of them among these; or 0.
char separator_of(std::string_view line, const LevelKeys& keys, std::initializer_list<LevelKey> wanted) {
  const auto level_key = [&](const std::string& heading) { return keys.role_of(heading).kind; };
  for (const char separator : {',', ';', '\t', '|'})
    if (const auto headings = csv_headings(line, separator);
        headings.size() > 1 && std::ranges::find_first_of(headings, wanted, {}, level_key) != headings.end())
      return separator;
  return 0;
}

// The word "board" alone is one column's heading, unless it is the title of a board with a row on each line.
Layout layout_below_board(LineReader& lines, const Spec& spec) {
  const std::size_t number = lines.number();
  std::string_view line;
  while (lines.next(line) && trimmed(line).empty()) continue;
  return spec.rows == 1 || line.find_first_of("/\":") != npos ? Layout{Layout::Kind::csv, '\t', number} : Layout{};
}

// Reads no further than it must, since the input may be a pipe.
Layout find_layout(LineReader& lines, const Spec& spec, const Alphabet& alphabet, const LevelKeys& keys) {
  bool in_brackets = false;
  std::optional<InputError> lacks_board;
  for (std::string_view line; lines.number() < max_leading_lines && lines.next(line);) {
    const std::string_view text = trimmed(line);
    if (starts_json(text, in_brackets)) return {Layout::Kind::json};
    in_brackets = text.find_first_not_of("[{ ") == npos && (in_brackets || !text.empty());
    if (text.size() > max_heading_bytes || looks_like_flip_id(text)) break;
    if (const char separator = separator_of(line, keys, {LevelKey::board, LevelKey::lit}))
      return {Layout::Kind::csv, separator, lines.number()};
    if (!lacks_board && separator_of(line, keys, {LevelKey::name, LevelKey::par}) != 0)
      lacks_board.emplace(fmt::format("the headings {} have no column named board", quote(text)),
                          Advice{"give its name as {key=board=NAME}"}, lines.name(), lines.number());
    if (const auto sole = csv_headings(line, ','); sole.size() == 1 && keys.role_of(sole[0]).kind == LevelKey::board)
      return layout_below_board(lines, spec);
    if (is_row(text, alphabet) && !text.starts_with("# ")) break;
  }
  if (lacks_board) throw InputError(*lacks_board);
  return {};
}

// A spreadsheet may show a whole number as 7.0, 7,00 or 7.0E+00. But 7.000 may be seven thousand.
std::int64_t parse_par(std::string_view text) {
  if (std::string_view rest = text; text.find_first_of("eE") != npos)
    if (const auto par = take_whole_real(rest); par && rest.empty()) return static_cast<std::int64_t>(*par);
  const std::size_t point = std::min(text.find_first_of(".,"), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()));
  const auto par = whole_number(text.substr(0, point));
  if (!par || *par > INT64_MAX || decimals.size() == 3 || decimals.find_first_not_of('0') != npos)
    throw InputError(fmt::format("the par {} is not a whole number from 0, in plain digits", quote(text)));
  return static_cast<std::int64_t>(*par);
}

// The number of "par 7" or "par: 7" at the start of the text, unless it goes on as 7.5, 7-9 or 7,000 do. Where it is
// not `set_off` from a name, a word after it shows that it is part of that name, as in "Under par 3 times".
std::optional<std::int64_t> leading_par(std::string_view text, bool set_off) {
  if (lower_case(text.substr(0, 3)) != "par") return std::nullopt;
  text.remove_prefix(3);
  set_off = set_off || text.find_first_of(":=") < text.find_first_not_of(" :=");
  text.remove_prefix(std::min(text.find_first_not_of(" :="), text.size()));
  const auto par = whole_number(take_digits(text));
  const bool ends = text.empty() || text.starts_with(", ") || std::string_view(" )];").find(text.front()) != npos;
  std::string_view next = trimmed(text);
  if (!par || *par > INT64_MAX || !ends || (!set_off && !next.empty() && is_letter(take_character(next))))
    return std::nullopt;
  return static_cast<std::int64_t>(*par);
}

// "Level 3 (par 7)", "Level 3 [Par: 7]" or "Level 3 - par 7", with anything after it. One in brackets goes first.
void take_par_from_title(PackEntry& entry) {
  std::string& title = entry.board.name;
  for (const std::string_view marks : {"([", " "})
    for (std::size_t at = title.find_first_of(marks); at != npos; at = title.find_first_of(marks, at + 1)) {
      const bool after_word = marks == " " && at != 0 && title.find_first_of("0123456789-,:;| ", at - 1) != at - 1;
      entry.par = leading_par(std::string_view(title).substr(at + 1), !after_word);
      if (!entry.par) continue;
      title.resize(at);
      title.erase(title.find_last_not_of(marks == " " ? " \t-,:" : " \t") + 1);
      return;
    }
}

// Whole numbers with anything of a list between them. False if the text holds something else.
bool parse_numbers(std::string_view text, std::vector<std::uint32_t>& numbers) {
  numbers.resize(text.size() / 2 + 1);
  std::uint32_t* next = numbers.data();
  while (!text.empty()) {
    if (text.size() > 1 && is_digit(text[0]) &&
        (text[1] == ',' || text[1] == ' ' || text[1] == ']')) {  // as nearly all are
      *next++ = text[0] - '0';
      text.remove_prefix(2);
    } else if (is_digit(text.front())) {
      const bool is_packed = text.size() > 1 && text.front() == '0' && is_digit(text[1]);
      const std::optional<std::uint64_t> number =
          text.size() == 1 ? whole_number(std::exchange(text, {})) : take_whole_real(text);
      if (!number || is_packed) return false;
      *next++ = static_cast<std::uint32_t>(std::min<std::uint64_t>(*number, INT32_MAX));
    } else if (const char32_t mark = take_character(text);
               mark != '[' && mark != ']' && mark != ',' && mark != ';' && !is_blank(mark)) {
      return false;
    }
  }
  numbers.resize(next - numbers.data());
  return true;
}

// What is left of a board that a spreadsheet has taken for a number or a date: 110, 1.01E+24, 10/11/2026 or 11-Oct.
bool could_be_mangled(std::string_view text) {
  const std::vector<std::string_view> parts = words_of(text, "/-.,+");
  const auto is_month = [](std::string_view part) { return part.size() == 3 && std::ranges::all_of(part, is_letter); };
  return !parts.empty() && parts.size() <= 3 && std::ranges::any_of(text, is_digit) &&
         std::ranges::all_of(parts, [&](std::string_view part) {
           return whole_number(part.substr(0, part.size() - (part.ends_with('E') ? 1 : 0))) || is_month(part);
         });
}

}  // namespace

PackReader::PackReader(const Puzzle& puzzle, const CheckOptions& options, const Limits& limits)
    : rules_(puzzle, options, limits),
      keys_(options.keys),
      spec_(puzzle.spec()),
      builder_(Alphabet(*spec_), shape_rule(*spec_)) {}

PackReader::PackReader(const Input& levels, const Puzzle& puzzle, const CheckOptions& options, const Limits& limits)
    : PackReader(puzzle, options, limits) {
  levels_ = listed_levels(levels, keys_);
}

PackReader::PackReader(ByteSource source, const std::string& name, const Puzzle& puzzle, const CheckOptions& options,
                       const Limits& limits)
    : PackReader(puzzle, options, limits) {
  name_ = name;
  std::string start;
  bool ended = false;
  LineReader preview(
      [&](char* buffer, std::size_t capacity) {
        const std::size_t count = source(buffer, capacity);
        start.append(buffer, count);
        ended = count == 0;
        return count;
      },
      name);
  const Layout layout = find_layout(preview, *spec_, builder_.alphabet(), keys_);
  is_csv_ = layout.kind == Layout::Kind::csv;

  lines_.emplace(
      [source = std::move(source), start = std::move(start), ended, at = std::size_t{0}](
          char* buffer, std::size_t capacity) mutable -> std::size_t {
        if (at == start.size()) return ended ? 0 : source(buffer, capacity);
        const std::size_t count = start.copy(buffer, capacity, at);
        at += count;
        return count;
      },
      name);
  if (layout.kind == Layout::Kind::boards) {
    boards_.emplace(*lines_, *spec_);
  } else if (layout.kind == Layout::Kind::json) {
    levels_ = json_levels(*lines_, keys_);
  } else {
    for (std::string_view line; lines_->number() + 1 < layout.heading_line;) lines_->next(line);
    levels_ = csv_levels(*lines_, keys_, layout.separator);
  }
}

bool PackReader::next(PackEntry& entry) {
  entry.par.reset();
  if (boards_) {
    if (!boards_->next(entry)) return false;
    if (!entry.error.empty() && entry.board.name.find_first_of(",;\t") != npos && entry.board.name.find(", ") == npos)
      entry.error += fmt::format("; if line {} holds headings, name the boards' as --key board=NAME", entry.line);
    if (!entry.board.name.empty()) take_par_from_title(entry);
    return true;
  }
  if (!levels_->next(fields_)) return false;
  entry.line = fields_.line;
  entry.error.clear();
  entry.note.clear();
  entry.is_too_large = false;
  try {
    read_level(entry);
  } catch (InputError& error) {
    entry.is_too_large = dynamic_cast<const LimitError*>(&error) != nullptr;
    error.set_place(name_, entry.line);
    if (const Advice more = has_rules_ ? rules_.advice() : Advice(); !more.text.empty())
      error.set_advice({error.advice().text + (error.advice().text.empty() ? "" : "; ") + more.text});
    entry.error = error.what();
  }
  if (!entry.note.empty()) entry.note = InputError(entry.note, name_, entry.line).what();
  entry.board.name.swap(fields_.name);
  return true;
}

void PackReader::read_level(PackEntry& entry) {
  entry.puzzle.reset();
  has_rules_ = false;
  if (!fields_.fault.empty()) throw InputError(fields_.fault);
  if (const std::string_view par = trimmed(fields_.par); !par.empty()) entry.par = parse_par(par);
  if (!fields_.has_board())
    throw InputError("the level has no board", Advice{"if it has another name, give {key=board=NAME}"});
  has_rules_ = !fields_.rules.empty();
  if (has_rules_) entry.puzzle = rules_.of(fields_, keys_);
  if (const auto& spec = (entry.puzzle ? *entry.puzzle : rules_.pack_puzzle()).spec(); spec != spec_) {
    spec_ = spec;
    builder_ = BoardBuilder(Alphabet(*spec), shape_rule(*spec));
  }
  if (fields_.board.empty()) {
    read_lit(entry);
  } else {
    if (!fields_.lit.empty()) keys_.leave_unread("lit");
    try {
      if (const std::string_view text = fields_.board; is_csv_ && text.size() > 3 && text.ends_with(".0") &&
                                                       whole_number(text.substr(0, text.size() - 2)) &&
                                                       !builder_.alphabet().digit_runs())
        throw InputError(quote(text) + " is a number, not a board");
      read_board(entry);
    } catch (const InputError& error) {
      if (!is_csv_ || !could_be_mangled(fields_.board)) throw;
      throw InputError(error.cause(), Advice{std::string(spreadsheet_advice)});
    }
    if (is_csv_) note_number(entry);
  }
  read_moves("presses", fields_.presses, entry.board, entry.presses);
  static const Board no_board;
  read_moves("sequence", fields_.sequence, no_board, entry.sequence);
}

// With no size, nothing else shows that it has lost its first cells.
void PackReader::note_number(PackEntry& entry) {
  if (builder_.shape().size.rows == 0 && !builder_.alphabet().digit_runs() && whole_number(fields_.board) &&
      fields_.board.front() != '0' && fields_.board.size() > 2 && !std::exchange(noted_number_, true))
    entry.note = fmt::format("the board is read as one row of {}; {}", counted(fields_.board.size(), "cell"),
                             spreadsheet_advice);
}

void PackReader::read_lit(PackEntry& entry) {
  std::vector<std::uint32_t> cells;
  if (!parse_numbers(fields_.lit, cells) || std::ranges::count(fields_.lit, '[') > 1)
    throw InputError(fmt::format("the lit cells {} are not a list of numbers from 0", quote(fields_.lit)));
  const Rules rules(spec_);
  entry.board = rules.blank();
  for (const std::uint32_t cell : cells) {
    if (cell >= rules.places())
      throw InputError(fmt::format("there is no cell {}: a board of {} has 0 to {}", cell, size_text(rules.size()),
                                   rules.places() - 1));
    if (rules.is_hole(cell) || entry.board.cells[cell] != 0)
      throw InputError(fmt::format("the lit cell {} is {}", cell, rules.is_hole(cell) ? "a hole" : "given twice"));
    entry.board.cells.set(cell, 1);
  }
  if (builder_.shape().size.rows == 0 && !std::exchange(noted_size_, true))
    entry.note = fmt::format("no size is given, so the lit cells are read on {}", size_text(rules.size()));
}

// Games also keep a count under these names, or pairs of a row and a column. Lists in a list are read only in the shape
// of the board.
void PackReader::read_moves(std::string_view name, std::string_view text, const Board& board,
                            std::optional<std::vector<std::uint32_t>>& numbers) {
  if (text.empty()) return numbers.reset();
  if (!numbers) numbers.emplace();
  const auto lists = static_cast<std::size_t>(std::ranges::count(text, '['));
  if (parse_numbers(text, *numbers) &&
      (lists == 0 ? numbers->size() > 1
                  : lists == 1 || (lists == board.rows + 1 && numbers->size() == board.cells.size())))
    return;
  numbers.reset();
  keys_.leave_unread(name);
}

void PackReader::read_board(PackEntry& entry) {
  if (const auto typed = fields_.typed.find("board"); typed != fields_.typed.end())
    return read_listed_board(typed->second, builder_, entry);
  const std::string_view text = fields_.board;
  try {
    builder_.clear();
    bool packed = true;
    for (std::size_t first = 0, last = 0; packed && first <= text.size(); first = last + 1) {
      last = std::min(text.find('/', first), text.size());
      packed = builder_.add_packed(text.substr(first, last - first), entry.line);
    }
    if (packed) {
      builder_.finish(entry.board, entry.open, entry.line);
      return;
    }
  } catch (const BoardFault& fault) {
    throw InputError(fault.cause, fault.advice);
  }
  BoardEntry read = read_one_board(text, *spec_);
  // In a field of its own, a first line that is not a row is a mistake and no title.
  if (!read.board.name.empty()) throw InputError(fmt::format("{} is not a row of the board", quote(read.board.name)));
  entry.board = std::move(read.board);
  if (!read.note.empty()) entry.note = "in the board, " + read.note;
  if (read.puzzle) entry.puzzle = std::move(read.puzzle);
}

}  // namespace minflip::detail
