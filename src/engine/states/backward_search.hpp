// A search of the boards themselves, backwards from every goal board, where order matters or the cells are mixed.
//
// Boards are met in layers of rising par, as in Dijkstra's method, so a board's first layer is its par, and one that no
// layer holds when none is left to grow has no solution. The work and the memory follow the boards that are met.
#pragma once

#include <map>

#include "problem/board_set.hpp"
#include "problem/goal_boards.hpp"
#include "problem/transitions.hpp"

namespace minflip::detail {

/// Of each forward move: how often it is made either way, and how far it goes in all. So two ways round to the same
/// place are one solution, as are any that differ by a full circle where order does not matter.
using PressTally = std::map<std::size_t, std::pair<std::int64_t, std::int64_t>>;
void add_press(PressTally& presses, const Problem& problem, std::size_t move);

class BackwardSearch {
 public:
  /// The boards of one par, by their numbers.
  struct Layer {
    std::int64_t par = 0;
    std::size_t first = 0, last = 0;
  };

  /// The most boards that so much work can find.
  static double capacity(const Problem& problem, double work);

  /// `problem` must outlive this. Only with `indexed` can it tell which boards it `contains`, or are `unique`.
  BackwardSearch(const Problem& problem, double most_boards, bool indexed);

  /// Finds every board up to this par. False if they are too many. The layers stay true even if this throws.
  bool grow(std::int64_t par, Budget& budget);
  const std::vector<Layer>& layers() const { return layers_; }
  Values board(std::size_t number) const;
  bool contains(const Values& cells);
  /// Whether all its shortest solutions make the same presses, in whatever order.
  bool unique(std::size_t number, Budget& budget) const;

 private:
  using Word = Transitions::Word;
  /// The moves of one cost.
  struct CostGroup {
    std::int64_t cost = 0;
    std::vector<std::uint32_t> moves;
    std::vector<Transitions::Masks> masks;  // of each, for two states in one word
    std::size_t next_layer = 0;             // the first that these moves have not been undone from
  };

  void group_moves(Budget& budget);
  /// Into `scratch_`.
  const Word* packed(const Values& cells);
  /// The par of the boards that the group's moves lead from next.
  std::optional<std::int64_t> next_par(const CostGroup& group) const;
  bool add_layer(std::int64_t par, Budget& budget);
  void add(const Word* board);
  bool seed(Budget& budget);
  bool undo_from(std::size_t number, const CostGroup& group, Budget& budget);
  std::int64_t par_of(std::size_t number) const;

  const Problem& problem_;
  double most_boards_;
  unsigned bits_;
  Transitions transitions_;
  std::size_t width_;
  bool dense_, full_ = false;
  std::vector<CostGroup> groups_;
  BoardSet boards_;
  std::vector<std::uint64_t> seen_;  // if dense, a bit for every board in place of the set's index
  std::vector<Word> scratch_;
  std::vector<Layer> layers_;
};

}  // namespace minflip::detail
