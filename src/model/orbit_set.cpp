#include "model/orbit_set.hpp"

namespace minflip::detail {
namespace {

std::vector<std::uint64_t> shape_key(std::size_t rows, std::size_t columns, const Values& holes) {
  std::vector<std::uint64_t> key = {rows, columns};
  key.insert(key.end(), holes.words(), holes.words() + holes.word_count());
  return key;
}

}  // namespace

const OrbitSet::Canonical& OrbitSet::canonical_for(const Board& board) {
  if (last_ != nullptr && last_->shape.rows == board.rows && last_->shape.columns == board.columns &&
      last_->shape.holes == board.holes)
    return *last_;
  ShapeKey key = shape_key(board.rows, board.columns, board.holes);
  if (const auto known = canonicals_.find(key); known != canonicals_.end()) return *(last_ = &known->second);

  const Rules rules(spec_, board);
  Canonical canonical{{board.rows, board.columns, {}, board.holes}};
  ShapeKey least;
  for (const Symmetry& turn : symmetries_of(rules)) {
    const ShapeKey shape = shape_key(turn.rows(), turn.columns(), turn(rules.holes()));
    if (least.empty() || shape < least) {
      least = shape;
      canonical.turns.clear();
    }
    if (shape == least) canonical.turns.push_back(turn);
  }
  canonical.orbits = &orbits_.try_emplace(least, Orbits{BoardSet(rules.blank().cells.word_count())}).first->second;
  if (rules.states() == 2 && rules.places() <= 64)
    for (std::size_t i = 0; i < rules.places() * Symmetry::count; i++)
      canonical.images.push_back(canonical.turns[i % Symmetry::count % canonical.turns.size()](i / Symmetry::count));
  return *(last_ = &canonicals_.emplace(std::move(key), std::move(canonical)).first->second);
}

Values OrbitSet::least_image(const Canonical& canonical, const Values& cells) const {
  Values least(cells.size(), spec_->states);
  if (!canonical.images.empty() && cells.bits_per_value() == 1) {
    std::array<std::uint64_t, Symmetry::count> images{};
    for (std::uint64_t lit = cells.words()[0]; lit != 0; lit &= lit - 1) {
      const std::uint8_t* places = &canonical.images[std::countr_zero(lit) * Symmetry::count];
      for (int i = 0; i < Symmetry::count; i++) images[i] |= std::uint64_t{1} << places[i];
    }
    least.words()[0] = std::ranges::min(images);
    return least;
  }
  const Values packed = repacked(cells, spec_->states).value();  // a caller's cells may take more bits than they need
  for (std::size_t i = 0; i < canonical.turns.size(); i++) {
    Values image = canonical.turns[i](packed);
    if (i == 0 || std::lexicographical_compare(image.words(), image.words() + image.word_count(), least.words(),
                                               least.words() + least.word_count()))
      least = std::move(image);
  }
  return least;
}

std::optional<std::size_t> OrbitSet::insert(const Board& board, std::size_t label) {
  const Canonical& canonical = canonical_for(board);
  const auto [number, fresh] = canonical.orbits->boards.insert(least_image(canonical, board.cells).words());
  if (!fresh) return canonical.orbits->labels[number];
  canonical.orbits->labels.push_back(label);
  return std::nullopt;
}

bool OrbitSet::contains(const Board& board) {
  const Canonical& canonical = canonical_for(board);
  return canonical.orbits->boards.find(least_image(canonical, board.cells).words()).has_value();
}

}  // namespace minflip::detail
