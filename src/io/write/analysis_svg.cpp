#include <fmt/format.h>

#include "io/write/analysis_output.hpp"
#include "io/write/figures.hpp"
#include "io/write/svg_output.hpp"

namespace minflip::detail {
namespace {

constexpr std::size_t most_bars = 200, most_labelled_bars = 40;
constexpr std::size_t chart_width = 720, chart_margin = 16, chart_top = 44, row_height = 20, label_width = 56,
                      counts_width = 190;

std::string label(std::size_t x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{}" y="{:.1f}" text-anchor="{}">{}</text>)"
                     "\n",
                     x, y, anchor, text);
}

// The bars lie on their sides, which leaves room for each count.
Drawing draw_chart(const Rules& rules, const std::vector<std::string>& distribution) {
  const Chart chart = make_chart(distribution, most_bars);
  const std::size_t every = (chart.bars.size() + most_labelled_bars - 1) / most_labelled_bars;
  const double pitch = static_cast<double>(row_height) / static_cast<double>(every);
  const std::size_t left = chart_margin + label_width, room = chart_width - left - counts_width;
  Drawing drawing{chart_width, chart_top + (chart.bars.size() * row_height) / every + row_height};
  drawing.body = fmt::format(
      R"(<g font-size="12" fill="#1f2937"><text x="{}" y="26" font-size="15" font-weight="bold">Boards by {}{}</text>)"
      "\n",
      chart_margin, par_unit(rules), chart.thinned ? " (some pars only)" : "");
  for (std::size_t i = 0; i < chart.bars.size(); i++) {
    const Bar& bar = chart.bars[i];
    const double y = static_cast<double>(chart_top) + pitch * static_cast<double>(i);
    const double length = bar.count == "0" ? 0 : std::max(bar.share * static_cast<double>(room), 1.0);
    drawing.body += fmt::format(
        R"(<rect x="{}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="#2563eb"><title>{}: {}</title></rect>)"
        "\n",
        left, y, length, pitch * 0.8, bar.par, short_count(bar.count));
    if ((chart.bars.size() - 1 - i) % every != 0) continue;
    const double baseline = y + pitch * 0.4 + 4;
    drawing.body += label(left - 8, baseline, "end", std::to_string(bar.par));
    drawing.body += label(left + 8 + (every == 1 ? static_cast<std::size_t>(length) : room), baseline, "start",
                          short_count(bar.count, 24));
  }
  drawing.body += "</g>\n";
  return drawing;
}

// Drawings in rows no wider than the chart, as one drawing.
Drawing gallery(const std::vector<Drawing>& drawings) {
  Drawing all;
  std::size_t x = 0, y = 0;
  for (const Drawing& drawing : drawings) {
    if (x != 0 && x + drawing.width > chart_width) {
      x = 0;
      y = all.height;
    }
    all.body += fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", x, y, drawing.body);
    x += drawing.width;
    all.width = std::max(all.width, x);
    all.height = std::max(all.height, y + drawing.height);
  }
  return all;
}

}  // namespace

std::string analysis_svg(const Rules& rules, const Analysis& facts) {
  std::vector<Drawing> drawings;
  if (facts.distribution) drawings.push_back(draw_chart(rules, *facts.distribution));
  if (facts.hardest && rules.places() <= most_analysis_cells)
    drawings.push_back(
        draw_board(rules, *facts.hardest, {}, "A hardest board", {fmt::format("Par {}", *facts.worst_case)}));
  for (std::size_t i = 0; i < facts.patterns.size() && rules.places() <= most_analysis_cells; i++)
    drawings.push_back(draw_board(rules, rules.blank(), press_marks(rules, facts.patterns[i]),
                                  fmt::format("Quiet pattern {}", i + 1),
                                  {unmarked_presses(rules, facts.patterns[i])}));
  if (drawings.empty())
    drawings.push_back({chart_width, chart_top,
                        label(chart_margin, 26, "start", "There is no distribution or quiet pattern to draw.")});
  return svg_document({gallery(drawings)});
}

}  // namespace minflip::detail
