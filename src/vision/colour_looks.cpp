#include <numeric>

#include "vision/least_squares.hpp"
#include "vision/looks.hpp"
#include "vision/median.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

class ColourGrouping {
 public:
  ColourGrouping(const Grid& grid, const std::vector<Cell>& cells, std::size_t states)
      : grid_(grid), cells_(cells), states_(states) {}

  Looks run() {
    cut();
    while (looks_.groups.size() > 1 && join_shaded_pair()) continue;
    if (states_ != looks_.groups.size()) join_highlight();
    while (states_ != 0 && looks_.groups.size() > states_) join_surplus();
    doubt_lone_cells();
    doubt_cells_between();
    return std::move(looks_);
  }

 private:
  Colour colour(std::size_t cell) const { return cells_[cell].patch->colour(); }
  Colour centre(std::size_t group) const { return colour_of(cells_, looks_.groups[group]); }

  std::pair<float, std::size_t> nearest_to(Colour own, std::size_t skipped, std::size_t also_skipped) const {
    std::pair<float, std::size_t> nearest{tuning::no_distance, 0};
    for (std::size_t group = 0; group < looks_.groups.size(); group++)
      if (group != skipped && group != also_skipped) nearest = std::min(nearest, {distance(own, centre(group)), group});
    return nearest;
  }
  std::pair<float, std::size_t> nearest_to(std::size_t group) const { return nearest_to(centre(group), group, group); }

  void join(std::size_t from, std::size_t to) {
    std::ranges::copy(looks_.groups[from], std::back_inserter(looks_.groups[to]));
    looks_.groups.erase(looks_.groups.begin() + static_cast<std::ptrdiff_t>(from));
  }

  void cut() {
    const Linkage linkage(cells_.size(), [&](std::size_t a, std::size_t b) { return distance(colour(a), colour(b)); });
    const std::size_t most = std::min(tuning::max_looks, std::max(states_, cells_.size() - 1));
    const float widest = linkage.gap(2),
                least_gap = std::clamp(widest / 5, tuning::faintest_look, tuning::distinct_look);
    std::size_t count = linkage.clear_groups(most, least_gap, tuning::clear_colours);
    if (count < states_)
      count = std::max(count, linkage.clear_groups(states_, tuning::faintest_look, tuning::clear_colours));
    if (count == 1 && widest > tuning::distinct_look) {
      // Light and shade have blurred the gaps. Each cell is checked later, so the clearest will do.
      count = 2;
      for (std::size_t groups = 3; groups <= most && linkage.gap(groups) > least_gap; groups++)
        if (groups == states_ || (count != states_ && linkage.clarity(groups) > linkage.clarity(count))) count = groups;
    }
    looks_.groups = linkage.groups(count);
    // Flat colours may be close and yet differ, where that is not just one cell under a pointer.
    const std::vector<Group> finer =
        linkage.groups(linkage.clear_groups(most, tuning::faintest_look, tuning::exact_colours));
    const auto is_few = [](const Group& group) { return group.size() < 3; };
    if (states_ == 0 && finer.size() > count &&
        std::ranges::count_if(finer, is_few) == std::ranges::count_if(looks_.groups, is_few))
      looks_.groups = finer;
  }

  // What is left of the difference between two groups' colours, once the places of the cells and the glow of their
  // neighbours have explained what they can.
  double unexplained(std::size_t a, std::size_t b) const {
    const Colour way = centre(b) - centre(a);
    Group both = looks_.groups[a];
    std::ranges::copy(looks_.groups[b], std::back_inserter(both));
    std::map<Offset, float> glows;
    for (std::size_t cell = 0; cell < cells_.size(); cell++)
      if (std::ranges::count(both, cell) == 0)
        for (const Offset step : grid_.tiling->neighbours)
          glows[cells_[cell].site + step] += (colour(cell) - centre(a)).dot(way) / way.dot(way);
    const auto terms = [&](std::size_t cell) {
      const auto [x, y] = grid_.point(cells_[cell].site);
      const auto [down, across] = cells_[cell].site;
      const double chequer = (down + across / 2) % 2 == 0 ? 1 : 0;
      std::vector<double> all{1, x, y, glows[cells_[cell].site]};
      if (way.length() < tuning::distinct_look) all.push_back(chequer);
      if (both.size() >= 3 * tuning::enough_for_shading) all.insert(all.end(), {x * x, x * y, y * y});
      return all;
    };
    const auto value = [&](std::size_t cell) { return (colour(cell) - centre(a)).dot(way) / way.dot(way); };
    LeastSquares fit(terms(0).size());
    for (const std::size_t cell : both) fit.observe(terms(cell), value(cell));
    const std::vector<double> weights = fit.weights();
    double worst = 0;
    for (const std::size_t cell : both) {
      const std::vector<double> own = terms(cell);
      worst = std::max(worst, std::abs(std::inner_product(own.begin(), own.end(), weights.begin(), 0.0) - value(cell)));
    }
    return worst;
  }

  bool join_shaded_pair() {
    if (looks_.groups.size() <= std::max(states_, std::size_t{2})) return false;
    for (std::size_t group = 0; group < looks_.groups.size(); group++) {
      const auto [gap, other] = nearest_to(group);
      if (gap > tuning::most_shading ||
          looks_.groups[group].size() + looks_.groups[other].size() < tuning::enough_for_shading ||
          unexplained(group, other) > tuning::shading_left)
        continue;
      join(group, other);
      return true;
    }
    return false;
  }

  // A game of lights often shows its cursor by a paler cell.
  void join_highlight() {
    const auto is_lone = [](const Group& group) { return group.size() == 1; };
    if (looks_.groups.size() != 3 || cells_.size() < tuning::enough_for_highlight ||
        std::ranges::count_if(looks_.groups, is_lone) != 1)
      return;
    const std::size_t lone = std::ranges::find_if(looks_.groups, is_lone) - looks_.groups.begin();
    const auto [gap, near] = nearest_to(lone);
    const Colour shift = centre(lone) - centre(near);
    if (gap < tuning::highlight_share * nearest_to(centre(lone), lone, near).first && shift.light > 0.8F * gap) {
      looks_.cursor = looks_.groups[lone].front();
      join(lone, near);
    }
  }

  void join_surplus() {
    std::size_t odd = 0;
    const auto claim = [&](std::size_t group) {
      return nearest_to(group).first * std::sqrt(static_cast<float>(looks_.groups[group].size()));
    };
    for (std::size_t group = 1; group < looks_.groups.size(); group++)
      if (claim(group) < claim(odd)) odd = group;
    const auto [gap, near] = nearest_to(odd);
    if (gap > tuning::sure_share * nearest_to(centre(odd), odd, near).first || gap > tuning::most_shading)
      looks_.doubtful.insert(looks_.groups[odd].begin(), looks_.groups[odd].end());
    join(odd, near);
  }

  // As a fingertip is on a tile.
  bool is_odd_shape(const Group& few) const {
    const auto evenness = [](const Cell& cell) { return cell.patch->evenness(0, 1); };
    return looks_.groups.size() > 2 &&
           std::abs(evenness(cells_[few.front()]) - median_by(cells_, evenness)) > tuning::odd_shape &&
           median_by(cells_, [](const Cell& cell) { return cell.patch->evenness(0, 0.4); }) > 0.95;
  }

  // One or two cells of a colour of their own are a state, or else have something over them.
  void doubt_lone_cells() {
    if (looks_.groups.size() < 2) return;
    float widest = 0;
    for (std::size_t group = 0; group < looks_.groups.size(); group++)
      widest = std::max(widest, nearest_to(group).first);
    for (std::size_t group = 0; group < looks_.groups.size(); group++) {
      const Group& cells = looks_.groups[group];
      const float gap = nearest_to(group).first;
      const bool is_expected = looks_.groups.size() == states_;
      const bool is_faint = gap < (cells.size() <= 2 ? tuning::lone_look : tuning::distinct_look) && 3 * gap < widest;
      const bool is_shapeless =
          std::ranges::none_of(cells, [&](std::size_t cell) { return cells_[cell].has_tile_shape; });
      const bool is_slight = cells.size() <= 2 && (gap < tuning::distinct_look || is_shapeless || is_odd_shape(cells));
      if (!is_expected && (is_faint || is_slight)) looks_.doubtful.insert(cells.begin(), cells.end());
    }
  }

  void doubt_cells_between() {
    for (std::size_t group = 0; group < looks_.groups.size(); group++) {
      const Colour own = centre(group);
      std::vector<Colour> others;
      for (std::size_t other = 0; other < looks_.groups.size(); other++)
        if (other != group) others.push_back(centre(other));
      for (const std::size_t cell : looks_.groups[group]) {
        const float off = distance(colour(cell), own);
        const auto is_near = [&](Colour other) { return off > tuning::sure_share * distance(colour(cell), other); };
        if (off > tuning::most_shading || std::ranges::any_of(others, is_near)) looks_.doubtful.insert(cell);
      }
    }
  }

  const Grid& grid_;
  const std::vector<Cell>& cells_;
  std::size_t states_;
  Looks looks_;
};

}  // namespace

Colour colour_of(const std::vector<Cell>& cells, const Group& group) {
  std::vector<Colour> colours;
  colours.reserve(group.size());
  for (const std::size_t cell : group) colours.push_back(cells[cell].patch->colour());
  return median_of(colours);
}

Looks looks_by_colour(const Grid& grid, const std::vector<Cell>& cells, std::size_t states) {
  return ColourGrouping(grid, cells, states).run();
}

}  // namespace minflip::vision
