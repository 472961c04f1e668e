// The reader's thresholds. Lengths are in cells unless they say pixels, and colours are in the units of `Colour`.
#pragma once

#include <array>
#include <cstddef>

namespace minflip::vision::tuning {

// The picture.
inline constexpr double working_pixels = 450'000;  // a third of a phone's screenshot each way
inline constexpr double close_cell = 20;           // pixels: a board of smaller cells is looked at again, closer
inline constexpr std::size_t least_picture = 18;   // pixels
inline constexpr double view_margin = 0.12;        // of the board, round corners that were given

// Blobs. Steps are between the bytes of two pixels.
inline constexpr std::array<std::size_t, 8> region_steps = {1, 2, 4, 7, 12, 20, 32, 50};
inline constexpr std::array drawing_steps = {12, 40};
inline constexpr std::size_t far_factor = 3;
inline constexpr double least_tile = 6, least_drawing = 3;  // pixels
inline constexpr double least_fill = 0.4;                   // a diamond has 0.5, and a digit takes some
inline constexpr double rectangle_fill = 0.81;              // a disc has 0.79
inline constexpr double most_lopsided = 0.1;
inline constexpr double most_oblong = 2.6;  // a terminal's characters
inline constexpr double usual_oblong = 1.7;
inline constexpr std::size_t max_blobs = 12'000;

// Grids.
inline constexpr double like_size = 1.25;                     // of two blobs that suggest a grid
inline constexpr double like_tile = 1.5;                      // of a tile to the others, as a lit one may be larger
inline constexpr double region_reach = 4, drawing_reach = 8;  // in a blob's own sizes
inline constexpr double most_askew = 0.15;
inline constexpr double most_squashed_hexagon = 1.35;
inline constexpr double largest_tile = 1.25;  // a hexagon is 1.15 from corner to corner
inline constexpr double largest_tile_size = 1.13;
inline constexpr double loose_centring = 0.14, tight_centring = 0.06;
inline constexpr double usual_misfit = 0.04;  // of a tile
inline constexpr double stiffness = 30;
inline constexpr double seamless_slack = 0.07, gapped_size = 0.9;
inline constexpr double drawing_weight = 0.8, unseen_weight = 0.7;  // of a tile, beside one that is a region
inline constexpr std::size_t least_tiles = 6, max_side = 48, max_sites = max_side * max_side;
inline constexpr std::size_t spaced_work = 20'000, seamless_work = 5000;  // in sites looked at
inline constexpr std::size_t grids_tried = 5;
inline constexpr double rival_share = 0.5, least_share = 0.1;  // of the best grid's merit
inline constexpr double usual_most_tiles = 400;
inline constexpr double least_inset = 0.15, most_margin = 0.75;  // between a tile and corners that were given
inline constexpr double assumed_tile = 0.75;

// Patches.
inline constexpr double core_radius = 0.42, marking_radius = 0.44;  // of a tile
inline constexpr double hexagon_radius = 0.55;
inline constexpr double least_face = 0.35;  // a smaller blob is a mark on its tile
inline constexpr float even_colour = 6, same_background = 4, wholly_different = 25, sharp_edge = 2.2F;
inline constexpr float noise_edge = 0.7F, full_edge = 4;
inline constexpr double least_outline = 20;

// The outline.
inline constexpr float same_kind = 5, twin_slack = 3;
inline constexpr double sure_outline = 0.72, faint_outline = 0.5;
inline constexpr double whole_cell = 0.8, glimpse = 0.3;
inline constexpr double least_uncovered = 0.4;
inline constexpr double same_size = 0.05;
inline constexpr std::size_t max_examples = 32, usual_looks = 8, largest_area = 500;

// Looks by colour.
inline constexpr std::size_t max_looks = 24;
inline constexpr float no_distance = 1000;
inline constexpr float faintest_look = 4, distinct_look = 9, lone_look = 18;
inline constexpr float clear_colours = 2.2F, exact_colours = 8;
inline constexpr double odd_shape = 0.12;  // of a cell
inline constexpr float most_shading = 28;
inline constexpr double shading_left = 0.25;
inline constexpr std::size_t enough_for_shading = 8, enough_for_highlight = 16;
inline constexpr float highlight_share = 0.35F;
inline constexpr float sure_share = 0.6F;  // of its distance from the next look, for a cell's from its own

// Looks by markings.
inline constexpr float marking_hue = 0.5F;  // JPEG keeps hues at half the detail
inline constexpr float edge_slack = 0.4F;
inline constexpr float least_marking = 12, unclear_marking = 15, bold_marking = 28;
inline constexpr float like_markings = 0.4F;  // of the widest gap: what differs less is only placed otherwise
inline constexpr float clear_markings = 1.7F;

}  // namespace minflip::vision::tuning
