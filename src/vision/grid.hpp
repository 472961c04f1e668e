// A tiling as it lies in a picture, and the sites of it at which a tile was seen.
#pragma once

#include <map>
#include <set>

#include "vision/blob_index.hpp"

namespace minflip::vision {

/// The rectangle of sites from `low` to `high`, both included.
struct Extent {
  Offset low{INT32_MAX, INT32_MAX}, high{INT32_MIN, INT32_MIN};

  void add(Offset site);
  bool contains(Offset site) const;
};

inline Offset operator+(Offset a, Offset b) { return {a.down + b.down, a.across + b.across}; }

/// Lengths on the board are in cells: the centres of neighbours are 1 apart.
struct Grid {
  const Tiling* tiling = nullptr;
  Projection projection;  ///< from the board to the picture
  /// Each with its blob, unless it was known by its looks alone. (0, 0) is a site.
  std::map<Offset, const Blob*> tiles;
  double tile_size = 1;
  bool is_seamless = false;  ///< whether tiles of one colour merge

  Point point(Offset site) const;
  Point centre(Offset site) const { return projection(point(site)); }
  /// One that is near a point of the picture.
  Offset site_at(Point pixel) const;
  /// In pixels.
  Point cell_size(Offset site) const { return projection.scale_at(point(site)); }
  double size_of(const Blob& blob, Offset site) const;
  double distance_of(const Blob& blob, Offset site) const;
  /// Of the blobs that are centred on a site and fit in it, the one nearest to `tile_size`. It may be null.
  const Blob* blob_at(const BlobIndex& blobs, Offset site, double tolerance) const;

  /// Sets the projection and the size of a tile from the blobs. The guess settles what they do not.
  void fit(const Projection& guess);

  /// How many have a blob.
  std::size_t seen_tiles() const;
  /// The sites beside a tile that have none.
  std::set<Offset> rim() const;
  Extent extent() const;
  std::vector<Offset> sites_in(const Extent& extent) const;
  /// The box round the cells of some sites, on the board.
  Corners box_of(const Extent& extent) const;
  /// Whether its tiles span at least three each way, and not too many.
  bool is_board_sized() const;
  /// Whether the other, whose tiles all have blobs, is this grid again or a part of it.
  bool covers(const Grid& other) const;
  /// From 0 to 1.
  double exactness() const;
  /// Its area, less what is not well seen.
  double prominence() const;
};

}  // namespace minflip::vision
