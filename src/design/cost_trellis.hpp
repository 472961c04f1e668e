// How many words of a motif's code have each cost, and each of those words by its number.
//
// The rows are chosen in turn, and each choice settles the coordinates up to the next row's pivot. Choices that leave
// the same entries on the rest have the same future, so they are one node. The nodes are few where moves act locally,
// however many words there are. A par is the cost of some word, so a cost that no word has is proved to be no par.
#pragma once

#include "design/motif_code.hpp"
#include "problem/board_set.hpp"

namespace minflip::detail {

class CostTrellis {
 public:
  /// Counts stop at `many`.
  static constexpr std::uint64_t many = std::uint64_t{1} << 62;
  struct Tally {
    std::int64_t cost = 0;
    std::uint64_t words = 0;
  };
  using Tallies = std::vector<Tally>;  ///< by ascending cost

  /// Of the words that cost up to `most`. Nothing if that takes more than `work`. `code` must outlive the trellis.
  static std::optional<CostTrellis> make(const MotifCode& code, std::int64_t most, double work, Budget& budget);

  std::int64_t most() const { return most_; }
  const Tallies& tallies() const { return levels_.front().nodes.front().ahead; }
  std::uint64_t count(std::int64_t cost) const { return count_in(tallies(), cost); }
  /// For a number under `count(cost)`.
  MotifCode::Word word(std::int64_t cost, std::uint64_t number) const;

 private:
  struct Edge {
    std::uint32_t choice = 0, node = 0;
    std::int64_t cost = 0;
  };
  struct Node {
    std::int64_t least = 0;  // that it costs to come here
    std::vector<Edge> edges;
    Tallies ahead;
  };
  // The first level chooses a base, and each later one but the last a multiple of a row.
  struct Level {
    std::vector<Node> nodes;
  };

  CostTrellis(const MotifCode& code, std::int64_t most, double work) : code_(&code), most_(most), work_(work) {}
  static std::uint64_t count_in(const Tallies& tallies, std::int64_t cost);
  bool charge(double bytes, double work, Budget& budget);
  bool add_level(BoardSet& rests, Budget& budget);
  bool tally(Node& node, const Level& next, Budget& budget);

  const MotifCode* code_;
  std::int64_t most_;
  double work_, bytes_ = 0;
  std::vector<Level> levels_;
};

}  // namespace minflip::detail
