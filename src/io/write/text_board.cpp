// A board drawn in text. A marked cell, row number or column number stands in brackets, with its count after it.
// Angle brackets mean backwards, and round ones a locked cell.
#include <fmt/format.h>

#include "io/text/alphabet.hpp"
#include "io/text/text.hpp"
#include "io/write/text_output.hpp"

namespace minflip::detail {
namespace {

constexpr std::string_view dim = "\x1b[2m", marked_escape = "\x1b[1;30;42m", plain = "\x1b[0m";
constexpr std::array<std::string_view, 5> lit_escapes = {"\x1b[1;33m", "\x1b[1;36m", "\x1b[1;35m", "\x1b[1;31m",
                                                         "\x1b[1;34m"};

std::int64_t largest(const std::vector<std::int64_t>& marks) {
  std::int64_t most = 0;
  for (const std::int64_t mark : marks) most = std::max(most, std::abs(mark));
  return most;
}

std::string count_text(std::int64_t mark) { return std::abs(mark) > 1 ? fmt::format("x{}", std::abs(mark)) : ""; }

// A space keeps the count apart from the next cell.
std::size_t count_width(std::int64_t mark) { return mark > 1 ? count_text(mark).size() + 1 : 0; }

/// The widths of one column of the drawing.
struct Slot {
  std::size_t text = 0, count = 0;

  std::size_t width() const { return text + 2 + count; }
};

class BoardText {
 public:
  BoardText(Writer& out, const Rules& rules, const Board& board, const Marks& marks, const TextStyle& style)
      : out_(out), rules_(rules), board_(board), marks_(marks), style_(style), alphabet_(rules.spec()) {
    for (int state = 0; state < rules.states(); state++)
      state_width_ = std::max(state_width_, display_width(alphabet_.spell(state)));
    for (std::size_t cell = 0; rules.counters() && cell < board.cells.size(); cell++)
      state_width_ = std::max(state_width_, alphabet_.spell(board.cells[cell]).size());
  }

  void write_grid() {
    const bool staggered = topology_.staggered();
    const Slot label{std::to_string(topology_.rows()).size(), count_width(largest(marks_.rows))};
    Slot slot{std::max(state_width_, staggered ? 1 : std::to_string(rules_.columns()).size()),
              count_width(std::max(largest(marks_.cells), largest(marks_.columns)))};
    slot.count += staggered ? slot.width() % 2 : 0;  // so that a row can be set in by half
    const std::size_t step = slot.width() * spacing_, gap = step - slot.width();
    if (label.width() + 1 + step * topology_.width() / 2 - gap > style_.width) return write_tight(label);

    if (!staggered) write_column_numbers(label, slot);
    for (std::size_t row = 0; row < topology_.rows(); row++) {
      add(std::to_string(row + 1), mark_at(marks_.rows, row), label, dim);
      line_.append(1 + topology_.indent(row) * step / 2, ' ');
      for (std::size_t cell = topology_.first(row); cell < topology_.first(row + 1); cell++) {
        add_cell(cell, slot);
        line_.append(gap, ' ');
      }
      end_line();
    }
  }

  // Names above states, in as many bands as the width needs.
  void write_list() {
    const auto name = [&](std::size_t cell) { return printable(rules_.spec().cell_name(cell)); };
    const auto slot = [&](std::size_t cell) {
      return Slot{std::max(state_width_, display_width(name(cell))),
                  count_width(std::abs(mark_at(marks_.cells, cell)))};
    };
    for (std::size_t first = 0, last = 0; first < rules_.places(); first = last) {
      for (std::size_t used = 0; last < rules_.places(); last++) {
        used += slot(last).width();
        if (used > style_.width && last != first) break;
      }
      if (first != 0) end_line();
      for (std::size_t cell = first; cell < last; cell++) add(name(cell), 0, slot(cell), dim);
      end_line();
      for (std::size_t cell = first; cell < last; cell++) add_cell(cell, slot(cell));
      end_line();
    }
  }

 private:
  void write_column_numbers(Slot label, Slot slot) {
    add(mark_at(marks_.diagonals, 0) != 0 ? "\\" : "", mark_at(marks_.diagonals, 0), label, dim);
    line_ += ' ';
    for (std::size_t column = 0; column < rules_.columns(); column++)
      add(std::to_string(column + 1), mark_at(marks_.columns, column), slot, dim);
    if (mark_at(marks_.diagonals, 1) != 0) add("/", marks_.diagonals[1], {1, 0}, dim);
    end_line();
  }

  std::string_view colour_of(std::int64_t state) const {
    if (state == 0 || rules_.counters()) return {};
    return lit_escapes[static_cast<std::size_t>(state - 1) % lit_escapes.size()];
  }

  void paint(std::string_view text, std::string_view colour) {
    const bool coloured = style_.colour && !colour.empty() && !text.empty();
    line_.append(coloured ? colour : "").append(text).append(coloured ? plain : "");
  }

  void add(std::string_view text, std::int64_t mark, Slot slot, std::string_view colour) {
    const std::string count = count_text(mark);
    line_.append(slot.text - std::min(slot.text, display_width(text)) + (mark == 0 ? 1 : 0), ' ');
    paint(mark == 0 ? std::string(text)
                    : fmt::format("{}{}{}{}", mark < 0 ? '<' : '[', text, mark < 0 ? '>' : ']', count),
          mark == 0 ? colour : marked_escape);
    line_.append(slot.count - std::min(slot.count, count.size()) + (mark == 0 ? 1 : 0), ' ');
  }

  void add_cell(std::size_t cell, Slot slot) {
    if (rules_.is_hole(cell)) return add("_", 0, slot, dim);
    if (!rules_.pressable(cell) && mark_at(marks_.cells, cell) == 0) {
      const std::string text = alphabet_.spell(board_.cells[cell]);
      line_.append(slot.text - display_width(text), ' ');
      paint('(' + text + ')', colour_of(board_.cells[cell]));
      line_.append(slot.count, ' ');
      return;
    }
    add(alphabet_.spell(board_.cells[cell]), mark_at(marks_.cells, cell), slot, colour_of(board_.cells[cell]));
  }

  void end_line() {
    line_.erase(line_.find_last_not_of(' ') + 1);
    out_ << line_ << '\n';
    line_.clear();
  }

  // With no room for brackets, the drawing shows the marks alone, or the states if no cell has a mark.
  void write_tight(Slot label) {
    const bool has_backward = std::ranges::any_of(marks_.cells, [](std::int64_t mark) { return mark < 0; });
    const std::int64_t most = has_backward ? -largest(marks_.cells) : largest(marks_.cells);
    const std::size_t columns = topology_.longest_row(),
                      text_width = most == 0 ? state_width_ : std::to_string(most).size();
    const bool spaced = text_width > 1 || rules_.counters() || label.width() + 2 * columns <= style_.width;
    const std::size_t step =
        topology_.staggered() ? (text_width / 2 * 2 + 2) * spacing_ : text_width + (spaced ? 1 : 0);
    std::string ruler;
    for (std::size_t column = 5; column <= columns && !topology_.staggered(); column += 5) {
      const std::string number = std::to_string(column);
      ruler.append(column * step - ruler.size() - number.size(), ' ').append(number);
    }
    line_.append(label.width(), ' ');
    paint(ruler, dim);
    end_line();
    for (std::size_t row = 0; row < topology_.rows(); row++) {
      add(std::to_string(row + 1), mark_at(marks_.rows, row), label, dim);
      line_.append(topology_.indent(row) * step / 2, ' ');
      for (std::size_t cell = topology_.first(row); cell < topology_.first(row + 1); cell++) {
        const std::int64_t mark = mark_at(marks_.cells, cell);
        std::string text = most == 0 ? alphabet_.spell(board_.cells[cell]) : mark == 0 ? "." : std::to_string(mark);
        if (most == 1 && mark == 1) text.front() = 'X';
        if (rules_.is_hole(cell)) text.assign(1, '_');
        line_.append(step - display_width(text), ' ');
        paint(text, mark != 0 ? marked_escape : colour_of(board_.cells[cell]));
      }
      end_line();
    }
    if (most == 0) return;
    const std::string_view counts = marks_.kind == Marks::Kind::weights ? "its weight"
                                    : has_backward ? "how often to press it, and a minus is backwards"
                                                   : "how often to press it";
    write_wrapped(out_,
                  fmt::format("(Too wide to show the states: {}.)",
                              most == 1 ? "X is a marked cell" : fmt::format("a cell's number is {}", counts)),
                  style_);
  }

  Writer& out_;
  const Rules& rules_;
  const Topology& topology_ = rules_.topology();
  const std::size_t spacing_ = topology_.tiling().text_spacing;
  const Board& board_;
  const Marks& marks_;
  const TextStyle& style_;
  Alphabet alphabet_;
  std::size_t state_width_ = 1;
  std::string line_;
};

}  // namespace

void write_board(Writer& out, const Rules& rules, const Board& board, const Marks& marks, const TextStyle& style) {
  BoardText text(out, rules, board, marks, style);
  return rules.spec().is_grid ? text.write_grid() : text.write_list();
}

}  // namespace minflip::detail
