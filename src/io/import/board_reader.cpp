#include "io/import/board_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/packed.hpp"
#include "io/import/board_lines.hpp"
#include "io/import/flip_id.hpp"
#include "io/import/nested_list.hpp"
#include "io/import/outline.hpp"
#include "io/import/size_line.hpp"
#include "io/import/title.hpp"
#include "io/import/typed_row.hpp"
#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t max_title_bytes = 4096;

// A line as a spreadsheet's cell holds it: less the empty fields beside it, and its quotes.
std::string_view sole_field(std::string_view line) {
  const auto is_mark = [](char byte) { return byte == ',' || byte == ';'; };
  line = trimmed(line);
  while (!line.empty() && is_mark(line.front())) line = trimmed(line.substr(1));
  while (!line.empty() && is_mark(line.back())) line = trimmed(line.substr(0, line.size() - 1));
  return line;
}

bool is_enclosed(std::string_view field) {
  if (field.size() < 2 || field.front() != '"' || field.back() != '"') return false;
  for (std::size_t at = 1; at + 1 < field.size(); at += field[at] == '"' ? 2 : 1)
    if (field[at] == '"' && (at + 2 == field.size() || field[at + 1] != '"')) return false;
  return true;
}

}  // namespace

class BoardReader::Parser {
 public:
  Parser(LineReader& lines, Alphabet alphabet, ShapeRule shape, Reading reading, bool game_ids)
      : builder_(std::move(alphabet), std::move(shape)),
        lines_(lines, builder_),
        list_(builder_),
        size_line_(builder_, lines_),
        reading_(reading),
        game_ids_(game_ids) {}

  bool next(BoardEntry& entry) {
    if (skipping_) skip_rest();
    while (spaced_width_ != 0) spaced_width_ = lines_.take_spaced_row(spaced_width_);
    size_line_.start_board();
    entry.board.name.clear();
    entry.error.clear();
    entry.fault.reset();
    entry.puzzle.reset();
    entry.line = 0;
    title_.reset();
    try {
      return read_with_any_size_line(entry);
    } catch (BoardFault& fault) {
      if (fault.may_lack_zeros && lines_.name().ends_with(".csv")) fault.advise(spreadsheet_advice);
      entry.error = entry.fault.emplace(fault.cause, fault.advice, lines_.name(), fault.line).what();
      if (entry.line == 0) entry.line = fault.line;
      // The rest is skipped on the next call, so that the error does not wait for more input.
      skipping_ = !at_boundary_;
      return true;
    }
  }

 private:
  std::string_view unquoted(std::string_view line) const {
    const std::string_view field = sole_field(line);
    const bool enclosed = builder_.alphabet().ascii_code('"') == no_code && is_enclosed(field);
    return enclosed ? trimmed(field.substr(1, field.size() - 2)) : field;
  }

  bool is_game_id(std::string_view field) const {
    return game_ids_ && builder_.alphabet().ascii_code(':') == no_code && looks_like_flip_id(field);
  }

  bool is_sized() const { return builder_.shape().size.rows != 0; }

  // Returns whether the empty line lies inside the board in hand.
  bool pass_empty_line(std::string_view line, bool in_board) {
    const bool has_fields = !line.empty() && BoardLines::has_empty_edge(line);
    (has_fields ? fields_line_ : gap_line_) = lines_.number();
    cropped_ = cropped_ || (has_fields && in_board);
    if (in_board && row_lines_ == 0 && title_ && title_->text.ends_with(" =")) return true;  // as MATLAB shows a matrix
    return in_board && row_lines_ <= 1 && !list_.is_open() && builder_.places() < builder_.shape().size.places() &&
           lines_.join_spaced_rows(row_lines_);
  }

  void skip_rest() {
    skipping_ = follows_whole_board_ = false;
    for (std::string_view line; lines_.next(line);) {
      if (lines_.is_empty(line)) {
        if (!pass_empty_line(line, true)) return;
      } else if (is_game_id(unquoted(line))) {
        return lines_.put_back(line);
      } else {
        row_lines_ += 2;  // no longer a row alone, even where the fault was a title's
      }
    }
  }

  // A range starts at the top, or below a title or a line with nothing in it.
  bool may_start_range(std::string_view line) {
    if (!is_sized() || builder_.shape().staggered() || lines_.number() != gap_line_ + 1 || builder_.rows() != 0)
      return false;
    return line.find_first_of(",;\t") != std::string_view::npos &&
           std::exchange(range_line_, lines_.number()) != lines_.number();
  }

  bool read_with_any_size_line(BoardEntry& entry) {
    try {
      return read(entry);
    } catch (BoardFault& fault) {
      if (at_boundary_ || !size_line_.pass(fault, line_)) throw;
    }
    return read(entry);
  }

  bool read(BoardEntry& entry) {
    builder_.clear();
    list_.clear();
    row_lines_ = 0;
    cropped_ = false;
    const bool joined = std::exchange(follows_whole_board_, false);
    bool gap = false;
    at_boundary_ = false;
    while (lines_.next(line_)) {
      const std::string_view line = line_;
      const std::size_t number = lines_.number();
      if (size_line_.starts_next_case(line)) {
        lines_.put_back(line);
        at_boundary_ = true;
        return finish(entry, true);
      }
      if (row_lines_ == 0) size_line_.keep(line);
      row_lines_++;  // before it can fail
      if (!list_.is_open() && builder_.add_packed(line, number)) {
        if (entry.line == 0) entry.line = number;
        continue;
      }
      row_lines_--;
      if (list_.is_open() && !trimmed(line).empty()) {
        if (add_list_line(line)) return finish(entry, true);
      } else if (may_start_range(line)) {
        lines_.fill_range(line);
      } else if (lines_.is_empty(line)) {
        if (!pass_empty_line(line, entry.line != 0) && entry.line != 0) break;
        gap = true;
      } else if (const std::string_view field = unquoted(line); is_game_id(field)) {
        if (builder_.rows() == 0) return read_game_id(field, entry);
        lines_.put_back(line);
        break;
      } else if (number == 1 && field.starts_with("sep=") && field.size() <= 5) {
        gap_line_ = number;  // Excel's note of its separator
      } else if (entry.line == 0 && read_title(line, field)) {
        entry.line = gap_line_ = number;
        entry.board.name = title_->text;
      } else {
        if (entry.line == 0) entry.line = number;
        row_lines_++;
        if (add_line(line, field)) return finish(entry, true);
      }
    }
    if (entry.line == 0) return false;
    at_boundary_ = true;
    if (list_.is_open()) throw BoardFault{"the list that starts here is not closed", list_line_};
    if (joined && !gap && !title_ && !is_sized())
      throw BoardFault{"rows follow a whole board with no blank line between them", entry.line};
    return finish(entry, false);
  }

  // These three return whether the line ended a board.
  bool add_line(std::string_view line, std::string_view field) {
    const std::size_t number = lines_.number();
    if (builder_.rows() == 0 && (!title_ || title_->label == 0))
      if (const std::string_view list = assigned_list(field, builder_.alphabet()); !list.empty()) field = list;
    if (!field.empty() && opens_list(field.front())) {
      rows_before_list_ = builder_.rows();
      list_line_ = number;
      const bool goes_on = line.substr(field.data() + field.size() - line.data()).starts_with(',');
      return add_list_line({field.data(), field.size() + (goes_on ? 1 : 0)});
    }
    if (field.find('/') != std::string_view::npos && !has_slashed_value(field, builder_.alphabet()))
      return add_rows(line, field, '/');
    if (field.find('|') != std::string_view::npos && !builder_.alphabet().uses('|')) return add_rows(line, field, '|');
    add_row(line, field);
    return false;
  }

  bool add_rows(std::string_view line, std::string_view field, char end) {
    const std::size_t number = lines_.number();
    const bool ends_line = field.back() == end;
    if (ends_line) field.remove_suffix(1);
    if (end == '|' && field.starts_with(end)) field.remove_prefix(1);
    // More rows may follow a slash at the end of a line, or one row between bars.
    const bool whole = builder_.rows() == 0 && (end == '/' ? !ends_line : field.find(end) != std::string_view::npos);
    at_boundary_ = whole;
    for (std::size_t first = 0, last = 0; first <= field.size(); first = last + 1) {
      last = std::min(field.find(end, first), field.size());
      const std::string_view row = field.substr(first, last - first);
      if (trimmed(row).empty()) throw BoardFault{fmt::format("{} has an empty row", quote(trimmed(line))), number};
      if (end == '|' && count_places(row, builder_.alphabet()) < 2) {
        at_boundary_ = false;
        throw BoardFault{
            fmt::format("'|' in {} is not a cell, and ends only a row of two or more; put spaces or commas "
                        "between cells",
                        quote(trimmed(line))),
            number};
      }
      add_typed_row(builder_, row, number);
    }
    return whole;
  }

  void add_row(std::string_view line, std::string_view field) {
    cropped_ =
        cropped_ || BoardLines::has_empty_edge(line) || (fields_line_ != 0 && fields_line_ + 1 == lines_.number());
    try {
      add_typed_row(builder_, line, lines_.number());
    } catch (BoardFault& fault) {
      if (builder_.rows() != 0 && title_in(line, field)) {
        fault.advise("a blank line goes before a title");
      } else if (is_sized() && BoardLines::has_empty_edge(line) && fault.advice.text.empty()) {
        fault.advise("an empty field is no cell, so write its state, or _ for a hole");
      }
      throw;
    }
  }

  bool add_list_line(std::string_view line) {
    // A bad list that is whole on its line must not take the next line with it.
    at_boundary_ = !list_.is_open() && builder_.rows() == 0 && std::ranges::count_if(line, opens_list) > 1 &&
                   std::ranges::count_if(line, opens_list) == std::ranges::count_if(line, closes_list);
    list_.add_line(line, lines_.number());
    if (list_.is_open() || !list_.held_rows()) return false;
    at_boundary_ = true;
    if (rows_before_list_ != 0) throw BoardFault{"a nested list follows rows with no blank line between", list_line_};
    return true;
  }

  std::optional<Title> title_in(std::string_view line, std::string_view field) const {
    if (field.size() > max_title_bytes) return std::nullopt;
    const bool was_enclosed = field.data() != sole_field(line).data();
    std::string text;
    for (std::size_t at = 0; at < field.size(); at += was_enclosed && field[at] == '"' ? 2 : 1) text += field[at];
    return as_title(line, std::move(text), builder_.alphabet());
  }

  bool read_title(std::string_view line, std::string_view field) {
    title_ = title_in(line, field);
    // One flat list may be a title after all, if rows follow it.
    if (const std::string_view list = title_ ? assigned_list(field, builder_.alphabet()) : ""; !list.empty())
      if (std::ranges::count_if(list, opens_list) > 1 || !closes_list(list.back()) || list.find(';') != list.npos)
        title_.reset();
    if (title_ && title_->opens_a_list)
      throw BoardFault{"a list starts after a label; " + title_->label_advice(), lines_.number()};
    return title_.has_value();
  }

  void check_title(BoardEntry& entry) const {
    const bool sized = is_sized();
    std::string doubt = title_->doubt(builder_.columns(), sized, builder_.alphabet());
    for (const std::size_t width : {builder_.columns() - 1, builder_.columns() + 1})  // the first of staggered rows
      if (builder_.shape().staggered() && !sized && doubt.empty() && width != 0)
        doubt = title_->doubt(width, sized, builder_.alphabet());
    if (doubt.empty()) return;
    entry.board.name.clear();
    throw BoardFault{std::move(doubt), entry.line};
  }

  bool finish(BoardEntry& entry, bool whole_board) {
    follows_whole_board_ = whole_board;
    if (title_) builder_.rows() == 0 ? read_lone_title(entry) : check_title(entry);
    builder_.finish(entry.board, entry.open, entry.line);
    if (reading_ == Reading::wary && !title_) refuse_second_reading(entry, whole_board);
    return true;
  }

  void refuse_second_reading(const BoardEntry& entry, bool whole_board) {
    const Board& board = entry.board;
    if (!is_sized() && cropped_ && support_size(board.cells) + support_size(board.holes) == board.cells.size())
      throw BoardFault{fmt::format("this could be a board of {}, or a larger one whose empty cells are 0",
                                   size_text(size_of(board))),
                       entry.line,
                       {"give its {size}, or write its 0s"}};
    if (!is_sized() && !whole_board && builder_.rows() == 1 && (board.columns > 1 || builder_.shape().staggered()))
      spaced_width_ = lines_.take_spaced_row(board.columns);
    if (spaced_width_ != 0)
      throw BoardFault{
          fmt::format("this row and that on line {} could be rows of one board, or each a board", lines_.number()),
          entry.line,
          {"give the {size} of a board, or take out the empty lines between its rows"}};
    if (board.rows != 1 && !builder_.shape().staggered()) return;  // a stream of boards spends its time here
    if (const std::optional<BoardFault> doubt = doubt_of_outline(board, builder_.shape()))
      throw BoardFault{doubt->cause, entry.line, doubt->advice};
  }

  void read_lone_title(BoardEntry& entry) {
    entry.board.name.clear();
    if (const std::string_view list = assigned_list(title_->text, builder_.alphabet()); !list.empty())
      return list_.add_line(list, entry.line);
    if (opens_list(title_->text.front())) list_.add_line(title_->text, entry.line);  // names what is no cell in it
    const bool has_rows = title_->text.find('/') != std::string::npos;
    const char* const advice = has_rows ? "other letters need {symbols}, or 'symbols' in a puzzle file"
                                        : "a title goes directly above its board";
    try {
      add_typed_row(builder_, title_->text, entry.line);
    } catch (BoardFault& fault) {
      fault.may_lack_zeros = false;
      fault.advise(advice);
      throw;
    }
    throw BoardFault{quote(title_->text) + " is not a board", entry.line, {advice}};
  }

  bool read_game_id(std::string_view field, BoardEntry& entry) {
    at_boundary_ = true;
    if (entry.line == 0) entry.line = lines_.number();
    try {
      auto [puzzle, board] = flip_ids_.read(field);
      board.name = std::move(entry.board.name);
      entry.board = std::move(board);
      entry.puzzle = std::move(puzzle);
    } catch (const InputError& error) {
      throw BoardFault{error.cause(), lines_.number(), error.advice()};
    }
    return true;
  }

  BoardBuilder builder_;
  BoardLines lines_;
  NestedList list_;
  SizeLine size_line_;
  FlipIdReader flip_ids_;
  Reading reading_;
  bool game_ids_;
  std::string_view line_;  // in hand
  std::optional<Title> title_;
  std::size_t rows_before_list_ = 0, list_line_ = 0;
  std::size_t row_lines_ = 0;     // of the board in hand
  std::size_t spaced_width_ = 0;  // of the last of some lone rows, while the rest of them are still to be skipped
  std::size_t gap_line_ = 0, fields_line_ = 0,
              range_line_ = 0;  // the last with nothing, with empty fields, and tried as a range
  bool cropped_ = false;        // the board in hand has empty fields at an edge
  bool at_boundary_ = false;    // the board in hand has no more lines
  bool skipping_ = false, follows_whole_board_ = false;
};

BoardReader::BoardReader(LineReader& lines, const Spec& spec, Reading reading)
    : parser_(std::make_unique<Parser>(lines, Alphabet(spec), shape_rule(spec), reading, true)) {}

BoardReader::BoardReader(LineReader& lines, const Alphabet& alphabet, const ShapeRule& shape)
    : parser_(std::make_unique<Parser>(lines, alphabet, shape, Reading::literal, false)) {}

BoardReader::~BoardReader() = default;

bool BoardReader::next(BoardEntry& entry) { return parser_->next(entry); }

namespace {

template <typename... Rule>
BoardEntry only_board(std::string_view text, const std::string& source, const Rule&... rule) {
  LineReader lines(memory_source(text), source);
  BoardReader reader(lines, rule...);
  BoardEntry entry, extra;
  if (!reader.next(entry)) throw InputError("there is no board", source);
  if (entry.fault) {
    // "line 1" says nothing of a value that is typed on one line.
    const bool one_line =
        source.empty() && entry.fault->line() == 1 && trimmed(text).find('\n') == std::string_view::npos;
    throw InputError(entry.fault->cause(), entry.fault->advice(), source, one_line ? 0 : entry.fault->line());
  }
  if (reader.next(extra))
    throw InputError("a second board starts here, and only one is wanted",
                     Advice{entry.board.rows == 1 ? "an empty line ends a board, unless its size is given" : ""},
                     source, extra.line);
  return entry;
}

}  // namespace

BoardEntry read_one_board(std::string_view text, const Spec& spec, Reading reading) {
  return only_board(text, {}, spec, reading);
}

BoardEntry read_one_board(std::string_view text, const Alphabet& alphabet, const ShapeRule& shape,
                          const std::string& source) {
  return only_board(text, source, alphabet, shape);
}

}  // namespace minflip::detail
