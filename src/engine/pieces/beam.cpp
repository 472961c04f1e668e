#include "engine/pieces/beam.hpp"

#include <bit>
#include <cstring>

#include "base/sorting.hpp"
#include "engine/pieces/likelihood.hpp"
#include "engine/pieces/place_scores.hpp"
#include "engine/pieces/shortlist.hpp"
#include "engine/pieces/tuning.hpp"

namespace minflip::detail::laying {
namespace {

constexpr int no_floor = INT32_MIN / 2;
constexpr std::size_t boards_a_poll = 1024;

// Right to a tenth of a bit.
int score_of(float number) {
  return (std::bit_cast<std::int32_t>(number) - std::bit_cast<std::int32_t>(1.0F)) / ((1 << 23) / simd::score_per_bit);
}

struct Node {
  std::uint64_t hash = 0;
  std::int32_t total = 0;  // of its needs
  float ways = 1;          // how many layouts of the beam leave this board
};

struct Link {
  std::uint32_t parent = 0, place = 0;
};

class BeamSearch {
 public:
  BeamSearch(const PieceSet& pieces, const Beam& beam, const std::function<bool()>& go_on)
      : pieces_(pieces),
        beam_(beam),
        go_on_(go_on),
        windows_(pieces, beam.window_rows, beam.window_columns),
        cells_(pieces.counted.size()),
        scores_(pieces, windows_),
        steps_left_(pieces.total + (beam.one_slip ? pieces.states - 1 : 0)),
        dealt_(beam.shares == 1) {}

  std::vector<Ending> run(const Values& need, std::span<const float> odds) {
    if (!make_tables(odds)) return {};
    boards_.resize(cells_ + simd::group_lanes);
    unpack(need, 0, cells_, boards_.data());
    nodes_ = {{.total = static_cast<std::int32_t>(sum_of(need))}};
    for (std::size_t depth = 0; depth < beam_.order.size() && !nodes_.empty(); depth++) {
      const Shape& shape = pieces_.shapes[beam_.order[depth]];
      const Overlaps overlaps(windows_, shape);
      scores_.turn_to(shape, overlaps, tables_[depth].data());
      tables_[depth] = std::vector<std::int16_t>();
      corners_.resize(shape.places());
      for (std::size_t place = 0; place < corners_.size(); place++) corners_[place] = pieces_.corner(shape, place);
      lay(shape, best_children(shape));
    }
    return endings();
  }

 private:
  std::vector<float> chances_of(const Shape& shape, std::span<const float> odds) const {
    std::vector<float> chances(shape.places());
    float sum = 0;
    for (std::size_t place = 0; place < chances.size(); place++)
      if (pieces_.exists(shape, place)) sum += chances[place] = odds.empty() ? 1 : odds[shape.first_move + place];
    for (float& chance : chances) chance /= sum;
    return chances;
  }

  bool make_tables(std::span<const float> odds) {
    Likelihood likelihood(pieces_, windows_, beam_.one_slip);
    tables_.resize(beam_.order.size());
    for (std::size_t depth = tables_.size(); depth-- > 0;) {
      if (!go_on_()) return false;
      tables_[depth].resize(windows_.states * windows_.lanes());
      likelihood.write_scores(tables_[depth].data());
      const Shape& shape = pieces_.shapes[beam_.order[depth]];
      if (depth != 0) likelihood.add(Overlaps(windows_, shape), chances_of(shape, odds));
    }
    return true;
  }

  // A score estimates the chance of the whole layout, which on the way to a solution tends to rise. So the floor that a
  // crowded depth has set holds for the later ones too, and a beam that has lost its way soon ends.
  std::vector<Child> best_children(const Shape& shape) {
    floor_ += score_of(static_cast<float>(shape.usable)) - tuning::floor_slack;
    Shortlist best(beam_.width, floor_, tuning::score_range);
    const bool deals = !dealt_ && nodes_.size() * shape.usable >= beam_.width;
    dealt_ = dealt_ || deals;
    for (std::uint32_t parent = 0; parent < nodes_.size(); parent++) {
      if (parent % boards_a_poll == 0 && !go_on_()) return {};
      const std::uint8_t* const board = &boards_[parent * cells_];
      const int score = scores_.score(board) + score_of(nodes_[parent].ways);
      const std::int64_t spare = steps_left_ - nodes_[parent].total;
      for (const std::uint32_t place : scores_.places_over(best.floor() - score)) {
        if (deals && scrambled(std::uint64_t{parent} << 32 | place) % beam_.shares != beam_.share) continue;
        if (!pieces_.exists(shape, place) || pieces_.waste(shape, corners_[place], board) > spare) continue;
        best.add({parent, place, score + scores_.gain(place)});
      }
    }
    if (best.crowded()) floor_ = best.floor();
    return std::move(best).take();
  }

  // Makes the children the beam, with equal ones joined.
  void lay(const Shape& shape, const std::vector<Child>& children) {
    steps_left_ -= shape.total;
    if (const std::size_t bytes = children.size() * cells_ + simd::group_lanes; bytes > next_boards_.size())
      next_boards_ = std::vector<std::uint8_t>(bytes);
    next_nodes_.clear();
    met_.assign(std::bit_ceil(2 * children.size()), 0);
    std::vector<Link>& links = trail_.emplace_back();
    links.reserve(children.size());
    for (const Child& child : children) {
      std::uint8_t* const board = &next_boards_[next_nodes_.size() * cells_];
      std::memcpy(board, &boards_[child.parent * cells_], cells_);
      const Node node = after(nodes_[child.parent], shape, corners_[child.place], board);
      if (joins_its_equal(node)) continue;
      next_nodes_.push_back(node);
      links.push_back({child.parent, child.place});
    }
    std::swap(boards_, next_boards_);
    std::swap(nodes_, next_nodes_);
  }

  Node after(Node node, const Shape& shape, std::size_t corner, std::uint8_t* board) const {
    const int states = pieces_.states;
    const std::uint8_t* const counted = pieces_.counted.data();
    for (const auto& [offset, step] : shape.steps) {
      const std::size_t cell = corner + offset;
      const int change = ((board[cell] < step ? states : 0) - step) * counted[cell];
      board[cell] = static_cast<std::uint8_t>(board[cell] + change);
      node.total += change;
      node.hash += scrambled(cell) * static_cast<std::uint64_t>(change);
    }
    return node;
  }

  // Two boards with one hash are taken to be equal: at worst, a good one is lost.
  bool joins_its_equal(const Node& node) {
    for (std::uint64_t slot = node.hash >> 32;; slot++) {
      std::uint32_t& met = met_[static_cast<std::size_t>(slot & (met_.size() - 1))];
      if (met == 0) {
        met = static_cast<std::uint32_t>(next_nodes_.size() + 1);
        return false;
      }
      if (Node& equal = next_nodes_[met - 1]; equal.hash == node.hash) {
        equal.ways = std::min(equal.ways + node.ways, tuning::max_ways);
        return true;
      }
    }
  }

  std::vector<Ending> endings() const {
    std::vector<std::size_t> finished;
    for (std::size_t node = 0; node < nodes_.size(); node++) {
      const auto board = std::span(boards_).subspan(node * cells_, cells_);
      const std::size_t wrong = cells_ - static_cast<std::size_t>(std::ranges::count(board, 0));
      if (wrong <= (beam_.one_slip ? 1U : 0U)) finished.push_back(node);
    }
    sort_by(finished, [&](std::size_t node) { return -nodes_[node].ways; });
    std::vector<Ending> found;
    for (std::size_t node : finished) {
      const auto board = std::span(boards_).subspan(node * cells_, cells_);
      Ending& ending = found.emplace_back(Ending{Layout(trail_.size()), {board.begin(), board.end()}});
      for (std::size_t depth = trail_.size(); depth-- > 0; node = trail_[depth][node].parent) {
        const std::size_t piece = beam_.order[depth];
        ending.layout[piece] = static_cast<std::uint32_t>(pieces_.shapes[piece].first_move + trail_[depth][node].place);
      }
    }
    return found;
  }

  const PieceSet& pieces_;
  const Beam& beam_;
  const std::function<bool()>& go_on_;
  const Windows windows_;
  const std::size_t cells_;
  std::vector<std::vector<std::int16_t>> tables_;  // by depth, for the pieces after that one
  PlaceScores scores_;
  std::vector<std::size_t> corners_;  // of the places of the piece that is being laid

  std::int64_t steps_left_;
  int floor_ = no_floor;
  bool dealt_;
  std::vector<std::uint8_t> boards_, next_boards_;
  std::vector<Node> nodes_, next_nodes_;
  std::vector<std::uint32_t> met_;  // by hash: one more than the number of a next node
  std::vector<std::vector<Link>> trail_;
};

}  // namespace

BeamCost::BeamCost(const PieceSet& pieces, const Windows& windows) {
  const auto cells = static_cast<double>(pieces.counted.size()), count = static_cast<double>(windows.count());
  const auto depths = static_cast<double>(pieces.shapes.size()), states = static_cast<double>(windows.states);
  const double entries = states * static_cast<double>(windows.lanes());
  double most_overlaps = 0;
  for (const Shape& shape : pieces.shapes) {
    const auto meetings = static_cast<double>((shape.rows + windows.rows - 1) * (shape.columns + windows.columns - 1));
    const double overlaps = count * std::min(meetings, static_cast<double>(shape.places()));
    most_overlaps = std::max(most_overlaps, overlaps + meetings * 64);
    table_work += entries * (tuning::entry_work + tuning::pattern_work * std::min(meetings, states));
    table_work += overlaps * tuning::overlap_work;
    const auto lanes = static_cast<double>(std::min(shape.rows + windows.rows - 1, shape.down) * shape.across);
    work_a_board += tuning::board_work + count * (tuning::window_work + tuning::lane_work * lanes);
  }
  table_bytes = entries * (2 * depths + 16) + 16 * most_overlaps + PlaceScores::bytes(pieces, windows);
  bytes_a_board = 3 * cells + sizeof(Link) * depths + 4 * sizeof(Node) + 4 * sizeof(Child);
}

std::vector<Ending> run_beam(const PieceSet& pieces, const Values& need, const Beam& beam, std::span<const float> odds,
                             const std::function<bool()>& go_on) {
  return BeamSearch(pieces, beam, go_on).run(need, odds);
}

}  // namespace minflip::detail::laying
