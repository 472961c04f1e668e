#include "io/write/svg_output.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/text/alphabet.hpp"
#include "io/text/text.hpp"
#include "io/write/piece_svg.hpp"
#include "io/write/wording.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t margin = 20, line_height = 20, font_size = 14, letter_width = 8, least_text_width = 240;
constexpr std::size_t full_pitch = 48, least_lettered_pitch = 24, least_labelled_pitch = 16, label_size = 30,
                      list_band = 12;
constexpr std::size_t most_named_presses = 200;
constexpr std::int64_t most_in_a_badge = 999'999;  // a longer one would cover the next
constexpr std::string_view ink = "#1f2430", faint = "#667085", unlit = "#39425a", unlit_ink = "#e8ebf2";
constexpr std::array<std::string_view, 7> lit_colours = {"#ffd257", "#8fd3ff", "#f7a8d0", "#a5e3a0",
                                                         "#ffb27a", "#c9b8ff", "#e4e7ec"};

// Symbols that are the initials of colours, as in "wb" or "RGBP", are painted in those colours.
std::string_view state_colour(std::string_view initials, std::uint32_t state) {
  if (initials == "wb" || initials == "bw") return initials[state] == 'b' ? unlit : lit_colours.back();
  constexpr std::string_view known = "rgbyp";
  constexpr std::array<std::string_view, 5> named = {"#ff9c94", "#a5e3a0", "#8fd3ff", "#ffd257", "#c9b8ff"};
  if (!initials.empty() && initials.find_first_not_of(known) == std::string_view::npos)
    return named[known.find(initials[state])];
  return state == 0 ? unlit : lit_colours[(state - 1) % lit_colours.size()];
}

std::string colour_initial(std::string_view word) {
  constexpr std::array<std::string_view, 5> names = {"red", "green", "blue", "yellow", "purple"};
  return std::ranges::count(names, lower_case(word)) != 0 ? lower_case(word).substr(0, 1) : "-";
}

// "×3" and, backwards, "−3".
std::string count_label(std::int64_t mark) {
  return fmt::format("{}{}", mark < 0 ? "−" : mark < 100 ? "×" : "", std::abs(mark));
}

class Painter {
 public:
  Painter(const Rules& rules, const Board& board, const Marks& marks)
      : rules_(rules), board_(board), marks_(marks), alphabet_(rules.spec()) {
    const Point pitch = topology_.tiling().pitch;
    const double side = std::max(pitch.y * static_cast<double>(topology_.rows()),
                                 pitch.x * static_cast<double>(topology_.longest_row()));
    if (rules.spec().is_grid) pitch_ = side <= 16 ? full_pitch : side <= 40 ? least_lettered_pitch : 12;
    half_step_ = std::lround(pitch.x * static_cast<double>(pitch_) / 2);
    row_pitch_ = std::lround(pitch.y * static_cast<double>(pitch_));
    for (const std::string& symbol : rules.spec().symbols)
      initials_ += alphabet_.has_words() ? colour_initial(symbol) : lower_case(symbol);
    for (const std::string& name : rules.spec().cell_names)
      name_width_ = std::max(name_width_, 7 * display_width(printable(name)) + 8);
  }

  std::size_t width() const {
    if (!rules_.spec().is_grid) return std::min(rules_.places(), list_band) * name_width_;
    return 2 * label_size + (topology_.width() - 2) * half_step_ + pitch_;
  }

  /// Returns the height that it took.
  std::size_t paint(std::string& svg, std::size_t left, std::size_t top) const {
    return rules_.spec().is_grid ? paint_grid(svg, left + label_size, top + label_size) : paint_list(svg, left, top);
  }

 private:
  std::string_view mark_colour(std::int64_t mark) const {
    return marks_.kind == Marks::Kind::weights ? "#d92d20" : mark < 0 ? "#6941c6" : "#0b8a5c";
  }

  // Centred on the point. A baseline is used, as not every viewer can centre text vertically.
  static void letter(std::string& svg, std::size_t x, std::size_t y, std::size_t size, std::string_view colour,
                     std::string_view text) {
    svg += fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}" text-anchor="middle">{}</text>)"
                       "\n",
                       x, y + size * 3 / 8, size, colour, xml_text(text));
  }

  void badge(std::string& svg, std::size_t x, std::size_t y, std::int64_t mark) const {
    if (mark == 1 || pitch_ != full_pitch || std::abs(mark) > most_in_a_badge) return;
    const std::size_t digits = std::to_string(std::abs(mark)).size(), wide = std::max<std::size_t>(18, 5 * digits + 6);
    svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="18" rx="9" fill="#fff" stroke="{}"/>)", x + 9 - wide,
                       y - 9, wide, ink);
    letter(svg, x + 9 - wide / 2, y, digits == 1 ? 10 : 8, ink, count_label(mark));
  }

  void disc(std::string& svg, std::size_t x, std::size_t y, std::size_t radius, std::int64_t mark) const {
    svg += fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="#fff" stroke-width="{}"/>)"
                       "\n",
                       x, y, radius, mark_colour(mark), radius > 8 ? 2 : 1);
    badge(svg, x + radius - 1, y - radius + 2, mark);
  }

  void tile(std::string& svg, std::size_t left, std::size_t top, std::string_view colour) const {
    const std::size_t gap = std::max<std::size_t>(pitch_ / 24, 1), side = pitch_ - 2 * gap;
    const std::vector<Point>& corners = topology_.tiling().corners;
    if (corners.empty()) {
      svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}"/>)"
                         "\n",
                         left + gap, top + gap, side, side, pitch_ / 7, colour);
      return;
    }
    const auto along = [&](std::size_t edge, double from_centre) {
      return static_cast<double>(edge + gap) + (0.5 + from_centre) * static_cast<double>(side);
    };
    std::string path;
    for (const auto [x, y] : corners)
      path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', along(left, x), along(top, y));
    svg += fmt::format("<path d=\"{}z\" fill=\"{}\"/>\n", path, colour);
  }

  void paint_cell(std::string& svg, std::size_t cell, std::size_t left, std::size_t top) const {
    if (rules_.is_hole(cell)) return;
    const std::int64_t state = board_.cells[cell];
    const std::int64_t mark = mark_at(marks_.cells, cell);
    const std::string text = alphabet_.spell(state);
    const std::size_t x = left + pitch_ / 2, y = top + pitch_ / 2;
    // A word or a counter does not fit a disc, so its whole cell takes the mark's colour.
    const bool filled = mark != 0 && (alphabet_.has_words() || rules_.counters()) && pitch_ == full_pitch;
    const std::string_view colour = filled              ? mark_colour(mark)
                                    : rules_.counters() ? lit_colours.back()
                                                        : state_colour(initials_, state);
    tile(svg, left, top, colour);
    if (filled) badge(svg, x + 15, y - 16, mark);
    if (mark != 0 && !filled) disc(svg, x, y, pitch_ == full_pitch ? 14 : pitch_ / 2 - 2, mark);
    if (!rules_.pressable(cell))
      svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"><title>locked</title></rect>)"
                         "\n",
                         x - pitch_ / 4, y + pitch_ / 4, pitch_ / 2, pitch_ / 12, colour == unlit ? unlit_ink : ink);
    const bool spelt = rules_.states() != 2 || !rules_.spec().symbols.empty();
    if (pitch_ != full_pitch && mark != 0) {
      // A small cell has room for one number, and its count matters more than its state.
      if (mark != 1 || spelt) letter(svg, x, y, pitch_ * 3 / 7 + 2, "#fff", count_label(mark));
    } else if (spelt && pitch_ >= least_lettered_pitch) {
      letter(svg, x, y,
             std::clamp<std::size_t>(pitch_ * 4 / 3 / std::max<std::size_t>(display_width(text), 1), 4, pitch_ / 6 + 6),
             mark != 0         ? "#fff"
             : colour == unlit ? unlit_ink
                               : ink,
             text);
    }
  }

  void paint_label(std::string& svg, std::size_t x, std::size_t y, std::string_view text, std::int64_t mark) const {
    if (mark != 0) disc(svg, x, y, std::min<std::size_t>(pitch_ / 2, 12), mark);
    const bool counted_here = mark != 0 && mark != 1 && pitch_ != full_pitch;
    letter(svg, x, y, mark != 0 && pitch_ < least_lettered_pitch ? 6 : 12, mark != 0 ? "#fff" : faint,
           counted_here ? count_label(mark) : std::string(text));
  }

  std::size_t paint_grid(std::string& svg, std::size_t left, std::size_t top) const {
    const auto paint_edge = [&](const std::vector<std::int64_t>& marks, std::size_t count, bool across) {
      for (std::size_t i = 0; i < count; i++) {
        const std::int64_t mark = mark_at(marks, i);
        if (mark == 0 && row_pitch_ < least_labelled_pitch && i % 5 != 4) continue;
        const std::size_t along = i * row_pitch_ + pitch_ / 2;
        paint_label(svg, across ? left + along : left - label_size / 2, across ? top - label_size / 2 : top + along,
                    std::to_string(i + 1), mark);
      }
    };
    if (!topology_.staggered()) paint_edge(marks_.columns, rules_.columns(), true);
    paint_edge(marks_.rows, topology_.rows(), false);
    for (std::size_t i = 0; i < marks_.diagonals.size(); i++)
      if (marks_.diagonals[i] != 0)
        paint_label(svg, left - label_size / 2 + i * (label_size + rules_.columns() * pitch_), top - label_size / 2,
                    i == 0 ? "\\" : "/", marks_.diagonals[i]);
    for (std::size_t cell = 0; cell < rules_.places(); cell++) {
      const auto [down, across] = topology_.offset(cell);
      paint_cell(svg, cell, left + across * half_step_, top + down * row_pitch_);
    }
    return label_size + (topology_.rows() - 1) * row_pitch_ + pitch_;
  }

  std::size_t paint_list(std::string& svg, std::size_t left, std::size_t top) const {
    const std::size_t band_height = label_size + pitch_;
    for (std::size_t cell = 0; cell < rules_.places(); cell++) {
      const std::size_t x = left + cell % list_band * name_width_ + name_width_ / 2,
                        y = top + cell / list_band * band_height;
      letter(svg, x, y + label_size / 2, 12, faint, rules_.spec().cell_name(cell));
      paint_cell(svg, cell, x - pitch_ / 2, y + label_size);
    }
    return (rules_.places() + list_band - 1) / list_band * band_height;
  }

  const Rules& rules_;
  const Topology& topology_ = rules_.topology();
  const Board& board_;
  const Marks& marks_;
  Alphabet alphabet_;
  std::string initials_;
  std::size_t pitch_ = full_pitch, name_width_ = full_pitch;
  std::size_t half_step_ = 0, row_pitch_ = 0;  // whole numbers, so that the gaps between tiles are even
};

// Whether the marks alone tell a player what to do.
bool marks_suffice(const Rules& rules, const Result& result) {
  for (std::size_t move = 0; result.presses.bits_per_value() > 8 && move < result.presses.size(); move++)
    if (result.presses[move] > most_in_a_badge) return false;
  return !result.sequence && rules.families_on_cells() <= 1 &&
         std::ranges::all_of(rules.spec().moves, [](const Move& move) { return move.home.has_value(); });
}

}  // namespace

std::size_t drawn_cells(const Rules& rules) {
  const std::size_t boards = rules.pieces().size() + 1;
  return rules.places() > max_drawn_cells / boards ? rules.places() : rules.places() * boards;
}

Drawing draw_board(const Rules& rules, const Board& board, const Marks& marks, std::string_view title,
                   const std::vector<std::string>& captions) {
  if (rules.places() > max_drawn_cells)
    throw InputError(fmt::format("a board of {} is too large to draw: the limit is {} cells", size_text(rules.size()),
                                 max_drawn_cells));
  const Painter painter(rules, board, marks);
  const std::size_t inner = std::max(painter.width(), least_text_width);
  Drawing drawing{inner + 2 * margin, margin / 2};
  const auto add_text = [&](std::string_view text, std::string_view weight) {
    for (const std::string& line : wrapped(printable(text), inner / letter_width)) {
      drawing.height += line_height;
      drawing.body +=
          fmt::format(R"(<text x="{}" y="{}" font-size="{}" font-weight="{}" fill="{}" text-anchor="middle">{}</text>)"
                      "\n",
                      drawing.width / 2, drawing.height, font_size, weight, ink, xml_text(line));
    }
  };
  add_text(title, "bold");
  drawing.height += painter.paint(drawing.body, (drawing.width - painter.width()) / 2, drawing.height) + margin / 2;
  for (const std::string& caption : captions) add_text(caption, "normal");
  drawing.height += margin;
  return drawing;
}

Drawing draw_result(const Rules& rules, const Board& board, const Result& result) {
  std::vector<std::string> captions = {verdict(rules, result)};
  if (result.has_answer() && !marks_suffice(rules, result) &&
      (result.sequence ? result.sequence->size() : support_size(result.presses)) <= most_named_presses)
    captions.push_back(press_sentence(rules, result));
  if (const std::size_t back = next_nonzero(result.presses, rules.moves());
      back < result.presses.size() && captions.size() == 1)
    captions.push_back(fmt::format("A minus means{}.", direction_of(rules, back)));
  if (!result.certificate.empty()) captions.push_back(certificate_words(rules, board, result));
  Drawing drawing = draw_board(rules, board, result_marks(rules, result),
                               board.name.empty() ? rules.spec().title : board.name, captions);
  if (!rules.has_pieces()) return drawing;
  return result.has_answer() ? with_laid_pieces(std::move(drawing), rules, result.places)
                             : with_loose_pieces(std::move(drawing), rules);
}

std::string svg_document(const std::vector<Drawing>& drawings, std::size_t across) {
  std::size_t column_width = 0, height = 0;
  for (const Drawing& drawing : drawings) column_width = std::max(column_width, drawing.width);
  across = std::max<std::size_t>(std::min(across, drawings.size()), 1);
  std::string body;
  for (std::size_t i = 0, top = 0; i < drawings.size(); i++) {
    if (i % across == 0) top = height;
    height = std::max(height, top + drawings[i].height);
    body += fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n",
                        i % across * column_width + (column_width - drawings[i].width) / 2, top, drawings[i].body);
  }
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                     "font-family=\"sans-serif\">\n"
                     R"(<rect width="{0}" height="{1}" rx="12" fill="#fff"/>)"
                     "\n{2}</svg>\n",
                     across * column_width, height, body);
}

}  // namespace minflip::detail
