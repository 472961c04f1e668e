#include "engine/pieces/likelihood.hpp"

namespace minflip::detail::laying {

Likelihood::Likelihood(const PieceSet& pieces, const Windows& windows, bool one_slip)
    : windows_(windows),
      chances_(windows.states * windows.lanes()),
      next_(chances_.size()),
      above_(margin(windows.rows - 1, windows.columns)),
      beside_(margin(windows.rows, windows.columns - 1)),
      corner_(margin(windows.rows - 1, windows.columns - 1)) {
  const float slip = one_slip ? 1 / static_cast<float>(pieces.counted.size() * (windows.base - 1)) : 0;
  for (std::size_t window = 0; window < windows.count(); window++) {
    const std::size_t first = window / windows.across * pieces.problem.columns() + window % windows.across;
    // A cell that does not count is in each state as often, so no table depends on it.
    std::vector<std::pair<std::size_t, float>> finished = {{0, 1.0F}};
    const auto vary = [&](bool counted, float factor) {
      const std::size_t right = finished.size();
      for (const simd::Digit& digit : windows.digits) {
        if ((pieces.counted[first + digit.offset] != 0) != counted) continue;
        for (std::size_t each = counted ? right : finished.size(); each-- > 0;)
          for (std::size_t value = 1; value < windows.base; value++)
            finished.emplace_back(finished[each].first + value * digit.weight, factor * finished[each].second);
      }
    };
    if (one_slip) vary(true, slip);
    vary(false, 1);
    for (const auto& [state, chance] : finished) chances_.data()[state * windows.lanes() + window] = chance;
  }
}

Likelihood::Margin Likelihood::margin(std::size_t rows, std::size_t columns) const {
  std::vector<std::uint16_t> state_of = {0};
  std::size_t states = 1;
  for (std::size_t digit = 0; digit < windows_.digits.size(); digit++) {
    const bool inside = digit / windows_.columns < rows && digit % windows_.columns < columns;
    const std::size_t known = state_of.size();
    for (std::size_t value = 1; value < windows_.base; value++)
      for (std::size_t state = 0; state < known; state++)
        state_of.push_back(static_cast<std::uint16_t>(state_of[state] + (inside ? value * states : 0)));
    if (inside) states *= windows_.base;
  }
  return {std::move(state_of), simd::Buffer<float>(states * windows_.lanes())};
}

void Likelihood::add(const Overlaps& overlaps, std::span<const float> chances) {
  const std::size_t lanes = windows_.lanes();
  simd::Buffer<float> shares(overlaps.patterns() * lanes);
  for (std::size_t window = 0; window < windows_.count(); window++) {
    float missed = 1;
    for (const auto& [place, pattern] : overlaps.of(window)) {
      shares.data()[pattern * lanes + window] += chances[place];
      missed -= chances[place];
    }
    shares.data()[window] = std::max(missed, 0.0F);
  }
  const simd::PieceKernels& kernels = simd::kernels().pieces;
  const float *const before = chances_.data(), *const share = shares.data();
  std::vector<simd::RowPair> pairs(overlaps.patterns());
  for (std::size_t state = 0; state < windows_.states; state++) {
    const Overlaps::Remainders remainders = overlaps.remainders(state);
    for (std::size_t pattern = 0; pattern < pairs.size(); pattern++)
      pairs[pattern] = {share + pattern * lanes, before + remainders[pattern] * lanes};
    kernels.sum_products(next_.data() + state * lanes, lanes, pairs);
  }
  std::swap(chances_, next_);
}

// Where the neighbour that would share the part is off the board, its chance is taken as 1.
void Likelihood::add_up(Margin& margin, bool shared_above, bool shared_beside) {
  const std::size_t lanes = windows_.lanes();
  const simd::PieceKernels& kernels = simd::kernels().pieces;
  float* const sums = margin.chances.data();
  std::fill_n(sums, margin.chances.size(), 0.0F);
  for (std::size_t state = 0; state < windows_.states; state++) {
    float* const sum = sums + margin.state_of[state] * lanes;
    kernels.sum_scaled(sum, 0, lanes, std::array<simd::ScaledRow, 2>{{{sum}, {chances_.data() + state * lanes}}});
  }
  for (std::size_t row = 0; row < margin.chances.size(); row += lanes) {
    if (shared_above) std::fill_n(sums + row, windows_.across, 1.0F);
    if (shared_beside)
      for (std::size_t window = 0; window < windows_.count(); window += windows_.across) sums[row + window] = 1;
  }
}

void Likelihood::write_scores(std::int16_t* table) {
  add_up(above_, true, false);
  add_up(beside_, false, true);
  add_up(corner_, true, true);
  const std::size_t lanes = windows_.lanes();
  const simd::PieceKernels& kernels = simd::kernels().pieces;
  for (std::size_t state = 0; state < windows_.states; state++) {
    const auto row = [&](const Margin& margin) { return margin.chances.data() + margin.state_of[state] * lanes; };
    kernels.score_ratios(table + state * lanes, lanes, {chances_.data() + state * lanes, row(corner_)},
                         {row(above_), row(beside_)});
  }
}

}  // namespace minflip::detail::laying
