#include "base/sorting.hpp"
#include "vision/looks.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {
namespace {

/// What is drawn on a tile, as its differences from the tile's colour. They are short, so that many are compared at
/// once.
class Marking {
 public:
  Marking(const Patch& patch, double radius) {
    const auto fixed = [](float value) { return static_cast<std::int16_t>(value * unit); };
    for (std::size_t sample = 0; sample < Patch::samples; sample++) {
      const auto [x, y] = Patch::point(sample);
      if (x * x + y * y > radius * radius) continue;
      const Colour own = patch[sample] - patch.colour();
      light_[sample] = fixed(own.light);
      red_[sample] = fixed(own.red * tuning::marking_hue);
      yellow_[sample] = fixed(own.yellow * tuning::marking_hue);
      slack_[sample] = fixed(patch.edge(sample) * tuning::edge_slack);
    }
  }
  Marking() = default;

  /// Where they differ most. An edge that both have may lie a little aside in one.
  float distance_to(const Marking& other) const {
    const auto apart = [](std::int16_t a, std::int16_t b) {
      return static_cast<std::int16_t>(std::max(a, b) - std::min(a, b));
    };
    std::int16_t most = 0;
    for (std::size_t at = 0; at < Patch::samples; at++) {
      const int difference = apart(light_[at], other.light_[at]) + apart(red_[at], other.red_[at]) +
                             apart(yellow_[at], other.yellow_[at]) - std::min(slack_[at], other.slack_[at]);
      most = std::max(most, static_cast<std::int16_t>(difference));
    }
    return static_cast<float>(most) / unit;
  }

 private:
  static constexpr float unit = 8;
  std::array<std::int16_t, Patch::samples> light_{}, red_{}, yellow_{}, slack_{};
};

/// The cells of one colour, by their markings.
struct Parting {
  std::vector<Group> groups;  // the largest first
  float gap = 0;              // between the two least alike
  bool is_clear = true, is_tight = false;
  bool has_plain_main = false;

  std::size_t shared_groups() const {
    return std::ranges::count_if(groups, [](const Group& group) { return group.size() > 1; });
  }
  bool is_bold() const { return gap > tuning::bold_marking; }
  /// As when a pointer is over a tile.
  bool has_only_strays() const { return shared_groups() <= 1 && groups.size() <= 3; }
  /// As when the tiles are numbered.
  bool is_all_different(std::size_t cells) const {
    return cells >= tuning::least_tiles && 3 * groups.size() > 2 * cells;
  }
};

Parting parting_of(const std::vector<Cell>& cells, const Group& colour, double radius, std::size_t states) {
  std::vector<Marking> markings;
  markings.reserve(colour.size());
  for (const std::size_t cell : colour) markings.emplace_back(*cells[cell].patch, radius);
  const Linkage linkage(colour.size(),
                        [&](std::size_t a, std::size_t b) { return markings[a].distance_to(markings[b]); });
  const float least_gap = std::max(tuning::least_marking, tuning::like_markings * linkage.gap(2));
  std::size_t count = linkage.clear_groups(colour.size(), least_gap, tuning::clear_markings);
  if (states > 1 && count > states) count = linkage.clear_groups(states, least_gap, tuning::clear_markings);

  Parting parting{linkage.groups(count), linkage.gap(2)};
  const float least_cut = count > 1 ? linkage.gap(count) : 2 * tuning::unclear_marking;
  parting.is_clear =
      2 * linkage.gap(count + 1) < least_cut && (least_cut > tuning::bold_marking || 2 * least_cut > linkage.gap(2));
  // Small digits may differ in little, so a fainter gap that is as clear cannot be passed over.
  const std::size_t finer = linkage.clear_groups(colour.size() / 3, least_gap / 2, tuning::clear_markings);
  if (finer > count && count != states && parting.is_bold()) parting.is_clear = false;
  parting.is_tight =
      count > 1 && linkage.gap(count) > tuning::bold_marking && linkage.clarity(count) > 2 * tuning::clear_markings;
  detail::sort_by(parting.groups, [](const Group& group) { return -std::ssize(group); });
  parting.has_plain_main = Marking(*cells[colour[parting.groups.front().front()]].patch, 0.6 * radius).distance_to({}) <
                           tuning::bold_marking;
  for (Group& group : parting.groups)
    for (std::size_t& member : group) member = colour[member];
  return parting;
}

void doubt_all_but_main(const Parting& parting, Looks& looks) {
  for (const Group& group : std::span(parting.groups).subspan(1)) looks.doubtful.insert(group.begin(), group.end());
}

void part(std::size_t look, const Parting& parting, std::size_t states, Looks& looks) {
  const bool are_too_many = looks.groups.size() - 1 + parting.groups.size() > tuning::max_looks;
  if (!parting.is_clear || are_too_many) looks.doubt = "the markings on the tiles cannot be told apart";
  if (are_too_many) return;
  looks.groups.erase(looks.groups.begin() + static_cast<std::ptrdiff_t>(look));
  std::ranges::copy(parting.groups, std::back_inserter(looks.groups));
  // One of a kind is a state, or has a pointer over it.
  for (const Group& group : parting.groups)
    if (group.size() == 1 && looks.groups.size() != states) looks.doubtful.insert(group.front());
}

}  // namespace

void part_by_markings(const Grid& grid, const std::vector<Cell>& cells, std::size_t states, Looks& looks) {
  if (states == looks.groups.size()) return;
  const double radius = tuning::marking_radius * std::clamp(grid.tile_size, 0.75, 0.95);
  if (looks.groups.size() == 1) return part(0, parting_of(cells, looks.groups.front(), radius, states), states, looks);

  // Colours that differ are the likelier states, so only bold markings count.
  std::vector<Parting> partings;
  for (Group colour : looks.groups) {
    if (looks.cursor) std::erase(colour, *looks.cursor);
    partings.push_back(parting_of(cells, colour, radius, 0));
    if (partings.back().is_all_different(colour.size())) return;
  }
  // On a shaded tile, what a marking covers shifts the colour of the rest.
  const auto is_near_first = [&, first = colour_of(cells, looks.groups.front())](const Group& colour) {
    return distance(colour_of(cells, colour), first) < tuning::lone_look;
  };
  const auto is_muddled = [](const Parting& parting) {
    return parting.is_bold() && (!parting.is_clear || !parting.has_only_strays());
  };
  if (std::ranges::all_of(looks.groups, is_near_first) && std::ranges::any_of(partings, is_muddled))
    looks.doubt = "the markings on the tiles cannot be told apart";
  // Where one colour is plain and another is marked, a lone other marking may be the only cell of its state.
  const bool may_count = partings.size() == 2 && partings[0].has_plain_main != partings[1].has_plain_main;
  std::map<std::size_t, Parting> marked;
  for (std::size_t look = 0; look < partings.size(); look++) {
    const Parting& parting = partings[look];
    if (parting.is_bold() && (!parting.has_only_strays() || (may_count && !parting.has_plain_main)))
      marked[look] = parting;
  }
  if (marked.size() == 1 && marked.begin()->second.shared_groups() > 1 && marked.begin()->second.is_tight &&
      !looks.cursor)
    return part(marked.begin()->first, marked.begin()->second, states, looks);
  for (const auto& [look, parting] : marked) {
    looks.doubt = "tiles of one colour have different markings, which may be states or ornament";
    doubt_all_but_main(parting, looks);
  }
}

}  // namespace minflip::vision
