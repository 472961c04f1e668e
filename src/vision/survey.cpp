#include "vision/survey.hpp"

#include "vision/median.hpp"
#include "vision/tuning.hpp"

namespace minflip::vision {

const Patch& Survey::patch(Offset site) const {
  return patches_.try_emplace(site, *raster_, grid, grid.point(site)).first->second;
}

bool Survey::may_have(Offset site) const {
  return bounds ? bounds->contains(site) : !furniture.contains(site) && raster_->contains(grid.centre(site));
}

bool Survey::has_edge_towards(Offset site, Point way) const {
  const Point from = grid.point(site), cell = grid.cell_size(site);
  const int steps = std::clamp(static_cast<int>(length_of(way.x * cell.x, way.y * cell.y)), 4, 64);
  const auto colour_at = [&](int step) {
    Colour sum;
    const double along = 1.0 * step / steps;
    for (const double aside : {-0.08, 0.0, 0.08})  // against noise
      sum = sum + raster_->colour_at(grid.projection({from.x + along * way.x - along * aside * way.y,
                                                      from.y + along * way.y + along * aside * way.x}));
    return sum * (1 / 3.0F);
  };
  std::vector<Colour> colours;
  for (int step = steps / 3; step <= steps; step++) colours.push_back(colour_at(step));
  // A glow is as steep a little further in.
  const auto rise = [&](std::size_t at) { return at < 2 ? 0 : distance(colours[at], colours[at - 2]); };
  for (std::size_t at = 2; at < colours.size(); at++)
    if (rise(at) > tuning::sharp_edge + 2 * rise(at < 3 ? 0 : at - 3)) return true;
  return false;
}

void Survey::refit() {
  grid.fit(Projection(grid.projection));
  patches_.clear();
  choose_examples();
}

void Survey::choose_examples() {
  kinds_.clear();
  std::vector<double> differences{0};
  for (const auto& [site, blob] : grid.tiles) {
    const auto kind = std::ranges::find_if(kinds_, [&, own = &patch(site)](const std::vector<Offset>& sites) {
      return own->is_like(patch(sites.front()), tuning::same_kind);
    });
    if (kind != kinds_.end()) {
      differences.push_back(patch(site).difference(patch(kind->front())));
      kind->push_back(site);
    } else if (kinds_.size() < tuning::max_examples) {
      kinds_.push_back({site});
    }
  }
  twin_difference_ = tuning::twin_slack + 1.5F * static_cast<float>(median(differences));
}

bool Survey::has_twin(const Patch& own, const std::set<Offset>& skipped) const {
  return std::ranges::any_of(kinds_, [&](const std::vector<Offset>& kind) {
    const auto example = std::ranges::find_if(kind, [&](Offset other) { return !skipped.contains(other); });
    return example != kind.end() && own.is_like(patch(*example), twin_difference_) &&
           (grid.is_seamless || own.outline_share(patch(*example)) > tuning::sure_outline);
  });
}

std::optional<Colour> Survey::tile_colour_of(const Patch& own) const {
  for (const std::vector<Offset>& kind : kinds_)
    if (const Colour colour = patch(kind.front()).colour(); distance(own.colour(), colour) < tuning::even_colour)
      return colour;
  return std::nullopt;
}

std::optional<Offset> Survey::example_in_part(Offset site) const {
  std::vector<std::pair<double, Offset>> shares{{0, {}}};
  for (const std::vector<Offset>& kind : kinds_)
    if (kind.size() > 1) shares.emplace_back(patch(site).agreement(patch(kind.front())), kind.front());
  std::ranges::sort(shares, std::greater());
  const bool is_clear = shares[0].first > tuning::least_uncovered && shares[0].first > 2 * shares[1].first;
  return is_clear ? std::optional(shares[0].second) : std::nullopt;
}

void Survey::take_for(Offset site, Offset example) {
  grid.tiles[site] = nullptr;
  patches_.insert_or_assign(site, patch(example));
}

double Survey::outline_share(Offset site) const {
  double most = 0;
  for (const std::vector<Offset>& kind : kinds_) most = std::max(most, patch(site).outline_share(patch(kind.front())));
  return most;
}

// A grid that is out of step with the board cuts its tiles anywhere, so few of its cells are alike.
double Survey::merit() const {
  std::vector<std::size_t> counts;
  counts.reserve(kinds_.size());
  for (const std::vector<Offset>& kind : kinds_) counts.push_back(kind.size());
  std::ranges::sort(counts, std::greater());
  double repeated = 0;
  for (std::size_t kind = 0; kind < std::min(counts.size(), tuning::usual_looks); kind++)
    repeated += static_cast<double>(counts[kind]) - 0.75;
  const auto tiles = static_cast<double>(grid.tiles.size());
  return grid.prominence() * (0.25 + repeated / tiles) * tiles / (tiles + 2 * static_cast<double>(unsure.size()));
}

}  // namespace minflip::vision
