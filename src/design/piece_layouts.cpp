#include "design/piece_layouts.hpp"

namespace minflip::detail {

PieceLayouts::PieceLayouts(const Problem& problem, Budget& budget)
    : problem_(problem), budget_(budget), moves_(problem.pieces().size()) {
  budget.require(8 * static_cast<double>(problem.moves()));
  for (std::size_t piece = 0; piece < moves_.size(); piece++) {
    const auto [first, count] = problem.placings(piece);
    for (std::size_t move = first; move < first + count; move++)
      if (problem.exists(move)) moves_[piece].push_back(static_cast<std::uint32_t>(move));
  }
}

bool PieceLayouts::exist() const {
  return std::ranges::none_of(moves_, [](const auto& places) { return places.empty(); });
}

bool PieceLayouts::draw(Random& random, const Visit& visit) const {
  Values presses(problem_.moves(), 2);
  for (const std::vector<std::uint32_t>& places : moves_) presses.set(places[random.below(places.size())], 1);
  return visit(transitions_.before(goals_.random(random), presses), presses);
}

Values PieceLayouts::presses_for(const std::vector<Layer>& layers, std::size_t board) const {
  Values presses(problem_.moves(), 2);
  for (std::size_t layer = layers.size() - 1; layer > 0; layer--) {
    const auto [earlier, move] = layers[layer].steps[board];
    presses.set(move, 1);
    board = earlier;
  }
  return presses;
}

// Many layouts may give one board, so the pieces are taken off one at a time. No layer is larger than the last.
void PieceLayouts::list(const Visit& visit) const {
  Values cells = goals_.first();
  const std::size_t words = cells.word_count();
  const double board_bytes = 2 * (8.0 * static_cast<double>(words) + 24);  // a table that grows is held twice
  double held = 0;
  std::vector<Layer> layers;
  layers.reserve(moves_.size() + 1);
  const auto add = [&] {
    budget_.spend(100 + words, "listing boards");
    budget_.require(held + board_bytes);
    const bool is_new = layers.back().boards.insert(cells.words()).second;
    if (is_new) held += board_bytes;
    return is_new;
  };

  layers.push_back({BoardSet(words)});
  do {
    add();
  } while (goals_.advance(cells));
  for (const std::vector<std::uint32_t>& places : moves_) {
    const BoardSet& earlier = layers.back().boards;
    Layer& layer = layers.emplace_back(Layer{BoardSet(words)});
    for (std::size_t board = 0; board < earlier.size(); board++)
      for (const std::uint32_t move : places) {
        std::copy_n(earlier[board], words, cells.words());
        transitions_.undo(cells.words(), move);
        if (!add()) continue;
        layer.steps.emplace_back(static_cast<std::uint32_t>(board), move);
        if (layers.size() > moves_.size() && !visit(cells, presses_for(layers, layer.steps.size() - 1))) return;
      }
  }
}

}  // namespace minflip::detail
