#include "engine/pieces/place_scores.hpp"

#include <cassert>

#include "engine/pieces/tuning.hpp"

namespace minflip::detail::laying {
namespace {

// A slot has the row's first group in its high bits, and the score in its low ones, raised so that it is never 0.
constexpr unsigned score_bits = 10;
constexpr int score_bias = 1 << (score_bits - 1);
static_assert(simd::extreme_score < score_bias);

// The lines of places that can reach a line of windows.
simd::RowBundle bundle_of(const Windows& windows, const Shape& shape, std::size_t line) {
  const std::size_t first = line + 1 - std::min(line + 1, shape.rows);
  const std::size_t end = std::min(line + windows.rows, shape.down);
  return {windows.across, first * shape.across, simd::in_whole_groups((end - first) * shape.across)};
}

// It holds the rows of any one board. More would not stay in the processor's cache.
double pool_lanes(const PieceSet& pieces, const Windows& windows) {
  std::size_t longest = 0;
  for (const Shape& shape : pieces.shapes)
    longest = std::max(longest, std::min(shape.rows + windows.rows - 1, shape.down) * shape.across);
  const double board = static_cast<double>(windows.count()) * static_cast<double>(simd::in_whole_groups(longest));
  return std::max(board, std::min(board * static_cast<double>(windows.states), tuning::row_pool_lanes));
}

}  // namespace

PlaceScores::PlaceScores(const PieceSet& pieces, const Windows& windows)
    : windows_(windows),
      columns_(pieces.problem.columns()),
      table_(windows.count() * windows.states),
      slots_(windows.count() * windows.states),
      pool_(static_cast<std::size_t>(pool_lanes(pieces, windows))),
      states_(simd::in_whole_groups((windows.down - 1) * columns_ + windows.across)),
      found_(windows.count()),
      rows_(windows.count()),
      gains_(pieces.counted.size() + 2 * simd::group_lanes),
      passed_(pieces.counted.size()) {
  assert(pool_.size() / simd::group_lanes <= UINT32_MAX >> score_bits);
}

double PlaceScores::bytes(const PieceSet& pieces, const Windows& windows) {
  const double lanes = pool_lanes(pieces, windows);
  if (lanes / simd::group_lanes > UINT32_MAX >> score_bits) return tuning::out_of_reach;
  return 3 * lanes + 6 * static_cast<double>(windows.count()) * static_cast<double>(windows.states + 4);
}

void PlaceScores::turn_to(const Shape& shape, const Overlaps& overlaps, const std::int16_t* table) {
  places_ = shape.places();
  overlaps_ = &overlaps;
  // A row is made from one window's scores, so those are put together.
  constexpr std::size_t states_at_once = 64;
  const std::size_t states = windows_.states, lanes = windows_.lanes();
  for (std::size_t first = 0; first < states; first += states_at_once)
    for (std::size_t window = 0; window < windows_.count(); window++)
      for (std::size_t state = first; state < std::min(first + states_at_once, states); state++)
        table_[window * states + state] = table[state * lanes + window];
  bundles_.clear();
  board_lanes_ = 0;
  for (std::size_t line = 0; line < windows_.down; line++)
    board_lanes_ += bundles_.emplace_back(bundle_of(windows_, shape, line)).count * windows_.across;
  forget_rows();
}

void PlaceScores::forget_rows() {
  for (const std::uint32_t slot : filled_) slots_[slot] = 0;
  filled_.clear();
  pool_used_ = 0;
}

std::uint32_t PlaceScores::make_row(std::size_t window) {
  const std::size_t line = window / windows_.across, state = states_[line * columns_ + window % windows_.across];
  const simd::RowBundle& bundle = bundles_[line];
  const std::size_t first = std::exchange(pool_used_, pool_used_ + bundle.count);
  std::int16_t* const row = pool_.data() + first;
  std::fill_n(row, bundle.count, 0);
  const std::int16_t* const scores = &table_[window * windows_.states];
  const int now = scores[state];
  const Overlaps::Remainders remainders = overlaps_->remainders(state);
  for (const auto& [place, pattern] : overlaps_->of(window))
    row[place - bundle.first] = static_cast<std::int16_t>(scores[remainders[pattern]] - now);
  const std::uint32_t slot = filled_.emplace_back(static_cast<std::uint32_t>(window * windows_.states + state));
  return slots_[slot] = static_cast<std::uint32_t>(first / simd::group_lanes << score_bits) + now + score_bias;
}

int PlaceScores::score(const std::uint8_t* board) {
  if (pool_used_ + board_lanes_ > pool_.size()) forget_rows();
  const std::size_t across = windows_.across, states = windows_.states;
  kernels_.window_states(states_.data(), (windows_.down - 1) * columns_ + across, board, windows_.digits);
  const std::int16_t* const pool = pool_.data();
  // With no branch in this loop, the processor waits for all the slots at once.
  const std::uint32_t* slots = slots_.data();
  std::uint32_t *const found = found_.data(), *next = found;
  for (std::size_t line = 0; line < bundles_.size(); line++)
    for (const std::uint16_t state : std::span(&states_[line * columns_], across)) {
      *next++ = slots[state];
      slots += states;
    }
  const std::size_t count = found_.size();
  for (std::uint32_t* slot = std::find(found, next, 0); slot != next; slot = std::find(slot, next, 0))
    *slot = make_row(static_cast<std::size_t>(slot - found));
  const std::int16_t** const rows = rows_.data();
  int sum = -score_bias * static_cast<int>(count);
  for (std::size_t window = 0; window < count; window++) {
    sum += static_cast<int>(found[window] % (1U << score_bits));
    rows[window] = pool + (found[window] >> score_bits) * simd::group_lanes;
  }
  std::fill_n(gains_.begin(), places_, 0);
  kernels_.add_rows(gains_.data(), rows_.data(), bundles_);
  return sum;
}

std::span<const std::uint32_t> PlaceScores::places_over(int floor) {
  const auto bounded = static_cast<std::int16_t>(std::clamp<int>(floor, INT16_MIN, INT16_MAX));
  return std::span(passed_).first(kernels_.scores_over(gains_.data(), places_, bounded, passed_.data()));
}

}  // namespace minflip::detail::laying
