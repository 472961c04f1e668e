#include "io/text/board_builder.hpp"

#include <fmt/format.h>

#include <cassert>

#include "io/text/text.hpp"

namespace minflip::detail {
namespace {

void set_bit(std::vector<std::uint64_t>& words, std::size_t index) {
  if (words.size() <= index / 64) words.resize(index / 64 + 1);
  words[index / 64] |= std::uint64_t{1} << index % 64;
}

Values packed(const std::vector<std::uint64_t>& words, std::size_t size, std::uint64_t limit) {
  Values values(size, limit);
  std::copy_n(words.begin(), std::min(words.size(), values.word_count()), values.words());
  return values;
}

}  // namespace

void refuse_row(std::string_view row, std::size_t line, std::string_view cause, std::string advice) {
  throw BoardFault{fmt::format("the row {} {}", quote(trimmed(row)), cause), line, {std::move(advice)}};
}

ShapeRule shape_rule(const Spec& spec) {
  ShapeRule shape = any_size(spec);
  const bool goal_gives_size = spec.rows == 0 && spec.goal.kind == Goal::Kind::board;
  shape.size = goal_gives_size ? size_of(spec.goal.board) : size_of(spec);
  shape.owner = goal_gives_size ? "the goal" : "the puzzle";
  shape.holes = spec.holes;
  if (spec.origin && !spec.origin->options.moves.empty()) {
    const std::string& format = spec.origin->options.moves_format;
    if (format.empty()) shape.advice = "if the moves are not a row of steps for each, give {moves-format}";
    if (format == "lists") shape.advice = "lists have as many cells as their largest number, unless {size} gives more";
  }
  return shape;
}

ShapeRule any_size(const Spec& spec) {
  ShapeRule shape{.tiling = &tiling_of(spec), .one_row = !spec.is_grid};
  // On a grid, or with two states, -1 may be a hole or a symbol.
  if (!spec.is_grid && !spec.end_stops && spec.states > 2)
    shape.rings = spec.cell_states.empty() ? std::vector{spec.states} : spec.cell_states;
  return shape;
}

void BoardBuilder::clear() {
  rows_ = columns_ = places_ = margin_ = 0;
  lengths_.clear();
  states_.clear();
  holes_.clear();
  opens_.clear();
}

std::size_t BoardBuilder::begin_row(std::size_t width, std::string_view row, std::size_t line) {
  if (rows_ == 0) {
    columns_ = width;
    first_line_ = line;
  }
  if (shape_.staggered()) {
    add_staggered_row(width, row, line);
  } else if (width != columns_ || (shape_.size.columns != 0 && width != shape_.size.columns)) {
    if (rows_ != 0 || width != shape_.size.places())
      refuse_width(width, row, line);  // else it is the whole board, flat
  }
  const std::uint64_t places = std::uint64_t{places_} + width;
  if (const std::size_t most = alphabet_.counters() ? max_counters : max_cells; places > most)
    throw BoardFault{fmt::format("the board is over the limit of {} cells", most), line};
  const auto words = static_cast<std::size_t>(places * bits_ / 64) + 1;
  while (states_.size() < words) states_.push_back(0);
  rows_++;
  return std::exchange(places_, places_ + width);
}

std::string BoardBuilder::row_name(std::string_view row) const {
  return row.empty() ? fmt::format("row {}", rows_ + 1) : "the row " + quote(trimmed(row));
}

void BoardBuilder::add_staggered_row(std::size_t width, std::string_view row, std::size_t line) {
  const std::size_t indent = std::min(row.find_first_not_of(' '), row.size());
  if (rows_ != 0) {
    const bool equal_so_far = rows_ == 1 || lengths_[0] == lengths_[1], centred = rows_ == 1 || !equal_so_far;
    if (!(equal_so_far && width == lengths_.back()) && !(centred && rows_interlock(lengths_.back(), width)))
      throw BoardFault{
          fmt::format("{} has {}, and the one above {}", row_name(row), counted(width, "cell"), lengths_.back()),
          line,
          {"a hex board's rows are all equally long, or each differs from the next by an odd number; fill them out "
           "with _"}};
    // Where numbers may be set flush right, an indent says nothing.
    const bool lies_right = width == lengths_.back() ? rows_ % 2 == 1 : width < lengths_.back();
    if (line != last_line_ && !alphabet_.digit_runs() && (lies_right ? indent < last_indent_ : indent > last_indent_))
      refuse_row(row, line,
                 "is indented the other way: unequal rows of a hex board are centred, and of equal ones the second, "
                 "fourth and so on lie half a cell to the right",
                 "for another layout, fill the rows out with _");
  }
  lengths_.push_back(width);
  last_line_ = line;
  last_indent_ = indent;
}

void BoardBuilder::refuse_width(std::size_t width, std::string_view row, std::size_t line) const {
  const bool is_number = whole_number(trimmed(row)).has_value();
  const std::string found = fmt::format("{} has {}", row_name(row), counted(width, "cell"));
  if (rows_ != 0 && shape_.size.columns != 0 && columns_ != shape_.size.columns && width != columns_)
    throw BoardFault{fmt::format("the first row has {}, but {} is {}", counted(columns_, "cell"), shape_.owner,
                                 size_text(shape_.size)),
                     first_line_};
  if (shape_.size.columns != 0)
    throw BoardFault{
        fmt::format("{}, but {} is {}", found, shape_.owner, size_text(shape_.size)),
        line,
        {width == shape_.size.places() && !row.empty() ? "a blank line goes between flat boards" : shape_.advice},
        is_number && width < shape_.size.columns};
  const std::string first = line == first_line_ ? "the first row" : fmt::format("the row on line {}", first_line_);
  const bool may_be_hex = line == first_line_ + 1 && width == columns_ + 1 && row.find(' ') != std::string_view::npos;
  throw BoardFault{fmt::format("{}, but {} has {}", found, first, columns_),
                   line,
                   {may_be_hex ? "if they are hexagons, give {press=hex} or {press=hex-columns}" : ""},
                   is_number};
}

bool BoardBuilder::add_packed(std::string_view row, std::size_t line) {
  CellCode all = 0;
  std::uint64_t bits = 0;  // the first 64 cells, if there are two states
  for (auto byte = row.rbegin(); byte != row.rend(); byte++) {
    all |= alphabet_.ascii_code(*byte);
    bits = 2 * bits + alphabet_.ascii_code(*byte);
  }
  if (all >= hole_code || row.empty() || margin_ != 0) return false;
  std::size_t place = begin_row(row.size(), row, line);
  if (alphabet_.states() == 2) {
    states_[place / 64] |= bits << place % 64;
    const std::size_t done = std::min(row.size(), 64 - place % 64);
    row.remove_prefix(done);
    place += done;
  }
  for (const char byte : row) set_state(place++, alphabet_.ascii_code(byte));
  return true;
}

void BoardBuilder::add_cells(std::span<const CellCode> cells, std::size_t line, std::string_view row) {
  if (cells.empty()) throw BoardFault{row_name({}) + " has no cells", line};
  for (std::size_t place = begin_row(cells.size(), row, line); const CellCode code : cells) {
    if (code < hole_code) {
      assert(code <= alphabet_.largest());
      set_state(place, code);
    } else if (code < minus_code) {
      set_bit(code == hole_code ? holes_ : opens_, place);
    } else if (alphabet_.has_signs()) {
      set_state(place, code - minus_code);
      set_bit(opens_, place);
    } else if (alphabet_.counters()) {
      set_state(place, minus_code - code);  // in two's complement
    } else {
      set_state(place, counted_back(static_cast<int>(code - minus_code), place, line));
    }
    place++;
  }
}

int BoardBuilder::counted_back(int steps, std::size_t place, std::size_t line) const {
  assert(!shape_.rings.empty());
  const int states = shape_.rings[std::min(place, shape_.rings.size() - 1)];
  if (states == 2 || steps >= states)
    throw BoardFault{fmt::format("cell {} is -{}, but has only {} states", place + 1, steps, states), line};
  return (states - steps) % states;
}

void BoardBuilder::set_margin(std::size_t fields, std::string_view row, std::size_t line) {
  if (rows_ == 0) margin_ = fields;
  if (fields != margin_)
    refuse_row(row, line, "does not start in the same column as the first", "write every cell, with _ for a hole");
}

Size BoardBuilder::checked_size(std::size_t line) const {
  if (rows_ == 0) throw BoardFault{"the board has no cells", line};
  if (rows_ == 1 && places_ == shape_.size.places()) return shape_.size;
  Size size = shape_.staggered() ? size_of_rows(lengths_) : Size{rows_, columns_};
  if (shape_.size.rows == 0 || size == shape_.size) return size;
  std::string advice = rows_ > Topology(shape_.size).rows() ? "a blank line goes between boards" : "";
  for (const Tiling& other : tilings())
    if (&other != shape_.tiling && other.side_of(size)) advice = fmt::format("that needs {{press={}}}", other.name);
  throw BoardFault{fmt::format("the board is {}, but {} is {}", size_text(size), shape_.owner, size_text(shape_.size)),
                   line,
                   {advice}};
}

void BoardBuilder::finish(Board& board, Values& open, std::size_t line) const {
  if (shape_.staggered() || rows_ == 0 || (shape_.size.rows != 0 && rows_ != shape_.size.rows)) {
    resize(board, checked_size(line));
  } else {  // the widths are checked already, and a stream of boards spends much of its time here
    board.rows = rows_;
    board.columns = columns_;
    board.row_lengths.clear();
  }
  const std::size_t places = places_;
  assert(shape_.holes.empty() || shape_.holes.size() == places);
  board.cells = packed(states_, places, limit_);
  if (!opens_.empty() || !open.empty()) open = opens_.empty() ? Values() : packed(opens_, places, 2);
  if (holes_.empty() && shape_.holes.empty()) {
    if (!board.holes.empty()) board.holes = {};
    return;
  }
  board.holes = packed(holes_, places, 2);
  for (std::size_t place = 0; place < shape_.holes.size(); place++)
    if (shape_.holes[place] != 0) {
      board.holes.set(place, 1);
      board.cells.set(place, 0);
    }
}

}  // namespace minflip::detail
