#include "io/write/figures.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "io/text/text.hpp"
#include "io/write/marks.hpp"
#include "io/write/wording.hpp"

namespace minflip::detail {

std::string short_count(std::string_view decimal, std::size_t most) {
  if (decimal.size() + (decimal.size() - 1) / 3 > most) {
    const auto rounded = std::to_string((*whole_number(decimal.substr(0, 4)) + 5) / 10);
    return fmt::format("{}.{}e{}", rounded[0], rounded.substr(1, 2), decimal.size() + rounded.size() - 4);
  }
  std::string text;
  for (std::size_t i = 0; i < decimal.size(); i++) {
    if (i != 0 && (decimal.size() - i) % 3 == 0) text += ',';
    text += decimal[i];
  }
  return text;
}

std::string_view par_unit(const Rules& rules) { return rules.unit_costs() ? "fewest presses" : "least total cost"; }

std::string bounds_words(std::int64_t low, std::int64_t high) {
  if (low == high) return std::to_string(low);
  return high == INT64_MAX ? fmt::format("at least {}", low) : fmt::format("{} to {}", low, high);
}

std::string unmarked_presses(const Rules& rules, const Values& presses) {
  std::string text;
  const Marks marks = press_marks(rules, presses);
  if (!rules.spec().is_grid && std::cmp_equal(std::reduce(marks.cells.begin(), marks.cells.end()), sum_of(presses)))
    return text;
  for (std::size_t move = 0; move < presses.size() && !rules.spec().moves.empty(); move++)
    if (presses[move] != 0 && !rules.home(move) && rules.site(move).kind == MoveSite::Kind::listed)
      text += (text.empty() ? "Press " : ", ") + press_name(rules, move, presses[move]);
  return text;
}

Chart make_chart(const std::vector<std::string>& distribution, std::size_t most) {
  std::vector<std::size_t> pars;
  for (std::size_t par = 0; par < distribution.size(); par++)
    if (distribution[par] != "0" || distribution.size() <= most) pars.push_back(par);
  Chart chart{.thinned = pars.size() > most};
  const std::size_t stride = (pars.size() + most - 3) / (most - 1);
  std::size_t longest = 0;
  for (std::size_t i = 0; i < pars.size(); i++)
    if (!chart.thinned || i % stride == 0 || i + 1 == pars.size()) {
      chart.bars.push_back({pars[i], distribution[pars[i]]});
      longest = std::max(longest, distribution[pars[i]].size());
    }
  double tallest = 0;
  for (Bar& bar : chart.bars) {
    const std::string_view leading = bar.count.substr(0, 15);
    bar.share = static_cast<double>(*whole_number(leading)) *
                std::pow(10.0, -static_cast<double>(longest - bar.count.size() + leading.size()));
    tallest = std::max(tallest, bar.share);
  }
  for (Bar& bar : chart.bars) bar.share /= tallest;
  return chart;
}

}  // namespace minflip::detail
