// Where order matters there are no classes, so this searches the boards themselves, backwards from the goal.
#pragma once

#include "model/board_set.hpp"
#include "model/goal_boards.hpp"

namespace minflip::detail {

class BackwardSearch {
 public:
  /// The boards of one par, by their numbers.
  struct Layer {
    std::int64_t par = 0;
    std::size_t first = 0, last = 0;
  };

  /// The most boards that so much work can find.
  static double capacity(const Rules& rules, double work);

  /// `rules` must outlive this. Only with `indexed` can it tell which boards are `unique`.
  BackwardSearch(const Rules& rules, double most_boards, bool indexed);

  /// Finds every board up to this par. False if they are too many. The layers stay true even if this throws.
  bool grow(std::int64_t par, Budget& budget);
  const std::vector<Layer>& layers() const { return layers_; }
  Values board(std::size_t number) const;
  /// Whether all its shortest solutions make the same presses, in whatever order.
  bool unique(std::size_t number, Budget& budget) const;

 private:
  struct Field {
    std::uint32_t word = 0, shift = 0;
    std::uint64_t value = 0;
  };
  struct PackedMove {
    std::uint32_t number = 0;
    std::vector<Field> steps, needs;
    std::optional<Field> lit;
    std::uint64_t flips = 0, tested = 0, expected = 0;  // the same for two states in one word
  };
  struct Price {
    std::int64_t cost = 0;
    std::vector<PackedMove> moves;
    std::size_t next_layer = 0;  // the first that these moves have not been undone from
  };

  Field field(std::size_t cell, std::uint64_t value) const;
  std::uint64_t read(const std::uint64_t* state, const Field& at) const { return state[at.word] >> at.shift & mask_; }
  void pack_moves();
  bool allowed(const std::uint64_t* state, const PackedMove& move) const;
  void press(std::uint64_t* state, const PackedMove& move, bool undo) const;
  void add(const std::uint64_t* state);
  bool seed(Budget& budget);
  bool undo_from(std::size_t number, const Price& price, Budget& budget);
  std::int64_t par_of(std::size_t number) const;

  const Rules& rules_;
  double most_boards_;
  unsigned bits_;
  std::uint64_t mask_;
  std::size_t width_;
  bool dense_, full_ = false;
  std::vector<Price> prices_;
  BoardSet boards_;
  std::vector<std::uint64_t> seen_;  // if dense, a bit for every board in place of the set's index
  std::vector<std::uint64_t> scratch_;
  std::vector<Layer> layers_;
};

}  // namespace minflip::detail
