#include "engine/pieces/odds.hpp"

#include <cmath>

#include "engine/pieces/band_inverse.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail::laying {
namespace {

using Terms = std::vector<simd::ScaledRow>;

int signed_step(int step, int states) { return 2 * step > states ? step - states : step; }

std::size_t band_of(const PieceSet& pieces) {
  std::size_t band = 0;
  for (const Shape& shape : pieces.shapes) band = std::max(band, shape.steps.back().cell);
  return band;
}

// What the equations and all other unknowns say of one: a likelihood of exp(pull x - precision x^2 / 2).
struct Evidence {
  float precision, pull;

  // From its column's products with the inverse, and with the solved gaps, less the unknown's own part in them.
  Evidence(float mean, float variance, float square, float product) {
    const float scale = 1 / std::max(1 - variance * square, 1e-3F);
    precision = square * scale;
    pull = (mean * square + product) * scale;
  }
  // The mean which, with this variance and this evidence, comes to the expected value.
  float mean_for(float expected, float variance) const { return expected + variance * (precision * expected - pull); }
};

void move_towards(float& value, float target) { value += tuning::odds_step * (target - value); }

// The unknowns of one piece, by the cell under its corner, so that a sum over its steps is one of shifted rows.
struct Belief {
  std::vector<float> means, variances;  // after a margin of zeros
  std::vector<float> usable, leanings, chances;
  std::size_t span = 0;
  Terms squares, products, covers;  // for its columns with the inverse and with the solved gaps; and for its equation
};

class Propagation {
 public:
  Propagation(const PieceSet& pieces, const Values& need, std::uint64_t seed)
      : pieces_(pieces),
        need_(need),
        cells_(need.size()),
        band_(band_of(pieces)),
        equations_(cells_ + pieces.shapes.size()),
        length_(simd::in_whole_groups(equations_ + simd::group_lanes)),
        matrix_(equations_, cells_, band_),
        beliefs_(pieces.shapes.size()),
        diagonal_terms_(band_ + 1),
        diagonals_(band_ + 1, std::vector<float>(length_)),
        cell_means_(length_),
        cell_variances_(cells_, tuning::max_cell_variance),
        gaps_(length_),
        solved_(length_),
        squares_(length_),
        products_(length_),
        chances_(length_) {
    for (std::size_t piece = 0; piece < beliefs_.size(); piece++) {
      start_belief(piece, scrambled(seed));
      list_terms(piece);
    }
    gap_terms_.push_back({cell_means_.data()});
  }

  void improve() {
    invert_covariance();
    solve_gaps();
    for (std::size_t piece = 0; piece < beliefs_.size(); piece++) correct_piece(piece);
    for (std::size_t cell = 0; cell < cells_; cell++)
      if (pieces_.counted[cell] != 0) correct_cell(cell);
  }

  // The chances are too sure of themselves, so their roots are given.
  std::vector<float> odds(int rounds) const {
    std::vector<float> odds;
    for (std::size_t piece = 0; piece < beliefs_.size(); piece++)
      for (std::size_t place = 0; place < pieces_.shapes[piece].places(); place++) {
        const float chance = beliefs_[piece].chances[pieces_.corner(pieces_.shapes[piece], place)] / rounds;
        if (!std::isfinite(chance)) return {};
        odds.push_back(std::sqrt(chance + tuning::least_chance));
      }
    return odds;
  }

 private:
  void start_belief(std::size_t piece, std::uint64_t seed) {
    const Shape& shape = pieces_.shapes[piece];
    Belief& belief = beliefs_[piece];
    belief.span = pieces_.corner(shape, shape.places() - 1) + 1;
    belief.means = belief.variances = std::vector<float>(band_ + length_);
    belief.usable = belief.chances = std::vector<float>(belief.span);
    belief.leanings.assign(belief.span, -1e9F);
    const float chance = 1 / static_cast<float>(shape.usable);
    for (std::size_t place = 0; place < shape.places(); place++) {
      if (!pieces_.exists(shape, place)) continue;
      const std::size_t corner = pieces_.corner(shape, place);
      belief.usable[corner] = 1;
      belief.leanings[corner] =
          tuning::leaning * static_cast<float>(scrambled(seed + shape.first_move + place) % 256) / 256;
      belief.means[band_ + corner] = belief.variances[band_ + corner] = chance;
      for (const auto& [offset, step] : shape.steps) cell_means_[corner + offset] += chance * factor_of(step);
    }
  }

  float factor_of(int step) const { return static_cast<float>(signed_step(step, pieces_.states)); }

  void list_terms(std::size_t piece) {
    Belief& belief = beliefs_[piece];
    const std::vector<Change>& steps = pieces_.shapes[piece].steps;
    for (const auto& [offset, step] : steps) {
      const float factor = factor_of(step);
      const float* const variances = &belief.variances[band_ - offset];
      adds_only_ = adds_only_ && factor > 0;
      gap_terms_.push_back({&belief.means[band_ - offset], -factor});
      belief.covers.push_back({variances, factor});
      belief.products.push_back({&solved_[offset], factor});
      belief.squares.push_back({matrix_.inverse_row(cells_ + piece) + offset, 2 * factor});
      for (const Change& later : steps) {
        if (later.cell < offset) continue;
        const float both = factor * factor_of(later.step);
        diagonal_terms_[later.cell - offset].push_back({variances, both});
        belief.squares.push_back({&diagonals_[later.cell - offset][offset], later.cell == offset ? both : 2 * both});
      }
    }
  }

  float sum_over_places(const std::vector<float>& row, const Belief& belief) const {
    float sum = 0;
    for (std::size_t corner = 0; corner < belief.span; corner++) sum += row[band_ + corner];
    return sum;
  }

  // There is an equation for each cell, and one for each piece, which is laid once.
  void invert_covariance() {
    matrix_.clear();
    for (std::size_t apart = 0; apart <= band_; apart++) {
      if (diagonal_terms_[apart].empty()) continue;
      kernels_.sum_scaled(squares_.data(), 0, cells_ - apart, diagonal_terms_[apart]);
      for (std::size_t cell = 0; cell + apart < cells_; cell++) matrix_.row(cell)[cell + apart] = squares_[cell];
    }
    for (std::size_t cell = 0; cell < cells_; cell++)
      matrix_.row(cell)[cell] += pieces_.counted[cell] != 0 ? cell_variances_[cell] : tuning::open_cell_variance;
    for (std::size_t piece = 0; piece < beliefs_.size(); piece++) {
      const std::size_t equation = cells_ + piece;
      kernels_.sum_scaled(squares_.data(), 0, cells_, beliefs_[piece].covers);
      for (std::size_t cell = 0; cell < cells_; cell++) matrix_.row(cell)[equation] = squares_[cell];
      matrix_.row(equation)[equation] =
          sum_over_places(beliefs_[piece].variances, beliefs_[piece]) + tuning::least_variance;
    }
    matrix_.invert();
    for (std::size_t apart = 0; apart <= band_; apart++)
      for (std::size_t cell = 0; cell + apart < cells_; cell++)
        diagonals_[apart][cell] = matrix_.inverse_row(cell)[cell + apart];
  }

  void solve_gaps() {
    kernels_.sum_scaled(gaps_.data(), 0, cells_, gap_terms_);
    for (std::size_t piece = 0; piece < beliefs_.size(); piece++)
      gaps_[cells_ + piece] = 1 - sum_over_places(beliefs_[piece].means, beliefs_[piece]);
    Terms rows(equations_);
    for (std::size_t equation = 0; equation < equations_; equation++)
      rows[equation] = {matrix_.inverse_row(equation), gaps_[equation]};
    kernels_.sum_scaled(solved_.data(), 0, equations_, rows);
  }

  // Just one of its moves is made.
  void correct_piece(std::size_t piece) {
    Belief& belief = beliefs_[piece];
    float *const means = &belief.means[band_], *const variances = &belief.variances[band_];
    kernels_.sum_scaled(squares_.data(), 0, belief.span, belief.squares);
    kernels_.sum_scaled(products_.data(), 0, belief.span, belief.products);
    const float own_square = matrix_.inverse_row(cells_ + piece)[cells_ + piece], own_product = solved_[cells_ + piece];
    const auto evidence = [&](std::size_t corner) {
      return Evidence(means[corner], variances[corner], squares_[corner] + own_square, products_[corner] + own_product);
    };
    for (std::size_t corner = 0; corner < belief.span; corner++) {
      const Evidence said = evidence(corner);
      chances_[corner] = tuning::trust * (said.pull - said.precision / 2) + belief.leanings[corner];
    }
    make_chances(std::span(chances_).first(belief.span));
    const float doubt = tuning::doubt_a_piece / static_cast<float>(pieces_.shapes[piece].usable);
    for (std::size_t corner = 0; corner < belief.span; corner++) {
      const float chance = chances_[corner], variance = chance * (1 - chance) + doubt;
      move_towards(means[corner], evidence(corner).mean_for(chance, variance) * belief.usable[corner]);
      move_towards(variances[corner], variance * belief.usable[corner]);
      belief.chances[corner] += chance;
    }
  }

  // It gets its need, and perhaps some whole rounds: the three nearest totals are weighed.
  void correct_cell(std::size_t cell) {
    const Evidence said(cell_means_[cell], cell_variances_[cell], diagonals_[0][cell], -solved_[cell]);
    const auto round = static_cast<float>(pieces_.states), need = static_cast<float>(need_[cell]);
    const float rounds = std::floor((said.pull / said.precision - need) / round - 0.5F);
    const float least = need + round * (adds_only_ ? std::max(rounds, 0.0F) : rounds);
    for (int more = 0; more < 3; more++) {
      const float total = least + more * round;
      chances_[more] = total * (said.pull - said.precision * total / 2);
    }
    make_chances(std::span(chances_).first(3));
    const float extra = (chances_[1] + 2 * chances_[2]) * round;
    const float spread = std::max((chances_[1] + 4 * chances_[2]) * round * round - extra * extra, 0.0F);
    const float own = spread / std::max(1 - spread * said.precision, 1e-6F);
    const float variance = std::min(own + tuning::least_variance, tuning::max_cell_variance);
    move_towards(cell_means_[cell], said.mean_for(least + extra, variance));
    move_towards(cell_variances_[cell], variance);
  }

  // From their logarithms, but for a constant.
  void make_chances(std::span<float> values) const {
    const float largest = std::ranges::max(values);
    for (float& value : values) value -= largest;
    kernels_.exponentials(values.data(), values.size());
    float sum = 0;
    for (const float value : values) sum += value;
    for (float& value : values) value /= sum;
  }

  const simd::PieceKernels& kernels_ = simd::kernels().pieces;
  const PieceSet& pieces_;
  const Values& need_;
  const std::size_t cells_, band_, equations_, length_;
  bool adds_only_ = true;
  BandInverse matrix_;
  std::vector<Belief> beliefs_;
  Terms gap_terms_;
  std::vector<Terms> diagonal_terms_;          // of the covariance
  std::vector<std::vector<float>> diagonals_;  // of its inverse
  std::vector<float> cell_means_, cell_variances_;
  std::vector<float> gaps_, solved_;  // by how much the means miss each equation; and the inverse times that
  std::vector<float> squares_, products_, chances_;  // scratch space
};

}  // namespace

OddsCost::OddsCost(const PieceSet& pieces) {
  const auto cells = static_cast<double>(pieces.counted.size()), count = static_cast<double>(pieces.shapes.size());
  const auto band = static_cast<double>(band_of(pieces));
  const double entries = (cells + count) * (cells + count + 32);
  double pairs = 0;
  for (const Shape& shape : pieces.shapes) {
    pairs += static_cast<double>(shape.steps.size()) * static_cast<double>(shape.steps.size() + 4);
    for (const Change& each : shape.steps)
      if (std::abs(signed_step(each.step, pieces.states)) > tuning::max_guessed_step) pairs = tuning::out_of_reach;
  }
  work = tuning::odds_rounds * (tuning::odds_product_work * (entries * (band + count) + pairs * cells) +
                                tuning::odds_move_work * count * cells);
  bytes = 16 * entries + 32 * (pairs + count * cells);
}

std::vector<float> guess_odds(const PieceSet& pieces, const Values& need, std::uint64_t seed,
                              const std::function<bool()>& go_on) {
  Propagation propagation(pieces, need, seed);
  for (int round = 0; round < tuning::odds_rounds; round++) {
    if (!go_on()) return {};
    propagation.improve();
  }
  return propagation.odds(tuning::odds_rounds);
}

}  // namespace minflip::detail::laying
