#include "design/cost_trellis.hpp"

#include "design/tuning.hpp"

namespace minflip::detail {

std::optional<CostTrellis> CostTrellis::make(const MotifCode& code, std::int64_t most, double work, Budget& budget) {
  CostTrellis trellis(code, most, work);
  trellis.levels_.push_back({{Node()}});
  BoardSet rests(0);
  while (trellis.levels_.size() < code.rows.size() + 2)
    if (!trellis.add_level(rests, budget)) return std::nullopt;
  for (Node& end : trellis.levels_.back().nodes) end.ahead = {{0, 1}};
  for (std::size_t level = trellis.levels_.size() - 1; level-- > 0;)
    for (Node& node : trellis.levels_[level].nodes)
      if (!trellis.tally(node, trellis.levels_[level + 1], budget)) return std::nullopt;
  return trellis;
}

bool CostTrellis::charge(double bytes, double work, Budget& budget) {
  budget.spend(static_cast<std::size_t>(work), "listing boards");
  work_ -= work;
  bytes_ += bytes;
  if (work_ < 0 || bytes_ > reach::listing_bytes) return false;
  budget.require(bytes_);
  return true;
}

// `rests` has the entries that each node of the last level leaves unsettled, and is replaced by those of the new one.
bool CostTrellis::add_level(BoardSet& rests, Budget& budget) {
  const MotifCode& code = *code_;
  const std::size_t rows_done = levels_.size() - 1;
  const std::size_t settled = rows_done < code.rows.size() ? next_nonzero(code.rows[rows_done], 0) : code.size();
  const std::size_t choices = rows_done == 0 ? code.bases.size() : code.radices[rows_done - 1];
  const Values blank(std::max<std::size_t>(code.size(), 1), code.modulus);
  const auto words = static_cast<double>(blank.word_count());
  BoardSet next_rests(blank.word_count());
  Level next;
  for (std::size_t from = 0; from < levels_.back().nodes.size(); from++)
    for (std::uint32_t choice = 0; choice < choices; choice++) {
      Node& node = levels_.back().nodes[from];
      Values rest = rows_done != 0     ? rests.board(from, blank)
                    : code.size() != 0 ? code.entries_of(code.bases[choice].counts)
                                       : blank;
      if (rows_done != 0 && choice != 0)
        add_multiple(rest, code.rows[rows_done - 1], static_cast<int>(choice), code.modulus);
      std::int64_t cost = 0;
      for (std::size_t at = next_nonzero(rest, 0); at < settled; at = next_nonzero(rest, at + 1)) {
        cost += code.costs.of_count(at, rest[at] / (code.modulus / code.order(at)));
        rest.set(at, 0);
      }
      if (!charge(sizeof(Edge), 200 + 4 * words, budget)) return false;
      if (cost > most_ - node.least) continue;
      const auto [to, is_new] = next_rests.insert(rest.words());
      if (is_new) next.nodes.push_back({node.least + cost});
      if (is_new && !charge(2 * sizeof(Node) + 16 * words, 100, budget)) return false;
      next.nodes[to].least = std::min(next.nodes[to].least, node.least + cost);
      node.edges.push_back({choice, to, cost});
    }
  bytes_ -= 16 * words * static_cast<double>(rests.size());
  rests = std::move(next_rests);
  levels_.push_back(std::move(next));
  return true;
}

bool CostTrellis::tally(Node& node, const Level& next, Budget& budget) {
  Tallies all;
  for (const Edge& edge : node.edges)
    for (const auto& [cost, words] : next.nodes[edge.node].ahead)
      if (cost <= most_ - node.least - edge.cost) all.push_back({edge.cost + cost, words});
  std::ranges::sort(all, {}, &Tally::cost);
  for (const auto& [cost, words] : all) {
    if (node.ahead.empty() || node.ahead.back().cost != cost) node.ahead.push_back({cost, 0});
    node.ahead.back().words = std::min(node.ahead.back().words + words, many);
  }
  return charge(static_cast<double>(2 * sizeof(Tally) * node.ahead.size()), 100 + 30 * static_cast<double>(all.size()),
                budget);
}

std::uint64_t CostTrellis::count_in(const Tallies& tallies, std::int64_t cost) {
  const auto found = std::ranges::lower_bound(tallies, cost, {}, &Tally::cost);
  return found != tallies.end() && found->cost == cost ? found->words : 0;
}

MotifCode::Word CostTrellis::word(std::int64_t cost, std::uint64_t number) const {
  assert(number < count(cost));
  const MotifCode& code = *code_;
  int goal = 0;
  Values entries;
  for (std::size_t level = 0, node = 0; level + 1 < levels_.size(); level++)
    for (const Edge& edge : levels_[level].nodes[node].edges) {
      if (const std::uint64_t words = count_in(levels_[level + 1].nodes[edge.node].ahead, cost - edge.cost);
          number >= words) {
        number -= words;
        continue;
      }
      if (level == 0) {
        goal = code.bases[edge.choice].goal;
        entries = code.entries_of(code.bases[edge.choice].counts);
      } else if (edge.choice != 0) {
        add_multiple(entries, code.rows[level - 1], static_cast<int>(edge.choice), code.modulus);
      }
      cost -= edge.cost;
      node = edge.node;
      break;
    }
  return {goal, code.counts_of(entries)};
}

}  // namespace minflip::detail
