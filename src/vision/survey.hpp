// Which sites of a grid the board has: its outline and its holes.
#pragma once

#include <set>

#include "vision/patch.hpp"

namespace minflip::vision {

/// A grid, with what the picture shows at its sites. The raster and the blobs must outlive it.
class Survey {
 public:
  Survey(const Raster& raster, const BlobIndex& blobs, Grid seen)
      : grid(std::move(seen)), raster_(&raster), blobs_(&blobs) {}

  Grid grid;
  std::optional<Extent> bounds;  ///< where corners were given
  std::set<Offset> furniture;    ///< sites of things that are only lined up with the board
  std::set<Offset> unsure;       ///< sites that may be tiles or holes
  bool has_clear_tiles = false;  ///< whether some show the background, and are known by their outlines
  std::string doubt;             ///< why the outline may be wrong

  const Raster& raster() const { return *raster_; }
  const BlobIndex& blobs() const { return *blobs_; }
  const Patch& patch(Offset site) const;
  bool may_have(Offset site) const;
  /// Whether the colour changes sharply on the way from a site's centre to a point near it.
  bool has_edge_towards(Offset site, Point way) const;

  /// After tiles that pulled the grid aside have gone.
  void refit();
  /// Takes the tiles as they now are for examples.
  void choose_examples();
  /// Whether it shows the same as an example that is no part of `skipped`, outline and all.
  bool has_twin(const Patch& own, const std::set<Offset>& skipped = {}) const;
  /// That of an example, if it has one's.
  std::optional<Colour> tile_colour_of(const Patch& own) const;
  /// The one example that much of it shows, where something covers the rest.
  std::optional<Offset> example_in_part(Offset site) const;
  void take_for(Offset site, Offset example);
  /// The most that it has of an example's outline.
  double outline_share(Offset site) const;
  /// How much it looks like a board, and like the main thing in the picture.
  double merit() const;

 private:
  const Raster* raster_;
  const BlobIndex* blobs_;
  mutable std::map<Offset, Patch> patches_;
  std::vector<std::vector<Offset>> kinds_;  // of tiles that look alike; the first of each is its example
  float twin_difference_ = 0;
};

// The steps of a survey, in their order. A tile may have no blob, as when it has merged with a neighbour or is under a
// pointer; and a button beside the board may have one.
void trim_furniture(Survey& survey);
void add_lookalikes(Survey& survey);
void settle_holes(Survey& survey);
void look_beyond(Survey& survey);

/// The tiles that show nothing but the background's colour.
std::set<Offset> blank_tiles(const Survey& survey);

}  // namespace minflip::vision
